// A stored report as static pages, which need no network, and no script but for sorting and printing.
#pragma once

#include "emit/report/comparison.h"

namespace logicov::emit::html {

inline constexpr const char* kEntryName = "report.html";
inline constexpr const char* kPageFolder = "report-files";
/// Each page has this in its head.
inline constexpr std::string_view kPageMark = "<title>logicov";

std::string single_page(const stored::Json& report, const std::optional<stored::Comparison>& changes = {});

/// By their names in a folder. The report of one file is one page. For several, the entry is an index.
std::map<std::string, std::string> pages_of(const stored::Json& report,
                                            const std::optional<stored::Comparison>& changes = {});
std::vector<std::string> page_names_of(const stored::Json& report);

}  // namespace logicov::emit::html
