// Watches and mutants.
#include "analysis.h"
#include "catch.h"

namespace logicov {
namespace {

/// The verdict of the one requirement whose goal has `words` in it.
const Verdict& verdict_on(const Report& report, const std::string& words) {
  const auto has_words = [&](const Requirement& requirement) {
    return requirement.goal.find(words) != std::string::npos;
  };
  INFO(words);
  REQUIRE(std::ranges::count_if(report.requirements, has_words) == 1);
  return report.verdicts[std::ranges::find_if(report.requirements, has_words) - report.requirements.begin()];
}

TEST_CASE("a pair counts only if the run carries the write to the read") {
  const Report hidden = analyse("int f(void) { int x = 1; int* p = &x; *p = 1; return x; }", "all-uses");
  CHECK(verdict_on(hidden, "`x` from").status != Status::covered);
  const Report aliased =
      analyse("struct s { int n; }; int f(struct s* a, struct s* b) { a->n = 1; b->n = 2; return a->n; }",
              "all-uses");
  CHECK(verdict_on(aliased, "`a->n` from").status == Status::covered);
  const Report global =
      analyse("static int level; void set(int n) { level = n; } int get(void) { return level; }", "all-uses");
  CHECK(global.tests.at(verdict_on(global, "after a call of `set`").evidence.at(0).test).plan.calls.size() ==
        2);
}

TEST_CASE("a path is relaxed only where it is infeasible directly") {
  const std::string text = "int f(void) { int sum = 0; for (int i = 0; i < 2; i++) sum += i; return sum; }";
  CHECK(statuses(analyse(text, "loop")) == "IIC");
  CHECK(std::ranges::count(statuses(analyse(text, "ppc")), 'I') == 1);
  const Report relaxed = analyse(text, "ppc", {}, {.touring = logic::Touring::sidetrips});
  CHECK(statuses(relaxed) == std::string(relaxed.requirements.size(), 'C'));
  CHECK(verdict_on(relaxed, "sidetrips").status == Status::covered);
}

TEST_CASE("no bound takes part in a proof about paths") {
  const Report late = analyse(
      "int f(unsigned n) { int hit = 0; for (unsigned i = 0; i < n; i++) if (i == 3000000000u) hit = 1; "
      "return hit; }",
      "epc");
  CHECK(statuses(late).find('I') == std::string::npos);
  CHECK_THAT(reason_at(analyse("void f(int n) { while (n > 0) --n; }", "cpc"), 0),
             ContainsSubstring("--loop-bound"));
}

TEST_CASE("a mutant is equivalent only if nothing tells it apart") {
  const Report zero = analyse("int f(int x) { return x - 0; }", "mutation");
  CHECK(verdict_on(zero, "`x + 0`").status == Status::infeasible);
  CHECK(verdict_on(zero, "`x / 0`").kill == Kill::crash);

  const Report endless = analyse("void f(unsigned char n) { while (n != 0) n--; }", "mutation");
  CHECK(verdict_on(endless, "deleting `n--`").kill == Kill::timeout);

  const Report unseen =
      analyse("void send(int); volatile int port; void f(int x) { port = 1; port = 2; if (x > 3) send(x); }",
              "mutation");
  CHECK(verdict_on(unseen, "deleting `port = 1`").status == Status::unknown);
  CHECK(verdict_on(unseen, "`x >= 3`").kill == Kill::assertion);
}

TEST_CASE("weak mutation needs only the state to differ") {
  const std::string text = "int f(int x) { int unused = x & 1; return 0; }";
  CHECK(verdict_on(analyse(text, "weak-mutation"), "`x | 1`").status == Status::covered);
  CHECK(verdict_on(analyse(text, "mutation"), "`x | 1`").status == Status::infeasible);
}

}  // namespace
}  // namespace logicov
