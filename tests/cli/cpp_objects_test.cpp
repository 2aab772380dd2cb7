// The ways in which tests of C++ get their objects. Each suite is built and run.
#include <regex>

#include <fmt/format.h>

#include "desk.h"

namespace logicov {
namespace {

TEST_CASE("objects are built as callers build them, and no correct code is a finding") {
  const std::string framework = GENERATE("gtest", "catch2");
  const Desk desk;
  const nlohmann::json report =
      desk.generate({Desk::data("objects.cpp"), "--budget", "40", "--framework", framework});
  CHECK(statuses(report, "mcdc").size() >= 25);
  check_all_covered(report);
  CHECK(report["findings"].empty());
  CHECK(report["units"][0].value("templates_without_instance", nlohmann::json::array()).empty());
  desk.build();
  desk.must({desk / "build/objects_test"});

  const std::string tests = desk.read("out/objects_test.cpp");
  CHECK_THAT(tests, ContainsSubstring("points.data()") && ContainsSubstring("Colour::kRed") &&
                        ContainsSubstring("Window<int, 4>") &&
                        ContainsSubstring("logicov::fail_next_new()") &&
                        ContainsSubstring("logicov::opaque_handle<Connection>()") &&
                        !ContainsSubstring("reinterpret_cast"));
  if (framework == "gtest") CHECK_THAT(tests, ContainsSubstring("throw std::out_of_range("));
}

TEST_CASE("streams do what the library's own do") {
  const std::string standard = GENERATE("-std=c++17", "-std=c++20");
  const Desk desk;
  check_all_covered(desk.generate({Desk::data("streams.cpp"), "--budget", "40", "--", standard}));
  const std::string tests = desk.read("out/streams_test.cpp");
  for (const char* function : {"integers", "reals", "formats", "characters"})
    CHECK_THAT(tests, ContainsSubstring(fmt::format("EXPECT_EQ({}(),", function)));
  desk.build();
  desk.must({desk / "build/streams_test"});
}

TEST_CASE("a type with a builder is made in no other way") {
  const Desk desk;
  desk.write("span.cpp", R"(struct Span { int low; int high; };
inline Span span_of(unsigned char start, unsigned char length) { return {start, start + length}; }
bool is_wide(const Span& span) { return span.high - span.low > 9; }
)");
  const auto configure = [&](const std::string& expression) {
    desk.write("logicov.toml", fmt::format("[[type]]\nname = 'Span'\nbuild = '{}'\n", expression));
  };
  configure("Span{3, 3 + ${length: unsigned char}}");
  const nlohmann::json report = desk.generate({"span.cpp"});
  check_all_covered(report);
  CHECK(report["findings"].empty());
  CHECK_THAT(desk.read("out/span_test.cpp"),
             ContainsSubstring("Span span = Span{3, 3 + ") && !ContainsSubstring("span.high = "));
  desk.build();
  desk.must({desk / "build/span_test"});

  for (const char* wrong :
       {"span_of(${int}", "span_of($1)", "no_such(${int})", "span_of(${Missing}, 1)", "${int} + 1"}) {
    configure(wrong);
    CHECK_THAT(desk.ends_with(2, {"generate", "span.cpp", "-o", "out"}),
               ContainsSubstring("logicov.toml:3: "));
  }
}

TEST_CASE("a suite passes with GCC where the language leaves compilers a choice") {
  const Desk desk;
  desk.write("choices.cpp", R"(#include <new>
#include <string>
#include <fmt/format.h>
struct Buffer { char* next; char data[64]; };
static Buffer empty() { Buffer made; made.next = made.data; return made; }
int is_empty() { Buffer buffer = empty(); return buffer.next == buffer.data ? 1 : 0; }
int has_room() {
  try { delete new int; } catch (const std::bad_alloc&) { return 0; }
  return 1;
}
struct Sensor { virtual ~Sensor() = default; virtual int value() & = 0; };
int is_high(Sensor& sensor) { return sensor.value() > 0 ? 1 : 0; }
template <class Text> int is_long(const Text& text) { return text.size() > 1 ? 1 : 0; }
)");
  const nlohmann::json report = desk.generate({"choices.cpp", "--budget", "8"});
  for (const nlohmann::json& requirement : report["requirements"])
    CHECK(requirement["status"] ==
          (requirement["function"].get<std::string>().ends_with("empty") ? "unknown" : "covered"));
  desk.build("gcc", "g++", "-O2");
  desk.must({desk / "build/choices_test"});
}

TEST_CASE("no proof relies on two equal string literals having one address") {
  const Desk desk;
  desk.write("label.cpp",
             "int is_unnamed() { const char* label = \"none\"; return label == \"none\" ? 1 : 0; }\n");
  CHECK(statuses(desk.generate({"label.cpp", "--budget", "2"}), "mcdc") == "u");
}

TEST_CASE("a test ends the process only for what no ordinary input meets, and has a short name") {
  const Desk desk;
  desk.write("meter.cpp", R"(#include <cassert>
namespace measurement_and_control_library {
struct TemperatureCompensatedPressureMeter {
  int reading = 0;
  int operator+=(int step);
  int operator-=(int step);
  int scaled_reading_after_calibration(int calibration_offset, int calibration_divisor) {
    const int base = calibration_offset > 10 ? (*this += 1) : (*this -= 1);
    assert(calibration_divisor != 0);
    return base;
  }
};
})");
  check_all_covered(desk.generate({"meter.cpp"}));
  const std::string tests = desk.read("out/meter_test.cpp");
  const std::regex head(R"(TEST\(\s*(\w+),\s*(\w+)\))");
  unsigned count = 0;
  for (std::sregex_iterator test(tests.begin(), tests.end(), head); test != std::sregex_iterator();
       ++test, ++count)
    CHECK(test->length(1) + 1 + test->length(2) <= 60);
  CHECK(count >= 2);
  CHECK(tests.find("EXPECT_ABORT") == tests.rfind("EXPECT_ABORT"));
  CHECK_THAT(tests, ContainsSubstring("Meter_plus_equal") && ContainsSubstring("Meter_minus_equal"));
}

}  // namespace
}  // namespace logicov
