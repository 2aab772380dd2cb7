// The machine-readable forms of a result. docs/reference.md describes their fields.
#pragma once

#include <span>
#include <string>

#include <map>
#include "emit/report/answers.h"
#include "emit/tests/style.h"
#include "model/report.h"

namespace logicov::emit {

/// What a unit's part of `report.json` says besides its report.
struct UnitContext {
  std::string stem;
  Style style;
  std::span<const Exclusion> exclusions;  ///< Those that were held against the unit.
  std::map<std::string, std::string>
      other_files;  ///< The user's files that go into it, with their checksums.
  bool has_edited_tests = false;
};

/// One unit's part of `report.json`.
std::string unit_json(const Report& report, const UnitContext& context);

/// The answer to a query: each requirement with the inputs that meet it.
std::string query_json(const Answers& answers);

}  // namespace logicov::emit
