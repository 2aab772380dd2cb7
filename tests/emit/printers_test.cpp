// Each kind of statement, as each framework prints it.
#include <stdexcept>

#include "catch.h"
#include "emit/tests/printers/printer.h"
#include "emit/tests/test_text.h"

namespace logicov::emit::tree {
namespace {

std::string as_gtest(const Statement& statement) {
  return printer_for(Framework::gtest).print(statement);
}

std::string as_catch2(const Statement& statement) {
  return printer_for(Framework::catch2).print(statement);
}

TEST_CASE("frameworks for C script their stubs with macros") {
  const Printer& printer = printer_for(GENERATE(Framework::plain_c, Framework::unity));
  CHECK(printer.print(Declaration{"int limit", "3"}) == "int limit = 3;");
  CHECK(printer.print(StubResults{"poll", {"1", "2"}}) == "STUB_RETURNS(poll, 1, 2);");
}

TEST_CASE("plain statements are the same in every framework for C++") {
  for (const auto& [name, framework] : frameworks()) {
    if (language_of(framework) == Language::c) continue;
    INFO(name);
    const Printer& printer = printer_for(framework);
    CHECK(printer.traits().name == name);
    CHECK(printer.print(Comment{"Why."}) == "// Why.");
    CHECK(printer.print(Declaration{"int limit", "3"}) == "int limit = 3;");
    CHECK(printer.print(Declaration{"Gauge gauge", "(3)", true}) == "Gauge gauge(3);");
    CHECK(printer.print(Assignment{"p->n", "1"}) == "p->n = 1;");
    CHECK(printer.print(Loop{"i", 3, {Evaluation{"f()"}}}) == "for (int i = 0; i < 3; ++i) f();");
    CHECK(printer.print(Loop{"i", 3, {Comment{"Why."}, Evaluation{"f()"}}}) ==
          "for (int i = 0; i < 3; ++i) { // Why.\n f(); }");
    CHECK(printer.print(StubResults{"poll", {"1", "2"}}) == "stub.poll.returns({1, 2});");
    const StubActions::Action writing{{"int", "int* out"}, {Assignment{"*out", "1"}}};
    CHECK(printer.print(StubActions{"poll", {{}, writing}}) ==
          "stub.poll.does({nullptr, [&](int, int* out) { *out = 1; }});");
  }
}

TEST_CASE("each check has its assertion") {
  struct Row {
    Assertion assertion;
    std::string gtest;
    std::string catch2;
  };
  const std::vector<Row> rows{
      {{Check::is_true, "f()"}, "EXPECT_TRUE(f());", "REQUIRE(f());"},
      {{Check::is_false, "f()"}, "EXPECT_FALSE(f());", "REQUIRE_FALSE(f());"},
      {{Check::equal, "f()", "1"}, "EXPECT_EQ(f(), 1);", "REQUIRE(f() == 1);"},
      {{Check::not_equal, "p", "nullptr", true}, "ASSERT_NE(p, nullptr);", "REQUIRE(p != nullptr);"},
      {{Check::less, "f()", "0"}, "EXPECT_LT(f(), 0);", "REQUIRE(f() < 0);"},
      {{Check::greater, "f()", "0"}, "EXPECT_GT(f(), 0);", "REQUIRE(f() > 0);"},
      {{Check::equal_floats, "x", "0.5f"}, "EXPECT_FLOAT_EQ(x, 0.5f);", "REQUIRE(x == 0.5f);"},
      {{Check::equal_doubles, "x", "0.5"}, "EXPECT_DOUBLE_EQ(x, 0.5);", "REQUIRE(x == 0.5);"},
      {{Check::equal_strings, "s", "\"a\""}, "EXPECT_STREQ(s, \"a\");", "REQUIRE(std::string(s) == \"a\");"},
  };
  for (const Row& row : rows) {
    CHECK(as_gtest(row.assertion) == row.gtest);
    CHECK(as_catch2(row.assertion) == row.catch2);
  }
}

TEST_CASE("an operand stays one argument of its macro") {
  CHECK(as_gtest(Assertion{Check::equal, "f(1, ',')", "Pair{1, 2}"}) ==
        "EXPECT_EQ(f(1, ','), (Pair{1, 2}));");
  CHECK(as_gtest(Assertion{Check::equal, "s", R"("\", ")"}) == R"(EXPECT_EQ(s, "\", ");)");
  CHECK(as_catch2(Assertion{Check::is_true, "a & b"}) == "REQUIRE((a & b));");
}

TEST_CASE("a call that does not return is expected to throw, exit or abort") {
  using Kind = ExpectedEnding::Kind;
  const ExpectedEnding typed{.kind = Kind::throws, .call = "f()", .exception = "Error"};
  const ExpectedEnding untyped{.kind = Kind::throws, .call = "f()"};
  const ExpectedEnding exits{.kind = Kind::exits, .call = "f()", .exit_status = 3};
  CHECK(as_gtest(typed) == "EXPECT_THROW(f(), Error);");
  CHECK(as_gtest(untyped) == "EXPECT_ANY_THROW(f());");
  CHECK(as_gtest(exits) == "EXPECT_EXIT(f(), testing::ExitedWithCode(3), \"\");");
  CHECK(as_gtest(ExpectedEnding{Kind::aborts, "f()"}) == "EXPECT_ABORT(f());");
  CHECK(as_catch2(typed) == "REQUIRE_THROWS_AS(f(), Error);");
  CHECK(as_catch2(untyped) == "REQUIRE_THROWS(f());");
}

TEST_CASE("a printer refuses exactly what its traits rule out") {
  for (const auto& [name, framework] : frameworks()) {
    INFO(name);
    const Printer& printer = printer_for(framework);
    const auto prints = [&](const Statement& statement) {
      try {
        return !printer.print(statement).empty();
      } catch (const std::logic_error&) {
        return false;
      }
    };
    CHECK(prints(ExpectedEnding{ExpectedEnding::Kind::aborts, "f()"}) == printer.traits().has_death_tests);
    CHECK(prints(MockExpectation{"lock", "turn"}) == printer.traits().has_mocks);
    CHECK(prints(MockLeak{"lock"}) == printer.traits().has_mocks);
  }
}

TEST_CASE("a mock's calls are counted once, by its results or by a number") {
  MockExpectation expectation{.object = "lock", .method = "turn"};
  CHECK(as_gtest(expectation) == "EXPECT_CALL(lock, turn).Times(testing::AnyNumber());");
  expectation.answers = {{"1"}};
  expectation.calls = 3;
  CHECK(as_gtest(expectation) == "EXPECT_CALL(lock, turn).Times(3).WillRepeatedly(testing::Return(1));");
  expectation.calls = 1;
  expectation.arguments = std::vector<MockExpectation::Argument>{{"7"}, {}, {.type = "long"}};
  CHECK(as_gtest(expectation) ==
        "EXPECT_CALL(lock, turn(7, testing::_, testing::A<long>())).WillOnce(testing::Return(1));");
  CHECK(printer_for(Framework::gtest)
            .mock_method({"int", "turn", {"std::pair<int, int>"}, {"&", "override"}}) ==
        "MOCK_METHOD(int, turn, ((std::pair<int, int>)), (ref(&), override))");
}

TEST_CASE("one tree gives a whole test in either framework") {
  TestCase test{.suite = "Sign",
                .name = "Negative",
                .comments = {{"sign: x < 0"}},
                .set_up = {Declaration{"int x", "-1"}},
                .body = {Assertion{Check::equal, "sign(&x)", "-1"}}};
  CHECK(printed(test, Framework::gtest).whole() ==
        "\n// sign: x < 0\nTEST(Sign, Negative) {\n  int x = -1;\n\n  EXPECT_EQ(sign(&x), -1);\n}\n");
  CHECK(printed(test, Framework::catch2).whole() ==
        "\n// sign: x < 0\nTEST_CASE_METHOD(logicov::Fresh, \"Sign.Negative\") {\n  int x = -1;\n\n"
        "  REQUIRE(sign(&x) == -1);\n}\n");
  test.is_isolated = true;
  CHECK(printed(test, Framework::gtest).head == "ISOLATED_TEST(Sign, Negative)");
  CHECK(printed(test, Framework::catch2).head == "ISOLATED_TEST_CASE(\"Sign.Negative\")");
}

}  // namespace
}  // namespace logicov::emit::tree
