// The machine-readable forms of a result. docs/reference.md describes their fields.
#pragma once

#include <span>
#include <string>

#include "logic/criterion.h"
#include "model/report.h"

namespace logicov {

/// The text of `report.json`.
std::string report_json(const Assessment& assessment, const Criteria& criteria,
                        std::string_view tool_version);

/// The answer to a query: each requirement with the inputs that meet it.
std::string query_json(const Report& report);

}  // namespace logicov
