// A pointer is an object and an offset, packed into one 64-bit number so that it can be stored,
// compared and subtracted as the code expects. Object 0 is nothing. On a target with narrower pointers,
// only registers hold this form; see `address_map.h`.
#pragma once

#include <cstdint>

#include "model/word.h"

namespace logicov::machine {

enum class ObjectId : std::uint32_t { none = 0 };

inline constexpr unsigned kPointerWidth = 64;

constexpr std::uint64_t address_of(ObjectId object) {
  return std::uint64_t{static_cast<std::uint32_t>(object)} << 32U;
}

/// An address up to 2 GiB before an object still belongs to it.
constexpr ObjectId object_at(Word address) {
  return static_cast<ObjectId>((static_cast<std::uint64_t>(address) + (1U << 31U)) >> 32U);
}

constexpr std::int64_t offset_in(Word address) {
  return static_cast<std::int32_t>(address);
}

}  // namespace logicov::machine
