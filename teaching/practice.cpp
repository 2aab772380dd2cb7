#include "teaching/practice.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <iostream>

#include "teaching/handouts.h"
#include "teaching/marking.h"

namespace logicov::teaching {
namespace {

/// Returns false if the student has left.
bool converse(const Engines& engines, const Exercise& exercise, std::istream& in, std::ostream& out,
              std::optional<double>& score) {
  out << '\n' << page_text(question_page(exercise));
  for (std::string line; out << "> " << std::flush && std::getline(in, line);) {
    const std::string word = boost::to_lower_copy(boost::trim_copy(line));
    if (word == "quit" || word == "exit") break;
    if (word == "skip" || word == "solution") {
      if (word == "solution") out << page_text(solution_page(exercise));
      score = score.value_or(0);
      return true;
    }
    if (word == "hint" || word == "?") {
      out << exercise.hint << '\n';
    } else if (!word.empty()) {
      const Mark mark = mark_answer(engines, exercise.key, boost::trim_copy(line));
      if (!mark.is_unreadable && !score) score = mark.score(exercise.points);
      out << fmt::format("{} of {}: {}\n", mark.score(exercise.points), exercise.points, mark.feedback());
      if (mark.share == 1) return true;
      out << "Try again, or type hint, solution or skip.\n";
    }
  }
  return false;
}

}  // namespace

void practise(const Engines& engines, const Sheet& sheet, std::istream& in, std::ostream& out) {
  out << "Type an answer, or one of hint, solution, skip and quit.\n";
  double total = 0;
  unsigned maximum = 0;
  for (const Exercise& exercise : sheet) {
    std::optional<double> score;
    const bool goes_on = converse(engines, exercise, in, out, score);
    total += score.value_or(0);
    maximum += score ? exercise.points : 0;
    if (!goes_on) break;
  }
  out << fmt::format("\nYour first tries scored {:.4g} of {}.\n", total, maximum);
}

}  // namespace logicov::teaching
