// Which statements and lines of a unit its tests run. A report shows that whatever the criteria, so they are
// no requirements.
#pragma once

#include "frontend/compile.h"
#include "logic/criterion.h"
#include "model/report.h"

namespace logicov::project {

/// A compilation with probes for its flow, and what runs of it have passed.
class FlowRuns {
 public:
  /// A trace tells only lines apart. Where the tests' runs are known from traces, it `counts_whole_lines`.
  FlowRuns(Unit unit, const logic::Derivation& derivation, bool counts_whole_lines);

  [[nodiscard]] const Unit& unit() const { return flow_.unit; }
  void add(const Given& given);
  /// Runs the tests of `report` on `module`, which is that of this compilation.
  void add_tests_of(const Report& report, llvm::Module& module);
  /// Gives `report` its lines and statements. Those that its verdicts leave no way to are dead code.
  void record_in(Report& report) const;
  [[nodiscard]] std::vector<StatementRun> statements_by(const Report& report) const;

 private:
  Report flow_;
  bool counts_whole_lines_;
  std::set<ProbeId> passed_;
};

/// Runs the report's tests on another compilation of `source`, since probes on each statement would slow the
/// search. `given_for` is empty, or gives what the user's own tests show of that one.
FlowRuns flow_of_tests(const Report& report, frontend::Source source,
                       const std::function<Given(const Unit&)>& given_for);

/// A statement stays dead code only if it is so in each other build of `source` that has it.
void check_dead_code_in_other_builds(Report& report, const frontend::Source& source);

}  // namespace logicov::project
