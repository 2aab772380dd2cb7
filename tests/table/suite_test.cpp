#include "answers.h"
#include "brute_force.h"
#include "catch.h"
#include "solver/suite/cover/smallest_cover.h"

namespace logicov {
namespace {

TEST_CASE("suites are smallest and candidates are counted right") {
  std::mt19937 random(5);
  for (const logic::Criterion& criterion : logic::all_criteria()) {
    if (!criterion.is_logical()) continue;
    const auto operators =
        criterion.reading == Reading::textbook ? brute::Operators::all : brute::Operators::short_circuit;
    for (std::size_t round = 0; round < 40; ++round) {
      const brute::Sample sample = brute::random_sample(random, 1 + (round % 8), 4, operators);
      CAPTURE(criterion.name, sample.text);
      const brute::Requirements expected(sample, criterion.name);
      const TruthTable table = project::answer({sample.text, std::string(criterion.name)});
      REQUIRE(expected.unmet(expected.suite_of(tests_of(table))) == 0);
      REQUIRE_FALSE(expected.can_be_met(static_cast<int>(table.suite.size()) - 1));
      REQUIRE(table.is_proved_smallest());

      std::vector<std::size_t> counts;
      std::vector<std::size_t> expected_counts;
      counts.reserve(table.entries.size());
      for (const TruthTable::Entry& entry : table.entries)
        counts.push_back(std::stoul(entry.candidate_count));
      for (const brute::Options& options : expected.all()) expected_counts.push_back(options.size());
      std::ranges::sort(counts);
      std::ranges::sort(expected_counts);
      REQUIRE(counts == expected_counts);
    }
  }
}

TEST_CASE("a suite that needs more than one tree of pairs is still smallest") {
  std::mt19937 random(9);
  std::size_t with_several_trees = 0;
  for (std::size_t round = 0; round < 600; ++round) {
    const std::string criterion = round % 2 == 0 ? "racc" : "mcdc";
    const brute::Sample sample =
        brute::random_sample(random, 8 + (round % 7), 5, brute::Operators::short_circuit);
    CAPTURE(criterion, sample.text);
    const TruthTable table = project::answer({sample.text, criterion});
    const auto is_feasible = [](const TruthTable::Entry& entry) { return !entry.met_by.empty(); };
    if (std::ssize(table.suite) <= std::ranges::count_if(table.entries, is_feasible) + 1) continue;
    ++with_several_trees;
    const brute::Requirements expected(sample, criterion);
    REQUIRE(expected.unmet(expected.suite_of(tests_of(table))) == 0);
    REQUIRE_FALSE(expected.can_be_met(static_cast<int>(table.suite.size()) - 1));
    REQUIRE(table.is_proved_smallest());
  }
  CHECK(with_several_trees > 0);
}

TEST_CASE("a predicate past a limit is refused with that limit") {
  std::string parity = "c0";
  for (int clause = 1; clause < 13; ++clause) parity += " ^ c" + std::to_string(clause);
  CHECK_THROWS_WITH(project::answer({parity, "coc"}), ContainsSubstring("the limit is 12 clauses"));
  CHECK_THROWS_WITH(project::answer({parity, "mutp"}), ContainsSubstring("limit of 256 implicants"));
  CHECK_THROWS_WITH(project::answer({.expression = parity, .options = {.all_rows = true}}),
                    ContainsSubstring("2^13 rows"));
  const TruthTable table = project::answer(
      {.expression = parity, .options = {.suite_to_check = {Row(13, kTrue), 'F' + Row(12, kTrue)}}});
  CHECK(score_of(table, "pc").is_met());
  CHECK_THAT(score_of(table, "coc").refusal, ContainsSubstring("12 clauses"));
}

TEST_CASE("a check counts what a suite lacks, and its remedies complete it") {
  std::mt19937 random(6);
  for (std::size_t round = 0; round < 30; ++round) {
    const brute::Sample sample =
        brute::random_sample(random, 2 + (round % 5), 4, brute::Operators::short_circuit);
    const std::vector<Row> rows = logic::all_rows(sample.clauses);
    const std::vector<Row> given{rows[random() % rows.size()], rows[random() % rows.size()]};
    const TruthTable table =
        project::answer({.expression = sample.text, .options = {.suite_to_check = given}});
    for (const TruthTable::Score& score : table.check->scores) {
      CAPTURE(sample.text, given, score.criterion);
      const brute::Requirements expected(sample, score.criterion);
      brute::Suite suite = expected.suite_of(given);
      REQUIRE(score.feasible == expected.feasible());
      REQUIRE(score.lacks.size() == expected.unmet(suite));
      for (const TruthTable::Lack& lack : score.lacks) suite |= expected.suite_of(lack.remedy);
      REQUIRE(expected.unmet(suite) == 0);
    }
  }
}

TEST_CASE("64 clauses without repeats get 65 tests") {
  std::string text = "c0";
  for (int clause = 1; clause < 64; ++clause)
    text += (clause % 3 == 0 ? " || c" : " && c") + std::to_string(clause);
  for (const std::string criterion : {"mcdc", "racc"}) {
    const TruthTable table = project::answer({text, criterion});
    CHECK(table.suite.size() == 65);
    CHECK(table.is_proved_smallest());
    CHECK(table.lines.size() == 65);
  }
}

bool covers(const std::vector<solver::Need>& needs, unsigned chosen) {
  const auto is_hit = [&](const solver::Choice& choice) {
    return std::ranges::any_of(choice,
                               [&](std::size_t candidate) { return (chosen >> candidate & 1U) != 0; });
  };
  return std::ranges::all_of(needs, [&](const solver::Need& need) {
    return std::ranges::any_of(
        need, [&](const solver::Alternative& one) { return std::ranges::all_of(one, is_hit); });
  });
}

TEST_CASE("covers are smallest") {
  constexpr unsigned kCandidates = 9;
  std::mt19937 random(7);
  for (std::size_t round = 0; round < 200; ++round) {
    std::vector<solver::Need> needs(1 + (round % 12));
    for (solver::Need& need : needs) {
      need.resize(1 + (random() % 3));
      for (solver::Alternative& alternative : need) {
        alternative.resize(1 + (random() % 2));
        for (solver::Choice& choice : alternative) choice = {random() % kCandidates, random() % kCandidates};
      }
    }
    std::size_t least = kCandidates;
    for (unsigned chosen = 0; chosen < 1U << kCandidates; ++chosen) {
      if (covers(needs, chosen)) least = std::min<std::size_t>(least, std::popcount(chosen));
    }
    CAPTURE(round);
    const solver::Cover cover = solver::search_cover(needs, {}, 1);
    unsigned chosen = 0;
    for (const std::size_t candidate : cover.chosen) chosen |= 1U << candidate;
    REQUIRE(covers(needs, chosen));
    REQUIRE(cover.chosen.size() == least);
    REQUIRE(cover.lower_bound == least);
  }
}

TEST_CASE("a cover ignores a need that nothing meets, and keeps a smallest start") {
  CHECK(solver::smallest_cover({{}, {{{4, 7}}}}, {7}, 1) == std::vector<std::size_t>{7});
}

}  // namespace
}  // namespace logicov
