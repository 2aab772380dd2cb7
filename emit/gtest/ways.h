// Paths in generated files. They are written as marks, which become the way from whichever folder the files
// end up in: a shard's tests are merged into another folder than their own.
#pragma once

#include <filesystem>
#include <string>

namespace logicov {

/// `text` inside a quoted CMake argument, where no variable, list or generator expression arises from it.
std::string cmake_text(std::string_view text);

enum class Quoting : char { include = 'i', cmake = 'c' };
/// A mark holds the way from the current folder.
std::string marked_way(const std::filesystem::path& target, Quoting quoting);

/// `folder` need not exist yet. Throws `InputError` if no `#include` there can name a source.
std::string with_ways_from(const std::filesystem::path& folder, std::string_view text);

std::filesystem::path way_between(const std::filesystem::path& folder, const std::filesystem::path& target);

}  // namespace logicov
