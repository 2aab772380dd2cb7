// Drivers with registers, assembly and interrupts, whose suites are built and run on this machine.
#include <set>

#include "desk.h"

namespace logicov {
namespace {

/// Builds again first, as a user would after an edit.
bool suite_passes(const Desk& desk, const std::string& program) {
  desk.must({LOGICOV_CMAKE, "--build", "build"});
  const Desk::Outcome outcome = desk.start({"build/" + program});
  CHECK_THAT(outcome.output, !ContainsSubstring("SKIPPED"));
  return outcome.status == 0;
}

TEST_CASE("a driver's suite passes under ASan, and notices a wrong value or order") {
  const Desk desk;
  desk.shell("cp " + Desk::sample("firmware") + "/*.[ch] .");
  const nlohmann::json report = desk.generate_with(kCortexM, "flash.c");
  check_all_covered(report);
  std::set<std::string> places;
  for (const nlohmann::json& place : report["units"][0]["replaced_places"]) places.insert(place["name"]);
  CHECK(places == std::set<std::string>{"FLASH.ADDRESS", "FLASH.CONTROL", "FLASH.KEY", "FLASH.STATUS",
                                        "cpsie i", "is_erased", "mrs %0, primask; cpsid i"});
  desk.build(kClang, kClangCpp, "-Wall -Wextra -Werror -fsanitize=address");
  CHECK(suite_passes(desk, "flash_test"));

  const std::string source = desk.read("flash.c");
  desk.edit("flash.c", "0xCDEF89AB", "0xCDEF89AC");
  CHECK(!suite_passes(desk, "flash_test"));
  desk.write("flash.c", source);
  desk.edit("flash.c", "  FLASH->ADDRESS = address;\n", "");
  desk.edit("flash.c", "  if (!were_disabled)", "  FLASH->ADDRESS = address;\n  if (!were_disabled)");
  CHECK(!suite_passes(desk, "flash_test"));
  desk.write("flash.c", source);
  desk.edit("chip.h", "cpsie i", "cpsie f");
  CHECK(!suite_passes(desk, "flash_test"));
}

TEST_CASE("fixed addresses are followed however they are formed") {
  const Desk desk;
  desk.write("port.c", R"(#include <stdint.h>
typedef struct { volatile uint32_t in; union { volatile uint32_t word; struct { volatile uint32_t on : 1, mode : 3; }; } set; } port;
typedef struct { port* registers; uint32_t base; } handle;
#define PORT_A ((port*)0x48000000u)
_Static_assert(sizeof(handle) == 8, "two words");
int index_of(const port* p) { return p == PORT_A ? 0 : 1; }
int is_high(uintptr_t base) { return (*(volatile uint32_t*)(base + 4) & 2) ? 1 : 0; }
int is_steady(handle* h) { return h->registers->in == h->registers->in; }
int switch_on(void) { PORT_A->set.on = 1; return PORT_A->set.mode == 5; }
void task(void) { for (;;) if (PORT_A->in > 9) PORT_A->set.word = 0; }
)");
  check_all_covered(desk.generate_with(kCortexM, "port.c", {"--framework", "catch2"}));
  desk.build();
  CHECK(suite_passes(desk, "port_test"));
  desk.edit("port.c", "== 8", "== 16");
  CHECK_THAT(desk.ends_with(2, {"generate", "port.c", "-p", ".", "-o", "other"}),
             ContainsSubstring("two words"));
}

TEST_CASE("AVR's library, attributes and assembly are read") {
  const Desk desk;
  desk.write("lamp.c", R"(#include <avr/interrupt.h>
#include <avr/pgmspace.h>
#include <avr/wdt.h>
#include <stdlib.h>
typedef signed char id_t;
static const uint8_t levels[] PROGMEM = {1, 2};
static volatile uint8_t ticks;
ISR(TIMER0_OVF_vect) { ticks++; }
__attribute__((naked)) void early(void) { __asm__("clr r1"); }
void wait(void) { ticks = 0; while (ticks < 2) wdt_reset(); }
void light(id_t id) { if (pgm_read_byte(&levels[id & 1]) > 1) PORTB |= _BV(PB5); else wdt_enable(WDTO_1S); }
void start(volatile uint8_t* control) { _SFR_BYTE(*control) |= 1; }
)");
  CHECK(statuses(desk.generate_with(kAvr, "lamp.c"), "mcdc") == "cc");
  desk.build();
  CHECK(suite_passes(desk, "lamp_test"));
}

TEST_CASE("a C++ class for AVR is built without a C++ library") {
  const Desk desk;
  desk.write("uart.cpp", R"(#include <stddef.h>
#include <stdint.h>
struct Sink { virtual size_t write(const uint8_t* bytes, size_t count); };
class Uart : public Sink {
  volatile uint8_t* const status_;
 public:
  explicit Uart(volatile uint8_t* status) : status_(status) {}
  virtual void flush() { while (!(*status_ & 0x40)) {} }
};
)");
  check_all_covered(desk.generate_with("avr-g++ -mmcu=atmega328p -std=gnu++11 -fno-exceptions", "uart.cpp"));
  desk.build("gcc", "g++", "");
  CHECK(suite_passes(desk, "uart_test"));
}

TEST_CASE("a stub replaces a function that the unit defines") {
  const Desk desk;
  desk.write("boot.c", R"(static inline int is_pressed(void) { return 0; }
__attribute__((weak)) int is_valid(void) { return 0; }
int is_ready(void) { return 0; }
int boots(void) { return is_pressed() && is_valid() && is_ready(); }
)");
  CHECK(statuses(desk.generate({"boot.c", "--stub", "is_*"}), "mcdc") == "ccc");
  desk.build();
  CHECK(suite_passes(desk, "boot_test"));
  CHECK_THAT(desk.ends_with(2, {"generate", "boot.c", "-o", "other", "--stub", "was_*"}),
             ContainsSubstring("was_*"));
}

TEST_CASE("nothing is proved from what the linker or the flash controller may change") {
  const std::string text = GENERATE(
      "void idle(void) {}\nvoid on_timer(void) __attribute__((weak, alias(\"idle\")));\nint f(void) { return "
      "on_timer != idle; }",
      "int a;\nextern int b __attribute__((weak, alias(\"a\")));\nint f(void) { a = 1; b = 2; return a == 1; "
      "}",
      "const unsigned trim __attribute__((section(\".trim\"))) = 7;\nint f(void) { return trim != 7; }",
      "static const unsigned page[4] = {7};\nvoid save(void) { *(volatile unsigned*)4 = (unsigned)page; "
      "}\nint f(void) { return page[0] != 7; }");
  const Desk desk;
  desk.write("unit.c", text);
  INFO(text);
  CHECK(statuses(desk.generate_with(kCortexM, "unit.c", {"--budget", "1"}), "mcdc") == "u");
}

TEST_CASE("a table in AVR's flash is read, and the chip's own functions are stubs") {
  const Desk desk;
  desk.write("table.c", R"(#include <avr/eeprom.h>
#include <avr/pgmspace.h>
static const uint8_t powers[4] PROGMEM = {1, 2, 4, 8};
int is_odd_one(uint8_t i) { return pgm_read_byte(&powers[i & 3]) == 77; }
int is_on(const char* word) { return strcmp_P(word, PSTR("on")) == 0; }
int wait(void) { return eeprom_read_byte(0) == 0xFF && PINB; }
)");
  const std::string verdicts = statuses(desk.generate_with(kAvr, "table.c", {"--budget", "2"}), "mcdc");
  CHECK(verdicts.front() != 'c');
  CHECK(verdicts.substr(1) == "ccc");
  desk.build();
  CHECK(suite_passes(desk, "table_test"));
}

TEST_CASE("a lock and a global object in C++ may use the hardware") {
  const Desk desk;
  desk.write("lock.cpp", R"(#define CONTROL (*reinterpret_cast<volatile unsigned*>(0x40000000))
struct Lock { Lock() { asm volatile("cpsid i"); } ~Lock() { asm volatile("cpsie i"); } };
struct Clock { Clock() { CONTROL = 1; } } clock_is_on;
void start() { Lock lock; CONTROL = CONTROL | 2; }
)");
  desk.generate({"lock.cpp", "--", "--target=arm-none-eabi"});
  desk.build(kClang, kClangCpp, "");
  CHECK(suite_passes(desk, "lock_test"));
  desk.edit("lock.cpp", "CONTROL | 2", "2");
  CHECK(!suite_passes(desk, "lock_test"));
}

TEST_CASE("a unit that needs no copy builds without logicov") {
  const Desk desk;
  desk.write("sum.c", "#include <stdint.h>\nint is_large(uint16_t a) { return a > 9; }\n");
  CHECK(!desk.generate_with(kCortexM, "sum.c")["units"][0].contains("replaced_places"));
  CHECK_THAT(desk.read("out/sum_unit.cmake"), !ContainsSubstring("LOGICOV_PROGRAM"));
}

TEST_CASE("a gate leaves out what is covered only on the target") {
  const Desk desk;
  desk.write("wrap.c", "int wraps(unsigned long x) { return x + 1 == 0; }\n");
  CHECK(statuses(desk.generate_with(kCortexM, "wrap.c"), "mcdc") == "c");
  CHECK_THAT(desk.ends_with(1, {"generate", "wrap.c", "-p", ".", "-o", "out", "--fail-under", "100"}),
             ContainsSubstring("only on the target"));
}

TEST_CASE("a condition that is passed to a checking macro has its own text") {
  const Desk desk;
  desk.write("check.c", R"(#define MODE_OUT (1u << 4)
#define IS_MODE(mode) (((mode) == 0) || ((mode) == MODE_OUT))
#define require(expr) ((expr) ? (void)0 : failed())
void failed(void);
void set(unsigned how) { require(IS_MODE(how)); }
)");
  std::vector<std::string> clauses;
  const nlohmann::json report = desk.generate({"check.c"});
  for (const nlohmann::json& requirement : report["requirements"]) {
    if (requirement["criterion"] == "mcdc") clauses.push_back(requirement["clause"]);
  }
  CHECK(clauses == std::vector<std::string>{"how == 0", "how == MODE_OUT"});
}

TEST_CASE("mutants of code that reads a register are killed") {
  const Desk desk;
  desk.write("ready.c", "int is_ready(void) { return *(volatile int*)0x40000000 > 3; }\n");
  const nlohmann::json report = desk.generate({"ready.c", "--criterion", "mutation", "--budget", "2"});
  CHECK_THAT(statuses(report, "mutation"), ContainsSubstring("c"));
}

}  // namespace
}  // namespace logicov
