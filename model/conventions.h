// What callers keep to though nobody has said so: a length is not negative, `begin` and `end` lie in one
// array, an enumeration has a named value, and a real number is an ordinary one.
#pragma once

#include "model/plan.h"
#include "model/unit.h"

#include <string>
#include <string_view>
#include <vector>

namespace logicov::inline model {

bool names_a_length(std::string_view name);

struct UnusualInput {
  enum class Kind { negative_length, split_range, unnamed_enumerator, special_real };

  Kind kind = Kind::negative_length;
  std::string_view name;  ///< Of the parameter, or of the enumeration.
  std::string_view end;   ///< The second parameter of a range.
};

/// The inputs of `plan` that break a convention.
std::vector<UnusualInput> unusual_inputs(const Unit& unit, const Plan& plan);

/// Whether the parameter is the `end` to a `begin` right before it.
bool ends_range(const Unit& unit, const Function& function, std::size_t parameter);

}  // namespace logicov::inline model
