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
  /// For a probe that compares runs. If it must be `surely`, a kill that needs a sanitizer does not count.
  bool reports(ProbeId probe, bool surely = false);

  const Test& test();

 private:
  const machine::Run& run(machine::RunOptions options);
  /// Whether the original passes this mark of a site.
  bool passes(ProbeId mark);
  std::optional<Kill> compare_with(MutantId mutant);
  bool tells_contents_apart(const Expectations& seen);
  void keep_asserting(std::size_t object, const Observation& decisive);

  machine::Machine& machine_;
  const Unit& unit_;
  Test test_;
  std::uint64_t step_limit_ = 0;
  bool is_made_ = false;  ///< Until then `test_` has only the plan.
  bool has_wrapped_ = false;
  unsigned kills_tried_ = 0;
  std::optional<std::set<ProbeId>> marks_;
};

}  // namespace logicov::solver
