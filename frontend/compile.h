// Compiles a C or C++ file to a unit and to LLVM IR in which every clause is probed.
//
//   const Compiled compiled = compile({.file = "thermostat.c", .readings = {Reading::evaluated}});
#pragma once

#include "frontend/driver/source.h"

namespace logicov::frontend {

/// Throws `InputError`, with Clang's diagnostics, if the source does not compile.
Compiled compile(const Source& source);

/// The same, without the library models that another target needs.
Compiled compile_alone(const Source& source);

/// Whether its name is that of a C or C++ source or header.
bool is_source_file(const std::filesystem::path& file);

}  // namespace logicov::frontend
