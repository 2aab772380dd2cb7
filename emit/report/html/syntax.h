// Splits a source into the tokens that get colours, with Clang's lexer and without preprocessing it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace logicov::emit::html {

enum class Syntax : std::uint8_t { plain, keyword, literal, comment, directive };

struct SourceToken {
  std::size_t start = 0;
  std::size_t end = 0;
  Syntax syntax = Syntax::plain;
};

std::vector<SourceToken> tokens_in(const std::string& source, bool is_cpp);

}  // namespace logicov::emit::html
