// Reads calls of a function of integers as students type them.
#pragma once

#include "teaching/reading.h"
#include "teaching/subject.h"

namespace logicov::teaching {

struct TypedCall {
  Arguments arguments;
  std::optional<std::int64_t> expected;  ///< As in `fare(1, 3) == 80`.
};

/// Takes `fare(1, 3)`, `(1, 3)`, `1 3` and `stops = 1, bags = 3`. Words around a call with a name are passed
/// over.
std::vector<Typed<TypedCall>> read_calls(const std::string& text, const Subject& subject);

}  // namespace logicov::teaching
