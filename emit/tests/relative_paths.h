// Paths in generated files. They are written as marks, which become relative to whichever folder the files
// end up in: a shard's tests are merged into another folder than their own.
#pragma once

#include <filesystem>
#include <string>

namespace logicov::emit {

/// `text` inside a quoted CMake argument, where no variable, list or generator expression arises from it.
std::string cmake_text(std::string_view text);

enum class Quoting : char { include = 'i', cmake = 'c' };
/// A mark holds the path relative to the current folder.
std::string path_mark(const std::filesystem::path& target, Quoting quoting);

/// `folder` need not exist yet. Throws `InputError` if no `#include` there can name a source.
std::string with_paths_from(const std::filesystem::path& folder, std::string_view text);

std::filesystem::path relative_path(const std::filesystem::path& folder, const std::filesystem::path& target);

}  // namespace logicov::emit
