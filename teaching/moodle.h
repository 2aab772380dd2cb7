// Questions as Moodle XML.
#pragma once

#include "teaching/exercise.h"

namespace logicov::teaching {

/// Moodle compares an answer with a fixed one, so it cannot mark a question that has many.
bool moodle_can_mark(const Exercise& exercise);

/// Each place on the sheets is a category that holds its variants, for a quiz to draw from.
std::string moodle_xml(const std::vector<Sheet>& sheets);

}  // namespace logicov::teaching
