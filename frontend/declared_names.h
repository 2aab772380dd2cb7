#pragma once

#include "frontend/compile.h"
#include "model/declared.h"

namespace logicov::frontend {

/// The variables at file scope in `source`, and its constants: enumerators, macros without parameters, and
/// `const` variables that have a value. Throws `InputError` if it does not compile, or for a variable that
/// is not a number of up to 64 bits, or has a value without being `const`.
Declarations declared_names(const Source& source);

}  // namespace logicov::frontend
