// Finds what a build has compiled with probes, whether or not any test links it.
//
// Each object file carries the line of its unit, so there is no file beside it that a cache or a clean could
// lose.
#pragma once

#include <filesystem>
#include <set>

#include "measure/trace.h"

namespace logicov::measure {

/// The top folders of the builds that the units come from, as far as those are still there.
std::set<std::filesystem::path> build_folders_of(const Traces& traces);

/// The units of all object files, libraries and programs in or below the folder.
Traces units_built_in(const std::filesystem::path& folder);

}  // namespace logicov::measure
