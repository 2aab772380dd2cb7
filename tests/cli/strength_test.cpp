// Default suites fail on wrong code.
#include <set>

#include "desk.h"

namespace logicov {
namespace {

/// Whether the suite in `build` fails with one edit of `file`, which is then undone.
bool notices(const Desk& desk, const std::string& file, const std::string& from, const std::string& to) {
  const std::string original = desk.read(file);
  desk.edit(file, from, to);
  desk.must({LOGICOV_CMAKE, "--build", "build"});
  const bool fails = desk.start({"ctest", "--test-dir", "build"}).status != 0;
  desk.write(file, original);
  return fails;
}

void build_and_pass(const Desk& desk) {
  desk.build();
  desk.must({"ctest", "--test-dir", "build"});
}

constexpr const char* kRamp = R"(
double ramp(double start, double speed, double time, double limit) {
  if (time < 0) return start;
  if (time <= limit) return start + speed * time * time;
  return speed * (time - limit);
})";

constexpr const char* kDriver = R"(
#include <stddef.h>
#include <stdint.h>
struct setting { int pin; unsigned char mode; };
int bus_send(const uint8_t* bytes, size_t length);
void configure(const struct setting* setting);
void write_block(size_t length, const uint8_t* bytes), show(const uint8_t* pair);
void note(const char* format, ...);
void unlock(void), lock(void), pause_for(int ticks);
_Noreturn void reset(int cause);
int drive(int speed) {
  if (speed < 0) return -1;
  if (speed > 600) reset(4);
  const uint8_t frame[3] = {0xA5, (uint8_t)(speed >> 8), (uint8_t)speed};
  const struct setting setting = {7, 2};
  unlock();
  configure(&setting);
  write_block(2, (const uint8_t[]){0x11, 0x22});
  show((const uint8_t[]){0x33, 0x44});
  for (int round = 0; round < 9; ++round) pause_for(3);
  lock();
  note("%s at %d", "fan", speed);
  return bus_send(frame, sizeof frame);
})";

}  // namespace

TEST_CASE("a default suite notices a lost operand, sign or count, and a moved threshold") {
  const Desk desk;
  desk.write("slips.c", R"(#include <stdint.h>
int reading(const uint8_t* raw) { return (int16_t)((raw[0] << 8) | raw[1]) / 16; }
float limited(float level) { if (level > 100.0f) level = 100.0f; return level; }
int above(const int* values, int count, int limit) {
  int found = 0;
  for (int at = 0; at < count; at++)
    if (values[at] > limit) found++;
  return found;
})");
  desk.generate({"slips.c"});
  build_and_pass(desk);
  CHECK(notices(desk, "slips.c", " | raw[1]", ""));
  CHECK(notices(desk, "slips.c", "(int16_t)", "(uint16_t)"));
  CHECK(notices(desk, "slips.c", "> 100.0f", "> 90.0f"));
  CHECK(notices(desk, "slips.c", "found++", "found = 1"));
}

TEST_CASE("a proved promise names the undefined behaviour that it assumes absent") {
  const Desk desk;
  desk.write("size.c", "int size(int x) { return x < 0 ? -x : x; }\n");
  desk.write("logicov.toml", "[[function]]\nname = \"size\"\nensures = [\"result >= 0\"]\n");
  CHECK_THAT(desk.logicov({"generate", "size.c", "-o", "out"}).output,
             ContainsSubstring("after `size`, unless undefined behaviour comes first (signed overflow)"));
}

TEST_CASE("a test that ends the process does not see the errno that an earlier one has left") {
  const Desk desk;
  desk.write("fatal.c", R"(
#include <errno.h>
#include <stdlib.h>
void complain(int code);
int check(int value) { if (value < 0) errno = ERANGE; return value; }
void die(void) { complain(errno); abort(); })");
  desk.generate({"fatal.c", "--minimal"});
  CHECK_THAT(desk.read("out/fatal_test.cpp"), ContainsSubstring("errno = 0;\n\n  EXPECT_ABORT(die());"));
}

TEST_CASE("each term and each limit of a formula is checked, and a second run changes nothing") {
  const Desk desk;
  desk.write("ramp.c", kRamp);
  const std::size_t fewest = desk.generate({"ramp.c", "--minimal"})["tests"].size();
  CHECK(fewest == 3);
  CHECK(desk.generate({"ramp.c", "--force"})["tests"].size() <= 2 * fewest);
  const std::string text = desk.read("out/ramp_test.cpp");
  CHECK_THAT(text, !ContainsSubstring("NAN"));
  desk.generate({"ramp.c", "--no-cache", "--fail-on-change"});
  CHECK(desk.read("out/ramp_test.cpp") == text);

  build_and_pass(desk);
  CHECK(notices(desk, "ramp.c", "return start;", "return 0;"));
  CHECK(notices(desk, "ramp.c", "time * time", "time"));
  CHECK(notices(desk, "ramp.c", "time <= limit", "time < limit"));
  CHECK(notices(desk, "ramp.c", "time - limit", "time + limit"));
}

TEST_CASE("an added test goes with the code that it is about") {
  const Desk desk;
  desk.write("limit.c", "int is_hot(int celsius) { return celsius > 90; }");
  desk.generate({"limit.c"});
  REQUIRE_THAT(desk.read("out/limit_test.cpp"), ContainsSubstring("// Fails if `celsius > 90` becomes"));
  desk.edit("limit.c", "celsius > 90", "90 < celsius");
  desk.generate({"limit.c"});
  CHECK_THAT(desk.read("out/limit_test.cpp"), !ContainsSubstring("`celsius > 90`"));
}

TEST_CASE("the calls of stubs are asserted in order, with all that they get") {
  const Desk desk;
  desk.write("drive.c", kDriver);
  const std::string framework = GENERATE("gtest", "c");
  check_all_covered(desk.generate({"drive.c", "--framework", framework}));
  build_and_pass(desk);
  CHECK(notices(desk, "drive.c", "0xA5", "0xA6"));
  CHECK(notices(desk, "drive.c", "0x22", "0x23"));
  CHECK(notices(desk, "drive.c", "0x44", "0x45"));
  CHECK(notices(desk, "drive.c", "  unlock();", "  lock();"));
  CHECK(notices(desk, "drive.c", "round < 9", "round < 10"));
  CHECK(notices(desk, "drive.c", "reset(4)", "reset(5)"));
  CHECK(notices(desk, "drive.c", "return -1;", "return lock(), -1;"));
  CHECK(notices(desk, "drive.c", " at ", " to "));
  if (framework == "c") return;
  CHECK(notices(desk, "drive.c", "\"fan\"", "\"fin\""));
  CHECK(notices(desk, "drive.c", "{7, 2}", "{7, 3}"));
  CHECK_THAT(desk.read("out/drive_test.cpp"), ContainsSubstring("call(stub.pause_for, 3).times(9)"));
}

TEST_CASE("a change in the order of calls is a change of behaviour") {
  const Desk desk;
  desk.write("order.c", "void first(void), second(void);\nvoid both(void) { first(); second(); }");
  desk.generate({"order.c"});
  desk.edit("order.c", "first(); second();", "second(); first();");
  CHECK_THAT(desk.ends_with(1, {"generate", "order.c", "-o", "out", "--fail-on-change"}),
             ContainsSubstring("no longer holds"));
}

TEST_CASE("calls in an open order are only counted") {
  const Desk desk;
  desk.write("open.c",
             "int left(void), right(void);\nint sum(void) { return (left() & 1) + (right() & 1); }");
  desk.generate({"open.c"});
  CHECK_THAT(desk.read("out/open_test.cpp"),
             ContainsSubstring("stub.left.calls(), 1") && !ContainsSubstring("EFFECTS"));
}

TEST_CASE("stubs call back and supply input") {
  const Desk desk;
  desk.write("input.c", R"(
#include <stdio.h>
#include <string.h>
void each(int (*visit)(void* context, int value), void* context);
static int add(void* sum, int value) { if (value == 77) ++*(int*)sum; return 0; }
int has_match(void) { int sum = 0; each(add, &sum); return sum > 0; }
int ask(void) {
  char name[8], unit;
  float size;
  short count;
  if (scanf("%7s %f %hd %c", name, &size, &count, &unit) != 4) return -1;
  if (strcmp(name, "bolt") == 0 && size > 2.5f && count == 300 && unit == 'k') return 1;
  return 0;
})");
  check_all_covered(desk.generate({"input.c", "--verify"}));
  CHECK_THAT(desk.read("out/input_test.cpp"),
             ContainsSubstring("visit(context, 77)") && ContainsSubstring("\"bolt\""));
}

TEST_CASE("C++ tests see state through queries, iteration and the console") {
  const Desk desk;
  desk.write("shelf.cpp", R"(
#include <iostream>
#include <set>
class Shelf {
 public:
  void put(int slot) { weights_[slot & 1] += 5; }
  int weight_of(int slot) const;
 private:
  int weights_[2] = {};
};
int Shelf::weight_of(int slot) const { return weights_[slot & 1]; }
class Queue {
 public:
  void push(int item) { if (size_ < 2) items_[size_++] = item + 3; }
  const int* begin() const { return items_; }
  const int* end() const { return items_ + size_; }
 private:
  int items_[2] = {};
  int size_ = 0;
};
void greet() {
  int age = 0;
  std::cin >> age;
  if (age == 418) std::cout << "old by " << age - 400 << '\n';
  if (age == 7) std::cerr << "young";
})");
  check_all_covered(desk.generate({"shelf.cpp", "--minimal"}));
  CHECK_THAT(desk.read("out/shelf_test.cpp"),
             ContainsSubstring("logicov::element_of(queue, /*index=*/0)") &&
                 ContainsSubstring("EXPECT_STREQ(console.printed(), \"old by 18\\n\")") &&
                 ContainsSubstring("weight_of(") &&
                 ContainsSubstring("EXPECT_STREQ(console.errors(), \"young\")"));
  build_and_pass(desk);
}

TEST_CASE("an unusual input is taken only where nothing else will do, and the test says so") {
  const Desk desk;
  desk.write("usual.c", R"(
enum mode { OFF, ON };
int count(const char* begin, const char* end) { return end - begin > 2; }
int has_room(int length) { return length < 4; }
int is_known(enum mode mode) { return mode == OFF || mode == ON; }
int is_valid(int size) { return size >= 0; })");
  std::set<std::string> cautioned;
  const nlohmann::json report = desk.generate({"usual.c"});
  for (const nlohmann::json& test : report["tests"]) {
    if (test.contains("cautions")) cautioned.insert(test["function"].get<std::string>());
  }
  CHECK(cautioned == std::set<std::string>{"is_known", "is_valid"});
  CHECK_THAT(desk.read("out/usual_test.cpp"), ContainsSubstring("// Here `size` is negative."));
}

TEST_CASE("a test asserts that state stays, and the report names a pair that nothing tells apart") {
  const Desk desk;
  desk.write("pairs.c", R"(
int alarms;
void check(int level) { if (level > 9) ++alarms; }
int scale(int value, int factor) { return factor > 1 ? value * factor : value; }
int idle(int value) { if (value > 3) value = 0; return 1; })");
  const nlohmann::json report = desk.generate({"pairs.c", "--minimal"});
  for (const nlohmann::json& requirement : report["requirements"]) {
    if (requirement["criterion"] == "mcdc")
      CHECK(requirement.contains("pair_asserts_the_same") == (requirement["function"] == "idle"));
  }
  CHECK_THAT(desk.read("out/pairs_test.cpp"), ContainsSubstring("EXPECT_EQ(alarms, 0);"));
}

TEST_CASE("examples and the literals of the project's tests are tried as inputs") {
  const Desk desk;
  desk.write("key.h", "int is_key(const char* text, int length);");
  desk.write("key.c", R"(#include "key.h"
static unsigned digest(const char* text, int length) {
  unsigned sum = 1;
  for (int round = 0; round < 50; ++round)
    for (int at = 0; at < length; ++at) sum = (sum ^ (unsigned char)text[at]) * 16777619u ^ sum >> 13;
  return sum;
}
int is_key(const char* text, int length) { return digest(text, length) == KEY; }
int receive(char* to, int room);
int gets_key(void) { char line[16]; return receive(line, 16) == 11 && digest(line, 11) == KEY; })");
  unsigned sum = 1;
  for (int round = 0; round < 50; ++round) {
    for (const unsigned char letter : std::string("A-17\tquartz"))
      sum = (sum ^ letter) * 16777619U ^ sum >> 13;
  }
  Words words{"key.c", "--minimal", "--budget", "3", "--", "-DKEY=" + std::to_string(sum) + 'u'};
  if (GENERATE(false, true)) {
    desk.put("samples/key.txt",
             "\xEF\xBB\xBF"
             "A-17\tquartz\r\n");
    words.insert(words.begin(), {"--examples", "samples"});
    CHECK_THAT(
        desk.ends_with(2, {"generate", "key.c", "-o", "out", "--examples", "nowhere", "--", "-DKEY=1"}),
        ContainsSubstring("no such folder"));
  } else {
    desk.put("tests/check.c",
             "#include \"key.h\"\nint main(void) { return is_key(\"A-17\\t\" \"quartz\", 11); }");
  }
  check_all_covered(desk.generate(words));
}

}  // namespace logicov
