// A unit's source, in which all that is not covered is marked where it stands.
#pragma once

#include <array>

#include "emit/report/html/syntax.h"
#include "emit/report/stored.h"

namespace logicov::emit::html {

class MarkedSource {
 public:
  explicit MarkedSource(const stored::Unit& unit);

  [[nodiscard]] std::uint32_t line_count() const { return starts_.size() - 1; }
  /// The line as HTML. Lines count from 1.
  [[nodiscard]] std::string line(std::uint32_t number) const;

 private:
  /// Where marks overlap, the later one shows.
  enum class Mark : std::uint8_t { none, excluded, constant, dead, unknown };
  using Range = std::pair<std::size_t, std::size_t>;

  [[nodiscard]] std::size_t offset_of(std::uint32_t line, std::uint32_t column) const;
  [[nodiscard]] std::size_t end_of_statement(std::size_t start, std::size_t limit) const;
  void mark(Range range, Mark mark);
  void mark_statements(const stored::Unit& unit);
  void mark_conditions(const stored::Unit& unit);

  std::string text_;
  std::vector<std::size_t> starts_;  ///< Of each line, and then the end of the text.
  std::vector<SourceToken> tokens_;
  std::vector<std::pair<Syntax, Mark>> looks_;  ///< For each byte.
};

}  // namespace logicov::emit::html
