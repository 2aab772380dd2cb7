#include "catch.h"
#include "cli/program.h"

namespace logicov {
namespace {

ExitStatus table(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "table");
  return run_program(std::move(arguments));
}

TEST_CASE("the exit status says whether a named criterion is met") {
  CHECK(table({"a && b", "--check", "TF,FT"}) == ExitStatus::done);
  CHECK(table({"a && b", "--check", "TF,FT", "--criterion", "condition"}) == ExitStatus::done);
  CHECK(table({"a && b", "--check", "TF,FT", "--criterion", "decision"}) == ExitStatus::check_failed);
}

TEST_CASE("the exit status says whether two predicates are equal") {
  CHECK(table({"a -> b", "--compare", "!a || b"}) == ExitStatus::done);
  CHECK(table({"a -> b", "--compare", "b -> a"}) == ExitStatus::check_failed);
}

TEST_CASE("an expression may start with a minus sign") {
  CHECK(table({"-x > 3", "--format", "json"}) == ExitStatus::done);
  CHECK(table({"--", "-x > 3"}) == ExitStatus::done);
}

TEST_CASE("bad usage of table is told from a failed check") {
  CHECK(table({}) == ExitStatus::bad_input);
  CHECK(table({"a", "and", "b"}) == ExitStatus::bad_input);
  CHECK(table({"a", "--formt"}) == ExitStatus::bad_input);
  CHECK(table({"a", "--format", "pdf"}) == ExitStatus::bad_input);
  CHECK(table({"a &&"}) == ExitStatus::bad_input);
  CHECK(table({"a", "--criterion", "case"}) == ExitStatus::bad_input);
}

}  // namespace
}  // namespace logicov
