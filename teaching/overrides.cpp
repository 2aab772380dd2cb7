#include "teaching/overrides.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <boost/algorithm/string.hpp>
#include <filesystem>

#include "model/error.h"
#include "teaching/records.h"

namespace logicov::teaching {
namespace {

char separator_of(const std::string& text) {
  const auto full_rows = [&](char separator) {
    return std::ranges::count_if(records_in(text, separator),
                                 [](const Record& record) { return record.cells.size() >= 3; });
  };
  return std::ranges::max(std::array{',', ';', '\t'}, {}, full_rows);
}

/// A path that leads from `folder` to a file means that one. Any other is the end of a path.
bool is_about(const Override& one, const std::filesystem::path& folder, const Grade& grade) {
  namespace fs = std::filesystem;
  const std::string path = fs::weakly_canonical(fs::absolute(grade.file)).string();
  std::error_code missing;
  if (const fs::path exact = fs::canonical(folder / one.file, missing); !missing) return exact == path;
  std::string wanted = fs::path(one.file).lexically_normal().string();
  while (wanted.starts_with("../")) wanted.erase(0, 3);
  return path.ends_with('/' + wanted);
}

void apply(const Override& one, Grade& grade) {
  if (grade.sheet == nullptr) return;
  // "V2-Q3", "Q3" and "3" are the same question.
  const llvm::StringRef digits =
      llvm::StringRef(one.question).substr(one.question.find_last_not_of("0123456789") + 1);
  std::size_t number = 0;
  if (digits.getAsInteger(10, number) || number < 1 || number > grade.marks.size())
    throw InputError(fmt::format("{}: the sheet has no question `{}`", one.origin, one.question));
  const Exercise& exercise = (*grade.sheet)[number - 1];
  double score = 0;
  if (llvm::StringRef(boost::replace_all_copy(one.score, ",", ".")).getAsDouble(score) ||
      !(score >= 0 && score <= exercise.points))
    throw InputError(
        fmt::format("{}: `{}` is no score from 0 to {}", one.origin, one.score, exercise.points));
  grade.marks[number - 1] = {score / exercise.points,
                             {"set by the teacher" + (one.note.empty() ? "" : ": " + one.note)}};
  grade.overridden.insert(number - 1);
  std::erase(grade.problems, exercise.id + " is unreadable");
}

}  // namespace

std::vector<Override> read_overrides(const std::string& name, const std::string& text) {
  std::vector<Override> overrides;
  for (auto [line, cells] : records_in(text, separator_of(text))) {
    while (!cells.empty() && cells.front().empty()) cells.erase(cells.begin());
    const auto filled = std::ranges::count_if(cells, [](const std::string& cell) { return !cell.empty(); });
    if (filled == 0 || boost::iequals(cells.front(), "file") || (filled == 1 && overrides.empty())) continue;
    const std::string origin = fmt::format("{}:{}", name, line);
    if (cells.size() < 3)
      throw InputError(origin + ": a row needs a file, a question and a score, as in `0417.csv,Q3,2`");
    cells.resize(std::max<std::size_t>(cells.size(), 4));
    // An apostrophe keeps a spreadsheet from taking a cell for a formula.
    for (std::string& cell : cells) cell.erase(0, cell.starts_with('\'') ? 1 : 0);
    overrides.push_back({origin, cells[0], cells[1], cells[2], cells[3]});
  }
  return overrides;
}

std::string with_override(const std::string& text, const Override& added) {
  Grid grid{{"file", "question", "score", "note"}};
  for (const Override& one : read_overrides(kOverridesName, text))
    grid.body.push_back({one.file, one.question, one.score, one.note});
  grid.body.push_back({added.file, added.question, added.score, added.note});
  return emit::document::as_csv({grid});
}

void apply_overrides(std::span<const Override> overrides, const std::filesystem::path& folder,
                     std::span<Grade> grades) {
  for (const Override& one : overrides) {
    const auto fits = [&](const Grade& grade) { return is_about(one, folder, grade); };
    if (std::ranges::count_if(grades, fits) > 1)
      throw InputError(
          fmt::format("{}: `{}` fits several files; give more of its path", one.origin, one.file));
    if (const auto grade = std::ranges::find_if(grades, fits); grade != grades.end()) apply(one, *grade);
  }
}

}  // namespace logicov::teaching
