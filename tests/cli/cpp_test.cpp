// Suites for C++ are built and run.
#include "desk.h"

namespace logicov {
namespace {

TEST_CASE("C++ is covered, holds natively, and builds without warnings") {
  const std::string stem = GENERATE("language", "library", "interfaces");
  const Desk desk;
  Words words{Desk::data(stem + ".cpp"), "--verify", "--budget", "120", "--", "-std=c++20"};
  if (stem == "language") words.insert(words.begin(), {"--instantiate", "shop::Gauge<int, 4>"});
  const nlohmann::json report = desk.generate(words);
  CHECK(statuses(report, "mcdc").size() >= 5);
  check_all_covered(report);
  desk.build();
  desk.must({desk / ("build/" + stem + "_test"), "--gtest_shuffle", "--gtest_repeat=2"});

  const std::string tests = desk.read("out/" + stem + "_test.cpp");
  if (stem == "language") {
    CHECK_THAT(tests, ContainsSubstring("shop::never_used<int>("));
    CHECK_THAT(tests, ContainsSubstring("shop::Gauge<int, 4> gauge") &&
                          ContainsSubstring(", std::invalid_argument);"));
  }
  if (stem == "library") CHECK_THAT(tests, ContainsSubstring("{1001u, false}"));
  if (stem == "interfaces") CHECK_THAT(tests, ContainsSubstring("EXPECT_CALL(mock_sensor, read)"));
}

TEST_CASE("no proof assumes too much of objects and containers") {
  const Desk desk;
  const nlohmann::json report =
      desk.generate({Desk::data("traps.cpp"), "--budget", "6", "--criterion", "outcome"});
  CHECK(report["requirements"].size() > 40);
  for (const nlohmann::json& requirement : report["requirements"]) {
    INFO(requirement.dump());
    if (requirement["goal"].get<std::string>().ends_with("is true"))
      CHECK(requirement["status"] != "infeasible");
  }
}

TEST_CASE("the traps that a caller can reach are covered") {
  const Desk desk;
  const nlohmann::json report = desk.generate(
      {Desk::data("traps.cpp"), "--budget", "120", "--criterion", "outcome", "--function",
       "Counter::changed_while_const,Counter::is_its_own_argument,empty_function,unnamed_enumerator"});
  // `looks ^= 1` always changes `looks`.
  CHECK(statuses(report, "outcome") == "cicccccccc");
}

TEST_CASE("what C++ code rules out is proved, and the rest is covered") {
  const Desk desk;
  desk.write("stock.cpp", R"(#include <vector>
class Stock {
 public:
  void add(unsigned count) { count_ = count; }
  int level() const {
    if (count_ > 10) return count_ > 5 ? 2 : 0;
    return 1;
  }

 private:
  unsigned count_ = 0;
};
int first(const std::vector<int>& values) {
  if (values.empty()) return 0;
  const int value = values[0];
  return value > 3 && value < 2 ? 1 : 2;
})");
  const nlohmann::json report = desk.generate({"stock.cpp", "--budget", "120", "--criterion", "outcome"});
  // `count_ > 5` cannot be false, and `value < 2` cannot be true.
  CHECK(statuses(report, "outcome") == "ccciccccic");
}

TEST_CASE("a state that no public call makes is unknown, and says so") {
  const Desk desk;
  desk.write("safe.hpp",
             "class Safe { int code_ = 0; public: bool is_open() const { return code_ == 7; } };\n");
  const nlohmann::json report = desk.generate({"safe.hpp"});
  CHECK(statuses(report, "mcdc") == "u");
  CHECK_THAT(report["requirements"][0]["reason"].get<std::string>(),
             ContainsSubstring("no sequence of public calls"));
}

TEST_CASE("the same plans are written for Catch2, which cannot expect a death") {
  const Desk desk;
  desk.write("door.cpp", R"(#include <cstdlib>
#include <stdexcept>
#include <string>
struct Lock { virtual ~Lock() = default; virtual bool turn(int key) = 0; };
std::string open(Lock& lock, int key) {
  if (key < 0) throw std::domain_error("key");
  if (key == 13) std::abort();
  return lock.turn(key) ? "open" : "shut";
})");
  const nlohmann::json report = desk.generate({"door.cpp", "--framework", "catch2", "--assume", "key < 100"});
  CHECK(statuses(report, "mcdc") == "cuc");
  CHECK_THAT(report["requirements"][1]["reason"].get<std::string>(), ContainsSubstring("the process ends"));
  desk.build();
  CHECK_THAT(desk.must({"build/door_test"}), ContainsSubstring("All tests passed"));
}

}  // namespace
}  // namespace logicov
