#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace logicov::inline model {

/// A macro through whose body some text has come.
struct MacroUse {
  std::string name;
  std::uint32_t line = 0;  ///< In its definition.
};

/// A position in a unit's source file, counted from 1. For text in a macro it is the place of use.
struct Location {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::vector<MacroUse> macros;  ///< They play no part in comparisons.

  friend bool operator==(const Location& a, const Location& b) { return std::is_eq(a <=> b); }
  friend std::strong_ordering operator<=>(const Location& a, const Location& b) {
    return std::tie(a.line, a.column) <=> std::tie(b.line, b.column);
  }
};

}  // namespace logicov::inline model
