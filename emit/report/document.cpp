#include "emit/report/document.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace logicov::emit::document {
namespace {

/// Writes each block with the overload of `Format::write` for its kind, with empty lines between them.
template <class Format>
std::string written(const Document& document) {
  std::string text;
  for (const auto& block : document) {
    if (!text.empty()) text += '\n';
    text += std::visit([](const auto& part) { return Format::write(part); }, block);
  }
  return text;
}

/// The header and the body, with `escape` applied to each cell.
template <class Escape>
std::vector<Grid::Cells> escaped_rows(const Grid& grid, Escape escape) {
  std::vector<Grid::Cells> rows{grid.header};
  rows.insert(rows.end(), grid.body.begin(), grid.body.end());
  for (Grid::Cells& row : rows) std::ranges::transform(row, row.begin(), escape);
  return rows;
}

/// Pads the cells of each column to one width, and puts a rule of dashes under the header.
std::vector<Grid::Cells> aligned(std::vector<Grid::Cells> rows) {
  rows.emplace(rows.begin() + 1, rows[0].size());
  for (std::size_t column = 0; column < rows[0].size(); ++column) {
    std::size_t width = 1;
    for (const Grid::Cells& row : rows) width = std::max(width, row[column].size());
    rows[1][column].resize(width, '-');
    for (Grid::Cells& row : rows) row[column].resize(width, ' ');
  }
  return rows;
}

std::string without_backticks(std::string text) {
  std::erase(text, '`');
  return text;
}

/// A cell that is all code needs no marks around it.
std::string bare(const std::string& cell) {
  const bool is_code = cell.starts_with('`') && cell.find('`', 1) == cell.size() - 1;
  return is_code ? without_backticks(cell) : cell;
}

struct Text {
  static std::string write(const Heading& heading) {
    return fmt::format("{}\n{}\n", heading.text, std::string(heading.text.size(), '='));
  }
  static std::string write(const Sentence& sentence) { return sentence.text + '\n'; }
  static std::string write(const Grid& grid) {
    std::string text;
    for (const Grid::Cells& row : aligned(escaped_rows(grid, bare))) {
      std::string line = fmt::format("{}", fmt::join(row, "  "));
      text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
  }
};

struct Markdown {
  /// Within code only a table's own `|` is special.
  static std::string escape(const std::string& text, bool in_grid) {
    std::string result;
    bool in_code = false;
    for (const char letter : text) {
      in_code = in_code != (letter == '`');
      const bool is_markup =
          !in_code && std::string_view("\\*_[]<>&~").find(letter) != std::string_view::npos;
      if (is_markup || (in_grid && letter == '|')) result += '\\';
      result += letter;
    }
    return result;
  }
  static std::string write(const Heading& heading) { return "## " + escape(heading.text, false) + '\n'; }
  static std::string write(const Sentence& sentence) { return escape(sentence.text, false) + '\n'; }
  static std::string write(const Grid& grid) {
    std::string text;
    for (const auto& row :
         aligned(escaped_rows(grid, [](const std::string& cell) { return escape(cell, true); }))) {
      text += fmt::format("| {} |\n", fmt::join(row, " | "));
    }
    return text;
  }
};

struct Csv {
  static std::string escape(const std::string& cell) {
    std::string text = without_backticks(cell);
    // A spreadsheet would take these for the start of a formula, and would swallow an apostrophe.
    if (text.size() > 1 && text.find_first_of("=+-@'") == 0) text.insert(0, "'");
    if (text.find_first_of(",\"\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
  }
  static std::string write(const Heading& heading) { return escape(heading.text) + '\n'; }
  static std::string write(const Sentence& sentence) { return escape(sentence.text) + '\n'; }
  static std::string write(const Grid& grid) {
    std::string text;
    for (const Grid::Cells& row : escaped_rows(grid, escape))
      text += fmt::format("{}\n", fmt::join(row, ","));
    return text;
  }
};

struct Latex {
  static std::string escape(const std::string& text) {
    std::string result;
    bool in_code = false;
    for (const char letter : text) {
      if (letter == '`') {
        in_code = !in_code;
        result += in_code ? "\\texttt{" : "}";
      } else if (std::string_view("#$%&").find(letter) != std::string_view::npos) {
        result += {'\\', letter};
      } else if (std::string_view("\\{}_^~<>|\"").find(letter) != std::string_view::npos) {
        // Only the typewriter font has all of these at their ASCII codes.
        result +=
            fmt::format(fmt::runtime(in_code ? "\\symbol{{{}}}" : "\\texttt{{\\symbol{{{}}}}}"), int{letter});
      } else {
        // The empty group keeps `--` from becoming one dash.
        if (letter == '-' && result.ends_with('-')) result += "{}";
        result += letter;
      }
    }
    return result;
  }
  static std::string write(const Heading& heading) { return "\\subsection*{" + escape(heading.text) + "}\n"; }
  static std::string write(const Sentence& sentence) { return escape(sentence.text) + '\n'; }
  static std::string write(const Grid& grid) {
    const std::vector<Grid::Cells> rows = escaped_rows(grid, escape);
    std::string text = fmt::format("\\begin{{tabular}}{{{}}}\n", std::string(grid.header.size(), 'l'));
    for (const Grid::Cells& row : rows) {
      text += fmt::format("{} \\\\{}\n", fmt::join(row, " & "), &row == rows.data() ? " \\hline" : "");
    }
    return text + "\\end{tabular}\n";
  }
};

}  // namespace

std::string as_text(const Document& document) {
  return written<Text>(document);
}

std::string as_markdown(const Document& document) {
  return written<Markdown>(document);
}

std::string as_csv(const Document& document) {
  return written<Csv>(document);
}

std::string as_latex(const Document& document) {
  return written<Latex>(document);
}

}  // namespace logicov::emit::document
