// Has Clang read the text of a precompiled header, so that the functions in it are seen like any others.
#pragma once
#include <filesystem>
#include <string>
#include <vector>

namespace clang {
class CompilerInvocation;
}

namespace logicov::frontend {

/// Whether `file` is one of those that CMake writes in order to precompile headers.
inline bool is_cmake_pch(const std::filesystem::path& file) {
  return file.stem().stem() == "cmake_pch";
}

/// Has a command include the headers that CMake's file for precompiling lists, in place of that file. It
/// would make them system headers, and it lies in a build folder that may not last.
std::vector<std::string> without_cmake_pch(const std::vector<std::string>& words,
                                           const std::filesystem::path& directory);

void read_precompiled_headers_as_text(clang::CompilerInvocation& invocation);

}  // namespace logicov::frontend
