// The HTML that the sections of the report share. An argument is markup unless it is called `text`.
#pragma once

#include <string>
#include <vector>

#include "emit/report/markup.h"

namespace logicov::emit::html {

std::string element(std::string_view tag, std::string_view content, std::string_view classes = "");
std::string code(std::string_view text);
std::string link(std::string_view address_text, std::string_view content);
std::string folded(std::string_view summary, std::string_view content);

/// A verdict as its sign and its name, so that no colour is needed to read it.
std::string verdict(std::string_view status);
std::string_view sign_of(std::string_view status);

std::string table(const std::vector<std::string>& heads, std::string_view rows, std::string_view classes);
std::string table_row(const std::vector<std::string>& cells);

/// A list of sentences in which code stands between backticks. A long one is folded.
std::string prose_list(const std::vector<std::string>& texts);

}  // namespace logicov::emit::html
