// Gives every requirement of a unit a verdict, and the unit a suite.
//
//   Report report{.unit = compiled.unit, .requirements = derive(compiled.unit, criteria)};
//   solve(report, *compiled.module, {.budget = {now + 10s}});
//
// A unit analysis does the same in steps, so that functions can be searched apart, or not at all where what
// was found for them still holds.
#pragma once

#include <memory>
#include <span>

#include <variant>
#include "machine/ir/lower.h"
#include "model/outcome.h"
#include "solver/solve.h"

namespace llvm {
class Module;
}

namespace logicov::solver {

/// Completes `report`, which has its unit, its requirements and what the user's tests show. `module` is
/// changed.
void solve(Report& report, llvm::Module& module, const SolveOptions& options);

/// Functions that are searched together, because the tests of one are of use to the others.
struct FunctionGroup {
  std::vector<FunctionId> functions;
  std::size_t requirements = 0;
};

/// A test that the user does not have yet, with the rows that it is needed for by their requirements' ids.
struct NewTest {
  Plan plan;
  std::vector<std::pair<std::string, Row>> rows;
};

/// What a worker needs to know of one part of the strengthening.
struct StrengthPart {
  std::vector<FunctionId> functions;
  std::vector<Plan> plans;  ///< All that its result depends on, besides the functions.
  std::size_t mutants = 0;
};

class UnitAnalysis {
 public:
  /// Gives `report` its stubs. It must outlive this. `seconds` are those of the user's budget.
  UnitAnalysis(Report& report, llvm::Module& module, double seconds = machine::kAmpleSeconds,
               std::optional<FunctionId> only_entry = std::nullopt);
  ~UnitAnalysis();

  /// The functions that have requirements.
  [[nodiscard]] std::vector<FunctionId> targets() const;
  [[nodiscard]] std::span<const std::size_t> requirements_of(FunctionId function) const;
  /// Stays the same as long as a proof about the function holds.
  const std::string& fingerprint(FunctionId function);
  /// The smallest first.
  [[nodiscard]] std::vector<FunctionGroup> groups_of(std::span<const FunctionId> functions) const;

  /// Completes the report in one step.
  void solve(const SolveOptions& options);
  std::vector<Outcome> search(std::span<const FunctionId> functions, const SolveOptions& options);
  /// Whether its plans still do all that it says.
  bool holds(const Outcome& outcome);
  /// The outcome of a function whose search has ended for `reason`, with nothing found.
  [[nodiscard]] Outcome lost(FunctionId function, const Reason& reason) const;

  /// What keeps `plan` from being a test, if anything does.
  std::optional<Trouble> trouble_with(const Plan& plan);

  /// What a test of `plan` would assert, if it can be one.
  std::optional<Expectations> observe(const Plan& plan);

  /// What the run of a finished test shows with a mutant in the place of the original, or what ends it.
  std::variant<Expectations, FaultDescription> observe_mutant(const Plan& plan, MutantId mutant);

  /// The same with all that a finished test has, such as its looks at the objects that it has changed.
  std::optional<Expectations> expectations_of(const Plan& plan);

  std::set<ProbeId> probes_passed_by(const Plan& plan);
  std::vector<Event> events_of(const Plan& plan);

  /// The tests of the outcomes that the `earlier` ones leave a need for.
  std::vector<NewTest> new_tests(std::span<const Outcome> outcomes, std::span<const StoredTest> earlier);

  /// Divides new tests by their functions. The unit must have requirements to kill mutants, and the tests'
  /// own. `strengthen` takes the position of a part.
  std::vector<StrengthPart> plan_strengthening(std::span<const NewTest> tests, std::span<const Plan> earlier);
  std::vector<StoredTest> strengthen(std::size_t part, const Budget& budget);

  /// Completes the report from an outcome for each target. The `earlier` tests, with which there must be no
  /// trouble, all stay, and serve wherever they can. The `stronger` ones take the place of the outcomes'.
  /// Whatever is `covered` has been seen in a run here.
  void assemble(std::span<const Outcome> outcomes, std::span<const StoredTest> earlier,
                std::span<const StoredTest> stronger = {});

  /// The requirements in static functions that no test meets through a caller.
  [[nodiscard]] std::vector<std::size_t> unmet_by_callers() const;
  /// Those of them that no caller can meet, each with the undefined behaviours that its proof assumes absent.
  [[nodiscard]] std::map<std::size_t, std::set<Undefined>> beyond_callers(
      std::span<const std::size_t> requirements, const Budget& budget) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace logicov::solver
