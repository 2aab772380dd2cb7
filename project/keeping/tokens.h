// Splits C++ text into tokens with Clang's lexer, without preprocessing it.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace logicov::project {

/// Each is a part of `text`. Comments are left out. A preprocessor directive is one token, with its line
/// break.
std::vector<std::string_view> cpp_tokens(std::string_view text);

/// The position of the token that closes the bracket at `open`, or the number of tokens if none does. For any
/// other token it is `open` itself.
std::size_t closing_of(std::span<const std::string_view> tokens, std::size_t open);

}  // namespace logicov::project
