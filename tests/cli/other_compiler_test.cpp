// Measuring a build that another compiler makes, with and without an operating system.
#include "desk.h"

namespace logicov {
namespace {

constexpr const char* kGate = R"(#include <assert.h>
#define INSIDE(x, top) ((x) >= 0 && (x) < (top))
int is_free(int lane) { return lane != 2; }
int gate(int speed, int lane, _Bool day, _Bool dry) {
  assert(speed != 999);
  if (INSIDE(speed, 50) || (lane > 0 && is_free(lane))) lane += day & dry ? 1 : 0;
  switch (lane) {
    case -1: return speed ?: 7;
    case 1 ... 3: return !day;
  }
  for (int left = 2; left > 0 && speed; --left) speed /= 8;
  return speed;
}
)";

constexpr const char* kCalls = R"(int gate(int, int, _Bool, _Bool);
static int run(void) { return gate(0, -1, 0, 0) + gate(9, -1, 1, 0) + gate(60, 2, 1, 1) + gate(70, 1, 1, 1) + gate(-1, 0, 0, 1); }
)";

/// For each requirement of gate.c, its status and its rows.
std::string rows_in(const Desk& desk, const std::string& traces) {
  desk.shell("logicov measure " + traces + " -o report --include gate.c --budget 1");
  std::string text;
  const nlohmann::json report = nlohmann::json::parse(desk.read("report/report.json"));
  for (const nlohmann::json& one : report["requirements"])
    text += one["goal"].dump() + (one["status"] == "covered" ? one["rows"].dump() : "") + '\n';
  return text;
}

std::string rows_with_clang(const Desk& desk) {
  desk.write("gate.c", kGate);
  desk.write("main.c", std::string(kCalls) + "int main(void) { return run() != 16; }\n");
  desk.shell("logicov cc gate.c main.c -o program; LOGICOV_TRACE_DIR=clang ./program");
  const std::string rows = rows_in(desk, "clang");
  desk.shell("rm program");
  REQUIRE_THAT(rows, ContainsSubstring("\"TT--\""));
  return rows;
}

TEST_CASE("GCC gives the same rows as Clang") {
  const Desk desk;
  const std::string expected = rows_with_clang(desk);
  CHECK(desk.shell("logicov cc gcc -O2 -Wall -Werror -MD -c gate.c; logicov cc gcc main.c gate.o -o program; "
                   "LOGICOV_TRACE_DIR=gcc ./program")
            .empty());
  CHECK_THAT(desk.read("gate.d"), ContainsSubstring("gate.o: gate.c"));
  CHECK(rows_in(desk, "gcc") == expected);
  CHECK_THAT(
      desk.start({"env", "LOGICOV_CRITERIA=racc", LOGICOV_PROGRAM, "cc", "gcc", "-c", "gate.c"}).output,
      ContainsSubstring("only with Clang"));
}

TEST_CASE("a program without an operating system keeps a bit for each row") {
  const Desk desk;
  const std::string expected = rows_with_clang(desk);
  const std::string dump = "void logicov_dump(void (*put)(char), const char* test);\n";
  SECTION("built by Clang") {
    desk.write("main.c", kCalls + dump +
                             "#include <stdio.h>\nstatic void put(char c) { putchar(c); }\nint main(void) { "
                             "run(); logicov_dump(put, \"all\"); }\n");
    desk.shell(
        "mkdir board; logicov cc -ffreestanding -c gate.c -o board/gate.o; cc main.c board/gate.o; ./a.out "
        ">run.trace");
  }
  SECTION("built by avr-gcc") {
    desk.write(
        "main.c",
        kCalls + dump +
            "#include <avr/io.h>\n#include <avr/sleep.h>\n"
            "static void put(char c) { loop_until_bit_is_set(UCSR0A, UDRE0); UDR0 = c; }\n"
            "int main(void) { UCSR0B = _BV(TXEN0); run(); logicov_dump(put, \"all\"); sleep_mode(); }\n");
    desk.shell(std::string("mkdir board; logicov cc ") + kAvr + " -c gate.c -o board/gate.o; " + kAvr +
               " main.c board/gate.o; simavr -m atmega328p a.out >run.trace 2>&1");
    CHECK(std::stoi(desk.shell(
              "avr-size -A board/gate.o | awk '/^.(data|bss)/ { sum += $2 } END { print sum }'")) < 32);
  }
  CHECK(rows_in(desk, "run.trace board") == expected);
  CHECK_THAT(desk.ends_with(2, {"measure", "run.trace", "-o", "other"}),
             ContainsSubstring("these bits are from another build"));
  desk.edit("run.trace", " 0000 ", " 0000 00");
  CHECK_THAT(desk.ends_with(2, {"measure", "run.trace", "board", "-o", "other"}),
             ContainsSubstring("was damaged"));
}

}  // namespace
}  // namespace logicov
