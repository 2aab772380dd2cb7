// The GoogleTest project for some units, as the text of its files.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>

#include "emit/code/style.h"
#include "emit/gtest/assertions.h"
#include "model/report.h"

namespace logicov {

/// By name.
using Files = std::map<std::string, std::string>;

/// For each source, what the names of its generated files start with.
std::vector<std::string> stems_of(std::span<const std::filesystem::path> sources);

/// The names of the files that `project_files` gives.
std::vector<std::string> project_file_names(std::span<const Report> reports);

/// `folder` is where the files will lie. Throws `InputError` if no `#include` there can name a source.
Files project_files(std::span<const Report> reports, const std::filesystem::path& folder, Style style);

/// For a C++ unit: all that is compiled after its own text, for GoogleTest.
std::string text_after_unit(const Report& report, const std::string& stem);

}  // namespace logicov
