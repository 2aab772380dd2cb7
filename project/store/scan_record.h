// What the frontend's scans find, as JSON for the workers' pipes and for the cache.
#pragma once

#include <nlohmann/json.hpp>

#include "frontend/scan.h"

namespace logicov::frontend {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Scan, digest, files, headers, is_cpp)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Symbols, functions, variables, wanted)

}  // namespace logicov::frontend
