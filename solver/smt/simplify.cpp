// The rules by which `Terms::apply` finds a simpler term. Each holds for all values of its operands.
#include <algorithm>

#include "solver/smt/range.h"
#include "solver/smt/terms.h"

namespace logicov::solver {
namespace {

using Kind = TermNode::Kind;

bool is_commutative(machine::Op op) {
  return op == machine::Op::add || op == machine::Op::multiply || op == machine::Op::bit_and ||
         op == machine::Op::bit_or || op == machine::Op::bit_xor || op == machine::Op::equal ||
         op == machine::Op::signed_add_overflows || op == machine::Op::signed_multiply_overflows;
}

}  // namespace

std::optional<Term> Terms::simplify(machine::Operation operation, Term a, Term b) {
  const machine::Op op = operation.op;
  if (op == machine::Op::resize) return resize(a, operation.width);
  if (op == machine::Op::not_equal) return negate(test(machine::Op::equal, a, b));
  if (op == machine::Op::unsigned_less_equal) return negate(test(machine::Op::unsigned_less, b, a));
  if (op == machine::Op::signed_less_equal) return negate(test(machine::Op::signed_less, b, a));
  if (operation.from == 1 && op == machine::Op::bit_and) return both(a, b);
  if (operation.from == 1 && op == machine::Op::bit_or) return either(a, b);
  if (is_commutative(op) && (value(a) || (!value(b) && a > b))) return apply(operation, b, a);

  const TermNode x = nodes_[a];
  const TermNode y = nodes_[b];
  if (x.kind == Kind::choice && x.constant_leaves != 0 && value(b)) {
    const Term if_true = apply(operation, x.b, b);
    return choose(x.a, if_true, apply(operation, x.c, b));
  }
  if (y.kind == Kind::choice && y.constant_leaves != 0 && value(a)) {
    const Term if_true = apply(operation, a, y.b);
    return choose(y.a, if_true, apply(operation, a, y.c));
  }

  switch (op) {
    case machine::Op::subtract: return simplify_difference(a, b);
    case machine::Op::equal:
    case machine::Op::unsigned_less:
    case machine::Op::signed_less: return simplify_comparison(operation, a, b);
    case machine::Op::signed_add_overflows:
    case machine::Op::signed_subtract_overflows:
    case machine::Op::signed_multiply_overflows: return simplify_overflow(operation, a, b);
    case machine::Op::sign_extend:
      if (x.is(machine::Op::sign_extend))
        return apply(this->operation(op, operation.width, x.operation.from), x.a, x.a);
      return x.range.low >= 0 ? std::optional(resize(a, operation.width)) : std::nullopt;
    default: break;
  }
  if (a == b && op == machine::Op::bit_xor) return constant(0, operation.width);
  if (a == b && (op == machine::Op::bit_and || op == machine::Op::bit_or)) return a;
  return value(b) && !machine::is_unary(op) ? simplify_with_constant(operation, a, y.bits) : std::nullopt;
}

std::optional<Term> Terms::simplify_with_constant(machine::Operation operation, Term a, Word k) {
  const TermNode x = nodes_[a];
  const unsigned width = operation.width;
  const Word all = mask_of(width);
  const auto regrouped = [&]() -> std::optional<Term> {
    if (!x.is(operation.op) || !value(x.b)) return std::nullopt;
    return apply(operation, x.a, apply(operation, x.b, constant(k, width)));
  };
  switch (operation.op) {
    case machine::Op::add:
    case machine::Op::bit_xor: return k == 0 ? a : regrouped();
    case machine::Op::bit_or: return k == 0 ? a : k == all ? constant(k, width) : regrouped();
    case machine::Op::bit_and: return k == all ? a : k == 0 ? constant(0, width) : regrouped();
    case machine::Op::multiply:
      if (x.is(machine::Op::add) && value(x.b))
        return plus(apply(operation, x.a, constant(k, width)), *value(x.b) * k);
      return k == 1 ? a : k == 0 ? constant(0, width) : regrouped();
    case machine::Op::unsigned_divide:
    case machine::Op::signed_divide: return k == 1 && width > 1 ? std::optional(a) : std::nullopt;
    case machine::Op::shift_left:
    case machine::Op::logical_shift_right:
    case machine::Op::arithmetic_shift_right: return k == 0 ? std::optional(a) : std::nullopt;
    default: return std::nullopt;
  }
}

std::pair<Term, Word> Terms::split_constant(Term a) const {
  const TermNode& x = nodes_[a];
  return x.is(machine::Op::add) && value(x.b) ? std::pair{x.a, *value(x.b)} : std::pair{a, Word{0}};
}

std::optional<Term> Terms::simplify_difference(Term a, Term b) {
  if (nodes_[a].kind == Kind::pointer || nodes_[b].kind == Kind::pointer) {
    const auto [a_base, a_offset] = split_pointer(a);
    const auto [b_base, b_offset] = split_pointer(b);
    if (a_base == b_base) return compute(machine::Op::subtract, a_offset, b_offset);
  }
  if (value(b)) return plus(a, -*value(b));
  const auto [a_part, a_constant] = split_constant(a);
  const auto [b_part, b_constant] = split_constant(b);
  return a_part == b_part ? std::optional(constant(a_constant - b_constant, width(a))) : std::nullopt;
}

std::optional<Term> Terms::simplify_comparison(machine::Operation operation, Term a, Term b) {
  const TermNode x = nodes_[a];
  const TermNode y = nodes_[b];
  if (a == b) return operation.op == machine::Op::equal ? Term::yes : Term::no;
  if (operation.op != machine::Op::equal) {
    if (operation.op == machine::Op::unsigned_less && value(b) == Word{0}) return Term::no;
    if (operation.op == machine::Op::unsigned_less && (x.range.low < 0 || y.range.low < 0))
      return std::nullopt;
    if (x.range.high < y.range.low) return Term::yes;
    return x.range.low >= y.range.high ? std::optional(Term::no) : std::nullopt;
  }

  if (x.range.high < y.range.low || y.range.high < x.range.low) return Term::no;
  if (!value(b) || x.kind == Kind::pointer) {
    const std::optional<Term> difference =
        value(b) && x.a != split_pointer(b).first ? std::nullopt : simplify_difference(a, b);
    return difference ? std::optional(equals(*difference, 0)) : std::nullopt;
  }
  if (x.width() == 1) return is(a, y.bits != 0);
  if (x.kind == Kind::joined && value(x.a)) {
    return *value(x.a) == y.bits >> width(x.b) ? equals(x.b, y.bits) : Term::no;
  }
  if (x.is(machine::Op::add) && value(x.b)) return equals(x.a, y.bits - *value(x.b));
  return std::nullopt;
}

std::optional<Term> Terms::simplify_overflow(machine::Operation operation, Term a, Term b) {
  if (operation.from > 64) return std::nullopt;
  const Range full = Range::full(operation.from);
  const machine::Op op = operation.op == machine::Op::signed_add_overflows        ? machine::Op::add
                         : operation.op == machine::Op::signed_subtract_overflows ? machine::Op::subtract
                                                                                  : machine::Op::multiply;
  if (exact_range(op, nodes_[a].range, nodes_[b].range).within(full)) return Term::no;
  if (!value(b)) return std::nullopt;

  // With a constant, the check is a pair of bounds on the other operand.
  const SignedWord k = nodes_[b].range.low;
  Range safe =
      op == machine::Op::add ? Range{full.low - k, full.high - k} : Range{full.low + k, full.high + k};
  if (op == machine::Op::multiply)
    safe = k > 0 ? Range{full.low / k, full.high / k} : Range{full.high / k, full.low / k};
  const Term low = constant(static_cast<Word>(std::max(safe.low, full.low)), operation.from);
  const Term high = constant(static_cast<Word>(std::min(safe.high, full.high)), operation.from);
  const Term is_below = test(machine::Op::signed_less, a, low);
  return either(is_below, test(machine::Op::signed_less, high, a));
}

}  // namespace logicov::solver
