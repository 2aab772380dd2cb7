// Asks Z3 for tests that hold a pair for each link and form few trees.
//
// Where links cannot close a cycle, the tests and the chosen pairs are a forest, so m links in t trees
// take m + t tests. Each link then adds one test to a tree, next to a root or to another link's test.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/row.h"

namespace logicov::solver {

struct Forest {
  enum class Answer { found, impossible, undecided };

  Answer answer = Answer::undecided;
  std::vector<std::string> points;  ///< If found: distinct strings of T and F.
};

/// Each of `links` tests bit b of its first point as clause 2b, and of its second as 2b + 1.
/// `resource_limit` is in Z3's own units, which do not depend on the machine.
Forest find_forest(std::span<const RowSet> links, std::size_t bits, std::size_t trees,
                   unsigned resource_limit);

}  // namespace logicov::solver
