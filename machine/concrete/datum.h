// A concrete scalar, with what a native run would not reproduce about it.
#pragma once

#include <cstdint>
#include <optional>

#include "machine/ir/program.h"

namespace logicov::machine {

/// Flags of a datum, and of each byte in memory.
namespace mark {
inline constexpr std::uint8_t kAddress = 1;        ///< It points to an object, so its bits differ natively.
inline constexpr std::uint8_t kUninitialised = 2;  ///< Some bits were never set.
inline constexpr std::uint8_t kUnspecified = 4;    ///< Some bits depend on addresses or on the library.
inline constexpr std::uint8_t kUnknownBits = kUninitialised | kUnspecified;
inline constexpr std::uint8_t kOfValue = kAddress | kUnknownBits;
inline constexpr std::uint8_t kUnreadInput = 8;  ///< Only in memory: the test provides it.
inline constexpr std::uint8_t kWritten = 16;     ///< Only in memory: the run stored it.
inline constexpr std::uint8_t kDefined = 32;     ///< Only in memory: what stored it last was a definition.
}  // namespace mark

struct Datum {
  Word bits;
  Word unknown;  ///< The bits on which nothing may depend. Meaningful only under `kUnknownBits`.
  std::uint8_t marks;

  static Datum number(Word bits) { return {bits, 0, 0}; }
  static Datum address(Word bits) { return {bits, 0, mark::kAddress}; }
  static Datum uninitialised(unsigned width) { return {0, mask_of(width), mark::kUninitialised}; }
  static Datum of(const Constant& constant, unsigned width) {
    if (constant.is_unset) return uninitialised(width);
    return constant.is_address ? address(constant.bits) : number(constant.bits);
  }

  [[nodiscard]] bool is_known() const { return (marks & mark::kUnknownBits) == 0; }
  /// Nothing for an address, and for what a native run need not reproduce.
  [[nodiscard]] std::optional<std::uint64_t> plain_number() const {
    return marks == 0 ? std::optional(static_cast<std::uint64_t>(bits)) : std::nullopt;
  }
  [[nodiscard]] bool is_address() const { return (marks & mark::kAddress) != 0; }
  [[nodiscard]] Word unknown_bits() const { return is_known() ? 0 : unknown; }
};

/// `apply` for operands with marks. `alignment` is that of the object that an operand points into.
/// Sets `used_alignment` if the result relies on it.
Datum apply_marked(Operation operation, Datum a, Datum b, unsigned alignment, bool& used_alignment);

}  // namespace logicov::machine
