// The tree that is built for a plan and for what its run showed.
#include "emit/tests/test_cases.h"

#include "catch.h"

namespace logicov::emit::tree {
namespace {

/// One test of `int twice(int* value)`, which passes a 3 and gets a 6.
Report report_on_twice() {
  Report report;
  Types& types = report.unit.types;
  const TypeId number =
      types.add({.kind = TypeKind::integer, .name = "int", .size = 4, .width = 32, .is_signed = true});
  const TypeId pointer = types.add({.kind = TypeKind::pointer, .size = 8, .width = 64, .target = number});
  const TypeId signature = types.add({.kind = TypeKind::function, .target = number, .parameters = {pointer}});
  const FunctionId twice =
      report.unit.functions.add({.name = "twice", .type = signature, .parameters = {{"value", pointer}}});

  const Place whole{0, 32, number};
  Test& test = report.tests.emplace_back();
  test.plan.objects.push_back({.element = number});
  test.plan.objects[0].set(whole, Value::number(3));
  test.plan.calls.push_back({twice, {Value::object(0)}});
  test.expected.results.push_back({.returned = {{whole, Value::number(6)}}});
  return report;
}

TEST_CASE("objects are declared in the set-up, and a result is asserted in the body") {
  const TestCase test = test_cases(report_on_twice(), {}).at(0);
  CHECK(test.full_name() == "Twice.Runs");
  REQUIRE(test.set_up.size() == 1);
  CHECK(std::get<Declaration>(test.set_up[0]).declarator == "int value");
  CHECK(std::get<Declaration>(test.set_up[0]).value == "3");
  REQUIRE(test.body.size() == 1);
  const auto& assertion = std::get<Assertion>(test.body[0]);
  CHECK(assertion.check == Check::equal);
  CHECK(assertion.actual == "twice(&value)");
  CHECK(assertion.expected == "6");
}

TEST_CASE("a repeated call is a loop, and only its last result is asserted") {
  Report report = report_on_twice();
  report.tests[0].plan.calls[0].repeats = 5;
  const Block body = test_cases(report, {}).at(0).body;
  REQUIRE(body.size() == 2);
  CHECK(std::get<Loop>(body[0]).times == 4);
  CHECK(std::get<Evaluation>(std::get<Loop>(body[0]).body.at(0)).expression == "twice(&value)");
  CHECK(std::holds_alternative<Assertion>(body[1]));
}

TEST_CASE("a skeleton leaves a value open, or skips a test that has none") {
  Report report = report_on_twice();
  const auto skeleton = [&] { return test_cases(report, {.is_skeleton = true}).at(0).body; };
  CHECK(std::get<Assertion>(skeleton().at(0)).expected == "FILL_IN");

  report.tests[0].expected = {.ending = Ending::exits, .exit_status = 3};
  CHECK(std::get<ExpectedEnding>(test_cases(report, {}).at(0).body.at(0)).exit_status == 3);
  CHECK(std::holds_alternative<Skip>(skeleton().at(0)));
  CHECK(std::get<ExpectedEnding>(skeleton().at(1)).exit_status == 0);
}

}  // namespace
}  // namespace logicov::emit::tree
