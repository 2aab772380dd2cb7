// Running again: what is kept, what is said, and what is not done twice.
#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "desk.h"

namespace logicov {
namespace {

class Workplace : public Desk {
 public:
  Workplace() {
    write("fee.c",
          "struct Order { int items; int is_member; };\n"
          "static int rate(void) { return 5; }\n"
          "int fee(const struct Order* order) {\n  if (order->items > 10 || order->is_member) return 0;\n  "
          "return rate();\n}\n"
          "int sign(int x) { return x < 0 ? -1 : 1; }\n");
  }

  std::string again(Words words = {}, int status = 0) const {
    words.insert(words.begin(), {"generate", "fee.c", "-o", "out"});
    return ends_with(status, words);
  }

  [[nodiscard]] std::string tests() const { return read("out/fee_test.cpp"); }
  [[nodiscard]] nlohmann::json report() const { return nlohmann::json::parse(read("out/report.json")); }
};

TEST_CASE("a blank line or a new field changes no test, and moves the report's lines") {
  const Workplace place;
  const Words options = GENERATE(Words{}, Words{"--no-cache"});
  place.again(options);
  const std::string before = place.tests();
  const int line = place.report()["requirements"][0]["line"];
  place.edit("fee.c", "static", "\nstatic");
  place.again(options);
  CHECK(place.tests() == before);
  CHECK(place.report()["requirements"][0]["line"] == line + 1);
  place.edit("fee.c", "int items;", "double weight; int items;");
  place.again(options);
  CHECK(place.tests() == before);
}

TEST_CASE("what the user wrote stays, and specifications are traced") {
  const Workplace place;
  place.again();
  place.edit("out/fee_test.cpp", "TEST(Sign, XLt0_True) {\n",
             "// spec: REQ-1, REQ-2\nTEST(Sign, XLt0_True) {\n  EXPECT_NE(7, 8);  // mine\n");
  place.write("out/fee_test.cpp", place.tests() + "\nTEST(Mine, Own) { SUCCEED(); }\n");
  if (GENERATE(false, true))
    place.write("out/fee_test.cpp", boost::replace_all_copy(place.tests(), "\n", "\r\n"));
  const std::string edited = place.tests();
  place.again();
  CHECK(place.tests() == edited);
  REQUIRE(place.report()["specifications"].size() == 2);
  CHECK(place.report()["specifications"][0]["tests"][0]["name"] == "Sign.XLt0_True");
  CHECK(!place.report()["specifications"][0]["requirements"].empty());
  CHECK_THAT(place.read("out/report.html"), ContainsSubstring("REQ-2"));

  place.write("fee.c", place.read("fee.c") + "int odd(int x) { return x % 2 != 0; }\n");
  place.again();
  for (const char* text : {"// mine", "REQ-1", "TEST(Mine, Own)", "TEST(Odd, "})
    CHECK_THAT(place.tests(), ContainsSubstring(text));
  check_all_covered(place.report());

  place.edit("fee.c", "sign(int x)", "sign(int x, int unused)");
  CHECK_THAT(place.again(), ContainsSubstring("Sign.XLt0_True is now in an `#if 0`"));
  CHECK_THAT(place.tests(), ContainsSubstring("// mine"));
  place.again({"--force"});
  CHECK_THAT(place.tests(), !ContainsSubstring("mine"));
}

TEST_CASE("a test whose pointer has come to mean another type is replaced") {
  const Workplace place;
  place.write("fee.c", "struct box { void* item; };\nint fee(struct box* box) { return box->item != 0; }\n");
  place.again();
  place.write("fee.c",
              "struct box { void* item; };\nint fee(struct box* box) { return box->item != 0 && "
              "*(int*)box->item > 1; }\n");
  place.again();
  check_all_covered(place.report());
}

TEST_CASE("a value that was filled in stays") {
  const Workplace place;
  place.again({"--skeleton"});
  place.edit("out/fee_test.cpp", "FILL_IN)", "12345)");
  place.edit("fee.c", "static", "\nstatic");
  place.again({"--skeleton"});
  CHECK_THAT(place.tests(), ContainsSubstring("12345)"));
}

TEST_CASE("changed behaviour is named, and recorded only when it is accepted") {
  const Workplace place;
  place.again();
  const std::string before = place.tests();
  place.edit("fee.c", "return 5", "return 6");
  CHECK_THAT(
      place.again(),
      ContainsSubstring("`EXPECT_EQ(fee(&order), 5);` no longer holds; now `EXPECT_EQ(fee(&order), 6);`"));
  CHECK(place.tests() == before);
  CHECK_THAT(place.again({"--fail-on-change"}, 1), ContainsSubstring("no longer holds"));
  place.again({"--accept"});
  CHECK(place.tests() == boost::replace_all_copy(before, ", 5);", ", 6);"));
  place.again({"--fail-on-change"});
}

TEST_CASE("an accepted change keeps the message and the severity that the user gave an assertion") {
  const Workplace place;
  place.again();
  place.edit("out/fee_test.cpp", "EXPECT_EQ(fee(&order), 5);",
             "ASSERT_EQ(fee(&order), 5) << \"the (base) fee\";");
  place.edit("fee.c", "return 5", "return 6");
  place.again({"--accept"});
  CHECK_THAT(place.tests(), ContainsSubstring("ASSERT_EQ(fee(&order), 6) << \"the (base) fee\";"));
  place.again({"--fail-on-change"});
}

TEST_CASE("the cache serves only what has not changed") {
  const Workplace place;
  place.write("bound.h", "#define BOUND 3\n");
  place.write("fee.c",
              "#include \"bound.h\"\nstatic const int steps[] = {1, 2};\nstatic int cap(int x) { return x & "
              "BOUND; }\n"
              "int high(int x) { return cap(x) > 3; }\nint steep(int x) { return steps[x & 1] > 2; }\n");
  const auto verdicts = [&] { return place.again(), statuses(place.report(), "mcdc"); };
  CHECK(verdicts() == "ii");
  place.edit("bound.h", "3", "7");
  CHECK(verdicts() == "ci");
  place.edit("fee.c", "{1, 2}", "{1, 3}");
  CHECK(verdicts() == "cc");
  for (const auto& entry : std::filesystem::directory_iterator(place.path() / "out/.logicov-cache"))
    std::filesystem::resize_file(entry, entry.file_size() / 2);
  CHECK(verdicts() == "cc");
}

TEST_CASE("a run that was killed resumes from the functions that it had done") {
  const Workplace place;
  place.write("fee.c", place.read("fee.c") +
                           "int hard(unsigned long x, int y, int z) {\n  for (int i = 0; i < 99; ++i) x = x "
                           "* x * 31 + (x >> 7);\n  return x == 77 && y && z;\n}\n");
  place.must({"bash", "-c", R"sh("$0" generate fee.c -o out --budget 100 &
until (($(ls out/.logicov-cache 2>/dev/null | grep -cxE '[0-9a-f]{32}') >= 3)); do sleep 0.1; done; kill -KILL $!)sh",
              LOGICOV_PROGRAM});
  const auto times = [&] {
    std::map<std::filesystem::path, std::filesystem::file_time_type> found;
    for (const auto& entry : std::filesystem::directory_iterator(place.path() / "out/.logicov-cache"))
      found[entry] = entry.last_write_time();
    return found;
  };
  const auto before = times();
  place.again({"--budget", "1"});
  CHECK(std::ranges::includes(times(), before));
  CHECK_THAT(place.tests(), ContainsSubstring("TEST(Sign, XLt0_True)"));
}

TEST_CASE("a run since a revision takes what changed, and leaves the other tests") {
  const Workplace place;
  place.write("other.c", "int other(int x) { return x > 1; }\n");
  place.must(
      {"sh", "-c", "git init -q && git add . && git -c user.name=x -c user.email=x@localhost commit -qm x"});
  place.again({"other.c"});
  const std::string before = place.tests();
  const auto functions = [&] {
    place.again({"other.c", "--since", "HEAD"});
    std::set<std::string> names;
    for (const nlohmann::json report = place.report(); const nlohmann::json& one : report["requirements"])
      names.insert(one["function"].get<std::string>());
    return names;
  };
  CHECK(functions().empty());
  place.edit("fee.c", "static", "\n// A comment.\nstatic");
  CHECK(functions().empty());
  place.edit("fee.c", "return 5", "return 6");
  CHECK(functions() == std::set<std::string>{"fee", "rate"});
  CHECK(place.tests() == before);
  CHECK(place.has("out/other_unit.cmake"));
  CHECK_THAT(place.again({"--since", "nonesuch"}, 2), ContainsSubstring("no such commit"));
}

}  // namespace
}  // namespace logicov
