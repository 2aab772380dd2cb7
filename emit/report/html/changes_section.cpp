// "What changed since the last report?"
#include <fmt/format.h>

#include "emit/report/html/elements.h"
#include "emit/report/html/view.h"

namespace logicov::emit::html {
namespace {

std::string figures_then_and_now(const View& view, stored::Figures before) {
  stored::Figures now = stored::figures_of(view.units);
  std::string rows;
  for (const stored::Measure& measure : stored::measures_of(view.report, view.units)) {
    if (before[measure.key].total() + now[measure.key].total() != 0)
      rows += table_row({markup_text(measure.title), covered_of_all(before[measure.key]),
                         covered_of_all(now[measure.key])});
  }
  return table({"Covered, of all", "Before", "Now"}, rows, "");
}

}  // namespace

std::string changes_section(const View& view, const std::optional<stored::Comparison>& changes) {
  if (!changes)
    return "<p>This report was compared with no other. <span class=\"hint\">To compare two: <code>logicov "
           "report NEW --baseline OLD -o DIR</code></span></p>\n";
  std::map<std::string, const stored::Unit*> units;
  for (const stored::Unit& unit : view.units) units[unit.name] = &unit;
  std::string groups;
  for (const stored::ChangeGroup& group : changes->groups) {
    std::string entries;
    std::size_t count = 0;
    for (const stored::Change& change : group.changes) {
      const auto unit = units.find(change.file);
      if (unit == units.end() && !view.has_all_units()) continue;
      ++count;
      entries += fmt::format(
          "<li><div>{}</div><div>{}</div></li>\n",
          unit == units.end() ? markup_text(change.file) : view.link_to(*unit->second, change.line),
          markup_prose(change.text));
    }
    if (count != 0)
      groups += fmt::format("<h3>{} ({})</h3>{}", group.title, count, element("ol", entries, "items"));
  }
  return element("p", "The revision of the baseline: " + markup_prose(changes->revision)) +
         (view.has_all_units() ? figures_then_and_now(view, changes->before) : "") +
         (groups.empty() ? "<p>Nothing has changed.</p>\n" : groups);
}

}  // namespace logicov::emit::html
