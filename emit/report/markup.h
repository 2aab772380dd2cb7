#pragma once

#include <string>
#include <string_view>

namespace logicov::emit {

/// Text that stays text in HTML and XML, also inside an attribute.
std::string markup_text(std::string_view text);

/// The same, with what stands between backticks set as code.
std::string markup_prose(std::string_view text);
/// Likewise for Markdown, on one line.
std::string markdown_prose(std::string_view text);

}  // namespace logicov::emit
