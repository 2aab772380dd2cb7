// Where a whole function is too much for one formula: keeps to a known test's path up to an open
// requirement, and has Z3 change only what is needed to turn the other way there.
#pragma once

#include <map>
#include <set>

#include "solver/search/corpus.h"
#include "solver/search/level.h"
#include "solver/symbolic/trace.h"

namespace logicov::solver {

class ConcolicSearch {
 public:
  ConcolicSearch(Corpus& corpus, const Progress& progress) : corpus_(corpus), progress_(progress) {}

  /// Follows some tests that come near to what is open in `function`.
  Turn follow_into(FunctionId function, const Level& level);

 private:
  Turn follow(const Entry& entry, const Level& level, Work allowance);
  [[nodiscard]] bool is_wanted(const Flip& flip) const;

  Corpus& corpus_;
  const Progress& progress_;
  std::set<std::tuple<EntryId, unsigned, bool>> followed_;  ///< With the round, and whether it might force.
};

}  // namespace logicov::solver
