// Goes once through each new entry of the corpus. For each comparison that has only ever had one result, it
// tries the other operand in the place of each input that has the compared value. Random mutation gets there
// too, but takes thousands of runs for each letter of a keyword.
#pragma once

#include <unordered_map>

#include "solver/search/corpus.h"

namespace logicov::solver {

class ComparisonSweep {
 public:
  ComparisonSweep(Corpus& corpus, const FunctionIndex& function_index)
      : corpus_(corpus), function_index_(function_index) {}

  /// Stops when the corpus has taken `end` steps, or no new entry is left.
  void run_until(std::uint64_t end);

 private:
  /// The inputs that a plan of this rank may change, the likeliest first.
  [[nodiscard]] std::vector<machine::Slot> numbers_of(const Entry& entry) const;
  void aim_at(const Entry& entry, std::span<const machine::Slot> numbers,
              const machine::Comparison& comparison);

  Corpus& corpus_;
  const FunctionIndex& function_index_;
  std::size_t next_ = 0;
  std::unordered_map<std::uint64_t, unsigned> tries_;  ///< By site or by edge.
};

}  // namespace logicov::solver
