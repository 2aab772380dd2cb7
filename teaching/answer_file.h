// Reads a student's answers as spreadsheets and text editors save them.
#pragma once

#include <set>
#include "teaching/exercise.h"

namespace logicov::teaching {

struct AnswerFile {
  const Sheet* sheet = nullptr;
  std::vector<std::set<std::string>>
      answers;                        ///< For each question, the different answers that its rows give.
  std::vector<std::string> warnings;  ///< Of rows that belong to no question.
};

/// The ids of the rows say which of `sheets` the file answers. Throws `InputError` if they do not. `text` has
/// plain line ends, or is a workbook.
AnswerFile read_answer_file(const std::string& name, const std::string& text,
                            const std::vector<Sheet>& sheets);

}  // namespace logicov::teaching
