// The marks of answer files, and what `grade` prints of them.
#pragma once

#include <set>
#include "teaching/marking.h"

namespace logicov::teaching {

struct Grade {
  std::string file;
  const Sheet* sheet = nullptr;  ///< None if the file could not be read.
  std::vector<Mark> marks;
  std::vector<std::string> problems;
  std::size_t variant = 0;           ///< From 1, if there are several.
  std::set<std::size_t> overridden;  ///< The marks that the teacher has set.

  [[nodiscard]] double score() const;
  [[nodiscard]] unsigned maximum() const;
};

/// Throws `InputError` if the file answers none of the sheets.
Grade grade_file(const Engines& engines, const std::vector<Sheet>& sheets, const std::string& name,
                 const std::string& text);

std::string grades_text(const std::vector<Grade>& grades);
std::string grades_json(const std::vector<Grade>& grades);
/// One row for each file. Of what a student wrote, it has only the file's name.
std::string gradebook(const std::vector<Grade>& grades, const std::vector<Sheet>& sheets);

}  // namespace logicov::teaching
