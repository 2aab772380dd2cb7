// Makes other formats from the text of a `report.json` of any release.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace logicov::emit {

enum class ExportFormat { html, lcov, lcov_mcdc, cobertura, sarif, csv };

struct Export {
  std::string text;
  std::vector<std::string> warnings;
};

/// `file` is where the report lies. Throws `InputError` if the text is no report.
Export export_report(const std::string& file, std::string_view text, ExportFormat format);

}  // namespace logicov::emit
