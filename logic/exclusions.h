// Reviewed reasons to leave requirements unmet.
//
//   if (sensor_is_broken()) halt();  // logicov-exclude: only a hardware fault does this
//   // logicov-exclude(mcdc, outcome): about the next line, and only these criteria
//   // logicov-exclude-start: about all up to the comment that stops it
//   // logicov-exclude-stop
#pragma once

#include <string_view>

#include "model/report.h"

namespace logicov::logic {

/// Also from lcov's markers. These throw `InputError` for one that is malformed. `name` is the file's.
std::vector<Exclusion> exclusions_in_source(const std::string& name, std::string_view text);

/// Only those on the definitions of macros, which hold in each file that uses them.
std::vector<Exclusion> macro_exclusions_in(const std::string& name, std::string_view text);

/// Each line has a target, or a pattern between slashes, then `#` and the justification.
std::vector<Exclusion> exclusions_in_list(const std::string& name, std::string_view text);

void check_pattern_of(const Exclusion& exclusion);

/// Gives the `unknown` verdicts that it is about its justification, and counts them. The lines that it is
/// about leave the report, unless they have run.
void apply_exclusion(Exclusion& exclusion, Report& report);

}  // namespace logicov::logic
