// Where both executors put the variable arguments of a call: all on the stack, as every convention does once
// its registers are used up. Clang's code for `va_arg` then finds them there.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/target.h"

namespace logicov::machine {

class VariadicLayout {
 public:
  /// In bytes.
  struct Place {
    std::uint64_t offset = 0;
    unsigned size = 0;
  };

  explicit VariadicLayout(const Target& target) : convention_(target.variadic) {}

  /// Enough bytes for `count` arguments of any type, with their padding.
  static constexpr std::uint64_t size_for(std::size_t count) { return count * 2 * kLargest; }

  /// The place of the next argument, which has `width` bits.
  Place place(unsigned width) {
    const unsigned size = std::max(std::bit_ceil((width + 7) / 8), convention_.slot);
    const unsigned alignment = std::min(size, convention_.max_alignment);
    const std::uint64_t offset = (end_ + alignment - 1) / alignment * alignment;
    end_ = offset + size;
    return {offset, size};
  }

 private:
  static constexpr unsigned kLargest = 16;

  VariadicConvention convention_;
  std::uint64_t end_ = 0;
};

/// What `va_start` writes.
struct VaList {
  struct Field {
    unsigned offset = 0;
    unsigned width = 0;
    std::optional<unsigned> value;  ///< Without one, the field points to the arguments.
  };

  unsigned size = 0;  ///< Zero if the target's convention is not known.
  std::vector<Field> fields;
};

/// The numbers say that no general and no floating-point register is left.
inline VaList va_list_of(const Target& target) {
  switch (target.variadic.list) {
    case VariadicConvention::List::x86_64: return {24, {{0, 32, 48}, {4, 32, 176}, {8, 64}, {16, 64}}};
    case VariadicConvention::List::aarch64:
      return {32, {{0, 64}, {8, 64}, {16, 64}, {24, 32, 0}, {28, 32, 0}}};
    case VariadicConvention::List::powerpc: return {12, {{0, 8, 8}, {1, 8, 8}, {2, 16, 0}, {4, 32}, {8, 32}}};
    case VariadicConvention::List::pointer: return {target.pointer_size(), {{0, target.pointer_width}}};
    case VariadicConvention::List::unknown: break;
  }
  return {};
}

}  // namespace logicov::machine
