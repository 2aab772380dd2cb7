// Proofs of infeasibility as files that any SMT solver can check.
#pragma once

#include <map>
#include <string>

#include "model/report.h"

namespace logicov::emit {

/// `stem` is what the names of the unit's generated files start with.
std::string proof_file_name(const std::string& stem, const Requirement& requirement);

/// A review of a verdict about `function` holds as long as this stays the same.
std::string code_checksum(const Unit& unit, FunctionId function, bool assumes_user);

/// By name, one for each verdict that has a proof.
std::map<std::string, std::string> proof_files(const Report& report, const std::string& stem);

}  // namespace logicov::emit
