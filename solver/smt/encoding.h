// Writes terms as Z3 expressions, using only what SMT-LIB defines.
#pragma once

#include <z3++.h>

#include <span>
#include <unordered_map>

#include "solver/smt/terms.h"

namespace logicov::solver {

class Encoding {
 public:
  Encoding(z3::context& context, const Terms& terms) : context_(context), terms_(terms) {}

  /// Encodes the terms of a cone. Returns what must be asserted for them to have their meaning,
  /// which is nothing unless they do floating-point arithmetic.
  z3::expr_vector add(std::span<const Term> cone);

  // Of a term that was added.
  [[nodiscard]] z3::expr truth(Term term) const;
  [[nodiscard]] z3::expr bits(Term term) const;
  [[nodiscard]] bool has(Term term) const { return encoded_.contains(term); }

 private:
  z3::expr encode(Term term);
  [[nodiscard]] z3::expr encode_integer(const TermNode& node) const;
  [[nodiscard]] z3::expr encode_narrowed(const TermNode& node) const;
  [[nodiscard]] z3::expr encode_count(const TermNode& node) const;
  [[nodiscard]] z3::expr compare_reals(const TermNode& node) const;
  z3::expr encode_real(Term term);
  [[nodiscard]] z3::expr real(Term term) const;
  [[nodiscard]] z3::expr number(Word value, unsigned width) const;
  [[nodiscard]] z3::sort real_sort(unsigned width) const;

  z3::context& context_;
  const Terms& terms_;
  std::unordered_map<Term, z3::expr> encoded_;  ///< A term of one bit is a Boolean.
  std::unordered_map<Term, z3::expr> reals_;    ///< The number that a floating result's bits encode.
};

}  // namespace logicov::solver
