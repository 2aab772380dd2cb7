// Builds terms again with some of their parts replaced.
#pragma once

#include <unordered_map>

#include "solver/smt/terms.h"

namespace logicov::solver {

class Substitution {
 public:
  explicit Substitution(Terms& terms) : terms_(terms), oldest_(static_cast<Term>(terms.size())) {}

  /// All replacements must come before the first term is built.
  void replace(Term part, Term by);
  Term operator()(Term term);

 private:
  Terms& terms_;
  std::unordered_map<Term, Term> known_;
  Term oldest_;  ///< No older term has a part that is replaced.
};

}  // namespace logicov::solver
