#include "emit/report/answers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "emit/report/tally.h"
#include "emit/tests/plan_text.h"
#include "emit/wording/reasons.h"
#include "logic/rows.h"

namespace logicov::emit {
namespace {

/// A label, and one cell for each test.
struct Line {
  std::string label;
  std::vector<std::string> cells;
  bool is_input = false;
};

/// The place of an input that another test has, where this one leaves it zero.
std::string value_left_out(const std::string& other) {
  if (other == "true") return "false";
  if (other.find_first_not_of("{-0123456789, u}") == std::string::npos && other.starts_with('{'))
    return "{0}";
  const bool is_number = other.find_first_not_of("-0123456789.efuxabcdL") == std::string::npos;
  return is_number ? "0" : other.starts_with('&') ? "nullptr" : "(default)";
}

std::vector<Line> lines_for(const Report& report, const Names& names, const Requirement& requirement,
                            const std::vector<Evidence>& sides, std::size_t answer) {
  const Unit& unit = report.unit;
  std::vector<Line> lines{{"row"}};
  Line outcome{"the call"};
  for (std::size_t side = 0; side < sides.size(); ++side) {
    const Evidence& evidence = sides[side];
    const std::size_t index = answer == 0 || evidence.others.empty()
                                  ? evidence.test
                                  : evidence.others[std::min(answer, evidence.others.size()) - 1];
    const PlanText text(names, report.tests[index]);
    const Probe& probe = unit.probes[requirement.probe];
    const std::optional<bool> result =
        probe.kind == ProbeKind::predicate
            ? logic::evaluate(unit.predicates[probe.predicate].formula, evidence.row)
            : std::nullopt;
    lines[0].cells.push_back(fmt::format(
        "{}{}",
        fmt::join(
            evidence.row.substr(0, result ? unit.predicates[probe.predicate].written_clauses() : Row::npos),
            " "),
        result ? fmt::format(" gives {}", *result) : ""));
    outcome.cells.push_back(text.outcome());
    for (auto& [name, value] : text.inputs()) {
      auto line = std::ranges::find_if(
          lines, [&, &name = name](const Line& one) { return one.is_input && one.label == name; });
      if (line == lines.end())
        line = lines.insert(line, {name, std::vector<std::string>(sides.size()), true});
      line->cells[side] = std::move(value);
    }
  }
  for (Line& line : lines) {
    const std::string given = std::ranges::max(line.cells);
    if (line.is_input) std::ranges::replace(line.cells, std::string(), value_left_out(given));
  }
  if (!std::ranges::all_of(outcome.cells, &std::string::empty)) lines.push_back(std::move(outcome));
  return lines;
}

std::string side_by_side(const std::vector<Line>& lines) {
  std::size_t label_width = 0;
  std::size_t cell_width = 0;
  for (const Line& line : lines) {
    label_width = std::max(label_width, line.label.size());
    cell_width = std::max(cell_width, line.cells.front().size());
  }
  std::string text;
  for (const Line& line : lines) {
    const auto bare = [](const std::string& cell) {
      return cell == "0u" || cell == "0.0" || cell == "0.0f" ? "0" : cell;
    };
    const bool differs = line.is_input && bare(line.cells.front()) != bare(line.cells.back());
    std::string row =
        fmt::format("    {} {:<{}}   {:<{}}   {}", differs ? '*' : ' ', line.label, label_width,
                    line.cells.front(), cell_width, line.cells.size() > 1 ? line.cells.back() : "");
    text += row.erase(row.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace

std::string answers_text(const Report& report) {
  const Unit& unit = report.unit;
  const Names names(unit);
  std::string text;
  std::string last_heading;
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    const Requirement& requirement = report.requirements[index];
    const Verdict& verdict = report.verdicts[index];
    const Probe& place = unit.probes[unit.letters_of(requirement.probe) == 0
                                         ? requirement.probe
                                         : unit.predicates[unit.probes[requirement.probe].predicate].probe];
    const std::string heading =
        fmt::format("{}:{}:{}: in {}: {}\n", unit.file.string(), place.location.line, place.location.column,
                    unit.functions[place.function].name, place.text);
    if (std::exchange(last_heading, heading) != heading) text += (text.empty() ? "" : "\n") + heading;

    text += fmt::format("\n  {}: {}\n", requirement.criterion, requirement.goal);
    if (verdict.status != Status::covered)
      text += fmt::format("      {}: {}\n", name_of(verdict.status), reason_text(report, index));
    if (verdict.finding) {
      const Test test{.plan = report.findings[*verdict.finding].plan};
      text += fmt::format("      {}\n", fmt::join(PlanText(names, test).statements(), " "));
    }
    std::size_t answers = 0;
    for (const Evidence& evidence : verdict.evidence) answers = std::max(answers, evidence.others.size() + 1);
    for (std::size_t answer = 0; answer < answers; ++answer) {
      text += (answer == 0 ? "" : "\n") +
              side_by_side(lines_for(report, names, requirement, verdict.evidence, answer));
    }
  }
  return text;
}

}  // namespace logicov::emit
