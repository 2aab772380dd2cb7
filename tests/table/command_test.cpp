#include "catch.h"
#include "cli/program.h"

namespace logicov {
namespace {

project::ExitStatus table(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "table");
  return cli::run_program(std::move(arguments));
}

TEST_CASE("the exit status says whether a named criterion is met") {
  CHECK(table({"a && b", "--check", "TF,FT"}) == project::ExitStatus::done);
  CHECK(table({"a && b", "--check", "TF,FT", "--criterion", "condition"}) == project::ExitStatus::done);
  CHECK(table({"a && b", "--check", "TF,FT", "--criterion", "decision"}) ==
        project::ExitStatus::check_failed);
}

TEST_CASE("the exit status says whether two predicates are equal") {
  CHECK(table({"a -> b", "--compare", "!a || b"}) == project::ExitStatus::done);
  CHECK(table({"a -> b", "--compare", "b -> a"}) == project::ExitStatus::check_failed);
}

TEST_CASE("an expression may start with a minus sign") {
  CHECK(table({"-x > 3", "--format", "json"}) == project::ExitStatus::done);
  CHECK(table({"--", "-x > 3"}) == project::ExitStatus::done);
}

TEST_CASE("bad usage of table is told from a failed check") {
  CHECK(table({}) == project::ExitStatus::bad_input);
  CHECK(table({"a", "and", "b"}) == project::ExitStatus::bad_input);
  CHECK(table({"a", "--formt"}) == project::ExitStatus::bad_input);
  CHECK(table({"a", "--format", "pdf"}) == project::ExitStatus::bad_input);
  CHECK(table({"a &&"}) == project::ExitStatus::bad_input);
  CHECK(table({"a", "--criterion", "case"}) == project::ExitStatus::bad_input);
}

}  // namespace
}  // namespace logicov
