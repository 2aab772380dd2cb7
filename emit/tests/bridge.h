// Lets C++ tests reach a C unit that stays as it is. A C file includes the unit and gives its static
// functions and globals link names; a header declares them again in C++, with the same layout.
#pragma once

#include <string>

#include "emit/tests/names.h"
#include "emit/tests/style.h"
#include "model/report.h"

namespace logicov::emit {

/// The C that stands before and after the unit's own text.
struct Wrapper {
  std::string before;
  std::string after;
};

Wrapper wrapper_of(const Report& report);
Wrapper wrapper_of(const Report& report, const LinkedFile& file);

/// The declarations and stubs, in a namespace called `space`.
std::string test_side(const Report& report, const Names& names, const std::string& space,
                      Framework framework);

/// Binds what the unit calls to the stubs.
std::string redirections(const Report& report);

}  // namespace logicov::emit
