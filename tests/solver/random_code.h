// Seeded C functions `int f(signed char a, unsigned char b)`, with few enough inputs to try them all.
#pragma once

#include <fmt/format.h>

#include <array>
#include <random>
#include <string>

namespace logicov {

class RandomCode {
 public:
  explicit RandomCode(unsigned seed) : random_(seed) {}

  /// Some of its inputs may have undefined behaviour.
  std::string function() {
    std::string text =
        "static const short table[5] = {3, -7, 100, 0, 9};\n"
        "static int twice(int x, int *out) { *out ^= x; return x < 0 ? -x : x * 2; }\n"
        "int f(signed char a, unsigned char b) {\n"
        "  int t = a, cells[4] = {1, 2, b, 4};\n"
        "  struct { unsigned low : 3; int high : 5; } bits = {b & 7, a / 8};\n";
    for (int count = 0; count < 3; ++count) text += statement(0);
    return text + "  return t;\n}\n";
  }

 private:
  unsigned below(unsigned bound) { return random_() % bound; }
  template <std::size_t Count>
  const char* pick(const std::array<const char*, Count>& items) {
    return items[below(Count)];
  }

  std::string value(int depth) {
    if (depth > 1 || below(3) == 0)
      return pick(std::array{"a", "b", "t", "a", "b", "3", "20", "bits.low", "bits.high"});
    const std::string left = value(depth + 1);
    const std::string right = value(depth + 1);
    const char* form = pick(std::array{"({} + {})", "({} - {})", "({} & {})", "({} ^ {})", "({} / ({} & 3))",
                                       "({} % 5 * ({} & 1))", "({} >> ({} & 7))", "(signed char)({} + {})",
                                       "(cells[{} & 3] - {})", "(table[{} & 7] | {})",
                                       "((unsigned)({}) < (unsigned)({}) ? 5 : t)"});
    return fmt::format(fmt::runtime(form), left, right);
  }

  std::string predicate(unsigned clauses) {
    const unsigned first = clauses == 1 ? 0 : 1 + below(clauses - 1);
    const std::string left = clauses == 1 ? value(0) : predicate(first);
    const char* joint =
        clauses == 1 ? pick(std::array{"<", "<=", ">", "==", "!="}) : pick(std::array{"&&", "||"});
    return fmt::format("({} {} {})", left, joint, clauses == 1 ? value(1) : predicate(clauses - first));
  }

  std::string statement(int depth) {
    const std::string test = predicate(1 + below(3));
    const std::string number = value(0);
    switch (below(depth == 0 ? 8 : 4)) {
      case 0: return fmt::format("  t = {};\n", number);
      case 1: return fmt::format("  cells[b & 3] = {};\n", number);
      case 2: return fmt::format("  t = twice({}, &cells[1]);\n", number);
      case 3: return fmt::format("  if {} return {};\n", test, number);
      case 4:
        return fmt::format("  for (int i = 0; i < (b & 3) && {}; i++) {{\n{}  }}\n", test, statement(1));
      case 5:
        return fmt::format(
            "  switch ({} & 3) {{ case 0: bits.high = a / 9; case 2:\n{} break; default: t++; }}\n", number,
            statement(1));
      default: {
        const std::string taken = statement(1);
        return fmt::format("  if {} {{\n{}  }} else {{\n{}  }}\n", test, taken, statement(1));
      }
    }
  }

  std::mt19937 random_;
};

}  // namespace logicov
