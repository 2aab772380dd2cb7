#include "teaching/practice.h"

#include <fmt/format.h>
#include <llvm/LineEditor/LineEditor.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <boost/algorithm/string.hpp>

#include "measure/build_folder.h"
#include "teaching/handouts.h"
#include "teaching/marking.h"

namespace logicov::teaching {
namespace {

class Terminal {
 public:
  Terminal() { editor_.setPrompt("> "); }

  static void say(const std::string& text) { fmt::print("{}", wrapped(text, width())); }

  /// Tables and listings keep their lines.
  static void show(Page page) {
    for (auto& block : page) {
      if (auto* sentence = std::get_if<Sentence>(&block))
        sentence->text = boost::trim_right_copy(wrapped(sentence->text, width()));
    }
    fmt::print("\n{}", page_text(page));
  }

  /// Nothing at the end of the input.
  [[nodiscard]] std::optional<std::string> ask() const {
    // The editor prompts only on a terminal.
    if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) fmt::print("> ");
    std::fflush(stdout);
    return editor_.readLine();
  }

 private:
  static std::size_t width() {
    constexpr std::size_t kUsual = 80;
    winsize size{};
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col != 0 ? size.ws_col : kUsual;
  }

  measure::BuildFolder folder_;  ///< The editor insists on saving its history.
  llvm::LineEditor editor_{"logicov", folder_ / "history"};
};

/// With a wrong answer to go by, the first hint explains its first fault, and each further one the next.
std::string next_hint(const Exercise& exercise, Mark& last) {
  while (!last.reasons.empty()) {
    const std::string remark = last.remarks.front();
    const std::string reason = last.reasons.front();
    last.remarks.erase(last.remarks.begin());
    last.reasons.erase(last.reasons.begin());
    if (!reason.empty()) return fmt::format("About your answer, {}: {}", remark, reason);
  }
  return last.is_unreadable ? exercise.hint + ' ' + exercise.form : exercise.hint;
}

/// Returns false if the student has left.
bool converse(const Engines& engines, const Exercise& exercise, const Terminal& terminal,
              std::optional<double>& score) {
  Terminal::show(question_page(exercise));
  Mark last;
  while (const std::optional<std::string> line = terminal.ask()) {
    const std::string word = boost::to_lower_copy(boost::trim_copy(*line));
    if (word == "quit" || word == "exit") break;
    if (word == "skip" || word == "solution") {
      if (word == "solution") Terminal::show(solution_page(exercise));
      score = score.value_or(0);
      return true;
    }
    if (word == "hint" || word == "help" || word == "?") {
      Terminal::say(next_hint(exercise, last));
    } else if (!word.empty()) {
      last = mark_answer(engines, exercise.key, *line);
      if (!last.is_unreadable && !score) score = last.score(exercise.points);
      Terminal::say(
          fmt::format("{} of {}: {}", last.score(exercise.points), exercise.points, last.feedback(false)));
      if (last.share == 1) return true;
      Terminal::say("Try again, or type hint, solution or skip.");
    }
  }
  return false;
}

}  // namespace

void practise(const Engines& engines, const Sheet& sheet) {
  const Terminal terminal;
  Terminal::say("Type an answer, or one of hint, solution, skip and quit.");
  double total = 0;
  unsigned maximum = 0;
  for (const Exercise& exercise : sheet) {
    std::optional<double> score;
    const bool goes_on = converse(engines, exercise, terminal, score);
    total += score.value_or(0);
    maximum += score ? exercise.points : 0;
    if (!goes_on) break;
  }
  fmt::print("\nYour first tries scored {:.4g} of {}.\n", total, maximum);
}

}  // namespace logicov::teaching
