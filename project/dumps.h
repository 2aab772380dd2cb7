// What `logicov dump` prints. The form is for logicov's developers, and may change in any release.
#pragma once

#include "project/query.h"

namespace logicov::project {

/// The routines of the functions that `request` selects, with the probes of its criteria.
std::string dump_ir(const QueryRequest& request);

/// The plan of each test that answers `request`, with the requirements that it serves.
std::string dump_plans(const QueryRequest& request);

}  // namespace logicov::project
