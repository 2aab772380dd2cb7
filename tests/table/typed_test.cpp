#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <numeric>
#include <random>
#include <set>

#include "answers.h"
#include "catch.h"
#include "logic/meeting.h"
#include "logic/table/views.h"
#include "solver/smt/arithmetic_laws.h"
#include "solver/smt/evaluate.h"

namespace logicov {
namespace {

using enum TruthTable::Standing;

TruthTable typed(std::string expression, std::string declaration) {
  return project::answer({.expression = std::move(expression), .declarations = {std::move(declaration)}});
}

std::string input_of(const TruthTable& table, const Row& row) {
  const auto line = std::ranges::find(table.lines, row, &TruthTable::Line::row);
  return line == table.lines.end() ? "no such row" : text_of(line->values);
}

TEST_CASE("a weaker bound beside a stronger one cannot be shown independent") {
  const TruthTable table = project::answer({"x > 10 && x > 5"});
  CHECK(rows_that_are(impossible, table) == Rows{"TF"});
  CHECK(input_of(table, "TT") == "x = 11");
  CHECK(input_of(table, "FF") == "x = 0");
  CHECK(table.variables.at(0).type == "int");
  CHECK(table.entries.at(0).met_by.size() == 2);
  CHECK(table.entries.at(1).met_by.empty());
  CHECK(table.entries.at(1).reason == "it needs an impossible row");
}

TEST_CASE("a name beside a real constant is real, and a member is not an implication") {
  CHECK(input_of(project::answer({"ratio > 0.25 && ratio < 0.75"}), "TT") == "ratio = 0.5");
  const TruthTable table = project::answer({"x > y && y > 0.5 && n % 2 > 0.5"});
  CHECK(table.variables.at(0).type == "double");
  CHECK(table.variables.at(2).type == "int");
  CHECK(typed("x > LOW && x < 1", "const double LOW = 0.2").variables.at(0).type == "double");
}

TEST_CASE("a member or a call is a value, which is the same wherever its text is") {
  const TruthTable table = project::answer({"if (queue != null && queue->size() > 3 && queue->size( ) > 1)"});
  REQUIRE(table.variables.size() == 2);
  CHECK(table.variables[1].name == "queue->size()");
  CHECK(std::ranges::count_if(table.entries,
                              [](const TruthTable::Entry& entry) { return entry.met_by.empty(); }) == 1);
}

TEST_CASE("what may be meant otherwise gets a note, and a mask makes a test of bits") {
  const auto [text, note] =
      GENERATE(std::pair{"next() > 3 && next() > 1 && f(1)", "`next()` is taken"},
               std::pair{"0 < x < 10", "For a range"}, std::pair{"~(a && b)", "flips the bits"},
               std::pair{"mode == ECO && mode == OFF", "`ECO`, `OFF` may have"});
  const std::vector<std::string> notes = project::notes_on({text});
  REQUIRE(notes.size() == 1);
  CHECK_THAT(notes.front(), ContainsSubstring(note));
  CHECK(project::answer({"if ((flags & MASK) && ok)"}).variables.size() == 2);
  CHECK(project::answer({"ARMED & READY"}).variables.empty());
}

TEST_CASE("a skipped clause that overflows leaves no row, but a result to compare") {
  CHECK(rows_that_are(possible, project::answer({"x > 5 || x + 1 > 3"})) == Rows{"TT", "FT", "FF"});
  CHECK_FALSE(project::answer({.expression = "x > 5 || x + 1 > 3", .other = "x > 2 && x != 2147483647"})
                  .comparison->is_equal);
}

TEST_CASE("the declared type decides which rows are possible") {
  CHECK(rows_that_are(impossible, project::answer({"x < 0 || x > 255"})) == Rows{"TT"});
  CHECK(rows_that_are(possible, typed("x < 0 || x > 255", "uint8_t x")) == Rows{"FF"});
  CHECK(rows_that_are(possible, project::answer({"x > 1 && x < 2"})) == Rows{"TF", "FT"});
  CHECK(input_of(typed("x > 1 && x < 2", "double x"), "TT") == "x = 1.5");
  CHECK(input_of(typed("x < 1 || x >= 1", "float x"), "FF") == "x = NAN");
  CHECK(rows_that_are(possible, project::answer({"x + 1 > x"})) == Rows{"T"});
  CHECK(input_of(typed("x + 1 > x", "unsigned x"), "F") == "x = UINT_MAX");
}

TEST_CASE("constants and enumerators go by name, and an enum may hold a value without one") {
  const TruthTable table = typed("m == OFF || m == ECO", "enum mode { OFF, ECO } m");
  CHECK(input_of(table, "FT") == "m = ECO");
  CHECK(input_of(table, "FF") == "m = 2u");
  CHECK(input_of(typed("x == LIMIT", "const int LIMIT = 70"), "T") == "x = 70");
  CHECK(input_of(typed("x == LIMIT", "#define LIMIT 70"), "T") == "x = 70");
}

TEST_CASE("a guarded clause has no value where it would be undefined") {
  const TruthTable table = project::answer({"d != 0 && n / d > 2", "racc"});
  CHECK(tests_of(table) == Rows{"TT", "TF", "F-"});
  CHECK(table.is_proved_smallest());
  CHECK(rows_that_are(impossible, table) == Rows{"FT", "FF"});
  CHECK_THROWS_WITH(project::answer({"1 / 0 > x"}), ContainsSubstring("undefined for all values"));
}

TEST_CASE("the solver finds rows that no plain value gives, and rules out others") {
  CHECK(input_of(project::answer({"x * 7 + 3 == 86419756"}), "T") == "x = 12345679");
  CHECK(rows_that_are(impossible, project::answer({"x * y > 100 && x > 0 && y < 0"})) == Rows{"TTT", "TFF"});
}

TEST_CASE("many groups that each need the solver do not exhaust its memory") {
  std::string text = "x0 > 100000000";
  for (int clause = 1; clause < 140; ++clause) text += fmt::format(" || x{} > 100000000", clause);
  const TruthTable table = project::answer({text});
  CHECK(table.suite.size() == 141);
  CHECK(table.lines.front().values.front().value == "100000001");
}

TEST_CASE("an assumption rules rows out and shapes the values") {
  const TruthTable table =
      project::answer({.expression = "x > 10 && a", .assumptions = {"x > 20 || x < 0", "a"}});
  CHECK(rows_that_are(assumed_away, table) == Rows{"TF", "FF"});
  CHECK(input_of(table, "TT") == "x = 21");
  CHECK(input_of(table, "FT") == "x = -1");
  CHECK(table.entries.at(1).reason == "only the assumptions rule it out");
  CHECK_THROWS_WITH(project::answer({.expression = "x > 1", .assumptions = {"x < x"}}),
                    ContainsSubstring("rule out every row"));
}

TEST_CASE("a comparison gives a differing input or proves equality") {
  const auto compare = [](std::string first, std::string second, std::vector<std::string> assumptions = {}) {
    return project::answer({.expression = std::move(first),
                            .assumptions = std::move(assumptions),
                            .other = std::move(second)})
        .comparison.value();
  };
  CHECK(compare("!(a && b)", "!a || !b").is_equal);
  CHECK(text_of(compare("a || b", "a ^ b").input) == "a = true, b = true");
  CHECK(compare("x > 5", "x >= 6").is_equal);
  CHECK(text_of(compare("x < 0", "x <= 0").input) == "x = 0");
  CHECK(compare("x < 0", "x <= 0", {"x != 0"}).is_equal);

  const TruthTable::Comparison unguarded = compare("d != 0 && 6 / d > 2", "6 / d > 2");
  CHECK(text_of(unguarded.input) == "d = 0");
  CHECK((unguarded.results[0] == false && !unguarded.results[1]));
}

TEST_CASE("a check refuses rows that cannot be tests") {
  const auto check = [](std::string row) {
    return project::answer({.expression = "x > 10 && x > 5",
                            .assumptions = {"x > 5"},
                            .options = {.suite_to_check = {std::move(row)}}});
  };
  CHECK(check("1t").check->suite == Rows{"TT"});
  CHECK_THROWS_WITH(check("TF"), ContainsSubstring("no values give"));
  CHECK_THROWS_WITH(check("FF"), ContainsSubstring("assumptions rule out"));
  CHECK_THROWS_WITH(check("T-"), ContainsSubstring("a clause that is evaluated"));
  CHECK_THROWS_WITH(check("T"), ContainsSubstring("one letter for each clause"));
  CHECK_THROWS_WITH(check("TX"), ContainsSubstring("only T, F and -"));
}

TEST_CASE("a dash in a checked test is any value only if the clause is undefined") {
  const auto check = [](std::string expression) {
    return project::answer(
        {.expression = std::move(expression), .options = {.suite_to_check = {"TT", "TF", "F-"}}});
  };
  const TruthTable untold = check("a && b");
  CHECK(score_of(untold, "mcdc").is_met());
  CHECK(score_of(untold, "cdc").is_met());
  CHECK_FALSE(score_of(untold, "racc").is_met());
  CHECK(score_of(untold, "coc").lacks.size() == 2);
  CHECK(score_of(check("x > 5 && x > 10"), "coc").is_met());  // F- can only be FF.
  CHECK(score_of(check("d != 0 && n / d > 2"), "racc").is_met());
  CHECK(score_of(check("d != 0 && n / d > 2"), "coc").is_met());
}

TEST_CASE("bad clauses and declarations are refused with their cause") {
  CHECK_THROWS_WITH(project::answer({"x > 1.2.3"}), ContainsSubstring("a clause is not valid C"));
  CHECK_THROWS_WITH(typed("x % 2 == 0", "double x"), ContainsSubstring("invalid operands"));
  CHECK_THROWS_WITH(typed("x > 1", "foo x"), ContainsSubstring("unknown type name 'foo'"));
  CHECK_THROWS_WITH(typed("x > 1", "int *x"), ContainsSubstring("has the type 'int *'"));
  CHECK_THROWS_WITH(typed("x > 1", "int x = 2"), ContainsSubstring("make it const"));
  CHECK_THROWS_WITH(project::answer({"x > 1.0L"}), ContainsSubstring("unsupported operation"));
  std::string product = "0 > x * x";
  for (int factor = 0; factor < 100; ++factor) product += " * x * x";
  CHECK_THROWS_WITH(project::answer({product}), ContainsSubstring("the solver reached its limit"));
  std::string flags = "f & 1";
  for (unsigned bit = 1; bit < 13; ++bit) flags += fmt::format(" || f & {}", 1U << bit);
  CHECK_THROWS_WITH(project::answer({flags}), ContainsSubstring("more than 4096 possible rows"));
}

/// A clause over `int8_t x, y`, and the same in C++.
struct Twin {
  std::string_view text;
  char (*letter)(int x, int y);
};

constexpr std::array<Twin, 8> kTwins{{
    {"x > y", [](int x, int y) { return letter_of(x > y); }},
    {"y != 0", [](int, int y) { return letter_of(y != 0); }},
    {"x + y == 254", [](int x, int y) { return letter_of(x + y == 254); }},
    {"x * y < -50", [](int x, int y) { return letter_of(x * y < -50); }},
    {"x & 3", [](int x, int) { return letter_of((x & 3) != 0); }},
    {"x / y > 2", [](int x, int y) { return y == 0 ? kNoValue : letter_of(x / y > 2); }},
    {"y % x == 1", [](int x, int y) { return x == 0 ? kNoValue : letter_of(y % x == 1); }},
    {"64 >> y > x", [](int x, int y) { return y < 0 || y > 31 ? kNoValue : letter_of(64 >> y > x); }},
}};

/// The fewest of `rows` that meet all that they meet together.
std::size_t least_suite(const logic::Question& question, const logic::Criterion& criterion,
                        const Rows& rows) {
  const logic::Views views(question, criterion.reading);
  std::vector<std::vector<unsigned>> needs;
  for (const Requirement& requirement : views.requirements(criterion)) {
    Rows reported;
    for (const Row& row : rows) reported.push_back(views.observe(requirement.probe, row).value());
    std::vector<unsigned> options;
    for (const logic::Witness& witness : logic::witnesses(requirement, reported, SIZE_MAX))
      options.push_back(1U << witness.front() | 1U << witness.back());
    if (!options.empty()) needs.push_back(std::move(options));
  }
  int least = static_cast<int>(rows.size());
  for (unsigned suite = 0; suite < 1U << rows.size(); ++suite) {
    const auto is_met = [&](const std::vector<unsigned>& options) {
      return std::ranges::any_of(options, [&](unsigned option) { return (option & suite) == option; });
    };
    if (std::popcount(suite) < least && std::ranges::all_of(needs, is_met)) least = std::popcount(suite);
  }
  return least;
}

TEST_CASE("rows, values and smallest suites agree with trying every input") {
  constexpr std::array kCriteria{"mcdc", "racc", "ricc", "cacc", "coc", "cutpnfp"};
  std::mt19937 random(8);
  for (std::size_t round = 0; round < 36; ++round) {
    std::array twins = kTwins;
    for (std::size_t index = 0; index < 3; ++index)
      std::swap(twins[index], twins[index + (random() % (twins.size() - index))]);
    const auto row_for = [&](int x, int y) {
      return Row{twins[0].letter(x, y), twins[1].letter(x, y), twins[2].letter(x, y)};
    };
    const std::string text = fmt::format("{} {} {} {} {}", twins[0].text, round % 5 < 3 ? "&&" : "||",
                                         twins[1].text, random() % 2 == 0 ? "&&" : "||", twins[2].text);
    const logic::Criterion& criterion = logic::criterion_named(kCriteria[round % kCriteria.size()]);
    CAPTURE(text, criterion.name);
    const logic::Question question = logic::pose({logic::parse_expression(text)}, {});
    std::set<Row> expected;
    for (int x = -128; x < 128; ++x) {
      for (int y = -128; y < 128; ++y) expected.insert(row_for(x, y));
    }
    std::erase_if(expected,
                  [&](const Row& row) { return !logic::is_defined(question.predicate.formula, row); });

    const TruthTable table = project::answer({text, std::string(criterion.name), {"int8_t x, y"}});
    const Rows rows = rows_that_are(possible, table);
    REQUIRE(std::set(rows.begin(), rows.end()) == expected);
    for (const TruthTable::Line& line : table.lines) {
      std::map<std::string, int> values;
      for (const Assignment& each : line.values) values[each.variable] = std::stoi(each.value);
      if (line.standing == possible) REQUIRE(row_for(values["x"], values["y"]) == line.row);
    }
    REQUIRE(table.suite.size() == least_suite(question, criterion, rows));
    REQUIRE(table.is_proved_smallest());
  }
}

void require_laws(std::initializer_list<machine::Op> operations, unsigned width,
                  const std::vector<Word>& values) {
  solver::Terms terms;
  const solver::Term a = terms.variable(width);
  const solver::Term b = terms.variable(width);
  for (const machine::Op op : operations) {
    const solver::Term term =
        op == machine::Op::signed_multiply_overflows ? terms.test(op, a, b) : terms.compute(op, a, b);
    const solver::Term laws = solver::arithmetic_laws(terms, std::array{term});
    REQUIRE(laws != solver::Term::yes);
    std::size_t broken = 0;
    for (const Word x : values) {
      for (const Word y : values) {
        solver::Valuation valuation(terms);
        valuation.assign(a, x);
        valuation.assign(b, y);
        broken += valuation(laws) == 0 ? 1 : 0;
      }
    }
    CAPTURE(static_cast<int>(op), width);
    CHECK(broken == 0);
  }
}

TEST_CASE("the laws of arithmetic hold for all bytes and for the edges of the reals") {
  std::vector<Word> bytes(256);
  std::iota(bytes.begin(), bytes.end(), 0);
  require_laws({machine::Op::signed_multiply_overflows, machine::Op::signed_divide,
                machine::Op::signed_remainder, machine::Op::unsigned_divide, machine::Op::unsigned_remainder},
               8, bytes);
  for (const unsigned width : {32, 64}) {
    std::vector<Word> reals;
    for (const double real : {0.0, 1e-38, 1e-300, 0.1, 0.5, 1.0, 2.0, 3.0, 1e38, 1e300, double{INFINITY}}) {
      for (const int step : {-1, 0, 1}) {
        const Word bits = (from_real(real, width) + step) & mask_of(width);
        reals.insert(reals.end(), {bits, bits ^ sign_bit(width)});
      }
    }
    require_laws({machine::Op::real_multiply, machine::Op::real_divide}, width, reals);
  }
}

}  // namespace
}  // namespace logicov
