// Has Clang check a file that we have written, without generating code.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "frontend/driver/source.h"

namespace logicov::frontend {

struct CompileError {
  std::string message;
  /// The lines of the file itself that lead to it: where it stands, or what needs the template that has it.
  std::vector<std::uint32_t> lines;
  bool is_missing_header = false;
};

/// The bodies of the standard library's functions are skipped, which saves most of the time.
std::vector<CompileError> errors_in(const Source& source);

}  // namespace logicov::frontend
