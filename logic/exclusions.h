// Reviewed reasons to leave requirements unmet.
//
//   if (sensor_is_broken()) halt();  // logicov-exclude: only a hardware fault does this
//   // logicov-exclude(mcdc, outcome): about the next line, and only these criteria
#pragma once

#include "model/report.h"

namespace logicov {

/// These throw `InputError` for one without a justification. `name` is the file's.
std::vector<Exclusion> exclusions_in_source(const std::string& name, std::string_view text);
/// Each line has a requirement's id or a function's name, then `#` and the justification.
std::vector<Exclusion> exclusions_in_list(const std::string& name, std::string_view text);

/// Gives the `unknown` verdicts that it is about its justification, and counts them.
void apply_exclusion(Exclusion& exclusion, Report& report);

}  // namespace logicov
