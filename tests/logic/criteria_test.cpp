#include "brute_force.h"
#include "catch.h"
#include "logic/determination.h"
#include "logic/formula_text.h"
#include "subject.h"

namespace logicov {
namespace {

using Rows = std::vector<Row>;
using Texts = std::vector<std::string>;

bool meets(std::string_view expression, std::string_view criterion, const Rows& tests) {
  return Subject(expression, criterion).is_met_by(tests);
}

Texts conditions_of(std::string_view expression) {
  const logic::Question question = logic::pose({logic::parse_expression(expression)}, {});
  Texts texts;
  for (const Formula& condition :
       logic::determination_conditions(question.predicate.formula, question.own_clauses))
    texts.push_back(logic::text_of(condition, question.clauses));
  return texts;
}

TEST_CASE("n clauses have 2^n combinations") {
  CHECK(Subject("a || b", "coc").requirements().size() == 4);
  CHECK(Subject("a || b || c || d || e", "coc").requirements().size() == 32);
}

TEST_CASE("neither of clause and predicate coverage subsumes the other") {
  CHECK(meets("a && b", "cc", {"TF", "FT"}));
  CHECK_FALSE(meets("a && b", "pc", {"TF", "FT"}));
  CHECK(meets("a && b", "pc", {"TT", "TF"}));
  CHECK_FALSE(meets("a && b", "cc", {"TT", "TF"}));
}

TEST_CASE("each clause of (x || y) && z determines it in its own rows") {
  CHECK(conditions_of("(x || y) && z") == Texts{"!y && z", "!x && z", "x || y"});
  CHECK(meets("(x || y) && z", "racc", {"FFT", "FTT", "FTF", "TFT"}));
  for (const std::string criterion : {"pc", "cc", "coc", "gacc", "cacc", "racc", "mcdc"}) {
    CAPTURE(criterion);
    CHECK(meets("(x || y) && z", criterion, {"TTT", "FFF"}) == (criterion == "pc" || criterion == "cc"));
  }
}

TEST_CASE("a chain of n clauses needs each of n + 1 tests") {
  for (const auto& [chain, base] :
       {std::pair("a && b && c && d", "TTTT"), std::pair("a || b || c || d", "FFFF")}) {
    Rows suite{base};
    for (std::size_t clause = 0; clause < 4; ++clause) suite.push_back(brute::flipped(base, clause));
    CHECK(meets(chain, "mcdc", suite));
    CHECK(meets(chain, "racc", suite));
    for (const Row& test : suite) {
      Rows all_others = logic::all_rows(4);
      std::erase(all_others, test);
      CHECK_FALSE(meets(chain, "racc", all_others));
    }
  }
}

TEST_CASE("gacc can miss predicate coverage") {
  CHECK(meets("a == b", "gacc", {"T", "F"}));  // Between numbers it is one clause.
  CHECK(meets("a <-> b", "gacc", {"TT", "FF"}));
  CHECK_FALSE(meets("a <-> b", "pc", {"TT", "FF"}));
  CHECK_FALSE(meets("a <-> b", "cacc", {"TT", "FF"}));
}

TEST_CASE("racc allows fewer pairs than cacc") {
  const auto pairs_of_a = [](std::string_view criterion) {
    return logic::witnesses(Subject("a && (b || c)", criterion).requirements()[0], logic::all_rows(3), 100)
        .size();
  };
  CHECK(pairs_of_a("cacc") == 9);
  CHECK(pairs_of_a("racc") == 3);
}

TEST_CASE("a redundant clause never determines") {
  CHECK(conditions_of("a && b || a && !b") == Texts{"true", "false"});
  CHECK(Subject("a && b || a && !b", "gacc").requirements()[1].ways.empty());
}

TEST_CASE("without row TF, the weaker bound cannot be shown independent") {
  const Subject subject("x > 10 && x > 5", "mcdc");
  const Rows possible{"TT", "F-"};
  CHECK(logic::is_met(subject.requirements()[0], possible));
  CHECK_FALSE(logic::is_met(subject.requirements()[1], possible));
}

TEST_CASE("MC/DC does not tell or from exclusive or") {
  const Formula meant = Subject("a || b", "pc").question().predicate.formula;
  const Formula typed = Subject("a ^ b", "pc").question().predicate.formula;
  const auto agree = [&](const Row& row) {
    return logic::evaluate(meant, row) == logic::evaluate(typed, row);
  };
  const Rows suite{"FF", "TF", "FT"};
  CHECK(meets("a || b", "mcdc", suite));
  CHECK(std::ranges::all_of(suite, agree));
  CHECK_FALSE(std::ranges::all_of(logic::all_rows(2), agree));
}

TEST_CASE("a clause without a value stands for any minor value and for no major one") {
  for (const std::string criterion : {"cc", "coc", "gacc", "cacc", "racc"}) {
    CAPTURE(criterion);
    CHECK(meets("p && n", criterion, {"TT", "TF", "F-"}));
    CHECK_FALSE(meets("p && n", criterion, {"TT", "TF"}));
    CHECK_FALSE(meets("p && n", criterion, {"TT", "F-"}));
    CHECK_FALSE(meets("p && n", criterion, {"TF", "F-"}));
  }
}

TEST_CASE("criteria answer to their aliases in any letter case") {
  CHECK(logic::criterion_named("decision").name == "pc");
  CHECK(logic::criterion_named("Condition").name == "cc");
  CHECK(logic::criterion_named("MCC").name == "coc");
  CHECK(logic::criterion_named("multiple-condition").name == "coc");
  CHECK(logic::criterion_named("MC/DC").name == "mcdc");
  CHECK_THROWS_WITH(logic::criterion_named("predicate"), ContainsSubstring("choose from mcdc"));
}

TEST_CASE("diagrams, determination and normal forms agree with truth tables") {
  std::mt19937 random(1);
  for (std::size_t round = 0; round < 150; ++round) {
    const brute::Sample sample = brute::random_sample(random, 1 + (round % 10), 5, brute::Operators::all);
    CAPTURE(sample.text);
    const Rows rows = logic::all_rows(sample.clauses);
    const auto where = [&](const std::function<bool(const Row&)>& holds) {
      Rows found;
      std::ranges::copy_if(rows, std::back_inserter(found), holds);
      return found;
    };
    logic::Diagrams diagrams;
    const auto members = [&](logic::Diagram set) {
      return where([set = diagrams.rows(set)](const Row& row) { return logic::contains(set, row); });
    };
    const logic::Diagram whole = diagrams.of(sample.formula);
    const Rows true_rows = where([&](const Row& row) { return brute::value_of(sample.formula, row); });
    REQUIRE(members(whole) == true_rows);
    REQUIRE(diagrams.of(diagrams.rows(whole)) == whole);

    const std::vector<Formula> conditions = logic::determination_conditions(sample.formula, sample.clauses);
    for (ClauseIndex clause = 0; clause < sample.clauses; ++clause) {
      const Rows active =
          where([&](const Row& row) { return brute::determines(sample.formula, row, clause); });
      REQUIRE(members(diagrams.determination(whole, clause)) == active);
      REQUIRE(where([&](const Row& row) { return brute::value_of(conditions[clause], row); }) == active);
    }

    const auto is_equivalent = [&](const std::vector<logic::Implicant>& sum) {
      return true_rows == where([&](const Row& row) {
               return std::ranges::any_of(sum, [&](const Row& each) { return brute::completes(row, each); });
             });
    };
    const std::vector<logic::Implicant> sum =
        logic::minimal_dnf(diagrams, whole, sample.clauses, rows.size()).value();
    REQUIRE(is_equivalent(sum));
    for (std::size_t index = 0; index < sum.size(); ++index) {
      std::vector<logic::Implicant> fewer = sum;
      fewer.erase(fewer.begin() + index);
      REQUIRE_FALSE(is_equivalent(fewer));
      for (std::size_t clause = 0; clause < sample.clauses; ++clause) {
        std::vector<logic::Implicant> wider = sum;
        if (std::exchange(wider[index][clause], kNoValue) != kNoValue) REQUIRE_FALSE(is_equivalent(wider));
      }
    }
  }
}

TEST_CASE("each criterion agrees with its definition on random suites") {
  std::mt19937 random(2);
  for (const logic::Criterion& criterion : logic::all_criteria()) {
    if (!criterion.is_logical()) continue;
    const auto operators =
        criterion.reading == Reading::textbook ? brute::Operators::all : brute::Operators::short_circuit;
    for (std::size_t round = 0; round < 30; ++round) {
      const brute::Sample sample = brute::random_sample(random, 1 + (round % 7), 4, operators);
      const brute::Requirements expected(sample, criterion.name);
      const Subject subject(sample.text, criterion.name);
      CAPTURE(criterion.name, sample.text);
      REQUIRE(subject.requirements().size() == expected.all().size());
      for (int trial = 0; trial < 8; ++trial) {
        const brute::Suite suite = random() & expected.suite_of(logic::all_rows(sample.clauses));
        const Rows tests = expected.rows_of(suite);
        CAPTURE(tests);
        REQUIRE(subject.met(tests) == expected.feasible() - expected.unmet(suite));
      }
    }
  }
}

/// Looks for a suite that meets all of `stronger` and misses a feasible requirement of `weaker`, on
/// predicates whose clauses can all determine them. It tries suites from which no test can be dropped.
std::optional<std::string> counterexample(std::string_view stronger, std::string_view weaker,
                                          int predicates) {
  const bool is_textbook = logic::criterion_named(stronger).reading == Reading::textbook &&
                           logic::criterion_named(weaker).reading == Reading::textbook;
  std::mt19937 random(3);
  int tried = 0;
  for (std::size_t round = 0; tried < predicates && round < 2000; ++round) {
    const brute::Sample sample = brute::random_sample(
        random, 2 + (round % 5), 4, is_textbook ? brute::Operators::all : brute::Operators::short_circuit);
    const Rows rows = logic::all_rows(sample.clauses);
    const Subject strong(sample.text, stronger);
    if (!strong.is_met_by(rows) || !Subject(sample.text, "gacc").is_met_by(rows)) continue;
    ++tried;
    const Subject weak(sample.text, weaker);
    for (int trial = 0; trial < 2; ++trial) {
      Rows suite = rows;
      for (std::size_t kept = 0; kept < suite.size();) {
        std::swap(suite[kept + (random() % (suite.size() - kept))], suite.back());
        if (strong.is_met_by({suite.begin(), suite.end() - 1})) {
          suite.pop_back();
        } else {
          std::swap(suite[kept++], suite.back());
        }
      }
      if (weak.met(suite) < weak.met(rows)) return sample.text + ": " + Catch::Detail::stringify(suite);
    }
  }
  REQUIRE(tried == predicates);
  return std::nullopt;
}

TEST_CASE("each claimed subsumption holds") {
  for (const logic::Criterion& stronger : logic::all_criteria()) {
    if (!stronger.is_logical()) continue;
    for (const std::string_view weaker : stronger.subsumes) {
      CAPTURE(stronger.name, weaker);
      CHECK(counterexample(stronger.name, weaker, 40).value_or("").empty());
    }
  }
}

TEST_CASE("the well-known non-subsumptions have counterexamples") {
  const std::vector<std::pair<std::string, std::string>> claims{
      {"pc", "cc"},        {"cc", "pc"},    {"gacc", "pc"},    {"gacc", "cacc"},         {"cacc", "racc"},
      {"racc", "coc"},     {"cdc", "gacc"}, {"racc", "gicc"},  {"ricc", "gacc"},         {"gicc", "ricc"},
      {"mcdc", "racc"},    {"mcdc", "coc"}, {"cc", "outcome"}, {"mcdc-masking", "mcdc"}, {"ic", "gacc"},
      {"racc", "cutpnfp"}, {"mutp", "pc"},  {"mnfp", "pc"},    {"mumcut", "coc"}};
  for (const auto& claim : claims) {
    CAPTURE(claim.first, claim.second);
    CHECK(counterexample(claim.first, claim.second, 400).has_value());
  }
}

}  // namespace
}  // namespace logicov
