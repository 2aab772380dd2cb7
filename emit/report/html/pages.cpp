#include "emit/report/html/pages.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/case_conv.hpp>

#include "emit/report/html/elements.h"
#include "emit/report/html/view.h"
#include "emit/report/scope.h"

namespace logicov::emit {

namespace embedded {
std::string_view report_style();
std::string_view report_script();
}  // namespace embedded

namespace html {
namespace {

/// They differ in more than letter case, since reports are read on any system.
std::vector<std::string> names_of_pages(std::span<const stored::Unit> units) {
  constexpr std::size_t kMaxLength = 120;
  std::map<std::string, unsigned> uses;
  std::vector<std::string> names;
  for (const stored::Unit& unit : units) {
    std::string name = unit.name.substr(unit.name.size() - std::min(unit.name.size(), kMaxLength));
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter >= 0x80 || std::isalnum(letter) == 0; }, '_');
    const unsigned number = ++uses[boost::to_lower_copy(name)];
    names.push_back(
        fmt::format("{}/{}{}.html", kPageFolder, name, number == 1 ? "" : fmt::format("-{}", number)));
  }
  return names;
}

/// What a reader must know before trusting the figure.
std::string cautions_for(const View& view, std::span<const stored::ReviewItem> items) {
  std::map<stored::ItemKind, std::size_t> counts;
  for (const stored::ReviewItem& item : items) ++counts[item.kind];
  std::size_t predicted = 0;
  for (const stored::Unit& unit : view.units)
    predicted += std::ranges::count_if(
        unit.tests, [](const auto& test) { return test.second->value("ran", "") == "interpreted"; });

  std::vector<std::string> cautions;
  const auto add = [&](bool applies, const char* address, const std::string& words) {
    if (applies) cautions.push_back(link(address, words));
  };
  const auto open = std::ranges::count_if(items, std::not_fn(&stored::ReviewItem::is_reviewed));
  add(open != 0, "#review", counted(open, "item") + " to review");
  add(counts[stored::ItemKind::finding] != 0, "#review",
      counted(counts[stored::ItemKind::finding], "finding"));
  add(counts[stored::ItemKind::failing_test] != 0, "#review", "tests fail");
  add(!stored::omissions_of(view.report, view.units, view.has_all_units()).empty(), "#scope",
      "code was left out");
  add(predicted != 0, "#scope", counted(predicted, "test") + " not built or run");
  return cautions.empty() ? "" : element("p", fmt::to_string(fmt::join(cautions, " ")), "cautions");
}

std::string page_for(const View& view, const std::optional<stored::Comparison>& changes) {
  const std::vector<stored::ReviewItem> items =
      stored::review_list(view.report, view.units, view.has_all_units());
  std::string menu = view.has_all_units() ? "" : link(fmt::format("../{}", kEntryName), "&#x2190; All files");
  std::string sections;
  const auto add = [&](const char* id, const char* label, const char* title, const std::string& content) {
    menu += link(fmt::format("#{}", id), label);
    sections += fmt::format("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", id, title, content);
  };
  add("scope", "Scope", "1. What was looked at, and how?", scope_section(view));
  add("coverage", "Coverage", "2. How much is covered?", coverage_section(view));
  add("review", "Review", "3. What must be reviewed?", review_section(view, items));
  if (view.has_sources()) add("source", "Source", "Source", source_section(view));
  add("decisions", "Decisions", "4. What shows each decision?", decisions_section(view));
  add("changes", "Changes", "5. What has changed?", changes_section(view, changes));

  const std::string subject =
      markup_text(view.has_several() ? counted(view.units.size(), "file") : view.units.front().name);
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
{0} report: {1}</title><style>{2}</style></head>
<body><nav aria-label="Sections">{3}</nav><main><header><h1>Coverage of {1}</h1><p class="headline">{4}</p>{5}</header>
{6}</main><script>{7}</script></body></html>
)",
                     kPageMark, subject, embedded::report_style(), menu,
                     markup_text(stored::headline_of(view.report, view.units)), cautions_for(view, items),
                     sections, embedded::report_script());
}

}  // namespace

std::string single_page(const stored::Json& report, const std::optional<stored::Comparison>& changes) {
  return page_for({report, stored::units_of(report)}, changes);
}

std::map<std::string, std::string> pages_of(const stored::Json& report,
                                            const std::optional<stored::Comparison>& changes) {
  const std::vector<stored::Unit> units = stored::units_of(report);
  if (units.size() <= 1) return {{kEntryName, page_for({report, units}, changes)}};
  const std::vector<std::string> names = names_of_pages(units);
  std::map<std::string, std::string> pages{
      {kEntryName, page_for({report, units, View::Kind::index, names}, changes)}};
  for (const stored::Unit& unit : units)
    pages[names[unit.index]] = page_for({report, {&unit, 1}, View::Kind::file}, changes);
  return pages;
}

std::vector<std::string> page_names_of(const stored::Json& report) {
  std::vector<std::string> names;
  if (report.at("units").size() > 1) names = names_of_pages(stored::units_of(report));
  names.emplace_back(kEntryName);
  return names;
}

}  // namespace html
}  // namespace logicov::emit
