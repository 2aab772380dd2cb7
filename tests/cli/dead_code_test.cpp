// The statements that a report calls dead code, held against real runs.
#include <fmt/format.h>

#include <random>

#include "desk.h"

namespace logicov {
namespace {

/// Writes functions of two bytes, in which a simple statement records its own line.
class RandomStatements {
 public:
  explicit RandomStatements(unsigned seed) : random_(seed) {}

  std::string block(int depth) {
    std::string text;
    for (unsigned count = 1 + below(2); count > 0; --count) text += "hit[__LINE__] = 1;\n" + statement(depth);
    return text;
  }

 private:
  unsigned below(unsigned limit) { return random_() % limit; }

  std::string condition(int depth) {
    if (depth > 0 && below(2) == 0) {
      const std::string left = condition(depth - 1);
      const char* sign = below(2) == 0 ? "&&" : "||";
      return fmt::format("{}({} {} {})", below(4) == 0 ? "!" : "", left, sign, condition(depth - 1));
    }
    return fmt::format("{} {} {}", "ab"[below(2)], "<>"[below(2)], 100 * below(4));
  }

  std::string statement(int depth) {
    const unsigned kind = depth == 0 ? 0 : below(6);
    if (kind == 0) return below(4) == 0 ? "return;\n" : "";
    const std::string test = condition(2);
    const std::string body = block(depth - 1);
    if (kind == 1) return fmt::format("while ({}) {{\n{}break;\n}}\n", test, body);
    if (kind == 2)
      return fmt::format("switch (a / 100) {{\ncase {}:\n{}break;\ncase 4:\ncase {}:\n{}}}\n", below(2), body,
                         2 + below(2), block(depth - 1));
    return fmt::format("if ({}) {{\n{}}} else {{\n{}}}\n", test, body, block(depth - 1));
  }

  std::mt19937 random_;
};

TEST_CASE("a statement is dead code exactly if no input runs it") {
  const Desk desk;
  RandomStatements random(7);
  std::string source = "char hit[2000];\n";
  std::string calls;
  for (int index = 0; index < 6; ++index) {
    source += fmt::format("void f{}(unsigned char a, unsigned char b) {{\n{}}}\n", index, random.block(3));
    calls += fmt::format("f{}(n, n >> 8);", index);
  }
  // No test may depend on `__LINE__`.
  desk.write("numbered.c", source);
  desk.shell("awk '{ sub(/__LINE__/, NR); print }' numbered.c >unit.c");
  desk.write("all.c",
             "#include <stdio.h>\n#include \"unit.c\"\nint main(void) { for (int n = 0; n < 65536; ++n) {" +
                 calls + "}\nfor (int line = 0; line < 2000; ++line) putchar('0' + hit[line]); }\n");
  const std::string hits = desk.shell("gcc -w all.c -o all && ./all");
  const std::string recording = desk.shell("echo ' '$(grep -n '^hit' unit.c | cut -d: -f1)' '");
  const nlohmann::json report = desk.generate({"unit.c", "--minimal", "--budget", "120"});
  int dead = 0;
  for (const nlohmann::json& statement : report["units"][0]["statements"]) {
    const std::size_t line = statement["line"];
    if (recording.find(fmt::format(" {} ", line)) == std::string::npos) continue;
    INFO(line);
    CHECK(statement["status"] == (hits[line] == '1' ? "covered" : "infeasible"));
    dead += hits[line] == '0' ? 1 : 0;
  }
  CHECK(dead > 10);
}

TEST_CASE("code that another build runs is not called dead") {
  const Desk desk;
  desk.write("unit.c", R"(#ifdef NDEBUG
#define CHECKS 0
#else
#define CHECKS 1
#endif
int by_compiler(void) { if (__GNUC__ > 5) return 1; return 2; }
int by_flag(void) { if (CHECKS) return 1; return 2; }
int by_line(void) { if (__LINE__ > 100) return 1; return 2; }
int never(void) { if (0) return 1; return 2; }
)");
  const nlohmann::json report = desk.generate({"unit.c", "--budget", "2"});
  Words dead;
  for (const nlohmann::json& statement : report["units"][0]["statements"]) {
    if (statement["status"] == "infeasible") dead.push_back(statement["function"]);
  }
  CHECK(dead == Words{"never"});
}

TEST_CASE("code that only a hidden jump reaches is not called dead") {
  const Desk desk;
  desk.write("unit.c", R"(int f(int x, int d) {
  int y = ({ if (x == 3) goto failed; x; });
  return y;
failed:
  return 1 / (x - 3);
}
int g(int x) {
  x = x / 0;
  while (0) x = 1;
  return x;
}
)");
  const nlohmann::json report = desk.generate({"unit.c", "--budget", "2"});
  std::vector<std::string> dead;
  for (const nlohmann::json& statement : report["units"][0]["statements"]) {
    if (statement["status"] == "infeasible")
      dead.push_back(statement["line"].dump() + ':' + statement["column"].dump());
  }
  CHECK(dead == Words{"9:13"});
}

}  // namespace
}  // namespace logicov
