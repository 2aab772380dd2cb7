// Headings, sentences and grids, and the formats that they can be written in.
//
// In every string, backticks enclose code. Each format escapes whatever it would otherwise act on.
#pragma once

#include <string>
#include <variant>
#include <vector>

namespace logicov::emit::document {

struct Heading {
  std::string text;
};

struct Sentence {
  std::string text;
};

struct Grid {
  using Cells = std::vector<std::string>;
  Cells header;
  std::vector<Cells> body;
};

using Document = std::vector<std::variant<Heading, Sentence, Grid>>;

std::string as_text(const Document& document);
std::string as_markdown(const Document& document);
/// Grids become records and each sentence a record of one field, with an empty line between blocks.
std::string as_csv(const Document& document);
/// A fragment that needs no package.
std::string as_latex(const Document& document);

}  // namespace logicov::emit::document
