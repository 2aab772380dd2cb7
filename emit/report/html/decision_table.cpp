#include "emit/report/html/decision_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "emit/report/html/elements.h"
#include "emit/report/html/view.h"

namespace logicov::emit::html {
namespace {

class DecisionTable {
 public:
  DecisionTable(const stored::Json& decision, std::span<const stored::Requirement* const> requirements)
      : clauses_(stored::words_in(decision, "clauses")) {
    for (const stored::Json& entry : stored::list_in(decision, "rows")) {
      Line& line = line_for(entry.at("row"));
      line.result = entry.at("result").get<bool>() ? "true" : "false";
      line.any_test = entry.value("test", "");
      line.own_tests = stored::words_in(entry, "own_tests");
      line.is_infeasible = entry.contains("infeasible");
    }
    std::map<std::string, std::vector<const stored::Requirement*>> by_criterion;
    for (const stored::Requirement* requirement : requirements)
      by_criterion[requirement->criterion].push_back(requirement);
    for (const auto& [criterion, own] : by_criterion) add_criterion(criterion, own);
  }

  [[nodiscard]] std::string write(TestListings& listings) const {
    const bool is_single = clauses_.size() == 1;
    std::string heads = R"(<th scope="col">Row</th>)";
    std::string legend;
    for (std::size_t clause = 0; clause < clauses_.size(); ++clause) {
      heads += fmt::format(R"(<th scope="col">C{}</th>)", clause + 1);
      if (!is_single)
        legend += fmt::format("<span><b>C{}</b> {}</span> ", clause + 1, code(clauses_[clause]));
    }
    std::string rows;
    for (std::size_t index = 0; index < lines_.size(); ++index) rows += row_of(index, listings);
    return fmt::format(
        R"({}<div class="scrolls"><table class="rows"><thead><tr>{}<th scope="col">Result</th><th scope="col">Test: inputs &#x2192; expected values</th></tr></thead><tbody>)"
        "\n{}</tbody><tfoot>{}</tfoot></table></div>{}",
        legend.empty() ? "" : element("p", legend, "legend"), heads, rows, pairs_,
        others_.empty() ? "" : element("ul", others_));
  }

 private:
  struct Line {
    std::string row;
    std::string result;
    std::string any_test;
    std::vector<std::string> own_tests;
    bool is_infeasible = false;
    std::set<std::string> tests;   ///< Those on which a verdict rests.
    std::set<std::size_t> paired;  ///< The conditions whose pair it is half of.
  };

  std::size_t index_for(std::string row) {
    row.resize(clauses_.size(), '-');
    const auto [entry, is_new] = indices_.try_emplace(row, lines_.size());
    if (is_new) lines_.push_back({row});
    return entry->second;
  }

  Line& line_for(const std::string& row) { return lines_[index_for(row)]; }

  /// Gives the rows that meet it their tests, and returns their numbers.
  std::set<std::size_t> use_rows_of(const stored::Requirement& requirement) {
    const stored::Json& json = *requirement.json;
    std::set<std::size_t> numbers;
    for (std::size_t side = 0; side < stored::list_in(json, "rows").size(); ++side) {
      const std::size_t index = index_for(json["rows"][side]);
      numbers.insert(index + 1);
      if (json.contains("own_tests") && !json["own_tests"].at(side).empty()) {
        lines_[index].own_tests = json["own_tests"][side];
      } else {
        lines_[index].tests.insert(json.at("tests").at(side).get<std::string>());
      }
    }
    return numbers;
  }

  void add_criterion(const std::string& criterion, const std::vector<const stored::Requirement*>& own) {
    // These have one requirement for each condition, in order, which two rows meet.
    const std::set<std::string_view> by_pairs{"mcdc", "gacc", "cacc", "racc"};
    if (by_pairs.contains(criterion) && own.size() == clauses_.size()) return add_pairs(criterion, own);
    for (const stored::Requirement* requirement : own) {
      // The rows of `outcome` are those of one condition, and show in the columns.
      if (criterion == "outcome") continue;
      const std::set<std::size_t> numbers = use_rows_of(*requirement);
      others_ += element(
          "li", fmt::format("{} {}: {}{}", verdict(requirement->status), markup_text(criterion),
                            markup_prose(requirement->text("goal")),
                            numbers.empty() ? "" : fmt::format(", by row {}", fmt::join(numbers, " and "))));
    }
  }

  void add_pairs(const std::string& criterion, const std::vector<const stored::Requirement*>& own) {
    std::string cells;
    std::set<std::string_view> missed;
    for (std::size_t clause = 0; clause < own.size(); ++clause) {
      const std::set<std::size_t> numbers = use_rows_of(*own[clause]);
      for (const std::size_t number : numbers) lines_[number - 1].paired.insert(clause);
      const std::string& status = own[clause]->status;
      cells += element(
          "td", numbers.empty() ? std::string(sign_of(status)) : fmt::to_string(fmt::join(numbers, ",")),
          markup_text(status));
      if (numbers.empty()) missed.insert(status);
    }
    std::string key;
    for (const std::string_view status : missed) key += ' ' + verdict(status);
    pairs_ += fmt::format(R"(<tr><th scope="row">Pair</th>{}<td colspan="2">{}{}</td></tr>)", cells,
                          markup_text(criterion), key);
  }

  [[nodiscard]] std::string row_of(std::size_t index, TestListings& listings) const {
    const Line& line = lines_[index];
    std::string cells = fmt::format(R"(<th scope="row">{}</th>)", index + 1);
    for (std::size_t clause = 0; clause < clauses_.size(); ++clause) {
      const std::string letter = markup_text(line.row.substr(clause, 1));
      cells += element("td", line.paired.contains(clause) ? element("strong", letter) : letter);
    }
    std::string tests = line.own_tests.empty() ? "" : TestListings::names(line.own_tests);
    for (const std::string& test : line.tests) tests += listings.show(test);
    if (tests.empty() && !line.any_test.empty()) tests = listings.show(line.any_test);
    if (tests.empty())
      tests = line.is_infeasible ? verdict("infeasible") : element("span", "no test", "faint");
    return element("tr", cells + element("td", line.result) + element("td", tests)) + '\n';
  }

  std::vector<std::string> clauses_;
  std::vector<Line> lines_;
  std::map<std::string, std::size_t> indices_;  ///< Of the lines, by their rows.
  std::string pairs_;
  std::string others_;
};

}  // namespace

std::string decision_table(const stored::Unit& unit, std::size_t index,
                           std::span<const stored::Requirement* const> requirements, TestListings& listings) {
  const stored::Json& decision = unit.json->at("decisions").at(index);
  const std::uint32_t line = decision.value("line", requirements.front()->line);
  const std::vector<std::string> clauses = stored::words_in(decision, "clauses");
  // The text of a decision in a macro has the macro's parameters, and that of its condition the arguments.
  const std::string text = decision.value("text", "");
  const std::string macro = requirements.front()->text("macro");
  const std::string note = !macro.empty() ? " in " + code(macro) : "";
  const std::string single =
      clauses.size() == 1 && clauses.front() != text ? "; C1 is " + code(clauses.front()) : "";
  return fmt::format("<div class=\"decision\" id=\"{}\"><h4>{} {}{}{}</h4>{}</div>\n",
                     anchor(unit, 'd', index),
                     link('#' + anchor(unit, 'l', line), fmt::format("Line {}", line)), code(text), note,
                     single, DecisionTable(decision, requirements).write(listings));
}

}  // namespace logicov::emit::html
