// The fields of a unit in `report.json` that describe its code: functions, decisions and statements.
#pragma once

#include <nlohmann/json.hpp>

#include "emit/tests/test_names.h"

namespace logicov::emit {

void add_structure(const Report& report, const std::vector<TestName>& test_names,
                   nlohmann::ordered_json& unit);

}  // namespace logicov::emit
