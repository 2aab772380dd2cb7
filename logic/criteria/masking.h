#pragma once

#include <vector>

#include "model/predicate.h"
#include "model/requirement.h"

namespace logicov::logic {

/// Masking MC/DC, for the evaluated reading: each condition is true, and is false, in a row where it
/// is not masked. A condition is masked if it stands in the left operand of an `&&` whose right one
/// is then false, or of an `||` whose right one is then true.
std::vector<Requirement> unmasked_values(const Predicate& predicate);

}  // namespace logicov::logic
