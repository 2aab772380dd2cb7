// What a format of `scanf` assigns to.
#pragma once

#include "model/type.h"

#include <bitset>
#include <string_view>
#include <vector>

namespace logicov::machine {

/// The type of a plan's value for `%s` and `%[`.
inline constexpr TypeId kScannedText = kVariadicTypes.back();

struct ScannedArgument {
  TypeId type{};
  std::size_t width = 0;     ///< The most characters that it takes, or zero for any number.
  std::bitset<256> letters;  ///< Those that a text or a character may have.
};

/// The list ends before the first conversion that no test can play.
std::vector<ScannedArgument> scanned_arguments(std::string_view format);

}  // namespace logicov::machine
