// Reads answers as students type them. Only letters and numbers come out, so nothing typed is ever compiled.
#pragma once

#include "teaching/subject.h"

namespace logicov::teaching {

/// Each of the functions here throws this, with the cause.
class Unreadable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A short piece of a student's text that is safe to print.
std::string quoted_answer(std::string_view text);

/// T, F and dashes, from letters, digits or words.
std::string read_letters(const std::string& text);
std::vector<Row> read_rows(const std::string& text, std::size_t clauses);
/// Percentages, from `80%`, `80`, `0.8`, `4/5` or `66,7`.
std::vector<double> read_percentages(const std::string& text, std::size_t count);
/// An option's letter, or its text or the start of that.
std::size_t read_choice(const std::string& text, const std::vector<std::string>& options);
std::vector<NodePath> read_paths(const std::string& text, const FlowGraph& graph);
Calls read_calls(const std::string& text, const Subject& subject);

}  // namespace logicov::teaching
