// A stored report, as the formats read it. What an earlier release did not write is empty.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "emit/report/tally.h"

namespace logicov::stored {

using Json = nlohmann::ordered_json;

struct Requirement {
  std::string criterion;
  std::string function;
  std::uint32_t line = 0;
  std::string status;  ///< A verdict, or "excluded".
  const Json* json = nullptr;

  [[nodiscard]] bool is_covered() const { return status == "covered"; }
  [[nodiscard]] bool is_owed() const { return is_covered() || status == "unknown"; }
  [[nodiscard]] std::string text(const char* field) const { return json->value(field, ""); }
  /// All that show a row of it.
  [[nodiscard]] std::vector<std::string> tests() const;
  void add_to(Tally& counts) const;
};

struct Unit {
  std::string file;
  const Json* json = nullptr;
  std::vector<Requirement> requirements;

  [[nodiscard]] std::vector<const Requirement*> under(std::string_view criterion) const;
  /// Whether each line that has a requirement is known to have run.
  [[nodiscard]] std::map<std::uint32_t, bool> lines() const;
  /// Those of `outcome` and `case` or, failing that, of `branch`.
  [[nodiscard]] std::vector<const Requirement*> branches() const;
};

/// They refer to `report`.
std::vector<Unit> units_of(const Json& report);

/// The list called `field`, which may be missing.
const Json& list_in(const Json& object, const char* field);

std::string as_html(const Json& report);
std::string as_lcov(const Json& report, bool has_mcdc);
std::string as_cobertura(const Json& report);
std::string as_sarif(const Json& report);
std::string as_matrix(const Json& report);

}  // namespace logicov::stored
