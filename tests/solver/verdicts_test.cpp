#include <set>

#include "analysis.h"
#include "catch.h"
#include "logic/meeting.h"
#include "machine/concrete/machine.h"
#include "machine/ir/lower.h"
#include "machine/plan/editing.h"
#include "random_code.h"

namespace logicov {
namespace {

using Rows = std::map<ProbeId, std::set<Row>>;

void add_rows(const machine::Machine& machine, const machine::Run& run, Rows& rows) {
  for (const machine::EventId event : run.events)
    rows[machine.events()[event].probe].insert(machine.events()[event].row);
}

bool meet(Rows& rows, const Requirement& requirement) {
  return logic::is_met(requirement,
                       std::vector(rows[requirement.probe].begin(), rows[requirement.probe].end()));
}

TEST_CASE("verdicts agree with running every input, and every test is needed") {
  const unsigned seed = GENERATE(range(1U, 25U));
  const std::string criterion =
      std::array{"mcdc",         "racc", "cacc", "coc",      "gicc", "outcome",
                 "mcdc-masking", "cc",   "epc",  "all-uses", "loop", "boundary"}[seed % 12];
  const std::string text = RandomCode(seed).function();
  INFO(criterion << '\n' << text);
  const Report report = analyse(text, criterion);
  REQUIRE(report.errors.empty());

  frontend::Compiled compiled = compiled_for(text, logic::criterion_named(criterion));
  logic::derive(compiled.unit, {&logic::criterion_named(criterion)});
  const machine::Program program = machine::lower(compiled.unit, *compiled.module);
  machine::Machine machine(program);
  Plan plan;
  machine::insert_call(plan, compiled.unit, 0, FunctionId{1});
  Rows clean;
  Rows reached;
  for (unsigned input = 0; input < 1U << 16U; ++input) {
    plan.calls[0].arguments = {Value::number(input >> 8U), Value::number(input & 0xFFU)};
    const machine::Run& run = machine.run(plan);
    add_rows(machine, run, run.fault ? reached : clean);
  }
  for (const auto& [probe, rows] : clean) reached[probe].insert(rows.begin(), rows.end());

  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    const Requirement& requirement = report.requirements[index];
    if (requirement.function != FunctionId{1}) continue;
    INFO(requirement.goal << " on line " << requirement.location.line << ": " << reason_at(report, index));
    CHECK((report.verdicts[index].status == Status::covered) == meet(clean, requirement));
    if (report.verdicts[index].status == Status::infeasible) CHECK_FALSE(meet(reached, requirement));
  }

  const auto covered_without = [&](std::size_t left_out) {
    Rows rows;
    for (std::size_t test = 0; test < report.tests.size(); ++test) {
      if (test != left_out) add_rows(machine, machine.run(report.tests[test].plan), rows);
    }
    return std::ranges::count_if(report.requirements,
                                 [&](const Requirement& one) { return meet(rows, one); });
  };
  const auto covered = std::ranges::count(report.verdicts, Status::covered, &Verdict::status);
  CHECK(covered_without(report.tests.size()) == covered);
  for (std::size_t test = 0; test < report.tests.size(); ++test) CHECK(covered_without(test) < covered);
}

TEST_CASE("a proof says what it assumes") {
  const Report overflow = analyse("int f(int x) { return x + 1 > x; }");
  REQUIRE(statuses(overflow) == "I");
  CHECK_THAT(reason_at(overflow, 0),
             ContainsSubstring("assumes no undefined behaviour before this point (signed overflow)"));

  const Report assumed = analyse("int f(int x) { return x > 0 && x != x + 0u; }", "outcome", {"x > 3"});
  REQUIRE(statuses(assumed) == "CIIC");
  CHECK(assumed.verdicts[1].assumes_user);
  CHECK_FALSE(assumed.verdicts[2].assumes_user);
}

TEST_CASE("proofs get past loops and unseen calls") {
  CHECK(statuses(analyse("void g(void); int f(int x, int n) { if (x > 0) { while (n-- > 0) g(); return x < "
                         "0; } return 0; }")) == "CCI");
}

TEST_CASE("nothing is proved from what the outside world could change") {
  const std::string text =
      GENERATE("int f(int *a, int *b) { *a = 1; *b = 2; return *a == 2; }",
               "int level; void g(void); int f(void) { level = 0; g(); return level == 1; }",
               "void g(int *); int f(void) { int x = 0; g(&x); return x == 1; }",
               "enum e { A, B }; int f(enum e x) { return x == 7; }", "int f(double x) { return x != x; }",
               "int f(void) { static int calls; return ++calls == 50; }",
               "int f(unsigned n) { unsigned i = 0; while (i < n) i++; return i == 3000; }");
  INFO(text);
  CHECK(statuses(analyse(text)).find_first_not_of('C') == std::string::npos);
}

TEST_CASE("a skipped clause has the value that it would have had, or none") {
  const Report report = analyse("struct s { int n; }; int f(struct s *p) { return p && p->n; }", "coc");
  CHECK(statuses(report) == "CCCC");
  std::set<Row> rows;
  for (const Verdict& verdict : report.verdicts) rows.insert(verdict.evidence.at(0).row);
  CHECK(rows == std::set<Row>{"TT", "TF", "F-"});
}

TEST_CASE("undefined behaviour after a requirement makes a finding and no test") {
  const Report report = analyse("int f(int x) {\n  if (x == 7)\n    return 1 / (x - 7);\n  return 0;\n}");
  REQUIRE(statuses(report) == "U");
  const Finding& finding = report.findings.at(report.verdicts[0].finding.value());
  CHECK(finding.line == 3);
  CHECK((finding.plan.calls.at(0).arguments.at(0).bits == 7));
}

TEST_CASE("an unsupported construct costs only what lies behind it") {
  const Report report = analyse(
      "int f(int x) {\n  if (x > 0) {\n    float y; __asm__(\"\" : \"=x\"(y));\n    return x == 4;\n  }\n  "
      "return x == -4;\n}");
  REQUIRE(statuses(report) == "UUC");
  CHECK_THAT(reason_at(report, 1), ContainsSubstring("inline assembly (line 3)"));
}

TEST_CASE("a wild pointer is not blamed for a line that other runs get to") {
  const Report report = analyse(R"(int f(int x, unsigned long long n) {
  if (x == 1) return *(volatile float*)4096;
  for (int round = 0; round < 5000; ++round) n = (n ^ n >> 29) * 0xBF58476D1CE4E5B9u;
  return n == 12345;
})");
  REQUIRE(statuses(report) == "UCU");
  CHECK_THAT(reason_at(report, 0), ContainsSubstring("the fixed address 0x1000"));
  CHECK_THAT(reason_at(report, 2), ContainsSubstring("no input was found"));
}

TEST_CASE("keywords are found although they are compared with a copy") {
  const Report report = analyse(R"(#include <string.h>
int kind_of(const char* text) {
  char word[24];
  unsigned length = 0;
  while (*text == ' ') ++text;
  while (length < sizeof word - 1 && *text > ' ') word[length++] = *text++;
  word[length] = 0;
  if (strcmp(word, "thread_local_storage") == 0) return 1;
  if (strcmp(word, "alphanumeric") == 0 && strncmp(text, " follows here", 13) == 0) return 2;
  return 0;
})");
  CHECK(statuses(report) == "CCCCCC");
}

TEST_CASE("a predicate of 40 clauses is covered with few tests") {
  std::string predicate = "v[0] > 0";
  for (int clause = 1; clause < 40; ++clause)
    predicate += fmt::format(" {} v[{}] > {}", clause % 3 == 0 ? "||" : "&&", clause, clause);
  const std::string criterion = GENERATE("mcdc", "racc", "cacc");
  const Report report = analyse("int f(const int v[40]) { return " + predicate + "; }", criterion);
  CHECK(statuses(report) == std::string(40, 'C'));
  CHECK(report.tests.size() <= (criterion == "racc" ? 80 : 48));
}

TEST_CASE("no number passes for an object's address") {
  const Report report =
      analyse("int f(int* p, unsigned long n) { return *p > 0 && (unsigned long)p == n; }", "outcome");
  CHECK(statuses(report) == "CCUC");
}

TEST_CASE("members that the code subtracts point into one array") {
  const Report report = analyse(R"(
struct Digits { short* low; short* high; };
int is_long(const struct Digits* digits) { return digits->high - digits->low > 2 && *digits->high != 0; })");
  CHECK(statuses(report) == "CC");
}

TEST_CASE("code that differs in spaces alone has requirements with different ids") {
  const Report report = analyse(R"(
int f(int a, int b, int c) {
  switch (a+b) { case 1: return a>=b; }
  switch (a + b) { case 1: case 2: return a >= b; }
  return c;
})",
                                GENERATE("mutation", "case"));
  std::set<std::string> ids;
  for (const Requirement& requirement : report.requirements) CHECK(ids.insert(requirement.id).second);
  CHECK(ids.size() >= 4);
}

TEST_CASE("values shrink to the boundary") {
  const Report report = analyse("int f(int x, long unused) { return x > 1000; }");
  std::set<int> values;
  for (const Test& test : report.tests) {
    values.insert(static_cast<int>(test.plan.calls[0].arguments[0].bits));
    CHECK(test.plan.calls[0].arguments[1].is_zero());
  }
  CHECK(values == std::set{0, 1001});
}

}  // namespace
}  // namespace logicov
