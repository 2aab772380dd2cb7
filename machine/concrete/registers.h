// The registers of one call. Nearly every value is a known number or address of at most 64 bits, so a
// register holds just that, and the rest of a `Datum` lies apart.
#pragma once

#include <cstdint>

#include "machine/concrete/datum.h"
#include "machine/ir/program.h"

namespace logicov::machine {

struct Registers {
  /// Joins a datum's marks if it has bits above the lowest 64.
  static constexpr std::uint32_t kWide = 256;
  static constexpr std::uint32_t kHasRest = kWide | mark::kUnknownBits;

  struct Low {
    std::uint64_t bits;
    std::uint32_t marks;
  };

  /// Meaningful only under `kHasRest`.
  struct Rest {
    std::uint64_t high;
    Word unknown;
  };

  /// To copy a datum right after it was written is slow, so it is written where it is needed.
  [[gnu::always_inline]] void read(Register index, Datum& value) const {
    const auto [bits, marks] = low[index];
    const bool has_rest = (marks & kHasRest) != 0;
    value.bits = has_rest ? Word{rest[index].high} << 64U | bits : bits;
    value.unknown = has_rest ? rest[index].unknown : 0;
    value.marks = static_cast<std::uint8_t>(marks);
  }

  [[gnu::always_inline]] Datum operator[](Register index) const {
    Datum value{};
    read(index, value);
    return value;
  }

  [[gnu::always_inline]] void set(Register index, const Datum& value) const {
    const auto high = static_cast<std::uint64_t>(value.bits >> 64U);
    low[index] = {static_cast<std::uint64_t>(value.bits), value.marks | (high != 0 ? kWide : 0)};
    if ((low[index].marks & kHasRest) != 0) rest[index] = {high, value.unknown};
  }

  /// Drops the bits that the register has no room for.
  [[gnu::always_inline]] void set(Register index, const Datum& value, unsigned width) const {
    set(index, {value.bits & mask_of(width), value.unknown, value.marks});
  }

  [[gnu::always_inline]] void copy(Register to, const Registers& source, Register from) const {
    const std::uint32_t marks = source.low[from].marks;
    low[to].bits = source.low[from].bits;
    low[to].marks = marks;
    if ((marks & kHasRest) != 0) [[unlikely]]
      rest[to] = source.rest[from];
  }

  Low* low = nullptr;
  Rest* rest = nullptr;
};

}  // namespace logicov::machine
