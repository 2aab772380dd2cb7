// A document that may also hold source code and pictures.
#pragma once

#include <map>

#include "emit/report/document.h"
#include "teaching/drawing.h"

namespace logicov::teaching {

using emit::document::Grid;
using emit::document::Heading;
using emit::document::Sentence;

/// It is shown with line numbers.
struct Listing {
  std::string text;
};

/// Room to write in, on paper.
struct AnswerLine {
  const char* label = "Answer";
};

using Page = std::vector<std::variant<Heading, Sentence, Grid, Listing, Drawing, AnswerLine>>;

inline Page& operator+=(Page& page, const Page& more) {
  page.insert(page.end(), more.begin(), more.end());
  return page;
}

std::vector<std::string> lines_in(const std::string& text);

/// It has no pictures, so a page must also say in words what they show.
std::string page_text(const Page& page);
/// Breaks each line at spaces, so that it fits in `width` columns if its words do.
std::string wrapped(const std::string& text, std::size_t width);
/// Each picture is a file of its own, which is added to `pictures`.
std::string page_markdown(const Page& page, const std::string& title,
                          std::map<std::string, std::string>& pictures);
std::string html_fragment(const Page& page);
std::string page_html(const Page& page, const std::string& title);
std::string page_latex(const Page& page, const std::string& title);

}  // namespace logicov::teaching
