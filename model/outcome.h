// What the search found for one function, in a form that can be stored and checked again.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/report.h"

namespace logicov::inline model {

/// The plan of a test. To run it shows what it meets, except where that takes a mutant's run too.
struct StoredTest {
  static constexpr unsigned kNewest = ~0U;

  Plan plan;
  std::vector<std::string> mutants;  ///< The ids of those requirements.
  std::string name;                  ///< If an earlier run gave it one.
  /// Counts the runs that added tests. Of two tests that would do, the older one serves.
  unsigned generation = kNewest;
  std::optional<DetectedChange> detects;  ///< With one, it stays though no requirement needs it.
};

StoredTest stored_test_of(const Report& report, const Test& test);

/// What keeps a plan from being a test.
struct Trouble {
  std::optional<FaultDescription> fault;  ///< Without one, a call before the last does not return.
  std::uint32_t line = 0;

  /// Whether it is the behaviour of the unit, and no limit of ours or assumption of the user's.
  [[nodiscard]] bool would_fail() const { return !fault || is_undefined_behaviour(fault->cause); }
};

struct Outcome {
  FunctionId function{};
  std::vector<StoredTest> stored_tests;
  std::map<std::string, Verdict> leftovers;  ///< What they do not meet, by id.
  std::vector<Finding> findings;
  std::vector<std::string> errors;
  bool cut_short = false;
};

/// Splits a solved report by the functions that have requirements in it.
std::vector<Outcome> outcomes_of(const Report& report);

}  // namespace logicov::inline model
