#include "desk.h"

#include <map>

namespace logicov {
namespace {

/// By "function: condition".
std::map<std::string, std::string> promises_in(const Desk& desk) {
  std::map<std::string, std::string> promises;
  const nlohmann::json report = nlohmann::json::parse(desk.read("out/report.json"));
  for (const nlohmann::json& contract : report["units"][0]["contracts"]) {
    if (contract["status"] != "assumed")
      promises[contract["function"].get<std::string>() + ": " + contract["condition"].get<std::string>()] =
          contract["status"];
  }
  return promises;
}

constexpr const char* kRing = R"(
#include <stddef.h>
#define CAPACITY 4
typedef struct { int count; char items[CAPACITY]; } ring;
struct span { long low, high, step; };
unsigned adc_read(void);
int pushes;
void ring_init(ring* r) { r->count = 0; }
int ring_push(ring* r, char item) {
  if (r == NULL || r->count < 0 || r->count == CAPACITY) return 0;
  r->items[r->count++] = item;
  pushes = 1;
  return 1;
}
void ring_skip(ring* r, int count) { if (count > 0 && count < 3) r->count -= count; }
struct span around(long middle) { return (struct span){middle - 1, middle + 1, 1}; }
int level(int offset) {
  const unsigned raw = adc_read();
  return raw > 5000 ? -1 : (int)(raw / 40) + offset;
}
int far_below(int offset) { return offset < -50; }
)";

constexpr const char* kRingContracts = R"toml(
[[type]]
name = "ring"
invariant = ["count >= 0 && count <= CAPACITY"]
[[function]]
name = "adc_read"
ensures = "result >= 200 && result <= 4095"
[[function]]
name = "level"
requires = ["offset >= 0 && offset <= 5"]
ensures = ["result >= 5", "result != 77"]
[[function]]
name = "around"
ensures = ["result.low < middle"]
[[function]]
name = "ring_push"
ensures = ["!result || (r != NULL && r->count > 0 && pushes)"]
)toml";

}  // namespace

TEST_CASE("contracts bound the inputs, and their promises are proved or broken") {
  const Desk desk;
  desk.write("ring.c", kRing);
  desk.write("logicov.toml", kRingContracts);
  const std::string framework = GENERATE("gtest", "c");
  const std::string output = desk.ends_with(1, {"generate", "ring.c", "-o", "out", "--framework", framework});
  CHECK_THAT(output, ContainsSubstring("logicov.toml:11: `level` breaks `result != 77`") &&
                         ContainsSubstring("proved: `result >= 5` after `level`") &&
                         ContainsSubstring("`raw > 5000` is always false here") &&
                         ContainsSubstring("only under your contracts"));
  std::map<std::string, std::string> promises = promises_in(desk);
  CHECK(promises["around: result.low < middle"] == "holds");
  CHECK(promises["ring_skip: count >= 0 && count <= CAPACITY"] == "broken");
  CHECK(promises["ring_init: count >= 0 && count <= CAPACITY"] == "holds");
  const nlohmann::json report = nlohmann::json::parse(desk.read("out/report.json"));
  CHECK(statuses(report, "mcdc").back() == 'c');
  CHECK_FALSE(report["summary"].contains("contract"));

  CHECK_THAT(desk.read(framework == "c" ? "out/ring_test.c" : "out/ring_test.cpp"),
             ContainsSubstring("EXPECT_TRUE(result >= 5);") && ContainsSubstring("r.count <= 4"));
  desk.build();
  desk.must({"ctest", "--test-dir", "build"});
  // The cache must not hide the finding.
  desk.ends_with(1, {"generate", "ring.c", "-o", "out", "--framework", framework});
}

TEST_CASE("contracts hold for methods, mocks and templates") {
  const Desk desk;
  desk.write("meter.cpp", R"(
#include <stdexcept>
#include <string>
namespace plant {
struct Sensor { virtual ~Sensor() = default; virtual int read() = 0; };
class Meter {
 public:
  explicit Meter(Sensor& sensor) : sensor_(sensor) {}
  int sample() { const int value = sensor_.read(); if (value < 0) return -1; return last_ = value; }
  void set(int value) { if (value < 0) throw std::range_error("negative"); last_ = value % 101; }
  int last() const { return last_; }
 private:
  Sensor& sensor_;
  int last_ = 0;
};
std::string label(int code) { return code == 12 ? "" : "ok"; }
template <class T> T half(T value) { return value / 2; }
template int half(int);
})");
  desk.write("logicov.toml", R"toml(
[[function]]
name = "Sensor::read"
ensures = ["result >= 10 && result <= 100"]
[[function]]
name = "plant::Meter::set"
ensures = ["value >= 0"]
[[type]]
name = "Meter"
invariant = "last() <= 100"
[[function]]
name = "label"
ensures = ["!result.empty()"]
[[function]]
name = "half"
requires = ["value >= 0"]
ensures = ["result <= value"]
)toml");
  CHECK_THAT(desk.ends_with(1, {"generate", "meter.cpp", "-o", "out"}),
             ContainsSubstring("label(/*code=*/12)"));
  std::map<std::string, std::string> promises = promises_in(desk);
  CHECK(promises["plant::label: !result.empty()"] == "broken");
  CHECK(promises["plant::half<int>: result <= value"] == "holds");
  CHECK(promises["plant::Meter::set: value >= 0"] != "broken");
  CHECK(promises["plant::Meter::sample: last() <= 100"] != "broken");
  CHECK_THAT(desk.read("out/meter_test.cpp"), ContainsSubstring("EXPECT_TRUE(meter.last() <= 100);") &&
                                                  !ContainsSubstring("meter.sample(), -1"));
  desk.build();
  desk.must({"ctest", "--test-dir", "build"});
}

TEST_CASE("a call inside the unit that breaks a precondition is a finding") {
  const Desk desk;
  desk.write("duty.c",
             "static int scale(int percent) { return percent * 2; }\n"
             "int set_duty(unsigned char raw) { return raw > 50 ? scale(raw) : raw == 0; }\n"
             "int set_all(unsigned char raw) { return raw > 100 ? scale(raw) : 0; }\n");
  desk.write("logicov.toml", "[[function]]\nname = \"scale\"\nrequires = [\"percent <= 100\"]\n");
  CHECK_THAT(desk.ends_with(0, {"generate", "duty.c", "-o", "out", "--budget", "3"}),
             ContainsSubstring("duty.c:3: broken contract: the called function requires `percent <= 100`") &&
                 ContainsSubstring("set_all(/*raw=*/101)"));
}

TEST_CASE("only whole words exempt a function from an invariant") {
  const Desk desk;
  desk.write("ring.c", R"(struct ring { int count; };
void ring_init(struct ring* r) { r->count = 0; }
void ring_free(struct ring* r) { r->count = -1; }
int get_preset(struct ring* r) { return r->count; }
int needs_reset(struct ring* r) { return r->count == 8; }
int ring_free_space(struct ring* r) { return r->count = 200; }
)");
  desk.write("logicov.toml", "[[type]]\nname = \"ring\"\ninvariant = \"count >= 0 && count <= 8\"\n");
  CHECK_THAT(desk.ends_with(1, {"generate", "ring.c", "-o", "out", "--budget", "3"}),
             ContainsSubstring("`ring_free_space` breaks") && !ContainsSubstring("`ring_free` breaks") &&
                 !ContainsSubstring("`get_preset` breaks") && !ContainsSubstring("`needs_reset` breaks"));
}

TEST_CASE("a promise that would not mean what it says is refused") {
  const Desk desk;
  desk.write("wide.c", R"(struct wide { long parts[8]; };
long take(struct wide all) { all.parts[0] = 0; return 0; }
long look(struct wide all) { return all.parts[0]; }
)");
  const auto output_for = [&](int status, const std::string& name, const std::string& promise) {
    desk.write("logicov.toml", "[[function]]\nname = \"" + name + "\"\nensures = \"" + promise + "\"\n");
    return desk.ends_with(status, {"generate", "wide.c", "-o", "out"});
  };
  CHECK_THAT(output_for(2, "take", "result == all.parts[0]"),
             ContainsSubstring("may change its copy of `all`"));
  CHECK_THAT(output_for(2, "look", "0 <= result <= 100"), ContainsSubstring("for a range"));
  CHECK_THAT(output_for(0, "look", "result == all.parts[0]"), ContainsSubstring("proved: `result == all"));
}

TEST_CASE("a bad contract is refused with its line") {
  const Desk desk;
  desk.write("unit.c", "int probe(void);\nint twice(int value) { return 2 * value + probe(); }");
  const auto message_for = [&](const std::string& name, const std::string& line, int status = 2) {
    desk.write("logicov.toml", "[[function]]\nname = \"" + name + "\"\n" + line);
    return desk.ends_with(status, {"generate", "unit.c", "-o", "out", "--minimal"});
  };
  CHECK_THAT(message_for("twice", "ensures = [\"resalt > 0\"]"), ContainsSubstring("logicov.toml:3:"));
  CHECK_THAT(message_for("twice", "requires = [\"value = 1\"]"),
             ContainsSubstring("logicov.toml:3: `value = 1` is not"));
  CHECK_THAT(message_for("twice", "requires = [\"value > 1\", \"value < 1\"]"),
             ContainsSubstring("no call of `twice`"));
  CHECK_THAT(message_for("twice", "requires = [\"probe() > 1\"]"), ContainsSubstring("which is a stub"));
  CHECK_THAT(message_for("twice", "promises = [\"1\"]"), ContainsSubstring("unknown key `promises`"));
  CHECK_THAT(message_for("twise", "ensures = [\"1\"]", 0),
             ContainsSubstring("no file of this run has `twise`"));
}

}  // namespace logicov
