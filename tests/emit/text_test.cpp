// Users' text that goes into generated files stays text.
#include "catch.h"
#include "emit/tests/build_file.h"
#include "emit/tests/literals.h"
#include "emit/tests/names.h"

namespace logicov {
namespace {

TEST_CASE("a string literal cannot be ended, or run on, by its contents") {
  CHECK(emit::string_literal(std::string("a\"\\\n\0"
                                         "7\xFF",
                                         7)) == R"("a\"\\\n\0007\377")");
  CHECK(emit::string_literal("?\?/") == R"("?\?/")");
}

TEST_CASE("a comment cannot be ended or continued by its contents") {
  CHECK(emit::comment_text("one\ntwo \\") == "one two \\ .");
}

TEST_CASE("names come from the words and signs of a clause") {
  CHECK(emit::camel_case("celsius < settings->low") == "CelsiusLtSettingsLow");
  CHECK(emit::camel_case("case '\\\\'") == "CaseBackslash");
  CHECK(emit::identifier("new") == "new_");
}

TEST_CASE("flags stay single CMake arguments") {
  const Unit unit{.file = "a.c", .flags = {"-DNAME=\"${HOME};$<x>\""}};
  CHECK_THAT(emit::build_text({"a", &unit}, emit::Framework::gtest),
             ContainsSubstring(R"("-DNAME=\"\${HOME}\\$<SEMICOLON>$<1:$>)"));
}

}  // namespace
}  // namespace logicov
