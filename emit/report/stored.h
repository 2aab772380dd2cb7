// A stored report, as the formats read it. What an earlier release did not write is empty.
#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "emit/report/tally.h"

namespace logicov::emit::stored {

using Json = nlohmann::ordered_json;

/// Stands in the id of a dead statement where that of a requirement has its criterion.
inline constexpr std::string_view kDeadCode = "dead";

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
};

struct Unit {
  std::string file;
  const Json* json = nullptr;
  std::vector<Requirement> requirements;
  std::size_t index = 0;                     ///< Among the report's units.
  std::string name;                          ///< `file`, without the folders of one machine.
  std::string top_folder;                    ///< What `name` is relative to, if `file` is absolute.
  std::map<std::string, const Json*> tests;  ///< By name.
  std::vector<const Json*> findings;

  /// A path, or a flag that ends in one, relative to `top_folder` if it lies there.
  [[nodiscard]] std::string without_top_folder(std::string word) const;

  [[nodiscard]] std::vector<const Requirement*> under(std::string_view criterion) const;
  /// Whether each line has run. Without `knows_lines`, only those that have a requirement are there.
  [[nodiscard]] std::map<std::uint32_t, bool> lines() const;
  [[nodiscard]] bool knows_lines() const { return json->contains("lines") || !under("line").empty(); }

  /// Those of `outcome` and `case` or, failing that, of `branch`, unless they are excluded.
  [[nodiscard]] std::vector<const Requirement*> branches() const;
};

/// They refer to `report`.
std::vector<Unit> units_of(const Json& report);

/// The list called `field`, which may be missing.
const Json& list_in(const Json& object, const char* field);

/// What a proof with the field `assumed_absent` assumes, as the end of a sentence. It may be empty.
std::string assumption_text(const Json& proof);

/// The field `lines` of a unit, and back.
Json json_of_lines(const std::map<std::uint32_t, bool>& lines);
std::map<std::uint32_t, bool> recorded_lines(const Json& unit);

/// The same for a list of texts.
std::vector<std::string> words_in(const Json& object, const char* field);

/// Such as "gauge.c:3", or only the file if `line` is 0.
std::string place_text(const std::string& file, std::uint32_t line);

}  // namespace logicov::emit::stored
