#pragma once

#include <string>

#include "model/report.h"

namespace logicov::emit {

/// Why no input meets `requirement`, in the terms of the user's source. `verdict` has the proof's conflict
/// and assumptions, and `reason` is of one of the kinds for `infeasible`.
std::string proof_text(const Unit& unit, const Requirement& requirement, const Verdict& verdict,
                       const Reason& reason);

}  // namespace logicov::emit
