// The report as one page that needs no network, and no script but for sorting and printing.
#include <filesystem>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string/split.hpp>

#include "emit/report/flow_picture.h"
#include "emit/report/markup.h"
#include "emit/report/stored.h"

namespace logicov::emit {

namespace embedded {
std::string_view report_style();
std::string_view report_script();
}  // namespace embedded

namespace stored {
namespace {

using Requirements = std::vector<const Requirement*>;

/// So many of the user's tests are named for one row.
constexpr std::size_t kMaxNames = 4;

std::string code_of(std::string_view text) {
  return "<code>" + markup_text(text) + "</code>";
}

std::string table_of(const std::vector<std::string>& heads, const std::string& rows, const char* kind = "") {
  return fmt::format(
      "<table class=\"{}\"><thead><tr><th scope=\"col\">{}</th></tr></thead><tbody>\n{}</tbody></table>\n",
      kind, fmt::join(heads, "</th><th scope=\"col\">"), rows);
}

std::string row_of(const std::vector<std::string>& cells) {
  return fmt::format("<tr><td>{}</td></tr>\n", fmt::join(cells, "</td><td>"));
}

Tally tally_of(const Requirements& requirements) {
  Tally counts;
  for (const Requirement* requirement : requirements) requirement->add_to(counts);
  return counts;
}

/// A class for the colour, and a mark for those who cannot see it.
std::pair<const char*, const char*> grade_of(const Tally& counts) {
  if (counts.owed() == 0) return {"void", "&#x2205;"};
  if (counts.unknown == 0) return {"full", "&#x2713;"};
  return counts.covered != 0 ? std::pair("part", "&#x25D0;") : std::pair("none", "&#x2717;");
}

class Page {
 public:
  explicit Page(const Json& report) : report_(report), units_(units_of(report)) {
    for (const auto& [name, counts] : report.at("summary").items()) criteria_.push_back(name);
    for (const Json& test : list_in(report, "tests")) {
      inputs_[{test.value("file", ""), test.value("name", "")}] =
          fmt::format("{}", fmt::join(list_in(test, "code").get<std::vector<std::string>>(), " "));
    }
  }

  [[nodiscard]] std::string write() const {
    std::string body = overview() + lists();
    for (std::size_t index = 0; index < units_.size(); ++index) body += unit_section(index);
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>logicov report</title><style>{}</style></head>
<body><h1>logicov report</h1><p>Made by logicov {}. A figure is the requirements covered, of those neither proved infeasible nor excluded.</p>
<p class="key"><span class="full">&#x2713; all covered</span> <span class="part">&#x25D0; some</span> <span class="none">&#x2717; none</span> <span class="void">&#x2205; only infeasible or excluded</span> <span class="skipped"># left out by the preprocessor</span></p>
{}<script>{}</script></body></html>
)",
                       embedded::report_style(), markup_text(report_.value("logicov", "")), body,
                       embedded::report_script());
  }

 private:
  [[nodiscard]] std::string figures(const std::string& name, const Requirements& requirements) const {
    std::string row = "<tr><td>" + name + "</td>";
    for (const std::string& criterion : criteria_) {
      Tally counts;
      for (const Requirement* requirement : requirements) {
        if (requirement->criterion == criterion) requirement->add_to(counts);
      }
      std::string rest;
      if (counts.infeasible != 0) rest += fmt::format("<small>{} infeasible</small>", counts.infeasible);
      if (counts.excluded != 0) rest += fmt::format("<small>{} excluded</small>", counts.excluded);
      row += counts.total() == 0
                 ? "<td data-key=\"1001\"></td>"
                 : fmt::format("<td class=\"{}\" data-key=\"{}\">{} {}/{} {}{}</td>", grade_of(counts).first,
                               counts.owed() == 0 ? 1000 : 1000 * counts.covered / counts.owed(),
                               grade_of(counts).second, counts.covered, counts.owed(),
                               counts.owed() == 0 ? "" : percentage(counts.covered, counts.owed()), rest);
    }
    return row + "</tr>\n";
  }

  [[nodiscard]] std::string figure_table(const char* subject, const std::string& rows) const {
    std::vector<std::string> heads{subject};
    for (const std::string& criterion : criteria_) heads.push_back(markup_text(criterion));
    return table_of(heads, rows, "sortable");
  }

  [[nodiscard]] std::string overview() const {
    Requirements all;
    std::map<std::string, Requirements> folders;
    std::string files;
    std::string functions;
    for (std::size_t index = 0; index < units_.size(); ++index) {
      const Unit& unit = units_[index];
      Requirements own;
      std::map<std::string, Requirements> by_function;
      for (const Requirement& requirement : unit.requirements) {
        for (Requirements* list :
             {&all, &own, &folders[std::filesystem::path(unit.file).parent_path().string()],
              &by_function[requirement.function]})
          list->push_back(&requirement);
      }
      files += figures(fmt::format("<a href=\"#u{}\">{}</a>", index, markup_text(unit.file)), own);
      for (const auto& [name, requirements] : by_function) {
        functions += figures(fmt::format("<a href=\"#u{}l{}\">{}</a> <small>{}</small>", index,
                                         std::ranges::min(requirements, {}, &Requirement::line)->line,
                                         markup_text(name), markup_text(units_.size() > 1 ? unit.file : "")),
                             requirements);
      }
    }
    std::string rows = figures("<b>All</b>", all);
    for (const auto& [folder, requirements] : folders) {
      if (folders.size() > 1) rows += figures(markup_text(folder.empty() ? "." : folder), requirements);
    }
    return "<h2>Overview</h2>\n" + figure_table("Folder", rows) + figure_table("File", files) +
           figure_table("Function", functions);
  }

  [[nodiscard]] std::string lists() const {
    std::string findings;
    for (const Json& finding : list_in(report_, "findings")) {
      findings += row_of(
          {fmt::format("{}:{}", markup_text(finding.value("file", "")), finding.value("line", 0)),
           markup_prose(finding.value("what", "")),
           code_of(fmt::format("{}", fmt::join(finding.at("input").get<std::vector<std::string>>(), " ")))});
    }
    std::string exclusions;
    for (const Json& exclusion : list_in(report_, "exclusions")) {
      const int matches = exclusion.value("matches", 0);
      exclusions += row_of(
          {markup_text(exclusion.value("origin", "")), markup_text(exclusion.value("justification", "")),
           matches != 0 ? std::to_string(matches) : "<b class=\"none\">matches nothing</b>"});
    }
    std::string idle;
    for (const Json& test : list_in(report_, "tests_that_kill_nothing"))
      idle += row_of({code_of(test.get<std::string>())});
    std::string changes;
    for (const Json& test : list_in(report_, "tests")) {
      for (const Json& change : list_in(test, "no_longer_holds"))
        changes += row_of({code_of(test.value("name", "")), markup_prose(change.get<std::string>())});
    }
    std::string specifications;
    for (const Json& trace : list_in(report_, "specifications")) {
      const auto all = [&](const char* list, const char* field) {
        std::string text;
        for (const Json& item : list_in(trace, list))
          text += fmt::format("<div>{} <small>{}</small></div>", code_of(item.value(field, "")),
                              markup_text(item.value("file", "")));
        return text;
      };
      specifications +=
          row_of({markup_text(trace.value("id", "")), all("tests", "name"), all("requirements", "id")});
    }
    std::string runs;
    for (const Json& test : list_in(report_, "tests")) runs += run_row(test);
    std::string skipped;
    for (const Json& why : list_in(report_, "skipped")) skipped += row_of({code_of(why.get<std::string>())});
    const auto section = [](const char* title, const std::vector<std::string>& heads,
                            const std::string& rows) {
      return rows.empty() ? "" : fmt::format("<h2>{}</h2>\n{}", title, table_of(heads, rows));
    };
    return section("Files that were skipped", {"Why"}, skipped) +
           section("Changed behaviour", {"Test", "Expectation"}, changes) +
           section("Specifications", {"Id", "Tests", "Requirements"}, specifications) +
           section("Findings", {"Place", "What", "Input"}, findings) +
           section("Exclusions", {"Written at", "Justification", "Requirements"}, exclusions) +
           section("Tests that kill no mutant", {"Test"}, idle) +
           section("Where the tests ran", {"Test", "Ran", "Compiler and flags", "Runner"}, runs);
  }

  /// Empty for a report of a release that did not say where its tests ran.
  [[nodiscard]] std::string run_row(const Json& test) const {
    if (!test.contains("ran")) return "";
    const std::string name = code_of(test.value("name", ""));
    for (const Json& unit : report_.at("units")) {
      if (test["ran"] == "interpreted" || unit.value("tests_file", "") != test.value("file", "") ||
          !unit.contains("verified_with"))
        continue;
      const Json& run = unit["verified_with"];
      const auto words = [&](const char* list) {
        return fmt::to_string(fmt::join(list_in(run, list).get<std::vector<std::string>>(), " "));
      };
      return row_of({name, test["ran"] == "target" ? "on the target" : "on the host",
                     code_of(run.value("compiler", "") + ' ' + words("flags")), code_of(words("runner"))});
    }
    return row_of({name, "only in logicov's interpreter", "", ""});
  }

  static std::string names_of(const std::vector<std::string>& tests) {
    std::string text;
    for (const std::string& test : tests | std::views::take(kMaxNames))
      text += (text.empty() ? "" : ", ") + code_of(test);
    return tests.size() > kMaxNames ? fmt::format("{} and {} more", text, tests.size() - kMaxNames) : text;
  }

  /// A report of an earlier release does not say which file has a unit's tests.
  [[nodiscard]] std::string input_of(const Unit& unit, const std::string& test) const {
    const auto found =
        unit.json->contains("tests_file")
            ? inputs_.find({unit.json->value("tests_file", ""), test})
            : std::ranges::find_if(inputs_, [&](const auto& entry) { return entry.first.second == test; });
    return found == inputs_.end() ? "" : "<small>" + code_of(found->second) + "</small>";
  }

  [[nodiscard]] std::string evidence_of(const Unit& unit, const Requirement& requirement) const {
    const Json& json = *requirement.json;
    std::string text = requirement.status == "excluded" ? markup_text(requirement.text("exclusion"))
                                                        : markup_prose(requirement.text("reason"));
    if (json.contains("killed_by")) text += "Killed by " + markup_text(requirement.text("killed_by"));
    for (std::size_t side = 0; side < list_in(json, "tests").size(); ++side) {
      const std::string test = json["tests"][side];
      const bool is_own = json.contains("own_tests") && !json["own_tests"].at(side).empty();
      text += fmt::format(
          "<div><b>{}</b> {}{}</div>", markup_text(json.at("rows").at(side).get<std::string>()),
          names_of(is_own ? json["own_tests"][side].get<std::vector<std::string>>() : std::vector{test}),
          is_own ? "" : input_of(unit, test));
    }
    return text;
  }

  static std::string truth_table(const Json& decision, const Requirements& requirements) {
    std::vector<std::string> heads;
    for (const Json& clause : decision.at("clauses")) heads.push_back(code_of(clause.get<std::string>()));
    heads.insert(heads.end(), {"Result", "Tests"});
    std::string rows;
    for (const Json& entry : decision.at("rows")) {
      const std::string row = entry.at("row");
      std::set<std::string> tests = list_in(entry, "own_tests");
      for (const Requirement* requirement : requirements) {
        const Json& shown = list_in(*requirement->json, "rows");
        for (std::size_t side = 0; side < shown.size() && requirement->criterion != "outcome"; ++side) {
          if (shown[side].get<std::string>().starts_with(row))
            tests.insert(requirement->json->at("tests").at(side).get<std::string>());
        }
      }
      std::vector<std::string> cells;
      for (const char letter : row) cells.push_back(markup_text({&letter, 1}));
      cells.insert(cells.end(), {entry.at("result").get<bool>() ? "true" : "false",
                                 names_of({tests.begin(), tests.end()})});
      rows += row_of(cells);
    }
    return rows.empty() ? "" : "<p>" + code_of(decision.value("text", "")) + "</p>" + table_of(heads, rows);
  }

  [[nodiscard]] std::string details_of(const Unit& unit, const Requirements& requirements,
                                       const std::map<std::size_t, Requirements>& by_decision) const {
    std::set<std::size_t> decisions;
    std::string rows;
    for (const Requirement* requirement : requirements) {
      if (requirement->json->contains("decision"))
        decisions.insert(requirement->json->at("decision").get<std::size_t>());
      const auto [kind, mark] = grade_of(tally_of({requirement}));
      rows += row_of(
          {markup_text(requirement->criterion), markup_prose(requirement->text("goal")),
           fmt::format("<span class=\"{}\">{}&nbsp;{}</span>", kind, mark, markup_text(requirement->status)),
           evidence_of(unit, *requirement)});
    }
    std::string text;
    for (const std::size_t index : decisions)
      text += truth_table(unit.json->at("decisions").at(index), by_decision.at(index));
    return text + table_of({"Criterion", "Requirement", "Verdict", "Evidence"}, rows);
  }

  [[nodiscard]] std::string source_of(std::size_t index) const {
    const Unit& unit = units_[index];
    std::map<std::uint32_t, Requirements> by_line;
    std::map<std::size_t, Requirements> by_decision;
    for (const Requirement& requirement : unit.requirements) {
      by_line[requirement.line].push_back(&requirement);
      if (requirement.json->contains("decision"))
        by_decision[requirement.json->at("decision")].push_back(&requirement);
    }
    std::vector<std::string> lines;
    boost::split(lines, unit.json->value("source", ""), [](char letter) { return letter == '\n'; });
    std::map<std::uint32_t, std::string> shown;
    for (std::size_t line = 0; line + (lines.back().empty() ? 1 : 0) < lines.size(); ++line)
      shown[line + 1] = lines[line];
    for (const auto& [line, requirements] : by_line)
      shown.try_emplace(line, requirements.front()->text("predicate"));
    std::vector<bool> is_skipped(lines.size() + 1);
    for (const Json& range : list_in(*unit.json, "skipped_lines")) {
      for (std::size_t line = range.at(0).get<std::size_t>() + 1;
           line < std::min(range.at(1).get<std::size_t>(), is_skipped.size()); ++line)
        is_skipped[line] = true;
    }

    std::string text = "<div class=\"source\">\n";
    for (const auto& [line, code] : shown) {
      const auto requirements = by_line.find(line);
      const bool is_out = line < is_skipped.size() && is_skipped[line];
      const auto [kind, mark] = requirements != by_line.end() ? grade_of(tally_of(requirements->second))
                                : is_out                      ? std::pair("skipped", "#")
                                                              : std::pair("", "");
      const std::string cells =
          fmt::format("<i>{}</i><b>{}</b><span>{}</span>", line, mark, markup_text(code));
      text += requirements == by_line.end()
                  ? fmt::format("<div class=\"line {}\">{}</div>\n", kind, cells)
                  : fmt::format(
                        "<details id=\"u{}l{}\"><summary class=\"line {}\">{}</summary><div "
                        "class=\"more\">{}</div></details>\n",
                        index, line, kind, cells, details_of(unit, requirements->second, by_decision));
    }
    return text + "</div>\n";
  }

  [[nodiscard]] std::string unit_section(std::size_t index) const {
    const Unit& unit = units_[index];
    const auto words = [&](const char* field) {
      return code_of(
          fmt::format("{}", fmt::join(list_in(*unit.json, field).get<std::vector<std::string>>(), " ")));
    };
    std::string notes;
    for (const Json& note : list_in(*unit.json, "notes"))
      notes += "<br>Note: " + markup_prose(note.get<std::string>());
    std::string text =
        fmt::format("<section id=\"u{}\"><h2>{}</h2>\n<p>Flags: {}<br>SHA-256: {}{}{}{}</p>\n{}", index,
                    markup_text(unit.file), list_in(*unit.json, "flags").empty() ? "none" : words("flags"),
                    code_of(unit.json->value("checksum", "not recorded")),
                    list_in(*unit.json, "assumptions").empty() ? "" : "<br>Assumed: " + words("assumptions"),
                    unit.json->value("cut_short", false) ? "<br>The budget cut the analysis short." : "",
                    notes, source_of(index));
    for (const Json& function : list_in(*unit.json, "functions")) {
      const std::string picture = flow_picture(unit, function);
      if (!picture.empty())
        text += fmt::format("<details class=\"graph\"><summary>Flow graph of {}</summary>{}</details>\n",
                            code_of(function.value("name", "")), picture);
    }
    return text + "</section>\n";
  }

  const Json& report_;
  std::vector<Unit> units_;
  std::vector<std::string> criteria_;
  std::map<std::pair<std::string, std::string>, std::string> inputs_;  ///< By file and name.
};

}  // namespace

std::string as_html(const Json& report) {
  return Page(report).write();
}

}  // namespace stored
}  // namespace logicov::emit
