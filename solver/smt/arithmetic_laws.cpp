#include "solver/smt/arithmetic_laws.h"

#include <algorithm>
#include <array>
#include <boost/container_hash/hash.hpp>
#include <cmath>
#include <functional>
#include <unordered_map>

#include "solver/smt/evaluate.h"
#include "solver/smt/substitution.h"

namespace logicov::solver {
namespace {

/// A value as its sign and its magnitude. Magnitudes compare as unsigned numbers, even those of reals.
struct Number {
  Term is_negative;
  Term size;
};

class Laws {
 public:
  explicit Laws(Terms& terms) : terms_(terms) {}

  Term of(Term term) {
    const TermNode node = terms_[term];  // A copy, since new terms may move it.
    if (node.kind != TermNode::Kind::operation) return Term::yes;
    const Term a = node.a;
    const Term b = node.b;
    switch (node.operation.op) {
      case machine::Op::signed_multiply_overflows:
        return terms_.either(term, product(as_signed(a), as_signed(b),
                                           as_signed(terms_.compute(machine::Op::multiply, a, b))));
      case machine::Op::signed_divide: return quotient(as_signed(a), as_signed(b), as_signed(term));
      case machine::Op::signed_remainder: return remainder(as_signed(a), as_signed(b), as_signed(term));
      case machine::Op::unsigned_divide: return quotient({Term::no, a}, {Term::no, b}, {Term::no, term});
      case machine::Op::unsigned_remainder: return remainder({Term::no, a}, {Term::no, b}, {Term::no, term});
      case machine::Op::real_multiply: return real_product(as_real(a), as_real(b), as_real(term));
      case machine::Op::real_divide: return real_quotient(as_real(a), as_real(b), as_real(term));
      default: return Term::yes;  // The solver copes with the rest.
    }
  }

  /// What relates two results of the same operation.
  Term between(Term first, Term second) {
    const TermNode x = terms_[first];
    const TermNode y = terms_[second];
    const Term congruence = terms_.implies(terms_.both(same(x.a, y.a), same(x.b, y.b)), same(first, second));
    if (x.operation.op != machine::Op::signed_divide && x.operation.op != machine::Op::signed_remainder)
      return congruence;
    // The signs follow from the laws of each.
    const auto same_size = [&](Term a, Term b) { return same(as_signed(a).size, as_signed(b).size); };
    return terms_.choose(
        terms_.equals(x.b, 0), congruence,
        terms_.implies(terms_.both(same_size(x.a, y.a), same_size(x.b, y.b)), same_size(first, second)));
  }

 private:
  Term product(Number a, Number b, Number result) {
    return terms_.choose(terms_.either(is_zero(a), is_zero(b)), is_zero(result),
                         all({at_most(a, result), at_most(b, result), has_sign_of(result, a, b)}));
  }

  Term quotient(Number a, Number b, Number result) {
    // Only the least number divided by -1 has the wrong sign.
    const Term wraps = all({a.is_negative, b.is_negative,
                            terms_.equals(a.size, sign_bit(terms_.width(a.size))), terms_.equals(b.size, 1)});
    const Term if_not_zero = all({terms_.negate(is_zero(result)), at_most(result, a),
                                  terms_.implies(terms_.equals(b.size, 1), same(result.size, a.size)),
                                  terms_.implies(same(a.size, b.size), terms_.equals(result.size, 1)),
                                  terms_.either(wraps, has_sign_of(result, a, b))});
    return terms_.either(is_zero(b), terms_.choose(at_most(b, a), if_not_zero, is_zero(result)));
  }

  Term remainder(Number a, Number b, Number result) {
    return terms_.either(is_zero(b),
                         all({terms_.negate(at_most(b, result)), at_most(result, a),
                              terms_.either(at_most(b, a), same(result.size, a.size)),
                              terms_.implies(same(a.size, b.size), is_zero(result)),
                              terms_.either(is_zero(result), same(result.is_negative, a.is_negative))}));
  }

  Term real_product(Number a, Number b, Number result) {
    const Number one = real(1, result);
    const auto scales = [&](Number by, Number other) {
      return terms_.both(terms_.implies(at_most(by, one), at_most(result, other)),
                         terms_.implies(at_most(one, by), at_most(other, result)));
    };
    return unless_nan(result, all({has_sign_of(result, a, b), scales(a, b), scales(b, a)}));
  }

  Term real_quotient(Number a, Number b, Number result) {
    const Number one = real(1, result);
    return unless_nan(result,
                      all({has_sign_of(result, a, b), terms_.implies(at_most(a, b), at_most(result, one)),
                           terms_.implies(at_most(b, a), at_most(one, result))}));
  }

  Number as_signed(Term bits) {
    const Term zero = terms_.constant(0, terms_.width(bits));
    const Term is_negative = terms_.test(machine::Op::signed_less, bits, zero);
    return {is_negative, terms_.choose(is_negative, terms_.compute(machine::Op::subtract, zero, bits), bits)};
  }

  Number as_real(Term bits) {
    const unsigned top = terms_.width(bits) - 1;
    return {terms_.slice(bits, top, 1), terms_.slice(bits, 0, top)};
  }

  Number real(long double value, Number like) {
    const unsigned width = terms_.width(like.size) + 1;
    return as_real(terms_.constant(from_real(value, width), width));
  }

  Term unless_nan(Number a, Term law) { return terms_.implies(at_most(a, real(INFINITY, a)), law); }
  Term is_zero(Number a) { return terms_.equals(a.size, 0); }
  Term at_most(Number a, Number b) { return terms_.test(machine::Op::unsigned_less_equal, a.size, b.size); }
  Term same(Term a, Term b) { return terms_.test(machine::Op::equal, a, b); }
  Term has_sign_of(Number result, Number a, Number b) {
    return same(result.is_negative, terms_.compute(machine::Op::bit_xor, a.is_negative, b.is_negative));
  }

  Term all(std::initializer_list<Term> parts) {
    Term whole = Term::yes;
    for (const Term part : parts) whole = terms_.both(whole, part);
    return whole;
  }

  Terms& terms_;
};

}  // namespace

Term arithmetic_laws(Terms& terms, std::span<const Term> roots) {
  Term all = Term::yes;
  for (const Term term : cone_of(terms, roots)) all = terms.both(all, Laws(terms).of(term));
  return all;
}

Term with_laws_of_remainders(Terms& terms, Term goal) {
  const auto is_remainder = [&](Term term) {
    return terms[term].kind == TermNode::Kind::operation &&
           terms[term].operation.op == machine::Op::signed_remainder;
  };
  const std::array roots{goal};
  return std::ranges::any_of(cone_of(terms, roots), is_remainder)
             ? terms.both(goal, arithmetic_laws(terms, roots))
             : goal;
}

Term without_hard_arithmetic(Terms& terms, Term goal) {
  constexpr std::size_t kMaxPairs = 600;
  constexpr std::ptrdiff_t kFewReals = 10;
  const auto is_hard = [&](Term term) {
    const TermNode& node = terms[term];
    const machine::Op op = node.operation.op;
    const bool multiplies = op == machine::Op::multiply || op == machine::Op::signed_multiply_overflows;
    return node.kind == TermNode::Kind::operation &&
           (node.computes_with_reals() ||
            (op >= machine::Op::unsigned_divide && op <= machine::Op::signed_remainder &&
             !terms.value(node.b)) ||
            (multiplies && !terms.value(node.b)));
  };
  // A term's shape stands for the hard operations that its value comes from. Twins in two runs that differ
  // only in their conditions or in easy operations have the same shape.
  std::unordered_map<Term, std::size_t> shapes;
  std::vector<Term> hard;
  for (const Term term : cone_of(terms, std::array{goal})) {
    const TermNode& node = terms[term];
    std::size_t shape = is_hard(term) ? 1 + static_cast<std::size_t>(node.operation.op) : 0;
    for (unsigned index = node.kind == TermNode::Kind::choice ? 1 : 0; index < node.arity(); ++index) {
      const Term operand = node.operand(index);
      if (is_hard(term))
        boost::hash_combine(shape, terms.value(operand) ? index_of(operand) : shapes[operand]);
      else
        shape = std::max(shape, shapes[operand]);
    }
    shapes[term] = shape;
    if (is_hard(term)) hard.push_back(term);
  }
  if (hard.empty()) return goal;
  const auto is_real = [&](Term term) { return terms[term].computes_with_reals(); };
  const bool has_many_reals = std::ranges::count_if(hard, is_real) > kFewReals;
  Laws laws(terms);
  for (const Term term : cone_of(terms, std::array{goal})) {
    if (!has_many_reals || !is_real(term)) goal = terms.both(goal, laws.of(term));
  }
  std::size_t pairs = 0;
  for (auto a = hard.rbegin(); a != hard.rend(); ++a) {
    for (auto b = a + 1; b != hard.rend() && pairs < kMaxPairs; ++b) {
      if (terms[*a].operation != terms[*b].operation ||
          (has_many_reals && is_real(*a) && shapes[*a] != shapes[*b]))
        continue;
      const Term law = laws.between(*a, *b);
      pairs += law != Term::yes ? 1 : 0;
      goal = terms.both(goal, law);
    }
  }
  Substitution abstracted(terms);
  for (const Term term : cone_of(terms, std::array{goal})) {
    if (is_hard(term)) abstracted.replace(term, terms.variable(terms.width(term)));
  }
  return abstracted(goal);
}

}  // namespace logicov::solver
