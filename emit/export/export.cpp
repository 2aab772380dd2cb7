#include "emit/export/export.h"

#include <fmt/format.h>

#include "emit/export/formats.h"
#include "emit/report/html/pages.h"
#include "model/error.h"

namespace logicov::emit {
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

/// Calls `use`, and names the file in whatever that finds wrong with the report.
template <class Use>
auto naming(const StoredReport& report, Use use) {
  try {
    return use();
  } catch (const stored::Json::exception& error) {
    throw InputError(fmt::format("{}: is not a logicov report: {}", report.file, error.what()));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", report.file, error.what()));
  }
}

}  // namespace

stored::Json parse_report(const StoredReport& report) {
  return naming(report, [&] {
    stored::Json json = stored::Json::parse(report.text);
    if (json.at("version") != 1) throw InputError("it is from a later release of logicov");
    std::ignore = stored::units_of(json);
    return json;
  });
}

Export export_report(const StoredReport& stored_report, const ExportOptions& options) {
  const stored::Json report = parse_report(stored_report);
  std::optional<stored::Comparison> changes;
  if (options.baseline) {
    const stored::Json baseline = parse_report(*options.baseline);
    changes = naming({options.baseline->file + " or " + stored_report.file},
                     [&] { return stored::compare(baseline, report); });
  }
  return naming(stored_report, [&]() -> Export {
    const auto root = [&] { return root_of(report, stored_report.file); };
    switch (options.format) {
      case ExportFormat::html:
        if (options.has_pages) return {.pages = html::pages_of(report, changes)};
        return {html::single_page(report, changes)};
      case ExportFormat::markdown: return {stored::as_markdown(report, changes)};
      case ExportFormat::lcov: return as_lines(stored::as_lcov(report, root(), false), report);
      case ExportFormat::lcov_mcdc: return as_lines(stored::as_lcov(report, root(), true), report);
      case ExportFormat::cobertura: return as_lines(stored::as_cobertura(report, root()), report);
      case ExportFormat::sarif: return {stored::as_sarif(report)};
      case ExportFormat::csv: break;
    }
    return {stored::as_matrix(report)};
  });
}

}  // namespace logicov::emit
