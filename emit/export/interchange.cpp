// The formats that other tools read.
#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "emit/code/markup.h"
#include "emit/export/stored.h"
#include "emit/table/document.h"

namespace logicov::stored {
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
  for (const Requirement* condition : unit.under("mcdc")) by_line[condition->line].push_back(condition);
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

std::string uri_of(const std::string& file) {
  std::string uri = file.starts_with('/') ? "file://" : "";
  for (const unsigned char letter : file) {
    const bool is_plain = letter < 0x80 && (std::isalnum(letter) != 0 ||
                                            std::string_view("/-._~").find(static_cast<char>(letter)) !=
                                                std::string_view::npos);
    uri += is_plain ? std::string(1, static_cast<char>(letter)) : fmt::format("%{:02X}", letter);
  }
  return uri;
}

Json sarif_result(const std::string& rule, const char* level, const std::string& message, const Json& place) {
  Json region{{"startLine", std::max(place.value("line", 1), 1)}};
  if (place.value("column", 0) != 0) region["startColumn"] = place["column"];
  const Json location{
      {"physicalLocation", {{"artifactLocation", {{"uri", uri_of(place.at("file"))}}}, {"region", region}}}};
  return {{"ruleId", rule},
          {"level", level},
          {"message", {{"text", message}}},
          {"locations", Json::array({location})}};
}

}  // namespace

std::string as_lcov(const Json& report, bool has_mcdc) {
  std::string text;
  for (const Unit& unit : units_of(report)) {
    text += fmt::format("TN:\nSF:{}\n", std::filesystem::absolute(unit.file).lexically_normal().string());
    Hits functions;
    std::string counts;
    for (const Requirement* entry : unit.under("function")) {
      // Older readers end a name at its first comma.
      std::string name = entry->function;
      std::ranges::replace(name, ',', ';');
      text += fmt::format("FN:{},{}\n", entry->line, name);
      counts += fmt::format("FNDA:{:d},{}\n", entry->is_covered(), name);
      functions.add(entry->is_covered());
    }
    text += counts + fmt::format("FNF:{}\nFNH:{}\n", functions.found, functions.hit);

    std::map<std::uint32_t, bool> lines = unit.lines();
    std::map<std::uint32_t, unsigned> numbers;
    Hits branches;
    for (const Requirement* branch : unit.branches()) {
      text += fmt::format("BRDA:{},0,{},{:d}\n", branch->line, numbers[branch->line]++, branch->is_covered());
      branches.add(branch->is_covered());
      lines[branch->line] |= branch->is_covered();
    }
    text +=
        fmt::format("BRF:{}\nBRH:{}\n{}", branches.found, branches.hit, has_mcdc ? mcdc_records(unit) : "");
    for (const auto& [line, has_run] : lines) text += fmt::format("DA:{},{:d}\n", line, has_run);
    text += fmt::format("LH:{}\nLF:{}\nend_of_record\n", std::ranges::count(std::views::values(lines), true),
                        lines.size());
  }
  return text;
}

std::string as_cobertura(const Json& report) {
  const auto rates = [](const Hits& lines, const Hits& branches) {
    return fmt::format(R"(line-rate="{:.4f}" branch-rate="{:.4f}" complexity="0")", lines.rate(),
                       branches.rate());
  };
  Hits all_lines;
  Hits all_branches;
  std::string classes;
  for (const Unit& unit : units_of(report)) {
    std::map<std::uint32_t, bool> ran = unit.lines();
    std::map<std::uint32_t, Hits> by_line;
    for (const Requirement* branch : unit.branches()) {
      by_line[branch->line].add(branch->is_covered());
      ran[branch->line] |= branch->is_covered();
    }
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
    classes +=
        fmt::format("<class name=\"{0}\" filename=\"{0}\" {1}>\n<methods/>\n<lines>\n{2}</lines>\n</class>\n",
                    markup_text(unit.file), rates(lines, branches), text);
    all_lines += lines;
    all_branches += branches;
  }
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<coverage {0} lines-covered="{1}" lines-valid="{2}" branches-covered="{3}" branches-valid="{4}" version="logicov {5}" timestamp="0">
<sources><source>.</source></sources>
<packages>
<package name="" {0}>
<classes>
{6}</classes>
</package>
</packages>
</coverage>
)",
                     rates(all_lines, all_branches), all_lines.hit, all_lines.found, all_branches.hit,
                     all_branches.found, markup_text(report.value("logicov", "")), classes);
}

std::string as_sarif(const Json& report) {
  std::map<std::string, std::string> rules;
  Json results = Json::array();
  for (const Unit& unit : units_of(report)) {
    for (const Requirement& requirement : unit.requirements) {
      if (requirement.is_covered()) continue;
      const bool is_infeasible = requirement.status == "infeasible";
      const std::string rule = (is_infeasible ? "infeasible/" : "gap/") + requirement.criterion;
      rules[rule] = fmt::format("A requirement of {} that {}", requirement.criterion,
                                is_infeasible ? "no input can meet" : "no test meets");
      Json& result = results.emplace_back(
          sarif_result(rule, is_infeasible ? "note" : "warning",
                       requirement.text("goal") + ": " + requirement.text("reason"), *requirement.json));
      result["partialFingerprints"] = {{"requirement/v1", requirement.text("id")}};
      if (requirement.status == "excluded")
        result["suppressions"].push_back(
            {{"kind", "external"}, {"justification", requirement.text("exclusion")}});
    }
  }
  for (const Json& finding : list_in(report, "findings")) {
    rules["undefined-behaviour"] = "Undefined behaviour that an input reaches";
    results.push_back(
        sarif_result("undefined-behaviour", "error",
                     fmt::format("{}: {}", finding.value("what", ""),
                                 fmt::join(finding.at("input").get<std::vector<std::string>>(), " ")),
                     finding));
  }
  Json driver{{"name", "logicov"}, {"version", report.value("logicov", "")}, {"rules", Json::array()}};
  for (const auto& [id, text] : rules)
    driver["rules"].push_back({{"id", id}, {"shortDescription", {{"text", text}}}});
  const Json run{{"tool", {{"driver", driver}}}, {"results", results}};
  return Json{{"version", "2.1.0"}, {"runs", Json::array({run})}}.dump(2) + '\n';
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

}  // namespace logicov::stored
