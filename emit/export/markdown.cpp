// A report, or what has changed in it, as GitHub's Markdown.
#include <fmt/format.h>

#include "emit/export/formats.h"
#include "emit/report/markup.h"
#include "emit/report/review_list.h"
#include "emit/report/scope.h"

namespace logicov::emit::stored {
namespace {

/// GitHub takes comments of up to 65,536 characters, and there are about a dozen lists.
constexpr std::size_t kMaxListLength = 4500;

std::string markdown_list(std::string_view title, const std::vector<std::string>& entries) {
  if (entries.empty()) return "";
  std::string text;
  std::size_t listed = 0;
  for (const std::string& entry : entries) {
    const std::string line = "- " + markdown_prose(entry) + '\n';
    if (text.size() + line.size() > kMaxListLength) break;
    text += line;
    ++listed;
  }
  if (listed < entries.size())
    text += fmt::format("- and {} more, which the HTML report lists\n", entries.size() - listed);
  return fmt::format("\n### {} ({})\n\n{}", title, entries.size(), text);
}

std::string markdown_figures(const Json& report, std::span<const Unit> units,
                             const std::optional<Comparison>& changes) {
  std::string text =
      fmt::format("\n| | {}Covered, of all | Infeasible | Excluded | Unknown |\n|---|{}--:|--:|--:|--:|\n",
                  changes ? "Before | " : "", changes ? "--:|" : "");
  Figures figures = figures_of(units);
  for (const Measure& measure : measures_of(report, units)) {
    const Tally& now = figures[measure.key];
    const bool had_it = changes && changes->before.contains(measure.key);
    if (now.total() == 0 && !had_it) continue;
    text += fmt::format("| {} | {}{} | {} | {} | {} |\n", markdown_prose(measure.title),
                        had_it    ? covered_of_all(changes->before.at(measure.key)) + " | "
                        : changes ? "- | "
                                  : "",
                        covered_of_all(now), now.infeasible, now.excluded, now.unknown);
  }
  return text;
}

std::string entry_for(const ReviewItem& item) {
  const bool has_note =
      std::ranges::any_of(item.signables, [](const Json* entry) { return entry->contains("review"); });
  return fmt::format(
      "{}{}. {}{}", item.unit == nullptr ? "" : fmt::format("`{}`: ", place_text(item.unit->name, item.line)),
      item.subject, item.reasons.empty() ? "" : item.reasons.front(),
      item.is_reviewed() ? " Reviewed."
      : has_note         ? " Its review has lapsed."
                         : "");
}

}  // namespace

std::string as_markdown(const Json& report, const std::optional<Comparison>& changes) {
  const std::vector<Unit> units = units_of(report);
  std::string text = "## logicov: " + markdown_prose(headline_of(report, units)) + '\n' +
                     markdown_figures(report, units, changes);
  for (const std::string& sentence : test_runs_of(report, units))
    text += '\n' + markdown_prose(sentence) + '\n';
  std::vector<std::string> omissions = omissions_of(report, units, true);
  if (!changes) std::ranges::move(skipped_lines_of(units), std::back_inserter(omissions));
  text += markdown_list("Left out", omissions);

  std::map<ItemKind, std::vector<std::string>> items;
  for (const ReviewItem& item : review_list(report, units, true)) {
    if (!changes || item.kind == ItemKind::failing_test) items[item.kind].push_back(entry_for(item));
  }
  for (const auto& [kind, entries] : items) text += markdown_list(term_for(kind).title, entries);
  if (changes) {
    if (changes->groups.empty()) text += "\nNothing has changed since the baseline.\n";
    for (const ChangeGroup& group : changes->groups) {
      std::vector<std::string> entries;
      for (const Change& change : group.changes)
        entries.push_back(change.file.empty()
                              ? change.text
                              : fmt::format("`{}`: {}", place_text(change.file, change.line), change.text));
      text += markdown_list(group.title, entries);
    }
  }
  return text;
}

}  // namespace logicov::emit::stored
