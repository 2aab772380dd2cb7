// What a verdict may rest on. In each case a real program meets a requirement that a closed world would rule
// out.
#include <fmt/format.h>

#include "catch.h"
#include "emit/wording/faults.h"
#include "model/error.h"
#include "solver/analysis.h"

namespace logicov {
namespace {

Report analysed(frontend::Source source, const std::string& criterion = "outcome") {
  const logic::Criterion& wanted = logic::criterion_named(criterion);
  logic::probe_for({&wanted}, source.readings, source.probings);
  frontend::Compiled compiled = frontend::compile(source);
  Report report{.unit = std::move(compiled.unit)};
  report.requirements = logic::derive(report.unit, {&wanted});
  solver::solve(report, *compiled.module, {.budget = {.expected_work = 40'000'000}});
  REQUIRE(report.errors.empty());
  return report;
}

std::string reasons_in(const Report& report) {
  std::string reasons;
  for (std::size_t index = 0; index < report.verdicts.size(); ++index)
    reasons += reason_at(report, index) + '\n';
  return reasons;
}

std::string findings_in(const Report& report) {
  std::string findings;
  for (const Finding& finding : report.findings) findings += emit::fault_text(finding.fault) + '\n';
  return findings;
}

struct OpenCase {
  const char* text;
  const char* cause;  ///< A part of some reason.
};

void check_unproved(frontend::Source source, const OpenCase& open) {
  source.text = open.text;
  const Report report = analysed(source);
  INFO(open.text << '\n' << reasons_in(report));
  CHECK(!report.verdicts.empty());
  CHECK(statuses(report).find('I') == std::string::npos);
  CHECK(reasons_in(report).find(open.cause) != std::string::npos);
}

}  // namespace

TEST_CASE("nothing is proved from a statement that would be undefined whenever it is reached") {
  for (const OpenCase& open : std::vector<OpenCase>{
           {"int f(int a) { *(volatile float*)0x40003000u = 1; return a > 5; }", "fixed address 0x40003000"},
           {"int f(int a) { return *(volatile float*)0 > a; }", "fixed address 0x0"},
           {"int f(int a) { int* p = 0; *p = 1; return a > 5; }", "null"},
           {"int f(unsigned long at) { int v = *(int*)at; if (at == 0) return v; return 0; }",
            "made from a number"},
           {"static int get(int* r) { return *r; }\n"
            "int f(void) { int* r = (int*)0x4000; int a = get(r); int b = get(r); return a != b; }",
            "made from a number"},
           {"int f(int* p, int a) { if (!p) { a += *p; if (a > 1) return 1; } return 0; }", "null"},
           {"int f(int a, int d) { if (d == 0 && a / d > 3) return 1; return 0; }", "division"},
           {"int f(unsigned a) { int n = 32; return (a << n) == 0; }", "shift"},
           {"struct s { int v[2]; int more; };\n"
            "int f(struct s* p, int a) { for (int i = 0; i < 3; i++) p->v[i] = 0; return a > 0; }",
            "out of bounds"}})
    check_unproved({.file = "unit.c"}, open);
}

TEST_CASE("the idioms of offsetof and container_of are understood") {
  const Report report = analysed({.file = "unit.c", .text = R"(
    struct item { int key; int link; };
    int f(int a) {
      struct item item = {a, 0};
      struct item* whole = (struct item*)((char*)&item.link - (unsigned long)&((struct item*)0)->link);
      return whole->key > 5;
    })"});
  CHECK(statuses(report) == "CC");
  CHECK(findings_in(report).empty());
}

TEST_CASE("a proof names the undefined behaviour that it assumes absent") {
  const auto assumed_by = [](const std::string& text) {
    const Report report = analysed({.file = "unit.c", .text = text});
    return std::ranges::find(report.verdicts, Status::infeasible, &Verdict::status)->assumed_absent;
  };
  CHECK(assumed_by("int f(int x) { return x + 1 < x; }") == std::set{Undefined::signed_overflow});
  CHECK(assumed_by("int f(int* p) { int v = *p; return p ? v : 0; }") ==
        std::set{Undefined::null_dereference});
  CHECK(assumed_by("int f(int a, int d) { int v = a / d; return d ? v : 0; }") ==
        std::set{Undefined::division});
  CHECK(assumed_by("int f(int* p, unsigned char c) { *p += 1; return c > 255; }").empty());
}

TEST_CASE("a proof reckons with what others write") {
  for (const OpenCase& open : std::vector<OpenCase>{
           {"struct s { int a; }; extern volatile struct s v;\n"
            "int f(void) { struct s x = v; struct s y = v; return x.a != y.a; }",
            "copy of a volatile"},
           {"volatile int v; int f(void) { int* p = (int*)&v; *p = 1; return *p == 1; }",
            "takes `volatile` away"},
           {"static int n; int f(void) { n = 0; __asm__ volatile(\"\" ::: \"memory\"); return n != 0; }",
            "barrier"},
           {"static int n; int f(void) { n = 0; __sync_synchronize(); return n != 0; }", "barrier"},
           {"static int n; volatile int done; int f(void) { n = 0; (void)done; return n != 0; }", "volatile"},
           {"int f(int* p) { int old = 1; return !__atomic_compare_exchange_n(p, &old, 2, 1, 5, 5) && old == "
            "1; }",
            "compare-and-swap"},
           {"static int none(void) { return 0; } int hook(void) __attribute__((weak, alias(\"none\")));\n"
            "int f(void) { return hook() != 0; }",
            "a call through a pointer"},
           {"int f(int n) { int* r = (int*)(0x4000ul + 4u * n); *r = 0; return *r != 0; }", "volatile"},
           {"__attribute__((naked)) static void nop(void) { __asm__(\"ret\"); } int f(int a) { nop(); return "
            "a > 0; }",
            "naked"},
           {"extern char start[]; extern int n; int f(int i) { n = 0; start[i] = 1; return n != 0; }", ""},
           {"int f(char* p) { *(int*)p = 0; *(int*)(p + 1) = p[8]; return *(int*)p != 0; }", ""}})
    check_unproved({.file = "unit.c"}, open);
}

TEST_CASE("a proof rests on nothing that a compiler or a build chooses") {
  for (const OpenCase& open : std::vector<OpenCase>{
           {"int f(void) { int line = __LINE__; return line > 100; }", "__LINE__"},
           {"int f(void) { const char* date = __DATE__; return date[0] == 'J'; }", "standard leaves open"},
           {"#include <string.h>\nint f(void) { return strlen(__FILE__) > 20; }", ""},
           {"int f(double a) { if (a != 0.1) return 0; return a * 10.0 - 1.0 != 0; }", "fuse"},
           {"#include <fenv.h>\nint f(void) { float one = 1, tiny = 1e-20f; fesetround(FE_UPWARD); return "
            "one + tiny > one; }",
            "rounding"},
           {"static int n; static int next(void) { return ++n; }\n"
            "int f(void) { n = 0; return next() - next() > 0; }",
            "order"},
           {"#include <stdlib.h>\nstatic int n; static int next(void) { return ++n; }\n"
            "int f(void) { n = 0; return abs(next() - 2 * next()) == 0; }",
            "order"},
           {"struct s { unsigned long a : 40; }; int f(struct s* p) { return p->a + 1 == 0; }", "bit-field"},
           {"static int g(int a, int b) { return a - b; } int f(void) { int i = 0; return g(i, i++) > 0; }",
            "order"}})
    check_unproved({.file = "unit.c"}, open);
}

TEST_CASE("a result that depends on the order of operands is a finding, and one that does not is tested") {
  const auto analysed_with = [](const std::string& expression) {
    return analysed({.file = "unit.c",
                     .text = "static int n, v[2]; static int next(void) { return n ^= 1; }\n"
                             "static int gap(int a, int b) { return a - b; }\n"
                             "int f(int a) { n = 0; return a == (" +
                             expression + "); }"});
  };
  for (const char* expression : {"gap(next(), next())", "next() - next()", "n + next()", "v[n] = next()"}) {
    INFO(expression);
    const Report report = analysed_with(expression);
    CHECK(statuses(report).front() == 'U');
    CHECK_THAT(findings_in(report), ContainsSubstring("order in which operands are evaluated"));
  }
  for (const char* expression : {"next() + next()", "gap(a, next()) - a", "next() && next()"}) {
    INFO(expression);
    CHECK_THAT(findings_in(analysed_with(expression)), !ContainsSubstring("order"));
  }
  CHECK(statuses(analysed_with("next() + next()")) == "CC");
}

TEST_CASE("no proof counts on a copy being left out, and no test locks a mutex twice") {
  check_unproved(
      {.file = "unit.cpp"},
      {"static int copies; struct C { C() {} C(const C&) { ++copies; } };\n"
       "static inline C make() { C c; return c; } bool f() { copies = 0; make(); return copies != 0; }",
       "`make`"});
  check_unproved({.file = "unit.cpp"},
                 {"#include <mutex>\nvoid f(int a) { std::mutex m; m.lock(); if (a) m.lock(); m.unlock(); }",
                  "`pthread_mutex_lock` that has no model"});
}

TEST_CASE("each read of an atomic object is a clause of its own") {
  const Report report =
      analysed({.file = "unit.c", .text = "int f(_Atomic int* p) { return *p > 0 && !(*p > 0); }"}, "pc");
  CHECK(statuses(report) == "UC");
}

TEST_CASE("a model is used only for the library's own function") {
  for (const char* declaration : {"int abs(const char*); int f(void) { return abs(\"\") < 0; }",
                                  "int div(int, int); int f(void) { return div(1, 0) == 7; }",
                                  "int index(int); int f(void) { return index(1) == 7; }",
                                  "void abort(void); int f(int a) { abort(); return a > 0; }"}) {
    INFO(declaration);
    CHECK(statuses(analysed({.file = "unit.c", .text = declaration})) == "CC");
  }
  check_unproved(
      {.file = "unit.c"},
      {"unsigned long strlen(const char*); int f(void) { return strlen(\"a\") == 2; }", "`strlen`"});
  CHECK(statuses(analysed(
            {.file = "unit.c", .text = "#include <string.h>\nint f(void) { return strlen(\"a\") == 2; }"})) ==
        "IC");
}

TEST_CASE("nothing is proved from this machine's library for another one") {
  for (const OpenCase& open : std::vector<OpenCase>{
           {"#include <stdlib.h>\nint f(long a) { return a > RAND_MAX; }", "RAND_MAX"},
           {"#include <errno.h>\nenum { A = ENOSYS }; int f(int e) { return e == A && e != 38; }", "ENOSYS"},
           {"#include <stdio.h>\nchar line[BUFSIZ]; int f(int n) { return n < 2000 && n > (int)sizeof line; "
            "}",
            "BUFSIZ"},
           {"#include <time.h>\nstruct s { time_t t; }; int f(int n) { return n == sizeof(struct s) && n == "
            "3; }",
            "time_t"},
           {"#include <stdint.h>\nint f(uint_fast8_t a) { return a > 255; }", "uint_fast8_t"},
           {"#include <time.h>\nint f(time_t t) { return t > 0x7fffffffLL; }", "time_t"}})
    check_unproved({.file = "unit.c", .target = {.flags = {"--target=arm-none-eabi"}}}, open);
}

TEST_CASE("pointers, integers and bytes are the target's") {
  const std::string bytes = "int f(unsigned char a) { unsigned w = a; return *(unsigned char*)&w == 7; }";
  const std::string overlay =
      "union u { void* p[2]; int w[4]; }; int f(union u* u) { u->w[1] = 1; u->p[1] = 0; return u->w[1] == 0; "
      "}";
  const auto [target, text, verdicts] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {"arm-none-eabi", "#include <stdint.h>\nint f(uint8_t a) { return a > 255; }", "IC"},
      {"arm-none-eabi", "int f(unsigned char a) { return a + sizeof(void*) == 4; }", "CC"},
      {"avr", "int f(unsigned char a) { return a + sizeof(void*) == 2; }", "CC"},
      {"riscv64-none-elf", "int f(unsigned char a) { return a + sizeof(void*) == 4; }", "IC"},
      {"arm-none-eabi", "int f(int a) { return (void*)a == (void*)0xFFFFFFFFu; }", "CC"},
      {"riscv32-none-elf", "int f(int a) { int v = a; unsigned at = (unsigned)&v; return *(int*)at == 3; }",
       "CC"},
      {"arm-none-eabi", overlay, "CI"},
      {"aarch64-none-elf", overlay, "IC"},
      {"arm-none-eabi", bytes, "CC"},
      {"powerpc-none-eabi", bytes, "IC"},
      {"avr", "int f(unsigned char a) { return a * 512u < a; }", "CC"},
      {"avr", "double sqrt(double); int f(unsigned char a) { return __builtin_sqrt(a) == 3; }", "CC"},
  }));
  INFO(target << ": " << text);
  CHECK(statuses(analysed({.file = "unit.c", .text = text, .target = {.flags = {"--target=" + target}}})) ==
        verdicts);
}

TEST_CASE("a comparison that stands for a three-way one is left whole") {
  const Report report = analysed(
      {.file = "unit.cpp",
       .text = "#include <compare>\nstruct V { int n; auto operator<=>(const V&) const = default; };\n"
               "V make(int n) { return {n}; }\nV f(int a) { return make(a) > make(3) ? make(1) : make(2); }",
       .flags = {"-std=c++20"}});
  CHECK(statuses(report) == "CC");
}

TEST_CASE("the values next to a constant limit are those of the variable's own type") {
  CHECK(statuses(analyse("int f(float x) { return x < 0.1; }", "boundary")) == "CIC");
  CHECK(statuses(analyse("int f(float x) { return 0.5 < x; }", "boundary")) == "CCC");
  const Report report = analyse("int f(int x) { return x < 2.5; }", "boundary");
  std::set<std::uint64_t> values;
  for (const Test& test : report.tests) values.insert(test.plan.calls[0].arguments[0].bits);
  CHECK(values == std::set<std::uint64_t>{2, 3});
}

TEST_CASE("an overflow in the copy of a skipped clause shows no row") {
  const auto rows_of = [](const std::string& text) {
    const Report report = analyse(text, "coc");
    std::string rows;
    for (std::size_t index = 0; index < report.verdicts.size(); ++index) {
      if (report.verdicts[index].status == Status::covered)
        rows += report.verdicts[index].evidence.front().row + ' ';
      CHECK(report.verdicts[index].status != Status::unknown);
    }
    return rows;
  };
  CHECK(rows_of("int f(int x) { return x > 5 || x + 1 > 3; }") == "TT FT FF ");
  CHECK(rows_of("int f(int d) { return d != 0 && 10 / d > 3; }") == "TT TF F- F- ");
}

TEST_CASE("dead locals, mismatched deallocation and aliased restrict parameters are findings") {
  const auto findings_of = [](const char* file, const std::string& text) {
    return findings_in(analysed({.file = file, .text = text}));
  };
  CHECK_THAT(
      findings_of("unit.c", "int f(int a) { int* p = &a; if (a > 0) { int b = 1; p = &b; } return *p; }"),
      ContainsSubstring("end of its scope"));
  CHECK(findings_of("unit.c",
                    "static int get(int* p) { return *p; }\n"
                    "int f(char n) { int sum = 0; for (int i = 0; i < n; i++) { int b = i; if (i == 1) "
                    "continue; sum += get(&b); } return sum; }")
            .empty());
  CHECK_THAT(findings_of("unit.cpp", "#include <stdlib.h>\nvoid f(int a) { if (a) free(new int); }"),
             ContainsSubstring("the wrong one of"));
  CHECK_THAT(findings_of("unit.cpp", "void f(int a) { if (a) delete new char[1]; }"),
             ContainsSubstring("the wrong one of"));
  const std::string add =
      "static void add(int* restrict to, const int* restrict from) { to[0] = from[0] ^ from[1]; }\n";
  CHECK_THAT(findings_of("unit.c", add + "int f(int a) { int v[3] = {0}; if (a) add(v, v); return v[0]; }"),
             ContainsSubstring("restrict"));
  CHECK(findings_of("unit.c", add + "int f(int a) { int v[3] = {0}; if (a) add(v, v + 1); return v[0]; }")
            .empty());
}

TEST_CASE("a test shifts a negative value left only if no other input will do") {
  const Report report =
      analysed({.file = "unit.c", .text = "int f(int a) { return ((a << 4) & 0x7FFFFF00) == 0x7FFFFF00; }"});
  REQUIRE(statuses(report) == "CC");
  for (const Test& test : report.tests) CHECK(test.plan.calls.back().arguments.front().bits < (1U << 27U));
  CHECK(statuses(analysed({.file = "unit.c", .text = "int f(int a) { return (a << 1) < 0; }"})) == "CC");
}

TEST_CASE("an assumption binds every call, and is refused if no call can meet it") {
  const std::string text = "static int g(int n) { return n < 0; } int f(int m) { return g(m); }";
  for (const char* file : {"unit.c", "unit.cpp"}) {
    const Report report = analysed({.file = file, .text = text, .assumptions = {"n >= 0"}});
    CHECK(statuses(report) == "IC");
    CHECK(report.verdicts.front().assumes_user);
    CHECK_THROWS_WITH(analysed({.file = file, .text = text, .assumptions = {"n > 5", "n < 3"}}),
                      ContainsSubstring("cannot be met"));
  }
  CHECK_THROWS_WITH(analysed({.file = "unit.c",
                              .text = "int adc(void); int f(void) { return adc() > 9; }",
                              .assumptions = {"adc() < 5"}}),
                    ContainsSubstring("which is a stub"));
}

TEST_CASE("decisions in initialisers and default arguments have requirements") {
  const Report report = analysed({.file = "unit.cpp", .text = R"(
    struct Window { int width; bool is_wide = width > 80; };
    int limit;
    int other();
    static bool is_early = other() > 0;
    inline bool pass(bool value = limit > 3) { return value ? 1 : 0; }
    bool f(int width) { static const int first = width > 9 ? 1 : 2; return Window{width}.is_wide + first + pass(); }
  )"});
  std::map<std::uint32_t, std::string> by_line;
  for (std::size_t index = 0; index < report.verdicts.size(); ++index)
    by_line[report.requirements[index].location.line] += statuses(report)[index];
  CHECK(by_line == std::map<std::uint32_t, std::string>{{2, "CC"}, {5, "UU"}, {6, "CCCC"}, {7, "CC"}});
}

TEST_CASE("what a stub leaves unfilled is no finding, and tests keep the promises of attributes") {
  const Report report = analysed({.file = "unit.c", .text = R"(
    #include <stdio.h>
    void fill(char* to);
    __attribute__((returns_nonnull)) char* name(void);
    __attribute__((const)) int level(int);
    int a(FILE* file) { int n; if (fscanf(file, "%d", &n) != 1) return 0; return n ? 1 : 2; }
    int b(void) { char all[600]; fill(all); return all[599] ? 1 : 2; }
    int c(void) { return name() == 0; }
    __attribute__((nonnull)) int d(int* p) { return p == 0; }
    int e(void) { return level(1) != level(1); }
    struct transfer { int* to; };
    void run(const struct transfer*);
    int f(void) { int n; run(&(struct transfer){&n}); return n > 2; }
    #include <unistd.h>
    long g(void) { return 4096 / sysconf(_SC_PAGESIZE); })"});
  CHECK(statuses(report) == "CCCCUUUCUCUCUU");
  CHECK(findings_in(report).empty());
}

TEST_CASE("a stub of a standard function gives only what the standard allows") {
  const Report report = analysed({.file = "unit.c", .text = R"(
    #include <stdio.h>
    #include <stdlib.h>
    #include <unistd.h>
    #include <wchar.h>
    int a(void) { return rand() < 0; }
    int b(char* to) { return read(0, to, 4) > 4; }
    int c(void) { return getchar() > 255; }
    int d(void) { return wcslen(L"ab") != 2; }
    int e(void) { return close(3) > 0; })"});
  CHECK(statuses(report) == "ICICICICUC");
}

}  // namespace logicov
