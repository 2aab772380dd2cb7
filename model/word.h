// The bits of a scalar of up to 128 bits. Bits above a value's width are always zero.
#pragma once

#include <cstdint>

namespace logicov::inline model {

using Word = __uint128_t;
using SignedWord = __int128_t;

inline constexpr unsigned kMaxWidth = 128;

constexpr Word mask_of(unsigned width) {
  return width >= kMaxWidth ? ~Word{0} : (Word{1} << width) - 1;
}

constexpr Word sign_bit(unsigned width) {
  return Word{1} << (width - 1);
}

constexpr SignedWord to_signed(Word bits, unsigned width) {
  return static_cast<SignedWord>(bits << (kMaxWidth - width)) >> (kMaxWidth - width);
}

/// The number that `bits` encode as a float, a double or an x87 long double (32, 64 or 80 bits).
long double to_real(Word bits, unsigned width);

/// The encoding of `real`, rounded to that format.
Word from_real(long double real, unsigned width);

/// The lowest `count` bytes of `bits`, in reverse order.
constexpr Word reversed_bytes(Word bits, unsigned count) {
  Word result = 0;
  for (; count > 0; --count, bits >>= 8U) result = result << 8U | (bits & 0xFFU);
  return result;
}

}  // namespace logicov::inline model
