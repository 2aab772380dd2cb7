// Generated tests follow the user's .clang-format, and layout is never taken for an edit.
#include <algorithm>
#include <filesystem>
#include <sstream>

#include "desk.h"
#include "project/keeping/comparison.h"
#include "project/keeping/tokens.h"

namespace logicov {
namespace {

/// Changes tokens as well as spaces, and is too narrow for the comments, the strings and Catch2's test names.
constexpr const char* kUnusualStyle = R"(BasedOnStyle: LLVM
ColumnLimit: 44
IndentWidth: 4
BreakBeforeBraces: Allman
NamespaceIndentation: All
InsertBraces: true
QualifierAlignment: Right
IntegerLiteralSeparator: {Decimal: 3}
AlignConsecutiveAssignments: Consecutive
)";

class StyledFolder : public Desk {
 public:
  StyledFolder() {
    write("toll.c", R"(#include <string.h>
struct Truck { int weight; int axles; };
int toll(const struct Truck* truck) { return truck->weight > 1000000 && truck->axles > 2 ? 90 : 50; }
int is_exempt_by_password(const char* word) { return strcmp(word, "open the gate for this one truck") == 0; }
const char* notice(void) { return "Heavy trucks pay by the axle, and all others pay one flat rate."; }
)");
  }

  std::string again(Words words = {}, int status = 0) const {
    words.insert(words.begin(), {"generate", "toll.c", "-o", "out"});
    return ends_with(status, words);
  }

  [[nodiscard]] std::string tests() const { return read("out/toll_test.cpp"); }

  /// Runs the clang-format program of our LLVM. It is not needed to build logicov, so it may be missing.
  void clang_format(const std::string& arguments) const {
    const std::string program = LOGICOV_LLVM_TOOLS "/clang-format";
    if (std::filesystem::exists(program)) {
      must({"sh", "-c", "\"$0\" " + arguments, program});
    } else {
      WARN("not run, since it is not installed: " + program);
    }
  }

  void check_formatted() const {
    CHECK_THAT(tests(), ContainsSubstring("namespace toll_unit\n{\n") && ContainsSubstring("\n    TEST"));
    clang_format("--dry-run --Werror out/*.cpp out/*.c out/*.h");
  }
};

TEST_CASE("Clang's lexer finds the tokens of text that need not compile") {
  using Tokens = std::vector<std::string_view>;
  CHECK(project::cpp_tokens("a->b /* } */ == 1'000; // {") == Tokens{"a", "->", "b", "==", "1'000", ";"});
  CHECK(project::cpp_tokens("R\"x(\n}\")x\" '}'") == Tokens{"R\"x(\n}\")x\"", "'}'"});
  CHECK(project::cpp_tokens("#define A { \\\n b // c\nd\n#endif") ==
        Tokens{"#define A { \\\n b // c\n", "d", "#endif"});
  CHECK(project::cpp_tokens("it's\nx /* open") == Tokens{"it", "'s", "x"});
}

TEST_CASE("what a formatter can change is no part of a statement's essence") {
  const auto is_same = [](std::string_view one, std::string_view other) {
    return project::essence_of(one) == project::essence_of(other);
  };
  CHECK(is_same("const A<B<int>> a = f(\"xy\", 1000u);", "A<B<int> > const a =\nf(\"x\"\n\"y\", 1'000U);"));
  CHECK(is_same("for (;;) REQUIRE((a));", "for (;;) { REQUIRE(a); }"));
  CHECK_FALSE(is_same("const int a = 1;", "int a = 1;"));
  CHECK_FALSE(is_same("f(\"x y\");", "f(\"xy\");"));
  CHECK_FALSE(is_same("f((a + b) * (c));", "f(a + b * c);"));
  CHECK(project::is_inert("EXPECT_TRUE(a == b && stub.f.argument<0>() <= 2);"));
  for (const char* statement : {"EXPECT_TRUE(a += 1);", "EXPECT_EQ(++a, 1);", "CHECK(p->next());", "f();"})
    CHECK_FALSE(project::is_inert(statement));
}

TEST_CASE("a suite follows the style of its folder, and a second run changes nothing") {
  const StyledFolder folder;
  const Words options{"--framework", GENERATE("gtest", "catch2"), "--no-cache"};
  folder.write(".clang-format", kUnusualStyle);
  folder.again(options);
  folder.check_formatted();
  CHECK_THAT(folder.tests(), ContainsSubstring("1'000'001"));
  // The end of a broken comment line does not run into the next sentence.
  CHECK_THAT(folder.tests(), ContainsSubstring("\n    // MC/DC of `truck->axles > 2`: T T"));
  const std::string before = folder.tests();
  CHECK_THAT(folder.again(options), !ContainsSubstring("toll_test.cpp"));
  CHECK(folder.tests() == before);
  if (options[1] != "gtest") return;
  folder.build();
  CHECK_THAT(folder.must({"build/toll_test"}), ContainsSubstring("PASSED"));
}

TEST_CASE("a new style reaches cached tests, and not the user's own text") {
  const StyledFolder folder;
  folder.again();
  const std::string own =
      "TEST(Mine, Own) {   SUCCEED() << \"a string that is much too long for the style\"; }\n";
  const std::string includes = "#include <vector>\n#include <array>\n";
  const std::string comment = "// spec: REQ-1, REQ-2, REQ-3, REQ-4, REQ-5, REQ-6, REQ-7\n";
  const bool has_edits = GENERATE(false, true);
  if (has_edits) {
    folder.edit("out/toll_test.cpp", "TEST(Notice", comment + "TEST(Notice");
    folder.write("out/toll_test.cpp", includes + folder.tests() + own);
    folder.again();
  }
  folder.write("out/.clang-format", kUnusualStyle);
  CHECK_THAT(folder.again({"--fail-on-change"}), !ContainsSubstring("toll_test.cpp"));
  if (!has_edits) return folder.check_formatted();
  CHECK_THAT(folder.tests(), ContainsSubstring(own) && ContainsSubstring(includes) &&
                                 ContainsSubstring(comment + "    TEST(Notice, Runs)\n    {\n"));
  CHECK(nlohmann::json::parse(folder.read("out/report.json"))["specifications"].size() == 7);
}

TEST_CASE("tests that the user has reformatted are still compared and updated") {
  const StyledFolder folder;
  folder.again();
  folder.write("style.yaml", kUnusualStyle);
  folder.clang_format("--style=file:style.yaml -i out/toll_test.cpp");
  const std::string reformatted = folder.tests();
  CHECK_THAT(folder.again({"--fail-on-change"}), !ContainsSubstring("toll_test.cpp"));
  CHECK(folder.tests() == reformatted);

  folder.edit("toll.c", "90", "91");
  CHECK_THAT(folder.again({"--fail-on-change"}, 1),
             ContainsSubstring("`EXPECT_EQ(toll(&truck), 90);` no longer holds"));
  folder.again({"--accept"});
  CHECK(folder.tests() == boost::replace_all_copy(reformatted, ", 90);", ", 91);"));
}

TEST_CASE("tests that are added later are formatted too") {
  const StyledFolder folder;
  folder.write(".clang-format", kUnusualStyle);
  folder.again();
  folder.write("toll.c",
               folder.read("toll.c") + "int is_overloaded(int weight) { return weight > 40000; }\n");
  folder.again();
  CHECK_THAT(folder.tests(), ContainsSubstring("40'001"));
  folder.check_formatted();
}

TEST_CASE("merged shards take the style of the folder that they are merged into") {
  const StyledFolder folder;
  folder.put("out/.clang-format", kUnusualStyle);
  folder.put("merged/.clang-format", kUnusualStyle);
  folder.put("part/.clang-format", "BasedOnStyle: GNU\n");
  folder.again();
  folder.shell("logicov generate toll.c -o part --shard 1/1; logicov merge part -o merged");
  CHECK(folder.read("merged/toll_test.cpp") == folder.tests());
  CHECK(folder.read("part/toll_test.cpp") != folder.tests());
}

TEST_CASE("a style that cannot be read is named, and nothing is written") {
  const StyledFolder folder;
  folder.again();
  const std::string before = folder.tests();
  folder.write(".clang-format", GENERATE("IndentWidth: [4\n", "IndentWdith: 4\n"));
  folder.edit("toll.c", "90", "91");
  CHECK_THAT(folder.again({"--accept"}, 2),
             ContainsSubstring("cannot be used") && ContainsSubstring(folder / ".clang-format"));
  CHECK(folder.tests() == before);
  folder.write("out/.clang-format", "DisableFormat: true\n");
  folder.again({"--accept"});
  CHECK(folder.tests() == boost::replace_all_copy(before, ", 90);", ", 91);"));
}

TEST_CASE("a call with hundreds of arguments is wrapped, and keeps them all") {
  std::string parameters = "int p0";
  std::string assumption = "p0 > 1000";
  for (int index = 1; index < 300; ++index) {
    parameters += ", int p" + std::to_string(index);
    assumption += " && p" + std::to_string(index) + " == 1000";
  }
  const Desk desk;
  desk.write("wide.c", "int wide(" + parameters + ") { return p299 + 1; }\n");
  desk.generate({"wide.c", "--minimal", "--assume", assumption});
  std::istringstream lines(desk.read("out/wide_test.cpp"));
  std::size_t commas = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.find("1000,") == std::string::npos) continue;
    CHECK(line.size() <= 110);
    commas += static_cast<std::size_t>(std::ranges::count(line, ','));
  }
  CHECK(commas >= 299);
}

}  // namespace
}  // namespace logicov
