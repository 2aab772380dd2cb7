// What a teacher brings for the questions to be about.
#pragma once

#include "teaching/rule.h"
#include "teaching/subject.h"

namespace logicov::teaching {

inline constexpr std::size_t kMaxExcerptLines = 70;
inline constexpr std::size_t kMaxDrawnNodes = 14;

struct Stock {
  std::vector<Rule> rules;
  std::vector<Excerpt> programs;
  std::vector<std::string> graphs;  ///< Edge lists.
  std::vector<std::string> notes;   ///< What was left out, and why.

  /// Each of these takes a file's name, for messages, and its text with plain line ends. They throw
  /// `InputError`.
  void add_predicates(const std::string& name, const std::string& text);
  void add_graph(const std::string& name, const std::string& text);
  void add_source(const Engines& engines, const std::string& name, const std::string& text);
};

}  // namespace logicov::teaching
