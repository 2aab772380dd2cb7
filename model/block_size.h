// The block that a stub gives when it stands in for an allocator. Generated suites hold a copy of this file,
// so it is plain C++17.
#pragma once

#include <cstddef>
#include <vector>

namespace logicov {

struct SizeArithmetic {
  [[nodiscard]] static std::size_t zero() { return 0; }
  [[nodiscard]] static std::size_t product(std::size_t a, std::size_t b) { return a * b; }
  [[nodiscard]] static std::size_t larger(std::size_t a, std::size_t b) { return a < b ? b : a; }
  [[nodiscard]] static std::size_t only_if_null(std::size_t address, std::size_t size) {
    return address == 0 ? size : 0;
  }
};

/// The largest of the stub's integer arguments. With two of them and no `old` block, as for `calloc`, their
/// product counts too.
template <class Size, class Arithmetic = SizeArithmetic>
Size block_size(const std::vector<Size>& integers, Size old, const Arithmetic& arithmetic = {}) {
  Size size = integers.size() == 2
                  ? arithmetic.only_if_null(old, arithmetic.product(integers[0], integers[1]))
                  : arithmetic.zero();
  for (const Size integer : integers) size = arithmetic.larger(size, integer);
  return size;
}

/// The first of two integers may be an alignment, as for `aligned_alloc`.
inline std::size_t block_alignment(const std::vector<std::size_t>& integers) {
  const std::size_t usual = 16;
  const std::size_t largest = 4096;
  const std::size_t first = integers.size() == 2 ? integers[0] : 0;
  return first > usual && first <= largest && (first & (first - 1)) == 0 ? first : usual;
}

}  // namespace logicov
