// The machine learns of undefined behaviour from UBSan's checks, which it knows by their numbers and their
// shapes. Those are Clang's own business and may change with its version, so each kind is tried here.
#include "analysis.h"
#include "catch.h"
#include "emit/wording/faults.h"
#include "machine/concrete/machine.h"
#include "machine/ir/lower.h"
#include "machine/plan/editing.h"

namespace logicov {
namespace {

/// The function `long f(long x)`, ready to run.
class CheckedFunction {
 public:
  explicit CheckedFunction(const std::string& body, const std::string& file = "unit.c")
      : compiled_(
            frontend::compile({.file = file, .text = kDeclarations + ("long f(long x) { " + body + " }")})),
        program_(machine::lower(compiled_.unit, *compiled_.module)),
        machine_(program_) {
    for (const FunctionId id : compiled_.unit.functions.ids()) {
      if (plan_.calls.empty() && compiled_.unit.functions[id].name == "f" &&
          !machine::obstacle_to_calling(compiled_.unit, id))
        machine::insert_call(plan_, compiled_.unit, 0, id);
    }
    REQUIRE(plan_.calls.size() == 1);
  }

  const machine::Run& run(std::int64_t x) {
    plan_.calls[0].arguments = {Value::number(static_cast<std::uint64_t>(x))};
    return machine_.run(plan_);
  }

  /// Empty if the run is clean.
  std::string fault(std::int64_t x) {
    const machine::Run& result = run(x);
    if (!result.fault) return "";
    return (result.fault->is_undefined_behaviour() ? "undefined: " : "other: ") +
           emit::fault_text(result.fault->description());
  }

 private:
  static constexpr const char* kDeclarations = R"(
    struct pair { int first, second; };
    static struct pair pairs[2];
    static int numbers[4];
    static char bytes[8] __attribute__((aligned(8)));
    __attribute__((nonnull)) static void take(int *p) {}
    __attribute__((returns_nonnull)) static int *give(int *p) { return p; }
  )";

  frontend::Compiled compiled_;
  machine::Program program_;
  machine::Machine machine_;
  Plan plan_;
};

struct CheckExample {
  std::string body;
  std::int64_t good = 0;
  std::int64_t bad = 0;
  std::string fault;
};

void check_example(const CheckExample& example, const std::string& file) {
  INFO(file << ": " << example.body);
  CheckedFunction function(example.body, file);
  CHECK(function.fault(example.good).empty());
  CHECK_THAT(function.fault(example.bad),
             ContainsSubstring("undefined: ") && ContainsSubstring(example.fault));
}

TEST_CASE("each kind of check passes a good value and stops a bad one") {
  constexpr std::int64_t kLeast = INT32_MIN;
  const std::vector<CheckExample> examples{
      {"return (int)x + 1;", INT32_MAX - 1, INT32_MAX, "signed integer overflow"},
      {"return (int)x - 1;", kLeast + 1, kLeast, "signed integer overflow"},
      {"return (int)x * 2;", (1 << 30) - 1, 1 << 30, "signed integer overflow"},
      {"return -(int)x;", kLeast + 1, kLeast, "signed integer overflow"},
      {"return __builtin_abs((int)x);", kLeast + 1, kLeast, "signed integer overflow"},
      {"return 7 / x;", 1, 0, "division by zero"},
      {"return (int)x % -1;", kLeast + 1, kLeast, "or its overflow"},
      {"return (signed char)(double)x;", 127, 128, "a floating value does not fit"},
      {"return 1u << x;", 31, 32, "shift count"},
      {"return 0 << x;", 31, 32, "shift count"},
      {"return 1 >> x;", 0, -1, "shift count"},
      {"return 1 << x;", 0, std::int64_t{1} << 32, "shift count"},
      {"if (x) __builtin_unreachable(); return 0;", 0, 1, "`unreachable` is reached"},
      {"return __builtin_ctz(x);", 1, 0, "a bit-counting builtin is given zero"},
      {"__builtin_assume(x); return 0;", 1, 0, "`__builtin_assume` is false"},
      {"return numbers[x];", 3, 4, "an array index is out of bounds"},
      {"char room[x]; return sizeof room;", 1, 0, "the length of an array is not positive"},
      {"take(x ? numbers : 0); return 0;", 1, 0, "a null pointer is passed"},
      {"give(x ? numbers : 0); return 0;", 1, 0, "a null pointer is returned"},
      {"int *p = x ? numbers : 0; return *p;", 1, 0, "null pointer"},
      {"struct pair *p = x ? pairs : 0; return p->second;", 1, 0, "null pointer"},
      {"return *(int *)(bytes + x);", 4, 2, "misaligned"},
      {"return *(int *)((char *)pairs + x);", 4, 2, "misaligned"},
      {"*(int *)(void *)(bytes + 4 - x) = 0; return 0;", 4, 2, "misaligned"},
      {"return ((struct pair *)(bytes + x))->first;", 0, 2, "misaligned"},
      {"int *p = numbers + 1; return *(p + (unsigned long)x);", 1, -1, "an unsigned index wraps around"},
      {"int *p = numbers + 1; return p[(unsigned long)x];", 1, -1, "an unsigned index wraps around"},
      {"int *p = numbers + 1; return *(p - (unsigned long)x);", 1, -1, "an unsigned index wraps around"},
      {"char *p = bytes + 1; return *(p + (unsigned long)x);", 1, -1, "an unsigned index wraps around"},
      {"int *p = numbers + 1; return p[x];", -1, -2, "accessed out of bounds"},
      {"int *p = numbers + 1; return *(p - (unsigned)x);", 1, 2, "accessed out of bounds"},
      {"int *p = numbers; { int local = 0; if (x) p = &local; } return *p;", 0, 1,
       "after the end of its scope"},
  };
  for (const CheckExample& example : examples) {
    check_example(example, "unit.c");
    check_example(example, "unit.cpp");
  }
  check_example({"bytes[0] = x; return *(_Bool *)bytes;", 1, 2, "a value outside its range"}, "unit.c");
}

TEST_CASE("so do the checks that only C++ has") {
  const std::vector<CheckExample> examples{
      {"if (x) return 1;", 1, 0, "ends without returning a value"},
      {"enum two { A, B }; two e; __builtin_memcpy(&e, &x, sizeof e); return e;", 1, 2, "outside its range"},
      {"int *p = x ? numbers : nullptr; int &r = *p; return 0;", 1, 0, "null pointer"},
      {"int &r = *(int *)(bytes + x); return 0;", 4, 2, "misaligned"},
      {"struct s { int get() { return 1; } } one, *p = x ? &one : nullptr; return p->get();", 1, 0,
       "null pointer"},
  };
  for (const CheckExample& example : examples) check_example(example, "unit.cpp");
}

TEST_CASE("a shift into the sign bit is noted, and does not end the run") {
  CheckedFunction function("return 1 << x;");
  CHECK_FALSE(function.run(30).shifts_into_sign);
  CHECK(function.run(31).shifts_into_sign);
  CHECK(function.fault(31).empty());
}

TEST_CASE("checks that compute with addresses leave no trace in a run") {
  const std::string body =
      GENERATE("return (long)&((struct pair *)0)->second + x;", "return (long)((char *)0 + x);",
               "int *p = numbers + x; --p; ++p; return *p;", "return pairs[(unsigned char)x].second;");
  INFO(body);
  CHECK(CheckedFunction(body).fault(1).empty());
}

TEST_CASE("a proof names the kind of check that it relies on") {
  const auto [text, assumed] = GENERATE(table<std::string, Undefined>({
      {"int f(int x) { int y = x + 1; return x == 2147483647; }", Undefined::signed_overflow},
      {"int f(int x) { int y = x - 1; return x == -2147483647 - 1; }", Undefined::signed_overflow},
      {"int f(int x) { int y = x * 2; return x == 2147483647; }", Undefined::signed_overflow},
      {"int f(int x) { int y = -x; return x == -2147483647 - 1; }", Undefined::signed_overflow},
      {"int f(unsigned x) { unsigned y = 7 / x; return x == 0; }", Undefined::division},
      {"int f(float x) { int y = x; return x > 1e20f; }", Undefined::float_conversion},
      {"int f(int x) { int y = 1 << x; return x == 32; }", Undefined::shift},
      {"int a[4]; int f(int x) { int y = a[x]; return x == 4; }", Undefined::out_of_bounds},
      {"int f(int x) { switch (x) { case 1: __builtin_unreachable(); } return x == 1; }",
       Undefined::unreachable},
  }));
  INFO(text);
  const Report report = analyse(text, "outcome");
  REQUIRE(statuses(report) == "IC");
  CHECK(report.verdicts[0].assumed_absent == std::set{assumed});
}

TEST_CASE("no proof relies on a check that real programs get past") {
  const std::string text = GENERATE("int f(int x) { int y = x << 1; return x == -1; }",
                                    "int f(unsigned x) { int y = __builtin_clz(x); return x == 0; }",
                                    "int f(int x) { __builtin_assume(x); return x == 0; }",
                                    "int f(int x) { char room[x]; return x == 0; }",
                                    "int f(char *p, unsigned long x) { char *q = p + x; return x == -1ul; }");
  INFO(text);
  const std::string letters = statuses(analyse(text, "outcome"));
  CHECK_THAT(letters, ContainsSubstring("C") && !ContainsSubstring("I"));
}

TEST_CASE("a flag that defines an overflow removes its check") {
  const std::string flag = GENERATE("-fwrapv", "-fno-strict-overflow");
  const logic::Criterion& criterion = logic::criterion_named("outcome");
  frontend::Source source{.file = "unit.c", .text = "int f(int x) { return x + 1 < x; }"};
  source.flags = {flag};
  logic::probe_for({&criterion}, source.readings, source.probings);
  frontend::Compiled compiled = frontend::compile(source);
  Report report{.unit = std::move(compiled.unit)};
  report.requirements = logic::derive(report.unit, {&criterion});
  solver::solve(report, *compiled.module, {.budget = {.expected_work = 200'000'000}});
  CHECK(statuses(report) == "CC");
}

}  // namespace
}  // namespace logicov
