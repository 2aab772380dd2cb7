// Drivers give up on a register after thousands of reads, and let time pass by counting. Either takes more
// steps than a run may have. This finds such waits, and works out how many steps they need.
#pragma once

#include <set>

#include "machine/concrete/machine.h"

namespace logicov::solver {

class LongWaits {
 public:
  /// Whether `run` has met its step limit in a way that has not been tried. Code for the host must be
  /// polling.
  bool is_worth_trying(const Target& target, const machine::Run& run, std::uint64_t steps_of_search);

  /// Twice the steps after which some comparison in the wait changes its result, if one nears that at a
  /// steady rate and gets there soon enough. Otherwise zero. It runs `plan` twice.
  std::uint64_t steps_to_end(machine::Machine& machine, const Plan& plan);

 private:
  std::set<std::size_t> tried_;  ///< Hashes of the runs' events.
  std::uint64_t steps_ = 0;
};

}  // namespace logicov::solver
