// What `generate` prints when it is done.
#pragma once

#include <span>
#include <string>

#include "logic/criterion.h"
#include "model/report.h"

namespace logicov {

/// What is not covered and why, the findings, and each criterion's figures. Unless it `lists_all`,
/// long lists are cut.
std::string summary_text(const Assessment& assessment, const Criteria& criteria, bool lists_all);

}  // namespace logicov
