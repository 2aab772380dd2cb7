#include "solver/smt/range.h"

#include <algorithm>

namespace logicov::solver {
namespace {

SignedWord magnitude(const Range& range) {
  return std::max(-range.low, range.high);
}

std::optional<Range> bitwise_range(machine::Op op, const Range& a, const Range& b) {
  if (op == machine::Op::bit_and && (a.low >= 0 || b.low >= 0)) {
    return Range{0, a.low < 0 ? b.high : b.low < 0 ? a.high : std::min(a.high, b.high)};
  }
  Range hull = Range::full(std::max(signed_width(a), signed_width(b)));
  if (a.low >= 0 && b.low >= 0) hull.low = 0;
  return hull;
}

std::optional<Range> operation_range(machine::Operation operation, const Range& a, const Range& b) {
  const bool is_fixed_shift = b.low == b.high && b.low >= 0 && b.low < std::min<int>(operation.from, 63);
  switch (operation.op) {
    case machine::Op::add:
    case machine::Op::subtract:
    case machine::Op::multiply: return exact_range(operation.op, a, b);
    case machine::Op::unsigned_divide:
      if (a.low < 0) break;
      [[fallthrough]];
    case machine::Op::signed_divide:
      if (b.low <= 0) break;
      return Range{std::min(a.low / b.low, a.low / b.high), std::max(a.high / b.low, a.high / b.high)};
    case machine::Op::unsigned_remainder:
      if (b.low <= 0) break;
      return Range{0, b.high - 1};
    case machine::Op::signed_remainder: {
      const SignedWord limit = b.low > 0 || b.high < 0 ? magnitude(b) - 1 : magnitude(a);
      return Range{std::max(std::min<SignedWord>(a.low, 0), -limit),
                   std::min(std::max<SignedWord>(a.high, 0), limit)};
    }
    case machine::Op::shift_left:
      if (!is_fixed_shift) break;
      return exact_range(machine::Op::multiply, a, {SignedWord{1} << b.low, SignedWord{1} << b.low});
    case machine::Op::logical_shift_right:
      if (a.low < 0)
        return is_fixed_shift
                   ? std::optional(Range{0, static_cast<SignedWord>(mask_of(operation.from) >> b.low)})
                   : std::nullopt;
      [[fallthrough]];
    case machine::Op::arithmetic_shift_right:
      if (is_fixed_shift) return Range{a.low >> b.low, a.high >> b.low};
      return Range{std::min<SignedWord>(a.low, 0), std::max<SignedWord>(a.high, 0)};
    case machine::Op::bit_and:
    case machine::Op::bit_or:
    case machine::Op::bit_xor: return bitwise_range(operation.op, a, b);
    case machine::Op::sign_extend: return a;
    case machine::Op::count_ones:
    case machine::Op::leading_zeros:
    case machine::Op::trailing_zeros: return Range{0, operation.from};
    default: break;
  }
  return std::nullopt;
}

std::optional<Range> unchecked_range(const Terms& terms, const TermNode& node) {
  const TermNode& a = terms[node.a];
  const TermNode& b = terms[node.b];
  switch (node.kind) {
    case TermNode::Kind::constant:
      return Range{to_signed(node.bits, node.width()), to_signed(node.bits, node.width())};
    case TermNode::Kind::operation:
      return a.width() <= 64 ? operation_range(node.operation, a.range, b.range) : std::nullopt;
    case TermNode::Kind::choice:
      return Range{std::min(b.range.low, terms[node.c].range.low),
                   std::max(b.range.high, terms[node.c].range.high)};
    case TermNode::Kind::joined: {
      const SignedWord unit = SignedWord{1} << b.width();
      const Range low = b.range.low >= 0 ? b.range : Range{0, unit - 1};
      return Range{a.range.low * unit + low.low, a.range.high * unit + low.high};
    }
    case TermNode::Kind::slice: return Range{a.range.low >> node.bits, a.range.high >> node.bits};
    case TermNode::Kind::variable:
    case TermNode::Kind::pointer: break;
  }
  return std::nullopt;
}

}  // namespace

Range exact_range(machine::Op op, const Range& a, const Range& b) {
  if (op == machine::Op::add) return {a.low + b.low, a.high + b.high};
  if (op == machine::Op::subtract) return {a.low - b.high, a.high - b.low};
  const auto [low, high] = std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  return {low, high};
}

unsigned signed_width(const Range& range) {
  const auto bits = static_cast<Word>(std::max(range.high, ~range.low));
  return kMaxWidth + 1 -
         static_cast<unsigned>(machine::apply({machine::Op::leading_zeros, kMaxWidth, kMaxWidth}, bits, 0));
}

Range range_of(const Terms& terms, const TermNode& node) {
  const Range full = Range::full(node.width());
  if (node.width() > 64) return full;
  const std::optional<Range> range = unchecked_range(terms, node);
  return range && range->within(full) ? *range : full;
}

}  // namespace logicov::solver
