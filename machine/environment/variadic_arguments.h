// Where both executors put the variable arguments of a call: all on the stack, as the x86-64 convention does
// once the registers are used up. Clang's code for `va_arg` then finds them there.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace logicov::machine {

class VariadicLayout {
 public:
  /// In bytes.
  struct Place {
    std::uint64_t offset = 0;
    unsigned size = 0;
  };

  /// Enough bytes for `count` arguments of any type, with their padding.
  static constexpr std::uint64_t size_for(std::size_t count) { return count * 2 * kWideSlot; }

  /// The place of the next argument, which has `width` bits.
  constexpr Place place(unsigned width) {
    const unsigned size = width > 8 * kSlot ? kWideSlot : kSlot;
    const std::uint64_t offset = (end_ + size - 1) / size * size;
    end_ = offset + size;
    return {offset, size};
  }

 private:
  static constexpr unsigned kSlot = 8;
  static constexpr unsigned kWideSlot = 16;

  std::uint64_t end_ = 0;
};

struct VaListField {
  unsigned offset = 0;
  unsigned width = 0;
  std::optional<unsigned> value;  ///< Without one, the field points to the arguments.
};

/// What `va_start` writes. The two numbers say that no general and no vector register is left.
inline constexpr std::array<VaListField, 4> kVaListFields{{{0, 32, 48}, {4, 32, 176}, {8, 64}, {16, 64}}};

}  // namespace logicov::machine
