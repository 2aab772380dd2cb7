// The one definition of what each arithmetic instruction computes. The concrete executor runs it,
// and terms fold and evaluate through it.
#pragma once

#include <cstdint>

#include "model/word.h"

namespace logicov::machine {

enum class Op : std::uint8_t {
  add,
  subtract,
  multiply,
  unsigned_divide,
  signed_divide,
  unsigned_remainder,
  signed_remainder,
  shift_left,
  logical_shift_right,
  arithmetic_shift_right,
  bit_and,
  bit_or,
  bit_xor,

  signed_add_overflows,
  signed_subtract_overflows,
  signed_multiply_overflows,
  unsigned_multiply_overflows,

  equal,
  not_equal,
  unsigned_less,
  unsigned_less_equal,
  signed_less,
  signed_less_equal,
  real_equal,
  real_less,
  real_less_equal,
  real_unordered,

  real_add,
  real_subtract,
  real_multiply,
  real_divide,

  // These take one operand.
  real_to_real,
  real_to_signed,
  real_to_unsigned,
  signed_to_real,
  unsigned_to_real,
  resize,  ///< Zero-extends, truncates or copies.
  sign_extend,
  count_ones,
  leading_zeros,
  trailing_zeros,
  swap_bytes,
};

constexpr bool is_comparison(Op op) {
  return op >= Op::equal && op <= Op::real_unordered;
}
constexpr bool is_real(Op op) {
  return op >= Op::real_equal && op <= Op::unsigned_to_real;
}
constexpr bool is_unary(Op op) {
  return op >= Op::real_to_real;
}

struct Operation {
  Op op = Op::add;
  std::uint8_t width = 0;  ///< Of the result.
  std::uint8_t from = 0;   ///< Of the operands.

  friend bool operator==(const Operation&, const Operation&) = default;
};

/// Everything that `apply` does not do in line.
Word apply_slowly(Operation operation, Word a, Word b);

/// Total: where C leaves the result undefined, it is that of SMT-LIB, or zero if that has none.
[[gnu::always_inline]] inline Word apply(Operation operation, Word a, Word b) {
  if (operation.from > 64 || operation.width > 64) return apply_slowly(operation, a, b);
  const auto x = static_cast<std::uint64_t>(a);
  const auto y = static_cast<std::uint64_t>(b);
  const std::uint64_t mask = ~std::uint64_t{0} >> (64 - operation.width);
  const unsigned spare = 64 - operation.from;
  // Moved to the top of the word, signed operands compare and overflow as 64-bit ones do.
  const auto top = [&](std::uint64_t bits) { return static_cast<std::int64_t>(bits << spare); };
  std::int64_t ignored = 0;
  switch (operation.op) {
    case Op::add: return (x + y) & mask;
    case Op::subtract: return (x - y) & mask;
    case Op::multiply: return (x * y) & mask;
    case Op::bit_and: return x & y;
    case Op::bit_or: return x | y;
    case Op::bit_xor: return x ^ y;
    case Op::shift_left: return y < operation.width ? (x << y) & mask : 0;
    case Op::logical_shift_right: return y < operation.width ? x >> y : 0;
    case Op::equal: return x == y;
    case Op::not_equal: return x != y;
    case Op::unsigned_less: return x < y;
    case Op::unsigned_less_equal: return x <= y;
    case Op::signed_less: return top(x) < top(y);
    case Op::signed_less_equal: return top(x) <= top(y);
    case Op::signed_add_overflows: return __builtin_add_overflow(top(x), top(y), &ignored);
    case Op::signed_subtract_overflows: return __builtin_sub_overflow(top(x), top(y), &ignored);
    case Op::resize: return x & mask;
    case Op::sign_extend: return static_cast<std::uint64_t>(top(x) >> spare) & mask;
    default: return apply_slowly(operation, a, b);
  }
}

}  // namespace logicov::machine
