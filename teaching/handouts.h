// The files that a teacher gets.
#pragma once

#include "teaching/sheets.h"

namespace logicov::teaching {

struct HandoutFormats {
  bool latex = false;
  bool moodle = false;
};

/// By path, below `student/` and `teacher/`. Several variants each get a folder in both.
std::map<std::string, std::string> handouts(const std::vector<Sheet>& sheets, const SheetOptions& options,
                                            HandoutFormats formats);

/// With its heading, and how to write the answer.
Page question_page(const Exercise& exercise);
/// The steps, and then the answer.
Page solution_page(const Exercise& exercise);

}  // namespace logicov::teaching
