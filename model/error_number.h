// `errno` is a global of each unit that uses it, though the unit reaches it only through the library.
#pragma once

#include <string_view>

#include "model/unit.h"

namespace logicov::inline model {

/// Its name in the library models.
inline constexpr std::string_view kErrorSymbol = "__logicov_errno";

inline bool is_error_number(const Global& global) {
  return global.symbol == kErrorSymbol;
}

}  // namespace logicov::inline model
