// A C++ unit and the other files of its project.
#include "desk.h"

namespace logicov {
namespace {

/// `bill.cpp` calls the two others, which have private names in common. No file defines `surcharge`.
void write_project(const Desk& desk) {
  desk.write("tariff.h", R"(#pragma once
#include <string>
class Rate {
 public:
  explicit Rate(int cents);
  int cents() const;
 private:
  int cents_;
};
int day_rate(int hours);
int discount(int hours);
int surcharge();
extern "C" int night_rate(int hours);
bool is_costly(int day_hours, int night_hours);
bool is_dear(const Rate& rate);
)");
  desk.write("bill.cpp", R"(#include "tariff.h"
bool is_costly(int day_hours, int night_hours) { return day_rate(day_hours) > 200 || night_rate(night_hours) > 100; }
bool is_dear(const Rate& rate) { return rate.cents() > 50; }
)");
  desk.write("day.cpp", R"(#include <cstdio>
#include "tariff.h"
namespace { const int kCents = 30; }
static const std::string kName = "day";
int discount(int hours) { return hours == 0 ? 0 : 1; }
int day_rate(int hours) {
  std::fprintf(stderr, "%s\n", kName.c_str());
  return (hours & 15) * kCents - (discount(hours) & 1);
}
int unreached() { return surcharge(); }
Rate::Rate(int cents) : cents_(cents) {}
int Rate::cents() const { return cents_; }
)");
  desk.write("night.c",
             "static const int kCents = 12;\nint night_rate(int hours) { return (hours & 15) * kCents; }\n");
  desk.write("fake_test.cpp", "int day_rate(int) { return 0; }\nint main() {}\n");
  desk.write("unrelated.cpp", "#error This is never compiled.\n");
  nlohmann::json commands;
  for (const std::string file : {"bill.cpp", "day.cpp", "night.c", "fake_test.cpp", "unrelated.cpp"})
    commands.push_back({{"directory", desk.path()},
                        {"file", file},
                        {"command", (file.ends_with(".c") ? "gcc -c " : "g++ -c ") + file}});
  desk.write("compile_commands.json", commands.dump());
}

bool passes(const Desk& desk, const std::string& flags = "") {
  desk.build("gcc", "g++", flags);
  return desk.start({desk / "build/bill_test"}).status == 0;
}

TEST_CASE("what a project defines is real for C++, and is linked as its build does") {
  const Desk desk;
  write_project(desk);
  check_all_covered(desk.generate({"bill.cpp", "-p", ".", "--verify", "--budget", "60"}));
  const std::string header = desk.read("out/bill_unit.h");
  CHECK_THAT(header, ContainsSubstring("tariff.h\"") && !ContainsSubstring("bill.cpp\"") &&
                         !ContainsSubstring("> day_rate{"));
  CHECK(desk.has("out/bill_unit.cpp"));
  CHECK(passes(desk));

  desk.edit("night.c", "kCents = 12", "kCents = 0");
  CHECK(!passes(desk));
}

TEST_CASE("a stub isolates a function inside a linked file") {
  const Desk desk;
  write_project(desk);
  check_all_covered(desk.generate({"bill.cpp", "-p", ".", "--stub", "discount,night_rate"}));
  CHECK_THAT(desk.read("out/bill_test.cpp"), ContainsSubstring("call(stub.discount,") &&
                                                 ContainsSubstring("stub.night_rate") &&
                                                 !ContainsSubstring("stub.day_rate"));
  desk.edit("day.cpp", "hours == 0 ? 0 : 1", "hours == 0 ? 1 : 0");
  CHECK(passes(desk, "-O2"));
}

TEST_CASE("a proof uses another file's code only if the user has named that") {
  const Desk desk;
  write_project(desk);
  desk.write("bill.cpp", "#include \"tariff.h\"\nbool is_odd(int hours) { return discount(hours) == 2; }\n");
  CHECK(statuses(desk.generate({"bill.cpp", "-p", ".", "--budget", "3"}), "mcdc") == "u");
  CHECK(statuses(desk.generate({"bill.cpp", "-p", ".", "--real", "discount"}), "mcdc") == "i");
}

TEST_CASE("a suite that has stubs keeps them, and the user's own tests keep the source in sight") {
  const Desk desk;
  write_project(desk);
  desk.generate({"bill.cpp"});
  desk.edit("out/bill_test.cpp", "}  // namespace bill_unit",
            "TEST(Own, Test) { EXPECT_TRUE(true); }\n}  // namespace bill_unit");
  const std::string before = desk.read("out/bill_test.cpp");
  desk.generate({"bill.cpp", "-p", "."});
  CHECK(desk.read("out/bill_test.cpp") == before);
  CHECK_THAT(desk.read("out/bill_unit.h"),
             ContainsSubstring("bill.cpp\"") && ContainsSubstring("> day_rate{"));

  desk.generate({"bill.cpp", "-p", ".", "--force"});
  desk.generate({"bill.cpp", "-p", ".", "--budget", "11"});
  CHECK_THAT(desk.read("out/bill_test.cpp"), !ContainsSubstring("stub.day_rate"));
}

TEST_CASE("tests of C++ whose records number their mirrors are kept") {
  const Desk desk;
  std::filesystem::copy(Desk::data("numbered_mirrors"), desk.path(),
                        std::filesystem::copy_options::recursive);
  // The tests stay, and their assertions about stubs become lists of effects.
  const auto without_stubs = [&] {
    return desk.shell("grep -vE 'EXPECT_EFFECTS|calls\\(\\)' out/kettle_test.cpp");
  };
  const std::string before = without_stubs();
  const std::string output = desk.ends_with(0, {"generate", "kettle.cpp", "-o", "out", "--fail-on-change"});
  CHECK_THAT(output, !ContainsSubstring("is removed") && !ContainsSubstring("no longer"));
  CHECK(without_stubs() == before);
}

}  // namespace
}  // namespace logicov
