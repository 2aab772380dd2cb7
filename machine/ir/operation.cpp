#include "machine/ir/operation.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <stdexcept>

namespace logicov::machine {
namespace {

template <class Real>
constexpr std::size_t kValueBytes = sizeof(Real) == 16 ? 10 : sizeof(Real);

template <class Real>
Real decode(Word bits) {
  Real real = 0;
  std::memcpy(&real, &bits, kValueBytes<Real>);
  return real;
}

template <class Real>
Word bits_of_real(Real real) {
  Word bits = 0;
  std::memcpy(&bits, &real, kValueBytes<Real>);
  return bits;
}

Word to_integer(long double real, unsigned width, bool is_signed) {
  const long double whole = std::trunc(real);
  const long double limit = std::ldexp(1.0L, static_cast<int>(is_signed ? width - 1 : width));
  if (!(whole < limit && whole >= (is_signed ? -limit : 0))) return 0;
  return (is_signed ? static_cast<Word>(static_cast<SignedWord>(whole)) : static_cast<Word>(whole)) &
         mask_of(width);
}

/// `Real` is the type of the operands or, for a conversion from an integer, of the result.
template <class Real>
Word apply_real(Operation operation, Word a, Word b) {
  const Real x = decode<Real>(a);
  const Real y = decode<Real>(b);
  switch (operation.op) {
    case Op::real_equal: return x == y;
    case Op::real_less: return x < y;
    case Op::real_less_equal: return x <= y;
    case Op::real_unordered: return std::isunordered(x, y);
    case Op::real_add: return bits_of_real(x + y);
    case Op::real_subtract: return bits_of_real(x - y);
    case Op::real_multiply: return bits_of_real(x * y);
    case Op::real_divide: return bits_of_real(x / y);
    case Op::real_to_real: return from_real(x, operation.width);
    case Op::real_to_signed: return to_integer(x, operation.width, true);
    case Op::real_to_unsigned: return to_integer(x, operation.width, false);
    case Op::signed_to_real: return bits_of_real(static_cast<Real>(to_signed(a, operation.from)));
    default: return bits_of_real(static_cast<Real>(a));
  }
}

unsigned count_ones(Word bits) {
  return std::popcount(static_cast<std::uint64_t>(bits)) +
         std::popcount(static_cast<std::uint64_t>(bits >> 64U));
}

unsigned bit_length(Word bits) {
  const auto high = static_cast<std::uint64_t>(bits >> 64U);
  return high != 0 ? 64 + std::bit_width(high) : std::bit_width(static_cast<std::uint64_t>(bits));
}

Word apply_integer(Operation operation, Word a, Word b) {
  const unsigned from = operation.from;
  const SignedWord x = to_signed(a, from);
  const SignedWord y = to_signed(b, from);
  const auto magnitude = [](SignedWord value) {
    return value < 0 ? -static_cast<Word>(value) : static_cast<Word>(value);
  };
  SignedWord exact = 0;
  const auto out_of_range = [&](bool overflowed) {
    return overflowed || to_signed(static_cast<Word>(exact), from) != exact;
  };
  Word product = 0;
  switch (operation.op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::unsigned_divide: return b == 0 ? ~Word{0} : a / b;
    case Op::unsigned_remainder: return b == 0 ? a : a % b;
    case Op::signed_divide:
      if (b == 0) return x < 0 ? 1 : ~Word{0};
      return (x < 0) != (y < 0) ? -(magnitude(x) / magnitude(y)) : magnitude(x) / magnitude(y);
    case Op::signed_remainder:
      if (b == 0) return a;
      return x < 0 ? -(magnitude(x) % magnitude(y)) : magnitude(x) % magnitude(y);
    case Op::shift_left: return b < from ? a << b : 0;
    case Op::logical_shift_right: return b < from ? a >> b : 0;
    case Op::arithmetic_shift_right: return static_cast<Word>(x >> (b < from ? b : from - 1));
    case Op::bit_and: return a & b;
    case Op::bit_or: return a | b;
    case Op::bit_xor: return a ^ b;
    case Op::signed_add_overflows: return out_of_range(__builtin_add_overflow(x, y, &exact));
    case Op::signed_subtract_overflows: return out_of_range(__builtin_sub_overflow(x, y, &exact));
    case Op::signed_multiply_overflows: return out_of_range(__builtin_mul_overflow(x, y, &exact));
    case Op::unsigned_multiply_overflows:
      return __builtin_mul_overflow(a, b, &product) || product > mask_of(from);
    case Op::equal: return a == b;
    case Op::not_equal: return a != b;
    case Op::unsigned_less: return a < b;
    case Op::unsigned_less_equal: return a <= b;
    case Op::signed_less: return x < y;
    case Op::signed_less_equal: return x <= y;
    case Op::resize: return a;
    case Op::sign_extend: return static_cast<Word>(x);
    case Op::count_ones: return count_ones(a);
    case Op::leading_zeros: return from - bit_length(a);
    case Op::trailing_zeros: return a == 0 ? from : count_ones((a & -a) - 1);
    case Op::swap_bytes:
      for (unsigned bit = 0; bit < from; bit += 8) product = product << 8U | (a >> bit & 0xFFU);
      return product;
    default: throw std::logic_error("not an integer operation");
  }
}

}  // namespace

Word apply_slowly(Operation operation, Word a, Word b) {
  if (!is_real(operation.op)) return apply_integer(operation, a, b) & mask_of(operation.width);
  const bool from_integer = operation.op == Op::signed_to_real || operation.op == Op::unsigned_to_real;
  const unsigned format = from_integer ? operation.width : operation.from;
  if (format == 32) return apply_real<float>(operation, a, b);
  return format == 64 ? apply_real<double>(operation, a, b) : apply_real<long double>(operation, a, b);
}

}  // namespace logicov::machine
