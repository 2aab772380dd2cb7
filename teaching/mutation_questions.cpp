// Questions about mutants.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string.hpp>

#include "teaching/kinds.h"

namespace logicov::teaching {
namespace {

/// A mutant that can be shown as one changed line.
struct Change {
  std::size_t requirement = 0;
  std::string kind;
  std::uint32_t line = 0;
  std::string text;  ///< The line, or nothing if its statement is deleted.

  [[nodiscard]] std::string sentence() const {
    return text.empty() ? fmt::format("deletes the statement on line {}", line)
                        : fmt::format("changes line {} to `{}`", line, text);
  }
};

/// How many operators stand outside all parentheses.
std::size_t outer_operators(const std::string& text) {
  std::size_t count = 0;
  int depth = 0;
  char last = ' ';
  const auto is_sign = boost::is_any_of("+-*/%&|^");
  for (const char letter : text) {
    depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
    count += depth == 0 && is_sign(letter) && letter != last ? 1 : 0;
    last = letter;
  }
  return count;
}

std::optional<Change> change_of(const Subject& subject, std::size_t requirement) {
  const Mutant& mutant = subject.unit().mutants[subject.mutant_of(requirement)];
  const std::string& source = subject.excerpt().source;
  const std::size_t start = source.rfind('\n', mutant.offset) + 1;
  const std::size_t end = source.find('\n', mutant.offset);
  const std::set<std::string> kinds{"arithmetic", "relational", "boolean", "negation",
                                    "constant",   "variable",   "deletion"};
  if (!kinds.contains(mutant.kind) || !mutant.site.is_complete || mutant.offset + mutant.length > end)
    return std::nullopt;
  const std::string before = source.substr(start, mutant.offset - start);
  const std::string after = source.substr(mutant.offset + mutant.length, end - mutant.offset - mutant.length);
  Change change{requirement, mutant.kind, mutant.location.line};
  if (mutant.kind == "deletion")
    return boost::trim_copy(before + after) == ";" ? std::optional(change) : std::nullopt;

  // Another operator may bind differently, and the line must read as the mutant runs.
  std::string text = mutant.replacement;
  const bool is_operator = mutant.kind == "arithmetic" || mutant.kind == "boolean";
  if (is_operator && outer_operators(text) != 1) return std::nullopt;
  const std::string neighbours = boost::trim_copy("(" + before).back() + boost::trim_copy(after).substr(0, 1);
  if ((is_operator || text.starts_with('-')) && neighbours.find_first_of("+-*/%&|^") != std::string::npos)
    text = "(" + text + ")";
  change.text =
      boost::trim_copy(before + text + after.substr(0, std::min(after.find("//"), after.find("/*"))));
  return change.text.find('`') == std::string::npos ? std::optional(change) : std::nullopt;
}

/// A function with sample calls, and those of its mutants that crash on none of them.
class Colony {
 public:
  static std::optional<Colony> draw(const QuestionDraft& draft) {
    std::optional<Subject> subject = draft.subject({"mutation", "function", "outcome", "case", "block"});
    if (!subject) return std::nullopt;
    Colony colony(std::move(*subject), draft.random);
    return colony.samples_.size() < 4 || colony.changes_.empty() ? std::nullopt
                                                                 : std::optional(std::move(colony));
  }

  [[nodiscard]] const Subject& subject() const { return subject_; }
  [[nodiscard]] const Calls& samples() const { return samples_; }
  [[nodiscard]] Listing listing() const { return {subject_.excerpt().source}; }

  [[nodiscard]] Calls with_fate(const Change& change, const Calls& calls, Fate fate) const {
    Calls found;
    std::ranges::copy_if(calls, std::back_inserter(found), [&](const Arguments& call) {
      return subject_.fate(call, change.requirement) == fate;
    });
    return found;
  }

  /// Takes a mutant that some sample kills, and no more than this share of them.
  std::optional<Change> take_killable(double share = 0.7) {
    return take([&](const Change& change) {
      const std::size_t kills = with_fate(change, samples_, Fate::killed).size();
      return kills > 0 && static_cast<double>(kills) <= share * static_cast<double>(samples_.size());
    });
  }

  /// Takes one that is proved equivalent. A proof past a loop might be cut short by the clock, so none is
  /// tried.
  std::optional<Change> take_equivalent() {
    if (std::ranges::any_of(subject_.unit().functions,
                            [](const Function& function) { return !function.graph.loops.empty(); }))
      return std::nullopt;
    return take([&](const Change& change) {
      return (change.kind == "relational" || change.kind == "constant") &&
             with_fate(change, samples_, Fate::killed).empty() &&
             subject_.solve({change.requirement}).statuses.front() == Status::infeasible;
    });
  }

  std::optional<Change> take(const std::function<bool(const Change&)>& suits) {
    // An endless mutant costs a whole time-out in each run, so it is run only once.
    const auto crashes = [&](const Change& change) {
      return std::ranges::any_of(samples_, [&](const Arguments& call) {
        return subject_.fate(call, change.requirement) == Fate::crashed;
      });
    };
    const auto found = std::ranges::find_if(
        changes_, [&](const Change& change) { return !crashes(change) && suits(change); });
    if (found == changes_.end()) return std::nullopt;
    Change change = *found;
    // What is taken next should look different.
    std::erase_if(changes_, [&](const Change& other) {
      return other.line == change.line && other.kind == change.kind;
    });
    return change;
  }

  /// "`f(1)` gives 3, and 4 on the mutant"
  [[nodiscard]] std::string results(const Change& change, const Arguments& call) const {
    return fmt::format(
        "`{}` gives {}, and {} on the mutant", subject_.call_text(call),
        subject_.result_text(subject_.run(call)),
        subject_.result_text(subject_.run(call, Version::of(subject_.mutant_of(change.requirement)))));
  }

  [[nodiscard]] std::string verdict(const Change& change, const Calls& suite) const {
    const Calls killers = with_fate(change, suite, Fate::killed);
    return killers.empty() ? "survives" : "killed: " + results(change, killers.front());
  }

  [[nodiscard]] std::string suite_text(const Calls& suite) const {
    std::vector<std::string> tests;
    for (const Arguments& call : suite)
      tests.push_back(
          fmt::format("`{} == {}`", subject_.call_text(call), subject_.result_text(subject_.run(call))));
    return fmt::format("{}", fmt::join(tests, " and "));
  }

 private:
  Colony(Subject subject, Random& random)
      : subject_(std::move(subject)), samples_(subject_.samples(random, 60)) {
    for (const std::size_t requirement : random.shuffled(subject_.requirements("mutation", true))) {
      if (const std::optional<Change> change = change_of(subject_, requirement)) changes_.push_back(*change);
    }
  }

  Subject subject_;
  Calls samples_;
  std::vector<Change> changes_;
};

/// Adds killable mutants until there are `count`, and puts them all in the order of the source.
std::optional<Grid> fill_up(Colony& colony, std::vector<Change>& changes, std::size_t count) {
  while (changes.size() < count) {
    const std::optional<Change> change = colony.take_killable();
    if (!change) return std::nullopt;
    changes.push_back(*change);
  }
  std::ranges::sort(changes, {},
                    [](const Change& change) { return std::pair(change.line, change.requirement); });
  Grid grid{{"Mutant", "Line", "Becomes"}};
  for (const Change& change : changes)
    grid.body.push_back({fmt::format("M{}", grid.body.size() + 1), fmt::to_string(change.line),
                         change.text.empty() ? "an empty statement" : "`" + change.text + "`"});
  return grid;
}

}  // namespace

Maybe ask_mutant_kind(const QuestionDraft& draft) {
  const std::vector<std::pair<std::string, std::string>> kinds{
      {"arithmetic", "Arithmetic operator replacement"},
      {"relational", "Relational operator replacement"},
      {"boolean", "Logical operator replacement"},
      {"negation", "Negation of a condition"},
      {"constant", "Constant replacement"},
      {"variable", "Variable replacement"}};
  const std::size_t right = draft.random.below(kinds.size());
  std::optional<Colony> colony = Colony::draw(draft);
  if (!colony) return std::nullopt;
  const auto mutant_of = [&](const Change& change) -> const Mutant& {
    return colony->subject().unit().mutants[colony->subject().mutant_of(change.requirement)];
  };
  const std::optional<Change> change = colony->take([&](const Change& one) {
    return one.kind == kinds[right].first &&
           (one.kind != "negation" || mutant_of(one).replacement.starts_with('!'));
  });
  if (!change) return std::nullopt;
  Exercise exercise{
      .question = {colony->listing(),
                   Sentence{fmt::format("A mutant {}. What kind of mutation is that?", change->sentence())}},
      .hint = "Compare the two lines token by token.",
      .solution = {Sentence{fmt::format("`{}` has become `{}`, and nothing else has changed. That is {}.",
                                        mutant_of(*change).original, mutant_of(*change).replacement,
                                        boost::to_lower_copy(kinds[right].second))}}};
  const auto names = std::views::values(kinds);
  offer(exercise, {names.begin(), names.end()}, right);
  return exercise;
}

Maybe ask_kill(const QuestionDraft& draft) {
  std::optional<Colony> colony = Colony::draw(draft);
  if (!colony) return std::nullopt;
  const bool is_equivalent = draft.random.below(3) == 0;
  const std::optional<Change> change =
      is_equivalent ? colony->take_equivalent() : colony->take_killable(0.5 / draft.level);
  if (!change) return std::nullopt;
  const Subject& subject = colony->subject();
  Exercise exercise{.question = {colony->listing(),
                                 Sentence{fmt::format("A mutant {}. Give a call of `{}` whose result tells "
                                                      "it from the original, or say that it is equivalent.",
                                                      change->sentence(), subject.function().name)}},
                    .form = "Write one call, or the word `equivalent`.",
                    .hint =
                        "The call must reach the line, make it act differently there, and carry the "
                        "difference to the result.",
                    .key = {.scheme = Scheme::kill,
                            .answer = "equivalent",
                            .subject = subject.excerpt().source,
                            .function = subject.function().name,
                            .items = {subject.requirement(change->requirement).id}}};
  if (is_equivalent) {
    const Calls infecting = colony->with_fate(*change, colony->samples(), Fate::unnoticed);
    exercise.solution = {Sentence{fmt::format(
        "Find the values for which line {} acts differently, and follow both versions from there.",
        change->line)}};
    if (!infecting.empty())
      exercise.solution.emplace_back(Sentence{fmt::format("It does so in one such call, and yet {}.",
                                                          colony->results(*change, infecting.front()))});
    exercise.solution.emplace_back(
        Sentence{"The two versions end with the same value every time. That is proved for all inputs on "
                 "which the original is defined."});
  } else {
    const Arguments call = colony->with_fate(*change, colony->samples(), Fate::killed).front();
    exercise.key.answer = subject.tuple_text(call);
    exercise.solution = {Sentence{fmt::format("Choose a call that reaches line {}, with values for which the "
                                              "change matters there, and that no later line evens out.",
                                              change->line)},
                         Sentence{colony->results(*change, call) + ". Other calls are right too."}};
  }
  return exercise;
}

Maybe ask_score(const QuestionDraft& draft) {
  std::optional<Colony> colony = Colony::draw(draft);
  if (!colony) return std::nullopt;
  const std::optional<Change> equivalent =
      draft.level > 1 && draft.random.below(3) != 0 ? colony->take_equivalent() : std::nullopt;
  std::vector<Change> changes;
  if (equivalent) changes.push_back(*equivalent);
  const std::optional<Grid> mutants = fill_up(*colony, changes, 3 + draft.level);
  if (!mutants) return std::nullopt;

  const Calls suite(colony->samples().begin(), colony->samples().begin() + 2);
  Grid grid{{"Mutant", "Fate"}};
  std::vector<std::string> fates;
  std::size_t killed = 0;
  for (const Change& change : changes) {
    std::string fate = colony->verdict(change, suite);
    if (fate != "survives") {
      ++killed;
    } else if (equivalent && change.requirement == equivalent->requirement) {
      fate = "equivalent: no input tells it from the original";
    } else {
      fate += ", though " +
              colony->results(change, colony->with_fate(change, colony->samples(), Fate::killed).front());
    }
    grid.body.push_back({mutants->body[grid.body.size()].front(), fate});
    fates.push_back(grid.body.back().front() + (fate.starts_with("survives") ? " " : " is ") + fate);
  }
  const std::size_t killable = changes.size() - (equivalent ? 1 : 0);
  if (killed == 0 || killed == killable) return std::nullopt;
  const std::string score =
      fmt::format("{:.4g}%", 100.0 * static_cast<double>(killed) / static_cast<double>(killable));
  return Exercise{
      .question = {colony->listing(), *mutants,
                   Sentence{fmt::format("A suite asserts {}. What is its mutation score: the share that it "
                                        "kills of the mutants that are not equivalent?",
                                        colony->suite_text(suite))}},
      .form = "Write a percentage. A whole number will do.",
      .hint = "Run each test on each mutant. For each survivor, ask whether any input could kill it.",
      .solution = {grid, Sentence{fmt::format("The suite kills {} of the {} that can be killed, which is {}.",
                                              killed, killable, score)}},
      .key = {.scheme = Scheme::numbers,
              .answer = score,
              .items = {"the score"},
              .reasons = {boost::join(fates, "; ")}}};
}

Maybe ask_better_suite(const QuestionDraft& draft) {
  std::optional<Colony> colony = Colony::draw(draft);
  if (!colony) return std::nullopt;
  std::vector<Change> changes;
  const std::optional<Grid> mutants = fill_up(*colony, changes, 2 + draft.level);
  if (!mutants) return std::nullopt;

  const Calls& calls = colony->samples();
  const std::array<Calls, 2> suites{Calls{calls[0], calls[1]}, Calls{calls[2], calls[3]}};
  std::array<std::size_t, 2> kills{};
  Grid grid{{"Mutant", "Under the first suite", "Under the second"}};
  for (const Change& change : changes) {
    Grid::Cells cells{mutants->body[grid.body.size()].front()};
    for (const std::size_t side : {0, 1}) {
      cells.push_back(colony->verdict(change, suites[side]));
      kills[side] += cells.back() != "survives" ? 1 : 0;
    }
    grid.body.push_back(std::move(cells));
  }
  if (kills[0] == 0 || kills[1] == 0) return std::nullopt;
  Exercise exercise{
      .question = {colony->listing(), *mutants,
                   Sentence{fmt::format("The first suite asserts {}.", colony->suite_text(suites[0]))},
                   Sentence{fmt::format("The second asserts {}.", colony->suite_text(suites[1]))},
                   Sentence{"Which kills more of these mutants?"}},
      .hint = "Make a table of mutants against tests. Skip the tests that do not reach a mutant's line.",
      .solution = {grid,
                   Sentence{fmt::format("The first kills {}, and the second {}.", kills[0], kills[1])}}};
  offer(exercise, {"The first", "The second", "Neither: they kill equally many"},
        kills[0] > kills[1]   ? 0
        : kills[0] < kills[1] ? 1
                              : 2);
  return exercise;
}

Maybe ask_propagation(const QuestionDraft& draft) {
  std::optional<Colony> colony = Colony::draw(draft);
  if (!colony) return std::nullopt;
  const auto fate = static_cast<Fate>(draft.random.below(4));
  // A comparison that is a whole condition, or an assigned value, leaves no doubt about what "the same value"
  // means.
  const std::optional<Change> change = colony->take([&](const Change& one) {
    const bool is_alone =
        one.text.find("&&") == std::string::npos && one.text.find("||") == std::string::npos;
    return (one.kind == "relational" || one.kind == "arithmetic") && is_alone &&
           outer_operators(one.text) <= 1 && !colony->with_fate(one, colony->samples(), fate).empty();
  });
  if (!change) return std::nullopt;
  const Arguments call = colony->with_fate(*change, colony->samples(), fate).front();
  const Mutant& mutant = colony->subject().unit().mutants[colony->subject().mutant_of(change->requirement)];
  Exercise exercise{
      .question = {colony->listing(),
                   Sentence{fmt::format(
                       "A mutant {}. A test asserts {}. Which condition for a kill is the first to fail?",
                       change->sentence(), colony->suite_text({call}))}},
      .hint =
          "Trace the call up to the changed line, compare the two values there, and then trace both versions "
          "on.",
      .solution = {Sentence{fmt::format("The call {} `{}` on line {}.",
                                        fate == Fate::unreached ? "never evaluates" : "evaluates",
                                        mutant.original, change->line)}}};
  if (fate != Fate::unreached)
    exercise.solution.emplace_back(Sentence{fmt::format("There `{}` has {} value.", mutant.replacement,
                                                        fate == Fate::uninfected ? "the same" : "another")});
  exercise.solution.emplace_back(Sentence{colony->results(*change, call) + "."});
  offer(exercise,
        {"Reachability: the changed expression is never evaluated",
         "Necessity: it has the same value as the original",
         "Propagation: its value differs, and the result does not", "None: the test kills the mutant"},
        static_cast<std::size_t>(fate));
  return exercise;
}

}  // namespace logicov::teaching
