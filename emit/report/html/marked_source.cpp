#include "emit/report/html/marked_source.h"

#include <fmt/format.h>

#include <set>

#include "emit/report/html/elements.h"
#include "model/text.h"

namespace logicov::emit::html {

MarkedSource::MarkedSource(const stored::Unit& unit)
    : text_(without_byte_order_mark(unit.json->value("source", ""))),
      tokens_(tokens_in(text_, !unit.file.ends_with(".c"))),
      looks_(text_.size()) {
  for (std::size_t start = 0; start < text_.size();) {
    starts_.push_back(start);
    // As for Clang, a carriage return alone ends a line too.
    const std::size_t end = std::min(text_.find_first_of("\r\n", start), text_.size());
    start = end + (text_.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
  starts_.push_back(text_.size());
  for (const SourceToken& token : tokens_) {
    for (std::size_t offset = token.start; offset < token.end; ++offset) looks_[offset].first = token.syntax;
  }
  mark_statements(unit);
  mark_conditions(unit);
}

std::size_t MarkedSource::offset_of(std::uint32_t line, std::uint32_t column) const {
  if (line == 0 || line > line_count() || column == 0) return text_.size();
  std::size_t offset = std::min(starts_[line - 1] + column - 1, starts_[line]);
  // The report has replaced any byte that was not UTF-8, so a column may fall inside a character.
  while (offset < text_.size() && (static_cast<unsigned char>(text_[offset]) & 0xC0U) == 0x80U) ++offset;
  return offset;
}

/// The end of the head of an `if`, a loop or a `switch`, and of the whole of any other statement.
std::size_t MarkedSource::end_of_statement(std::size_t start, std::size_t limit) const {
  auto token = std::ranges::lower_bound(tokens_, start, {}, &SourceToken::start);
  const auto spelling = [&] {
    return std::string_view(text_).substr(token->start, token->end - token->start);
  };
  if (token == tokens_.end()) return start;
  if (spelling() == "do") return token->end;
  const bool is_head = std::set<std::string_view>{"if", "while", "for", "switch"}.contains(spelling());
  std::size_t end = start;
  for (int depth = 0; token != tokens_.end() && (token->start < limit || depth > 0); ++token) {
    const std::string_view word = spelling();
    depth += word == "(" || word == "{" ? 1 : word == ")" || word == "}" ? -1 : 0;
    if (depth < 0) break;
    end = token->end;
    if (depth == 0 && word == (is_head ? ")" : ";")) break;
  }
  return std::min(end, limit);
}

void MarkedSource::mark(Range range, Mark mark) {
  for (std::size_t offset = range.first; offset < range.second; ++offset)
    looks_[offset].second = std::max(looks_[offset].second, mark);
}

void MarkedSource::mark_statements(const stored::Unit& unit) {
  // A macro, or the instances of a template, put several statements in one place.
  std::map<std::size_t, Tally> places;
  for (const stored::Json& statement : stored::list_in(*unit.json, "statements"))
    places[offset_of(statement.at("line"), statement.at("column"))].count(
        statement.at("status").get<std::string>());
  for (auto place = places.begin(); place != places.end(); ++place) {
    const Tally& counts = place->second;
    if (counts.covered != 0) continue;
    const std::size_t next = std::next(place) == places.end() ? text_.size() : std::next(place)->first;
    mark({place->first, end_of_statement(place->first, next)}, counts.unknown != 0    ? Mark::unknown
                                                               : counts.excluded != 0 ? Mark::excluded
                                                                                      : Mark::dead);
  }
}

void MarkedSource::mark_conditions(const stored::Unit& unit) {
  for (const stored::Requirement& requirement : unit.requirements) {
    const stored::Json& json = *requirement.json;
    if (requirement.is_covered() || !json.contains("decision") || !json.contains("end_line")) continue;
    mark({offset_of(requirement.line, json.at("column")),
          offset_of(json.at("end_line"), json.at("end_column"))},
         requirement.status == "infeasible" ? Mark::constant
         : requirement.status == "excluded" ? Mark::excluded
                                            : Mark::unknown);
  }
}

std::string MarkedSource::line(std::uint32_t number) const {
  constexpr std::array<std::string_view, 5> kSyntaxClasses{"", "k", "v", "c", "p"};
  constexpr std::array<std::string_view, 5> kMarkClasses{"", "excluded", "infeasible", "infeasible dead",
                                                         "unknown"};
  const std::size_t end = std::min(text_.find_first_of("\r\n", starts_[number - 1]), text_.size());
  std::size_t offset = std::min(text_.find_first_not_of(" \t", starts_[number - 1]), end);
  std::string html = text_.substr(starts_[number - 1], offset - starts_[number - 1]);
  while (offset < end) {
    const Mark mark = looks_[offset].second;
    std::string marked;
    while (offset < end && looks_[offset].second == mark) {
      const std::size_t start = offset;
      while (offset < end && looks_[offset] == looks_[start]) ++offset;
      const std::string piece = markup_text(std::string_view(text_).substr(start, offset - start));
      const Syntax syntax = looks_[start].first;
      marked += syntax == Syntax::plain
                    ? piece
                    : element("span", piece, kSyntaxClasses.at(static_cast<std::size_t>(syntax)));
    }
    html += mark == Mark::none ? marked
                               : element("mark", marked, kMarkClasses.at(static_cast<std::size_t>(mark)));
  }
  return html;
}

}  // namespace logicov::emit::html
