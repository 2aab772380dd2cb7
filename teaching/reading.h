// Reads answers as students type them. Only letters and numbers come out, so nothing typed is ever compiled.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace logicov::teaching {

/// A reader throws this, with the cause, if it can make nothing of an answer.
class Unreadable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One item of a list, or else what is wrong with it. So a slip costs only its item.
template <class Item>
struct Typed {
  std::optional<Item> item;
  std::string slip;
};

using Pieces = std::vector<std::string>;

/// None is blank.
Pieces pieces_of(const std::string& text, const char* separators);
/// Replaces each match of a regular expression, in any letter case.
std::string replaced(const std::string& text, const std::string& pattern, const char* replacement);

/// A short piece of a student's text that is safe to print.
std::string quoted_answer(std::string_view text);

/// With plain spaces, quotes and dashes, and without a leading "Answer:", a reason and a full stop.
std::string bare_answer(std::string text);

/// A list without what only names or counts it, such as "TR =", "8 pairs:" and "(4 tests)".
std::string without_heading(const std::string& text);

/// Percentages, from `80%`, `80`, `0.8`, `4/5`, `4 of 5 = 80%` or `66,7`. If each has the first word of its
/// name before it, they may come in any order. Nothing for one that is left out at the end, and NaN for a
/// fraction with another value than its own.
std::vector<std::optional<double>> read_percentages(const std::string& text,
                                                    const std::vector<std::string>& names);

/// An option's letter, or its text or the start of that.
std::size_t read_choice(const std::string& text, const std::vector<std::string>& options);

/// A formula over `names`, in the syntax of `table`. It may come in words, or with `+`, `*` and `'`.
std::string read_formula(const std::string& text, const std::vector<std::string>& names);

}  // namespace logicov::teaching
