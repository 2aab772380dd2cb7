#include "model/word.h"

#include <bit>
#include <cstring>

namespace logicov::inline model {

long double to_real(Word bits, unsigned width) {
  if (width == 32) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  if (width == 64) return std::bit_cast<double>(static_cast<std::uint64_t>(bits));
  long double real = 0;
  std::memcpy(&real, &bits, width / 8);
  return real;
}

Word from_real(long double real, unsigned width) {
  if (width == 32) return std::bit_cast<std::uint32_t>(static_cast<float>(real));
  if (width == 64) return std::bit_cast<std::uint64_t>(static_cast<double>(real));
  Word bits = 0;
  std::memcpy(&bits, &real, width / 8);
  return bits;
}

}  // namespace logicov::inline model
