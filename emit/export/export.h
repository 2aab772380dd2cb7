// Makes other formats from the text of a `report.json` of any release.
#pragma once

#include <string>
#include <string_view>

namespace logicov {

enum class ExportFormat { html, lcov, lcov_mcdc, cobertura, sarif, csv };

/// `name` is for messages. Throws `InputError` if the text is no report.
std::string export_report(const std::string& name, std::string_view text, ExportFormat format);

}  // namespace logicov
