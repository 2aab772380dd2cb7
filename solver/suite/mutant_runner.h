// One test against mutants.
#pragma once

#include <set>

#include "machine/concrete/machine.h"

namespace logicov::solver {

class MutantRunner {
 public:
  /// The plan's run must be clean.
  MutantRunner(machine::Machine& machine, Plan plan);

  bool reaches(MutantId mutant);
  /// Whether the mutant's state differs from the original's right after the change.
  bool infects(MutantId mutant);
  /// How the test fails on the mutant, if it does. It is made to assert what tells them apart.
  std::optional<Kill> kills(MutantId mutant);
  /// For a probe that compares runs.
  bool reports(ProbeId probe);

  [[nodiscard]] const Test& test() const { return test_; }
  [[nodiscard]] std::uint64_t steps() const { return steps_; }

 private:
  const machine::Run& run(machine::RunOptions options);
  /// Whether the original passes this mark of a site.
  bool passes(ProbeId mark);
  bool tells_contents_apart(const Expectations& seen);

  machine::Machine& machine_;
  const Unit& unit_;
  Test test_;
  std::uint64_t step_limit_ = 0;
  std::uint64_t steps_ = 0;
  std::optional<std::set<ProbeId>> marks_;
};

}  // namespace logicov::solver
