// What one page of the HTML report is about, and the sections that are written from that.
#pragma once

#include <span>

#include "emit/report/comparison.h"
#include "emit/report/review_list.h"

namespace logicov::emit::html {

struct View {
  enum class Kind { whole, index, file };

  const stored::Json& report;
  std::span<const stored::Unit> units;
  Kind kind = Kind::whole;
  std::span<const std::string> page_names;  ///< Of all units. Only an index needs them.

  [[nodiscard]] bool has_all_units() const { return kind != Kind::file; }
  [[nodiscard]] bool has_sources() const { return kind != Kind::index; }
  [[nodiscard]] bool has_several() const { return units.size() != 1; }

  /// The address of the unit's source, at `line` unless that is 0.
  [[nodiscard]] std::string address_of(const stored::Unit& unit, std::uint32_t line = 0) const;
  /// A link to there. It names the file too if the page has several.
  [[nodiscard]] std::string link_to(const stored::Unit& unit, std::uint32_t line) const;
};

/// The id of an element: `part` is 'l' for a line, 'r' for its entry in the review list, 'd' for its
/// decision.
std::string anchor(const stored::Unit& unit, char part, std::size_t number);

std::string scope_section(const View& view);
std::string coverage_section(const View& view);
std::string review_section(const View& view, std::span<const stored::ReviewItem> items);
std::string source_section(const View& view);
std::string decisions_section(const View& view);
std::string changes_section(const View& view, const std::optional<stored::Comparison>& changes);

}  // namespace logicov::emit::html
