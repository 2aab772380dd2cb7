// Compiles a C++ file with the harness through which plans call it.
#pragma once

#include "frontend/driver/source.h"

namespace logicov::frontend {

/// What `linked` defines is left undefined, and gets no stub.
Compiled compile_cpp(const Source& source, const LinkedCode& linked);

/// With no harness, and no instance that the source does not ask for. `helpful` becomes that of its
/// `Harness`.
Compiled compile_cpp_alone(const Source& source, std::vector<std::string>& helpful);

}  // namespace logicov::frontend
