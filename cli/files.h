#pragma once

#include <filesystem>
#include <string>

namespace logicov {

/// `-` is standard input. Throws `InputError`.
std::string read_file(const std::filesystem::path& file);

/// Replaces the file in one step. Throws `InputError`.
void replace_file(const std::filesystem::path& file, const std::string& text);

}  // namespace logicov
