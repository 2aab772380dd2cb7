// How much a stub reads of its arguments, and which a format of `printf` asks for. Generated suites hold a
// copy of this file, so it is plain C++17.
#pragma once

#include <string_view>
#include <vector>

namespace logicov {

/// The most that a test asserts of what one pointer points to.
inline constexpr std::size_t kMaxLoggedElements = 32;
inline constexpr std::size_t kMaxLoggedText = 200;
/// Of the variable arguments of a function that has no format.
inline constexpr std::size_t kMaxLoggedIntegers = 4;

struct PrintedArgument {
  enum class Kind { signed_integer, unsigned_integer, real, text, pointer };

  Kind kind = Kind::signed_integer;
  bool is_long = false;
};

/// The list ends before the first conversion that is not known.
inline std::vector<PrintedArgument> printed_arguments(std::string_view format) {
  using Kind = PrintedArgument::Kind;
  std::vector<PrintedArgument> arguments;
  const auto has = [](std::string_view text, char letter) { return text.find(letter) != text.npos; };
  for (std::size_t start = format.find('%'); start != format.npos; start = format.find('%', start + 1)) {
    const std::size_t end = format.find_first_not_of("0123456789 #'*+-.hjltz", start + 1);
    if (end == format.npos) break;
    const std::string_view options = format.substr(start, end - start);
    const bool is_long = options.find_first_of("jltz") != options.npos;
    const char letter = format[start = end];
    if (letter == '%' || letter == 'm') continue;
    if (!has("cdiouxXaAeEfFgGsp", letter)) break;
    for (const char option : options) {
      if (option == '*') arguments.push_back({});
    }
    // A text with a precision need not end in a NUL.
    const bool is_text = letter == 's' && !is_long && !has(options, '.');
    arguments.push_back({has("cdi", letter)    ? Kind::signed_integer
                         : has("ouxX", letter) ? Kind::unsigned_integer
                         : is_text             ? Kind::text
                         : has("sp", letter)   ? Kind::pointer
                                               : Kind::real,
                         is_long && letter != 'c'});
  }
  return arguments;
}

}  // namespace logicov
