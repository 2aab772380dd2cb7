#pragma once

#include <filesystem>
#include <string>

namespace logicov {

/// `-` is standard input. Throws `InputError`.
std::string read_file(const std::filesystem::path& file);

/// Empty if there is no such file.
std::string read_if_there(const std::filesystem::path& file);

std::filesystem::path whole_path(const std::filesystem::path& file);

/// The way from the current folder if `file` is below it, and the whole path otherwise.
std::filesystem::path short_path(const std::filesystem::path& file);

/// Replaces the file in one step. Throws `InputError`.
void replace_file(const std::filesystem::path& file, const std::string& text);

}  // namespace logicov
