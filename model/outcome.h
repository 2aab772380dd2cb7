// What the search found for one function, in a form that can be stored and checked again.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/report.h"

namespace logicov {

/// The plan of a test. To run it shows what it meets, except where that takes a mutant's run too.
struct Exhibit {
  Plan plan;
  std::vector<std::string> mutants;  ///< The ids of those requirements.
  std::string name;                  ///< If an earlier run gave it one.
  bool is_pinned = false;            ///< It stays in the suite even if others meet all that it does.
};

Exhibit exhibit_of(const Report& report, const Test& test);

struct Outcome {
  FunctionId function{};
  std::vector<Exhibit> exhibits;
  std::map<std::string, Verdict> leftovers;  ///< What they do not meet, by id.
  std::vector<Finding> findings;
  std::vector<std::string> errors;
  bool cut_short = false;
};

/// Splits a solved report by the functions that have requirements in it.
std::vector<Outcome> outcomes_of(const Report& report);

}  // namespace logicov
