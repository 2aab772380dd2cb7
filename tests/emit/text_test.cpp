// Users' text that goes into generated files stays text.
#include "catch.h"
#include "emit/code/literals.h"
#include "emit/code/names.h"
#include "emit/gtest/build_file.h"
#include "emit/gtest/layout.h"

namespace logicov {
namespace {

TEST_CASE("a string literal cannot be ended, or run on, by its contents") {
  CHECK(string_literal(std::string("a\"\\\n\0"
                                   "7\xFF",
                                   7)) == R"("a\"\\\n\0007\377")");
  CHECK(string_literal("?\?/") == R"("?\?/")");
}

TEST_CASE("a comment cannot be ended or continued by its contents") {
  CHECK(laid_out_comment("one\ntwo \\") == "// one two \\ .\n");
}

TEST_CASE("names come from the words and signs of a clause") {
  CHECK(camel_case("celsius < settings->low") == "CelsiusLtSettingsLow");
  CHECK(camel_case("case '\\\\'") == "CaseBackslash");
  CHECK(identifier("new") == "new_");
}

TEST_CASE("flags stay single CMake arguments") {
  const Unit unit{.file = "a.c", .flags = {"-DNAME=\"${HOME};$<x>\""}};
  CHECK_THAT(build_text({"a", &unit}, Framework::gtest),
             ContainsSubstring(R"("-DNAME=\"\${HOME}\\$<SEMICOLON>$<1:$>)"));
}

}  // namespace
}  // namespace logicov
