// What `report.json` says of the circumstances of a run.
#pragma once

#include <nlohmann/json.hpp>

namespace logicov::project {

/// Adds the revision and the version of Clang. In the command and the flags, paths of this machine become
/// relative to the current folder, so that every checkout gives the same report.
void complete_run_record(nlohmann::ordered_json& report);

}  // namespace logicov::project
