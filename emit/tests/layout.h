// Breaks generated lines that would be too long to read.
#pragma once

#include <string>
#include <string_view>

namespace logicov::emit {

/// A statement at one level of indentation, broken after commas, ending in a newline.
std::string laid_out_statement(std::string_view statement);

/// `text` as one or more lines of a `//` comment.
std::string laid_out_comment(std::string_view text);

}  // namespace logicov::emit
