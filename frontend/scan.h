// What can be learnt about a source more cheaply than by compiling it with probes.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "frontend/compile.h"

namespace logicov::frontend {

/// Paths are canonical.
struct Scan {
  std::string
      digest;  ///< Changes with any file that the preprocessor reads, and with any macro of the flags.
  /// Those of them that are not the machine's own, each with a digest of its text and macros that were used.
  std::map<std::filesystem::path, std::uint64_t> files;
  std::set<std::filesystem::path> headers;  ///< Those that are included and may define a function.
  bool is_cpp = false;
};

/// Only preprocesses. Throws `InputError` as `compile` does.
Scan scan(const Source& source);

/// Functions and variables with external linkage, by their names in the source.
struct Symbols {
  std::vector<std::string> functions;  ///< Those that it defines.
  std::vector<std::string> variables;
  std::vector<std::string> wanted;
};

Symbols symbols_of(const Source& source);

/// Whether GCC and Clang see other code in it, attributes aside, because it asks which compiler they are.
bool differs_between_compilers(Source source);

}  // namespace logicov::frontend
