#include "emit/report/stored.h"

#include <fmt/format.h>

#include <set>

#include "emit/report/export.h"
#include "model/error.h"

namespace logicov::emit {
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
  const bool has_lines = knows_lines();
  std::map<std::uint32_t, bool> lines = recorded_lines(*json);
  for (const Requirement& requirement : requirements) {
    const bool counts = has_lines ? requirement.criterion == "line" || requirement.criterion == "function"
                                  : !requirement.json->contains("mutant") || requirement.is_covered();
    if (counts && requirement.status != "excluded") lines[requirement.line] |= requirement.is_covered();
  }
  return lines;
}

Json json_of_lines(const std::map<std::uint32_t, bool>& lines) {
  Json json{{"run", Json::array()}, {"not_run", Json::array()}};
  for (const auto& [line, has_run] : lines) json[has_run ? "run" : "not_run"].push_back(line);
  return json;
}

std::map<std::uint32_t, bool> recorded_lines(const Json& unit) {
  std::map<std::uint32_t, bool> lines;
  if (!unit.contains("lines")) return lines;
  for (const std::uint32_t line : unit["lines"].at("not_run")) lines[line] = false;
  for (const std::uint32_t line : unit["lines"].at("run")) lines[line] = true;
  return lines;
}

std::vector<const Requirement*> Unit::branches() const {
  std::vector<const Requirement*> found = under("outcome");
  std::ranges::copy(under("case"), std::back_inserter(found));
  if (found.empty()) found = under("branch");
  std::erase_if(found, [](const Requirement* branch) { return branch->status == "excluded"; });
  return found;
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

namespace {

/// The folder in which the run was made. A report that lies outside it names it. Any other lies in a tree
/// that may have moved, or was copied to where it is needed.
std::filesystem::path root_of(const stored::Json& report, const std::filesystem::path& file) {
  namespace fs = std::filesystem;
  std::vector<fs::path> candidates;
  if (report.contains("directory")) candidates.emplace_back(report["directory"].get<std::string>());
  for (fs::path folder = fs::weakly_canonical(fs::absolute(file)); folder.has_relative_path();)
    candidates.push_back(folder = folder.parent_path());
  candidates.insert(candidates.begin(), fs::current_path());
  const auto files_found = [&](const fs::path& folder) {
    return std::ranges::count_if(report.at("units"), [&](const stored::Json& unit) {
      return fs::is_regular_file(folder / unit.at("file").get<std::string>());
    });
  };
  return *std::ranges::max_element(candidates, {}, files_found);
}

Export as_lines(std::string text, const stored::Json& report) {
  Export result{std::move(text)};
  for (const stored::Unit& unit : stored::units_of(report)) {
    if (!unit.knows_lines() && std::ranges::any_of(unit.requirements, &stored::Requirement::is_covered))
      result.warnings.push_back(
          unit.file +
          ": the report does not say which lines ran, so only those with a "
          "requirement are exported; make the report again, from new traces if it has any");
  }
  return result;
}

}  // namespace

Export export_report(const std::string& name, std::string_view text, ExportFormat format) {
  try {
    const auto report = stored::Json::parse(text);
    if (report.at("version") != 1) throw InputError("it is from a later release of logicov");
    switch (format) {
      case ExportFormat::html: return {stored::as_html(report)};
      case ExportFormat::lcov:
      case ExportFormat::lcov_mcdc:
        return as_lines(stored::as_lcov(report, root_of(report, name), format == ExportFormat::lcov_mcdc),
                        report);
      case ExportFormat::cobertura:
        return as_lines(stored::as_cobertura(report, root_of(report, name)), report);
      case ExportFormat::sarif: return {stored::as_sarif(report)};
      case ExportFormat::csv: break;
    }
    return {stored::as_matrix(report)};
  } catch (const stored::Json::exception& error) {
    throw InputError(fmt::format("{}: is not a logicov report: {}", name, error.what()));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

}  // namespace logicov::emit
