// Reads a C++ source for the first time, and works out what to compile after it.
#pragma once

#include "frontend/driver/source.h"
#include "frontend/interface/harness.h"

namespace logicov::frontend {

struct PreparedCpp {
  std::string text;  ///< The source's own, and then what instantiates its templates.
  std::size_t own_size = 0;
  Harness harness;
  std::vector<std::string> macros;  ///< See `Unit`.
  std::vector<std::string> notes;
};

/// Only the source's own text.
PreparedCpp unprepared(const Source& source);

/// Throws `InputError` if the source, an instance that the user names or a builder does not compile.
PreparedCpp prepare(const Source& source, const LinkedCode& linked);

}  // namespace logicov::frontend
