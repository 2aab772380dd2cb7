#include "measure/claims.h"

#include "catch.h"
#include "frontend/compile.h"
#include "logic/criterion.h"

namespace logicov {
namespace {

/// Claims that two tests meet the one requirement of `x > 0`.
Report claiming() {
  Report report{.unit = frontend::compile({.file = "unit.c", .text = "int f(int x) { return x > 0; }"}).unit};
  report.requirements = logic::derive(report.unit, {&logic::criterion_named("mcdc")});
  report.verdicts = {{.status = Status::covered, .evidence = {{0, "T"}, {1, "F"}}}};
  report.tests.resize(2);
  return report;
}

TEST_CASE("native runs bear a claim out or withdraw it") {
  Report report = claiming();
  const ProbeId probe = report.requirements[0].probe;
  const std::vector<std::string> names{"F.True", "F.False"};
  std::vector<measure::NativeRun> runs{{.events = {{probe, "T"}}}, {.events = {{probe, "F"}}}};

  SECTION("they agree") {
    measure::withdraw_false_claims(report, runs, names);
    CHECK(report.verdicts[0].status == Status::covered);
    CHECK(report.errors.empty());
  }
  SECTION("a row is missing") {
    runs[1] = runs[0];
    measure::withdraw_false_claims(report, runs, names);
    CHECK(report.verdicts[0].status == Status::unknown);
    CHECK_THAT(report.errors.at(0), ContainsSubstring("F.False lacks the row F"));
  }
  SECTION("a test fails") {
    runs[0].failure = "heap-buffer-overflow";
    measure::withdraw_false_claims(report, runs, names);
    CHECK(report.verdicts[0].status == Status::unknown);
    CHECK(report.tests.size() == 1);
  }
  SECTION("they contradict a proof") {
    report.verdicts = {{.status = Status::infeasible}};
    measure::withdraw_false_claims(report, runs, names);
    CHECK(report.verdicts[0].status == Status::unknown);
    CHECK(report.errors.size() == 1);
  }
}

}  // namespace
}  // namespace logicov
