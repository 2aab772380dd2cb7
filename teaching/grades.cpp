#include "teaching/grades.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>
#include <cmath>
#include <nlohmann/json.hpp>

#include "teaching/answer_file.h"

namespace logicov::teaching {
namespace {

/// A spreadsheet that splits at another separator must find no cell of its own in this one.
std::string one_cell(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < ' ' || letter == ';' || letter == ','; }, '_');
  return boost::trim_copy_if(text, boost::is_any_of(" `\""));
}

}  // namespace

double Grade::score() const {
  double sum = 0;
  for (std::size_t index = 0; index < marks.size(); ++index)
    sum += marks[index].score((*sheet)[index].points);
  return std::round(100 * sum) / 100;
}

unsigned Grade::maximum() const {
  unsigned sum = 0;
  for (std::size_t index = 0; index < marks.size(); ++index) sum += (*sheet)[index].points;
  return sum;
}

Grade grade_file(const Engines& engines, const std::vector<Sheet>& sheets, const std::string& name,
                 const std::string& text) {
  const AnswerFile file = read_answer_file(name, text, sheets);
  Grade grade{.file = name, .sheet = file.sheet, .problems = file.warnings};
  if (sheets.size() > 1) grade.variant = file.sheet - sheets.data() + 1;
  for (const Exercise& exercise : *file.sheet) {
    const std::set<std::string>& answers = file.answers[grade.marks.size()];
    grade.marks.push_back(answers.size() > 1
                              ? Mark{0, {"unreadable: several rows give different answers"}, true}
                              : mark_answer(engines, exercise.key, answers.empty() ? "" : *answers.begin()));
    if (grade.marks.back().is_unreadable) grade.problems.push_back(exercise.id + " is unreadable");
  }
  return grade;
}

std::string grades_text(const std::vector<Grade>& grades) {
  emit::document::Document blocks;
  for (const Grade& grade : grades) {
    if (grade.sheet == nullptr) continue;
    Grid grid{{"question", "score", "feedback"}};
    for (const Exercise& exercise : *grade.sheet) {
      const Mark& mark = grade.marks[grid.body.size()];
      grid.body.push_back(
          {exercise.id, fmt::format("{}/{}", mark.score(exercise.points), exercise.points), mark.feedback()});
    }
    blocks.insert(
        blocks.end(),
        {Heading{fmt::format("{}: {} of {}", one_cell(grade.file), grade.score(), grade.maximum())}, grid});
    if (!grade.problems.empty())
      blocks.emplace_back(Sentence{fmt::format("To look at: {}.", fmt::join(grade.problems, "; "))});
  }
  return as_text(blocks);
}

std::string grades_json(const std::vector<Grade>& grades) {
  using Json = nlohmann::ordered_json;
  Json files = Json::array();
  double score = 0;
  unsigned maximum = 0;
  for (const Grade& grade : grades) {
    Json questions = Json::array();
    for (const Mark& mark : grade.marks) {
      const Exercise& exercise = (*grade.sheet)[questions.size()];
      questions.push_back({{"id", exercise.id},
                           {"kind", exercise.kind},
                           {"score", mark.score(exercise.points)},
                           {"maximum", exercise.points},
                           {"feedback", mark.feedback()},
                           {"unreadable", mark.is_unreadable},
                           {"overridden", grade.overridden.contains(questions.size())}});
    }
    files.push_back({{"file", grade.file},
                     {"score", grade.score()},
                     {"maximum", grade.maximum()},
                     {"questions", questions},
                     {"problems", grade.problems}});
    if (grade.variant != 0) files.back()["variant"] = grade.variant;
    score += grade.score();
    maximum += grade.maximum();
  }
  const Json all{
      {"version", 1}, {"score", std::round(100 * score) / 100}, {"maximum", maximum}, {"files", files}};
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string gradebook(const std::vector<Grade>& grades, const std::vector<Sheet>& sheets) {
  const std::size_t questions = sheets.front().size();
  const bool has_overrides =
      std::ranges::any_of(grades, [](const Grade& grade) { return !grade.overridden.empty(); });
  Grid grid{{"file", "score", "maximum"}};
  for (std::size_t number = 1; number <= questions; ++number)
    grid.header.push_back(fmt::format("Q{}", number));
  grid.header.emplace_back("problems");
  for (const Grade& grade : grades) {
    Grid::Cells& cells = grid.body.emplace_back(Grid::Cells{one_cell(grade.file)});
    if (grade.sheet != nullptr)
      cells.insert(cells.end(), {fmt::to_string(grade.score()), fmt::to_string(grade.maximum())});
    for (std::size_t index = 0; index < grade.marks.size(); ++index)
      cells.push_back(fmt::to_string(grade.marks[index].score((*grade.sheet)[index].points)));
    cells.resize(grid.header.size() - 1);
    cells.push_back(grade.sheet == nullptr ? "the file cannot be read"
                                           : fmt::format("{}", fmt::join(grade.problems, ". ")));
    if (sheets.size() > 1) cells.push_back(grade.variant == 0 ? "" : fmt::to_string(grade.variant));
    std::vector<std::string> overridden;
    for (const std::size_t index : grade.overridden) overridden.push_back(fmt::format("Q{}", index + 1));
    if (has_overrides) cells.push_back(boost::join(overridden, " "));
  }
  if (sheets.size() > 1) grid.header.emplace_back("variant");
  if (has_overrides) grid.header.emplace_back("overridden");
  return emit::document::as_csv({grid});
}

}  // namespace logicov::teaching
