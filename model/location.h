#pragma once

#include <compare>
#include <cstdint>

namespace logicov {

/// A position in a unit's source file, counted from 1. For text in a macro it is the place of use.
struct Location {
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  friend auto operator<=>(const Location&, const Location&) = default;
};

}  // namespace logicov
