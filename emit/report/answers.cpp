#include "emit/report/answers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "emit/report/tally.h"
#include "emit/report/test_steps.h"
#include "emit/tests/plan_text.h"
#include "emit/tests/test_body.h"
#include "emit/wording/faults.h"
#include "emit/wording/reasons.h"
#include "logic/rows.h"

namespace logicov::emit {
namespace {

/// A label, and one cell for each test.
struct Line {
  std::string label;
  std::vector<std::string> cells;
  bool is_input = false;
  std::string zero;
};

/// The place of an input that another test has, where this one leaves it zero.
std::string value_left_out(const std::string& other) {
  if (other == "true") return "false";
  if (other.find_first_not_of("{-0123456789, u}") == std::string::npos && other.starts_with('{'))
    return "{0}";
  const bool is_number = other.find_first_not_of("-0123456789.efuxabcdL") == std::string::npos;
  return is_number ? "0" : other.starts_with('&') ? "nullptr" : "(default)";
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
    std::string row = fmt::format("    {} {:<{}}   {:<{}}   {}", differs ? '*' : ' ', line.label, label_width,
                                  line.cells.front(), cell_width, line.cells.back());
    text += row.erase(row.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

/// What a test asserts, as pairs of an expression and its value.
std::vector<std::pair<std::string, std::string>> checks_of(const Names& names, const Test& test) {
  std::vector<std::pair<std::string, std::string>> checks;
  for (const auto& step : steps_of({.body = body_of(PlanExpressions(names, test), {})}, Framework::gtest)) {
    if (step.contains("expected")) checks.emplace_back(step["code"], step["expected"]);
  }
  return checks;
}

class AnswerWriter {
 public:
  explicit AnswerWriter(const Answers& answers)
      : answers_(answers), report_(answers.report), names_(report_.unit) {}

  [[nodiscard]] std::string write() const {
    std::string text;
    for (const auto& [code, outcome] : answers_.calls) text += fmt::format("`{}` {}\n", code, outcome);
    for (const std::string& note : answers_.notes) text += note + '\n';
    std::string last_heading;
    for (std::size_t index = 0; index < report_.requirements.size(); ++index) {
      const Requirement& requirement = report_.requirements[index];
      // The pairs have what these two ask for.
      if (!answers_.calls.empty() && is_companion(requirement.criterion)) continue;
      const std::string heading = heading_of(requirement);
      if (std::exchange(last_heading, heading) != heading) text += (text.empty() ? "" : "\n") + heading;
      text += fmt::format("\n  {}: {}\n{}", requirement.criterion, requirement.goal, answer_to(index));
    }
    return answers_.calls.empty() ? text : text + '\n' + figures();
  }

 private:
  [[nodiscard]] bool is_companion(const std::string& criterion) const {
    return (criterion == "outcome" || criterion == "function") &&
           criterion != report_.requirements.front().criterion;
  }

  [[nodiscard]] std::string heading_of(const Requirement& requirement) const {
    const Unit& unit = report_.unit;
    const Probe& place = unit.probes[unit.letters_of(requirement.probe) == 0
                                         ? requirement.probe
                                         : unit.predicates[unit.probes[requirement.probe].predicate].probe];
    return fmt::format("{}:{}:{}: in {}: {}\n", unit.file.string(), place.location.line,
                       place.location.column, unit.functions[place.function].name, place.text);
  }

  [[nodiscard]] std::string answer_to(std::size_t index) const {
    const Verdict& verdict = report_.verdicts[index];
    std::string text;
    if (verdict.status != Status::covered)
      text += fmt::format("      {}: {}\n", name_of(verdict.status), reason_text(report_, index));
    if (verdict.finding) {
      const Test test{.plan = report_.findings[*verdict.finding].plan};
      text += fmt::format("      {}\n", fmt::join(PlanText(names_, test).statements(), " "));
    }
    if (!answers_.calls.empty()) return text + with_calls(index);
    std::size_t count = 0;
    for (const Evidence& evidence : verdict.evidence) count = std::max(count, evidence.others.size() + 1);
    for (std::size_t answer = 0; answer < count; ++answer) {
      text += answer == 0 ? "" : "\n";
      if (verdict.evidence.size() > 1) text += side_by_side(lines_for(index, answer)) + '\n';
      for (const Evidence& evidence : verdict.evidence)
        text += code_of(index, evidence, test_of(evidence, answer));
    }
    return text +
           (answers_.mutant_runs.contains(index) ? "      " + difference_text(answers_, index) + '\n' : "");
  }

  [[nodiscard]] std::string with_calls(std::size_t index) const {
    const Verdict& verdict = report_.verdicts[index];
    std::vector<std::string> own;
    std::string code;
    for (const Evidence& evidence : verdict.evidence) {
      if (evidence.given.empty()) {
        code += code_of(index, evidence, report_.tests[evidence.test]);
      } else if (std::ranges::count(own, evidence.given.front()) == 0) {
        own.push_back(evidence.given.front());
      }
    }
    if (verdict.evidence.empty()) return "";
    const std::string calls = fmt::format("`{}`", fmt::join(own, "` and `"));
    return code.empty() ? fmt::format("      covered by {}\n", calls)
                        : fmt::format("      missing; {}add:\n{}",
                                      own.empty() ? "" : "to pair with " + calls + ", ", code);
  }

  [[nodiscard]] const Test& test_of(const Evidence& evidence, std::size_t answer) const {
    return report_.tests[answer == 0 || evidence.others.empty()
                             ? evidence.test
                             : evidence.others[std::min(answer, evidence.others.size()) - 1]];
  }

  [[nodiscard]] std::string row_text(std::size_t index, const Row& row) const {
    const Probe& probe = report_.unit.probes[report_.requirements[index].probe];
    const std::size_t count = probe.kind == ProbeKind::predicate
                                  ? report_.unit.predicates[probe.predicate].written_clauses()
                                  : row.size();
    return fmt::to_string(fmt::join(row.substr(0, count), " "));
  }

  /// Statements that can be pasted. A comment after the last says what it gives.
  [[nodiscard]] std::string code_of(std::size_t index, const Evidence& evidence, const Test& test) const {
    constexpr std::size_t kMaxLine = 80;
    constexpr std::size_t kMaxChecks = 3;
    const PlanText text(names_, test);
    const std::vector<std::string> statements = text.statements();
    std::string outcome = text.outcome();
    if (outcome.empty()) {
      std::vector<std::string> checks;
      for (const auto& [code, value] : checks_of(names_, test))
        checks.push_back(code + ';' == statements.back()
                             ? "returns " + value
                             : fmt::format("{} {} {}", code, code == "effects" ? "are" : "is", value));
      checks.resize(std::min(checks.size(), kMaxChecks));
      outcome = fmt::to_string(fmt::join(checks, ", "));
    }
    const std::string row = row_text(index, evidence.row);
    const std::string comment = row + (row.empty() || outcome.empty() ? "" : ": ") + outcome;
    const std::string one_line = fmt::to_string(fmt::join(statements, " "));
    return fmt::format(
        "      {}{}\n{}",
        one_line.size() <= kMaxLine ? one_line : fmt::to_string(fmt::join(statements, "\n      ")),
        comment.empty() ? "" : "  // " + comment,
        one_line.size() > kMaxLine && &evidence != &report_.verdicts[index].evidence.back() ? "\n" : "");
  }

  [[nodiscard]] std::vector<Line> lines_for(std::size_t index, std::size_t answer) const {
    const std::vector<Evidence>& sides = report_.verdicts[index].evidence;
    const Probe& probe = report_.unit.probes[report_.requirements[index].probe];
    std::vector<Line> lines{{"row"}};
    Line outcome{"the call"};
    for (std::size_t side = 0; side < sides.size(); ++side) {
      const PlanText text(names_, test_of(sides[side], answer));
      const std::optional<bool> result =
          probe.kind == ProbeKind::predicate
              ? logic::evaluate(report_.unit.predicates[probe.predicate].formula, sides[side].row)
              : std::nullopt;
      lines[0].cells.push_back(row_text(index, sides[side].row) +
                               (result ? fmt::format(" gives {}", *result) : ""));
      outcome.cells.push_back(text.outcome());
      for (const NamedInput& input : text.inputs()) {
        // The code below the table has those in their order.
        if (input.is_earlier_call) continue;
        auto line = std::ranges::find_if(
            lines, [&](const Line& one) { return one.is_input && one.label == input.name; });
        if (line == lines.end())
          line = lines.insert(line, {input.name, std::vector<std::string>(sides.size()), true, input.zero});
        line->cells[side] = input.value;
      }
    }
    for (Line& line : lines) {
      if (line.is_input)
        std::ranges::replace(line.cells, std::string(),
                             line.zero.empty() ? value_left_out(std::ranges::max(line.cells)) : line.zero);
    }
    if (!std::ranges::all_of(outcome.cells, &std::string::empty)) lines.push_back(std::move(outcome));
    return lines;
  }

  [[nodiscard]] std::string figures() const {
    constexpr std::string_view kRow = "{:<13}{:>8}{:>9}{:>12}{:>9}\n";
    std::vector<std::pair<Tally, std::size_t>> tallies;  ///< Each with those that are missing.
    for (std::size_t index = 0; index < report_.requirements.size(); ++index) {
      const std::string& criterion = report_.requirements[index].criterion;
      const Verdict& verdict = report_.verdicts[index];
      if (tallies.empty() || tallies.back().first.criterion != criterion)
        tallies.emplace_back(Tally{criterion}, 0);
      if (verdict.status == Status::covered && !is_met_by_calls(verdict)) {
        ++tallies.back().second;
      } else {
        tallies.back().first.count(name_of(verdict.status));
      }
    }
    std::string text = fmt::format(kRow, "criterion", "covered", "missing", "infeasible", "unknown");
    for (const auto& [counts, missing] : tallies)
      text += fmt::format(kRow, counts.criterion, counts.covered, missing, counts.infeasible, counts.unknown);
    return text;
  }

  const Answers& answers_;
  const Report& report_;
  Names names_;
};

}  // namespace

bool is_met_by_calls(const Verdict& verdict) {
  return verdict.status == Status::covered &&
         std::ranges::none_of(verdict.evidence,
                              [](const Evidence& evidence) { return evidence.given.empty(); });
}

std::string difference_text(const Answers& answers, std::size_t requirement) {
  const Report& report = answers.report;
  const auto& run = answers.mutant_runs.at(requirement);
  if (const auto* fault = std::get_if<FaultDescription>(&run))
    return "The mutant fails: " + fault_text(*fault) + '.';
  const Names names(report.unit);
  const Test& original = report.tests[report.verdicts[requirement].evidence.front().test];
  Test changed = original;
  changed.expected = std::get<Expectations>(run);
  if (changed.expected.results.size() < original.expected.results.size() &&
      changed.expected.ending == Ending::returns)
    return "The mutant does not get through these calls.";
  const std::string before = PlanText(names, original).outcome();
  if (const std::string after = PlanText(names, changed).outcome(); before != after)
    return fmt::format("The original {}; the mutant {}.", before.empty() ? "returns" : before,
                       after.empty() ? "returns" : after);
  const auto mutants = checks_of(names, changed);
  for (const auto& [code, value] : checks_of(names, original)) {
    const auto other = std::ranges::find(mutants, code, &std::pair<std::string, std::string>::first);
    if (other == mutants.end())
      return fmt::format("The original gives {} for `{}`; the mutant does not.", value, code);
    if (other->second != value)
      return fmt::format("The original gives {} for `{}`; the mutant gives {}.", value, code, other->second);
  }
  return "The two end alike, though the mutant's state differs on the way.";
}

std::string answers_text(const Answers& answers) {
  return AnswerWriter(answers).write();
}

}  // namespace logicov::emit
