// What exercises need of the frontend and the solver, which this layer cannot see.
#pragma once

#include <memory>

#include "logic/criterion.h"
#include "model/report.h"
#include "model/truth_table.h"

namespace logicov::teaching {

/// What diagnostics call a source.
inline constexpr std::string_view kSpecimenName = "/logicov_exercise.c";

using Arguments = std::vector<std::int64_t>;
using Calls = std::vector<Arguments>;

/// How far one call gets with a mutant.
enum class Fate { unreached, uninfected, unnoticed, killed, crashed };

/// A compiled C source, of which one function of integers can be called.
class Specimen {
 public:
  struct Outcome {
    std::optional<std::int64_t> result;
    std::string fault;  ///< Why there is no result.
    std::vector<Event> events;
  };
  struct Solution {
    std::vector<Status> statuses;
    Calls calls;
  };

  Specimen() = default;
  Specimen(const Specimen&) = delete;
  Specimen& operator=(const Specimen&) = delete;
  Specimen(Specimen&&) = delete;
  Specimen& operator=(Specimen&&) = delete;
  virtual ~Specimen() = default;

  [[nodiscard]] virtual const Unit& unit() const = 0;
  [[nodiscard]] virtual const std::vector<Requirement>& requirements() const = 0;
  virtual Outcome run(FunctionId function, const Arguments& arguments, Version version) = 0;
  /// The original's run must have a result.
  virtual Fate fate(FunctionId function, const Arguments& arguments, MutantId mutant) = 0;
  /// Settles these requirements, which are in ascending order, by calls of `function` alone.
  virtual Solution solve(FunctionId function, const std::vector<std::size_t>& requirements) = 0;
};

/// Both throw `InputError` for what they cannot read.
struct Engines {
  std::function<TruthTable(const std::string& expression, const std::string& criterion)> tabulate;
  std::function<std::shared_ptr<Specimen>(const std::string& source,
                                          const std::vector<std::string>& criteria)>
      compile;
};

}  // namespace logicov::teaching
