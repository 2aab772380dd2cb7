// Questions about what calls of a function cover.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "teaching/kinds.h"

namespace logicov::teaching {
namespace {

/// "a, b and c"
std::string listed(std::vector<std::string> items) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  const std::string last = std::move(items.back());
  items.pop_back();
  return fmt::format("{} and {}", fmt::join(items, ", "), last);
}

std::string calls_text(const Subject& subject, const Calls& calls) {
  std::vector<std::string> texts;
  for (const Arguments& arguments : calls) texts.push_back("`" + subject.call_text(arguments) + "`");
  return listed(texts);
}

std::string goal_at(const Requirement& requirement) {
  return fmt::format("line {}: {}", requirement.location.line, requirement.goal);
}

/// Few calls that meet as much of `wanted` as all of `calls` do.
Calls thinned(const Subject& subject, Calls calls, const std::vector<std::size_t>& wanted) {
  const std::size_t unmet = subject.unmet(calls, wanted).size();
  for (std::size_t index = calls.size(); index-- > 0;) {
    Calls fewer = calls;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(index));
    if (subject.unmet(fewer, wanted).size() == unmet) calls = std::move(fewer);
  }
  return calls;
}

}  // namespace

Maybe ask_inputs(const QuestionDraft& draft) {
  const std::string criterion = draft.level == 1       ? "pc"
                                : draft.short_circuits ? (draft.level == 2 ? "outcome" : "mcdc")
                                : draft.level == 2     ? "cdc"
                                                       : "cacc";
  const std::optional<Subject> subject = draft.subject({criterion});
  if (!subject) return std::nullopt;
  std::vector<std::size_t> wanted = subject->requirements(criterion, true);
  // A predicate of one clause would be asked for twice.
  std::set<std::pair<ProbeId, std::string>> goals;
  std::erase_if(wanted, [&](std::size_t index) {
    return !goals.insert({subject->requirement(index).probe, subject->requirement(index).goal}).second;
  });
  if (wanted.size() < 2) return std::nullopt;

  // Values near the constants read best. The solver settles what they leave.
  Calls calls = subject->samples(draft.random, 60);
  const std::vector<std::size_t> open = subject->unmet(calls, wanted);
  std::vector<std::size_t> impossible;
  if (!open.empty()) {
    const Specimen::Solution solution = subject->solve(open);
    calls.insert(calls.end(), solution.calls.begin(), solution.calls.end());
    for (std::size_t index = 0; index < open.size(); ++index) {
      if (solution.statuses[index] == Status::infeasible) impossible.push_back(open[index]);
    }
  }
  if (subject->unmet(calls, wanted) != impossible || impossible == wanted) return std::nullopt;
  calls = thinned(*subject, calls, wanted);

  const std::string& name = subject->function().name;
  std::vector<std::string> parameters;
  for (const Parameter& parameter : subject->function().parameters) parameters.push_back(parameter.name);
  Exercise exercise{
      .question = {Listing{subject->excerpt().source}, draft.evaluation(),
                   Sentence{fmt::format(
                       "Give at most {} calls of `{}` that together meet {} on its own predicates{}.",
                       calls.size() + 2, name, explained(criterion),
                       impossible.empty() ? "" : ", as far as that is feasible")}},
      .form = fmt::format("Write each call with values for `{}`.", fmt::join(parameters, ", ")),
      .hint = "A call must reach a predicate before it counts there. Mind earlier returns and assignments.",
      .key = {.scheme = Scheme::inputs,
              .subject = subject->excerpt().source,
              .function = name,
              .criterion = criterion,
              .limit = calls.size() + 2}};
  for (const Arguments& arguments : calls)
    exercise.key.answer += (exercise.key.answer.empty() ? "" : " ") + subject->tuple_text(arguments);
  Grid grid{{"Requirement", "Met by"}};
  for (const std::size_t index : wanted) {
    const bool is_feasible = std::ranges::count(impossible, index) == 0;
    if (is_feasible) exercise.key.items.push_back(subject->requirement(index).id);
    grid.body.push_back({goal_at(subject->requirement(index)),
                         is_feasible ? calls_text(*subject, thinned(*subject, calls, {index})) : "no input"});
  }
  exercise.solution = {Sentence{"List the requirements, and find for each a call that gets there with the "
                                "right values. Other calls are right too."},
                       grid};
  return exercise;
}

Maybe ask_coverage(const QuestionDraft& draft) {
  struct Measure {
    std::string criterion;
    std::string name;
    std::string things;
  };
  std::vector<Measure> measures{
      {"function", "function", "functions"},
      {"statement", "statement", "statements (the head of an `if` or a loop is one)"},
      {"branch", "branch", "branches (the ways on from each `if`, loop or `switch`)"},
      {draft.short_circuits ? "outcome" : "cc", "condition",
       "condition outcomes (each clause true, and false)"}};
  const std::optional<Subject> subject =
      draft.subject({"function", "statement", "branch", measures.back().criterion});
  if (!subject) return std::nullopt;
  const Calls calls = subject->samples(draft.random, draft.level == 1 ? 1 : 2);
  std::erase_if(measures, [&](const Measure& measure) {
    return subject->requirements(measure.criterion, false).size() < 2;
  });

  Exercise exercise{.hint = "Trace each call, and tick off on the listing what it runs.",
                    .key = {.scheme = Scheme::numbers}};
  Grid results{{"Call", "Returns"}};
  for (const Arguments& arguments : calls)
    results.body.push_back(
        {calls_text(*subject, {arguments}), subject->result_text(subject->run(arguments))});
  Grid grid{{"Coverage", "No call shows that", "Figure"}};
  std::vector<std::string> totals;
  std::vector<std::string> answers;
  for (const Measure& measure : measures) {
    const std::vector<std::size_t> all = subject->requirements(measure.criterion, false);
    std::vector<std::string> missed;
    for (const std::size_t index : subject->unmet(calls, all))
      missed.push_back(goal_at(subject->requirement(index)));
    const std::size_t met = all.size() - missed.size();
    answers.push_back(
        fmt::format("{:.4g}%", 100.0 * static_cast<double>(met) / static_cast<double>(all.size())));
    totals.push_back(fmt::format("{} {}", all.size(), measure.things));
    exercise.key.items.push_back(measure.name + " coverage");
    exercise.key.reasons.push_back(missed.empty() ? fmt::format("the calls cover all {}", all.size())
                                                  : fmt::format("the calls cover {} of {}, and miss {}", met,
                                                                all.size(), fmt::join(missed, ", and ")));
    grid.body.push_back({measure.name, missed.empty() ? "" : missed.front(),
                         fmt::format("{} of {} = {}", met, all.size(), answers.back())});
    for (std::size_t index = 1; index < missed.size(); ++index) grid.body.push_back({"", missed[index], ""});
  }
  if (calls.empty() || std::set(answers.begin(), answers.end()).size() < 2) return std::nullopt;

  exercise.question = {Listing{subject->excerpt().source},
                       Sentence{fmt::format("This code has {}.", listed(totals))}, draft.evaluation(),
                       Sentence{fmt::format("A suite calls {}. What is its {}?", calls_text(*subject, calls),
                                            listed(exercise.key.items))}};
  exercise.form =
      fmt::format("Write {} percentages in that order, with semicolons between them. Whole numbers will do.",
                  answers.size());
  exercise.key.answer = fmt::format("{}", fmt::join(answers, "; "));
  exercise.solution = {Sentence{"Trace the calls."}, results, Sentence{"Then count what they leave out."},
                       grid};
  return exercise;
}

Maybe ask_no_assertions(const QuestionDraft& draft) {
  const std::optional<Subject> subject = draft.subject({"branch", "mutation"});
  if (!subject) return std::nullopt;
  const std::vector<std::size_t> branches = subject->requirements("branch", false);
  const Calls calls = thinned(*subject, subject->samples(draft.random, 60), branches);
  if (branches.empty() || !subject->unmet(calls, branches).empty()) return std::nullopt;

  const std::vector<std::size_t> mutants = subject->requirements("mutation", false);
  const auto count = [&](Fate fate) {
    return std::ranges::count_if(mutants, [&](std::size_t mutant) {
      return std::ranges::any_of(
          calls, [&](const Arguments& arguments) { return subject->fate(arguments, mutant) == fate; });
    });
  };
  std::string test = "\nTEST(Suite, AllBranches) {\n";
  for (const Arguments& arguments : calls) test += "  " + subject->call_text(arguments) + ";\n";
  Exercise exercise{
      .question = {Listing{subject->excerpt().source + test + "}\n"},
                   Sentence{"The test passes, and takes every branch. What does that show?"}},
      .hint = "Change one constant in the code. Would the test notice?",
      .solution = {Sentence{"Coverage counts what runs, not what is checked. The test has no assertion, so "
                            "it can only fail by a crash or a hang."},
                   Sentence{fmt::format(
                       "Of {} small changes to this code, the same calls would catch {} by a wrong result if "
                       "they asserted their results. As they stand, they catch none that way.",
                       mutants.size(), count(Fate::killed))}}};
  const std::string right =
      "These calls run every branch and do not crash, though their results may all be wrong.";
  std::vector<std::string> options = draft.random.shuffled<std::string>(
      {"These calls give the right results, though calls with other arguments may not.",
       "No input can make the code crash, though some of its results may be wrong.",
       "Most changes of an operator or a constant in the code would make the test fail.",
       "Each branch computes what it should, though they may not work in combination.",
       "Nothing at all, since a branch counts as covered only once its result is checked."});
  options.resize(3);
  const std::size_t place = draft.random.below(4);
  options.insert(options.begin() + static_cast<std::ptrdiff_t>(place), right);
  offer(exercise, options, place);
  return exercise;
}

}  // namespace logicov::teaching
