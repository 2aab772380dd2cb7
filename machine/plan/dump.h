#pragma once

#include <string>

#include "model/plan.h"
#include "model/unit.h"

namespace logicov::machine {

/// A plan as text, for debugging: its objects with their cells, its stubs' answers, and its calls.
std::string dump(const Unit& unit, const Plan& plan);

}  // namespace logicov::machine
