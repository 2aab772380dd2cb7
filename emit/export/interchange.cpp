// The formats that coverage tools and spreadsheets read.
#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <filesystem>
#include <regex>
#include <set>

#include "emit/export/formats.h"
#include "emit/report/document.h"
#include "emit/report/markup.h"

namespace logicov::emit::stored {
namespace {

/// How many of some requirements are covered, and how many there are.
struct Hits {
  std::size_t hit = 0;
  std::size_t found = 0;

  void add(bool is_hit) { *this += {is_hit ? 1U : 0U, 1}; }
  void operator+=(const Hits& other) {
    hit += other.hit;
    found += other.found;
  }
  [[nodiscard]] double rate() const {
    return found == 0 ? 1 : static_cast<double>(hit) / static_cast<double>(found);
  }
};

/// A group is known on its line by its size, so all the conditions of a line make one.
std::string mcdc_records(const Unit& unit) {
  std::map<std::uint32_t, std::vector<const Requirement*>> by_line;
  for (const Requirement* condition : unit.under("mcdc")) {
    if (condition->status != "excluded") by_line[condition->line].push_back(condition);
  }
  std::string text;
  Hits hits;
  for (const auto& [line, conditions] : by_line) {
    for (std::size_t index = 0; index < 2 * conditions.size(); ++index) {
      const Requirement& condition = *conditions[index / 2];
      text += fmt::format("MCDC:{},{},{},{:d},{},{}\n", line, conditions.size(), "tf"[index % 2],
                          condition.is_covered(), index / 2, condition.text("clause"));
      hits.add(condition.is_covered());
    }
  }
  return text + fmt::format("MCF:{}\nMCH:{}\n", hits.found, hits.hit);
}

/// Whether each branch is taken, by its line. Each has a line that the unit lists, as the formats require.
/// lcov refuses a line that has run and has none taken, as a `case` that is only fallen into, so those go to
/// the nearest line that can have them.
std::multimap<std::uint32_t, bool> branches_by_line(const Unit& unit, std::map<std::uint32_t, bool>& lines) {
  std::set<std::uint32_t> hosts;
  for (const Requirement* branch : unit.branches()) {
    lines[branch->line] |= branch->is_covered();
    if (branch->is_covered()) hosts.insert(branch->line);
  }
  for (const auto& [line, has_run] : lines) {
    if (!has_run) hosts.insert(line);
  }
  std::multimap<std::uint32_t, bool> branches;
  for (const Requirement* branch : unit.branches()) {
    const auto after = hosts.upper_bound(branch->line);
    if (!hosts.empty())
      branches.emplace(after == hosts.begin() ? *after : *std::prev(after), branch->is_covered());
  }
  return branches;
}

/// lcov takes a function to reach to the next one, and refuses a file in which one that never ran has a line
/// that did. It makes an exception for a lambda, which it knows by the name that GCC gives it.
std::string function_records(const Unit& unit, const std::map<std::uint32_t, bool>& lines) {
  std::map<std::pair<std::uint32_t, std::string>, bool> functions;
  std::set<std::uint32_t> entered;
  const std::regex lambda(R"((^|::)lambda\b)");
  for (const Requirement* entry : unit.under("function")) {
    // Older readers end a name at its first comma.
    std::string name = boost::replace_all_copy(entry->function, ",", ";");
    name = std::regex_replace(name, lambda, "$1{lambda()}");
    if (entry->status != "excluded") functions[{entry->line, name}] |= entry->is_covered();
    if (entry->is_covered()) entered.insert(entry->line);
  }
  std::string starts;
  std::string counts;
  Hits hits;
  std::set<std::string> names;
  for (const auto& [function, has_run] : functions) {
    const auto& [line, plain] = function;
    const std::string name = names.insert(plain).second ? plain : fmt::format("{} (line {})", plain, line);
    const auto next = functions.lower_bound({line + 1, ""});
    const auto ran =
        std::find_if(lines.lower_bound(line), lines.end(), [](const auto& one) { return one.second; });
    const bool needs_end = !entered.contains(line) && name.find("{lambda(") == std::string::npos &&
                           ran != lines.end() && (next == functions.end() || ran->first < next->first.first);
    if (needs_end && ran->first == line) continue;
    starts += needs_end ? fmt::format("FN:{},{},{}\n", line, ran->first - 1, name)
                        : fmt::format("FN:{},{}\n", line, name);
    counts += fmt::format("FNDA:{:d},{}\n", has_run, name);
    hits.add(has_run);
  }
  return fmt::format("{}{}FNF:{}\nFNH:{}\n", starts, counts, hits.found, hits.hit);
}

}  // namespace

std::string as_lcov(const Json& report, const std::filesystem::path& root, bool has_mcdc) {
  std::string text;
  for (const Unit& unit : units_of(report)) {
    std::map<std::uint32_t, bool> lines = unit.lines();
    const std::multimap<std::uint32_t, bool> taken = branches_by_line(unit, lines);
    if (lines.empty()) continue;
    text += fmt::format("TN:\nSF:{}\n{}", (root / unit.file).lexically_normal().string(),
                        function_records(unit, lines));
    std::map<std::uint32_t, unsigned> numbers;
    Hits branches;
    for (const auto& [line, is_taken] : taken) {
      text += fmt::format("BRDA:{},0,{},{}\n", line, numbers[line]++,
                          is_taken         ? '1'
                          : lines.at(line) ? '0'
                                           : '-');
      branches.add(is_taken);
    }
    text +=
        fmt::format("BRF:{}\nBRH:{}\n{}", branches.found, branches.hit, has_mcdc ? mcdc_records(unit) : "");
    for (const auto& [line, has_run] : lines) text += fmt::format("DA:{},{:d}\n", line, has_run);
    text += fmt::format("LH:{}\nLF:{}\nend_of_record\n", std::ranges::count(std::views::values(lines), true),
                        lines.size());
  }
  return text;
}

std::string as_cobertura(const Json& report, const std::filesystem::path& root) {
  const auto rates = [](const Hits& lines, const Hits& branches) {
    return fmt::format(R"(line-rate="{:.4f}" branch-rate="{:.4f}" complexity="0")", lines.rate(),
                       branches.rate());
  };
  Hits all_lines;
  Hits all_branches;
  struct Package {
    Hits lines;
    Hits branches;
    std::string classes;
  };
  std::map<std::string, Package> packages;
  for (const Unit& unit : units_of(report)) {
    std::map<std::uint32_t, bool> ran = unit.lines();
    std::map<std::uint32_t, Hits> by_line;
    for (const auto& [line, is_taken] : branches_by_line(unit, ran)) by_line[line].add(is_taken);
    Hits lines;
    Hits branches;
    std::string text;
    for (const auto& [line, has_run] : ran) {
      const Hits& here = by_line[line];
      text +=
          fmt::format("<line number=\"{}\" hits=\"{:d}\"{}/>\n", line, has_run,
                      here.found == 0 ? ""
                                      : fmt::format(R"x( branch="true" condition-coverage="{}% ({}/{})")x",
                                                    100 * here.hit / here.found, here.hit, here.found));
      lines.add(has_run);
      branches += here;
    }
    // A package is a folder, and the top one has the name of the tree.
    std::string name =
        std::filesystem::path(unit.file).lexically_normal().parent_path().relative_path().string();
    std::ranges::replace(name, '/', '.');
    Package& package = packages[!name.empty()         ? name
                                : root.has_filename() ? root.filename().string()
                                                      : "root"];
    package.lines += lines;
    package.branches += branches;
    package.classes +=
        fmt::format("<class name=\"{0}\" filename=\"{0}\" {1}>\n<methods/>\n<lines>\n{2}</lines>\n</class>\n",
                    markup_text(unit.file), rates(lines, branches), text);
    all_lines += lines;
    all_branches += branches;
  }
  std::string body;
  for (const auto& [name, package] : packages)
    body += fmt::format("<package name=\"{}\" {}>\n<classes>\n{}</classes>\n</package>\n", markup_text(name),
                        rates(package.lines, package.branches), package.classes);
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<coverage {0} lines-covered="{1}" lines-valid="{2}" branches-covered="{3}" branches-valid="{4}" version="logicov {5}" timestamp="0">
<sources><source>{7}</source></sources>
<packages>
{6}</packages>
</coverage>
)",
                     rates(all_lines, all_branches), all_lines.hit, all_lines.found, all_branches.hit,
                     all_branches.found, markup_text(report.value("logicov", "")), body,
                     markup_text(root.string()));
}

std::string as_matrix(const Json& report) {
  const std::vector<Unit> units = units_of(report);
  std::set<std::string> tests;
  for (const Unit& unit : units) {
    for (const Requirement& requirement : unit.requirements)
      std::ranges::move(requirement.tests(), std::inserter(tests, tests.end()));
  }
  document::Grid grid{{"id", "criterion", "file", "line", "goal", "status"}};
  grid.header.insert(grid.header.end(), tests.begin(), tests.end());
  for (const Unit& unit : units) {
    for (const Requirement& requirement : unit.requirements) {
      auto& cells = grid.body.emplace_back(document::Grid::Cells{
          requirement.text("id"), requirement.criterion, unit.file, std::to_string(requirement.line),
          requirement.text("goal"), requirement.status});
      const std::vector<std::string> own = requirement.tests();
      for (const std::string& test : tests)
        cells.emplace_back(std::ranges::binary_search(own, test) ? "x" : "");
    }
  }
  return document::as_csv({grid});
}

}  // namespace logicov::emit::stored
