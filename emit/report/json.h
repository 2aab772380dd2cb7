// The machine-readable forms of a result. docs/reference.md describes their fields.
#pragma once

#include <span>
#include <string>

#include "model/report.h"

namespace logicov::emit {

/// One unit's part of `report.json`, with the exclusions that were held against it.
std::string unit_json(const Report& report, const std::string& stem, std::span<const Exclusion> exclusions);

/// The answer to a query: each requirement with the inputs that meet it.
std::string query_json(const Report& report);

}  // namespace logicov::emit
