// `exercises.json`, which holds all that `grade` needs.
#pragma once

#include "teaching/sheets.h"

namespace logicov::teaching {

std::string exercises_json(const std::vector<Sheet>& sheets, const SheetOptions& options);

/// The exercises have ids, kinds, points and keys. Throws `InputError`.
std::vector<Sheet> read_exercises(const std::string& name, const std::string& text);

}  // namespace logicov::teaching
