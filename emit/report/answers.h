// What `query` prints: for each requirement the inputs that meet it, side by side, or why none do.
#pragma once

#include <string>

#include "model/report.h"

namespace logicov::emit {

std::string answers_text(const Report& report);

}  // namespace logicov::emit
