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

/// Lines and columns count from 1, and columns in bytes.
struct SourceRange {
  std::string file;  ///< Relative to the folder of the unit's file. Empty for that file itself.
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::uint32_t end_line = 0;
  std::uint32_t end_column = 0;  ///< Just after the last byte.
};

/// A position in a unit's own file. For text in a macro it is the place of use, and for text in an included
/// file that of the `#include`. Only the position counts in comparisons.
struct Location {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::vector<MacroUse> macros;
  SourceRange range;  ///< The text that is meant, in the file that has it.

  friend bool operator==(const Location& a, const Location& b) { return std::is_eq(a <=> b); }
  friend std::strong_ordering operator<=>(const Location& a, const Location& b) {
    return std::tie(a.line, a.column) <=> std::tie(b.line, b.column);
  }
};

}  // namespace logicov::inline model
