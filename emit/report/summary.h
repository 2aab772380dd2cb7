// What `generate` prints when it is done.
#pragma once

#include <span>

#include "emit/report/whole.h"
#include "model/report.h"

namespace logicov::emit {

/// Gives `result` its lines about what is not covered and why, and about the findings.
void summarise(const Report& report, UnitResult& result);

/// Those lines and each criterion's figures. Unless it `lists_all`, long lists are cut.
std::string summary_text(const nlohmann::ordered_json& report, std::span<const UnitResult> results,
                         bool lists_all);

}  // namespace logicov::emit
