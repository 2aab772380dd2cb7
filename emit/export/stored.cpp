#include "emit/export/stored.h"

#include <fmt/format.h>

#include <set>

#include "emit/export/export.h"
#include "model/error.h"

namespace logicov {
namespace stored {

const Json& list_in(const Json& object, const char* field) {
  static const Json empty = Json::array();
  return object.contains(field) ? object[field] : empty;
}

std::vector<std::string> Requirement::tests() const {
  std::set<std::string> names = list_in(*json, "tests");
  for (const Json& side : list_in(*json, "own_tests")) names.insert(side.begin(), side.end());
  return {names.begin(), names.end()};
}

void Requirement::add_to(Tally& counts) const {
  ++(is_covered()             ? counts.covered
     : status == "infeasible" ? counts.infeasible
     : status == "unknown"    ? counts.unknown
                              : counts.excluded);
}

std::vector<const Requirement*> Unit::under(std::string_view criterion) const {
  std::vector<const Requirement*> found;
  for (const Requirement& requirement : requirements) {
    if (requirement.criterion == criterion) found.push_back(&requirement);
  }
  return found;
}

std::map<std::uint32_t, bool> Unit::lines() const {
  const bool has_lines = !under("line").empty();
  std::map<std::uint32_t, bool> lines;
  for (const Requirement& requirement : requirements) {
    const bool counts = has_lines ? requirement.criterion == "line" || requirement.criterion == "function"
                                  : !requirement.json->contains("mutant") || requirement.is_covered();
    if (counts) lines[requirement.line] |= requirement.is_covered();
  }
  return lines;
}

std::vector<const Requirement*> Unit::branches() const {
  std::vector<const Requirement*> found = under("outcome");
  std::ranges::copy(under("case"), std::back_inserter(found));
  return found.empty() ? under("branch") : found;
}

std::vector<Unit> units_of(const Json& report) {
  std::vector<Unit> units;
  std::map<std::string, std::size_t> by_file;
  for (const Json& unit : report.at("units")) {
    by_file.emplace(unit.at("file"), units.size());
    units.push_back({unit.at("file"), &unit});
  }
  for (const Json& entry : report.at("requirements")) {
    const auto unit = by_file.find(entry.at("file"));
    if (unit == by_file.end()) throw InputError("a requirement's file is not among the units");
    units[unit->second].requirements.push_back(
        {entry.at("criterion"), entry.at("function"), entry.at("line"),
         entry.contains("exclusion") ? "excluded" : entry.at("status").get<std::string>(), &entry});
  }
  return units;
}

}  // namespace stored

std::string export_report(const std::string& name, std::string_view text, ExportFormat format) {
  try {
    const auto report = stored::Json::parse(text);
    if (report.at("version") != 1) throw InputError("it is from a later release of logicov");
    switch (format) {
      case ExportFormat::html: return stored::as_html(report);
      case ExportFormat::lcov:
      case ExportFormat::lcov_mcdc: return stored::as_lcov(report, format == ExportFormat::lcov_mcdc);
      case ExportFormat::cobertura: return stored::as_cobertura(report);
      case ExportFormat::sarif: return stored::as_sarif(report);
      case ExportFormat::csv: break;
    }
    return stored::as_matrix(report);
  } catch (const stored::Json::exception& error) {
    throw InputError(fmt::format("{}: is no report of logicov's: {}", name, error.what()));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

}  // namespace logicov
