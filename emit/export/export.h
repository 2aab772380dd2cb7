// Makes other formats from the text of a `report.json` of any release.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

namespace logicov::emit {

enum class ExportFormat { html, markdown, lcov, lcov_mcdc, cobertura, sarif, csv };

struct StoredReport {
  std::string file;  ///< Where it lies.
  std::string text;
};

struct ExportOptions {
  ExportFormat format = ExportFormat::html;
  std::optional<StoredReport> baseline;  ///< HTML and Markdown say what has changed since this one.
  bool has_pages = false;                ///< HTML is an index and a page for each file, not one text.
};

struct Export {
  std::string text;
  std::vector<std::string> warnings;
  std::map<std::string, std::string> pages;  ///< By their names in a folder.
};

/// These throw `InputError` if a text is no report.
nlohmann::ordered_json parse_report(const StoredReport& report);
Export export_report(const StoredReport& stored_report, const ExportOptions& options);

}  // namespace logicov::emit
