// The C text around a unit's unchanged source. It gives static functions and globals symbols that tests can
// link with, and sends the unit's calls to the stubs. `test_side.h` declares the same symbols for the tests.
#pragma once

#include <string>

#include "model/report.h"

namespace logicov::emit {

/// The C that stands before and after the unit's own text.
struct Wrapper {
  std::string before;
  std::string after;
};

Wrapper wrapper_of(const Report& report);
Wrapper wrapper_of(const Report& report, const LinkedFile& file);

/// For tests in C, which have no child process: sends the calls that would end the program to the test.
std::string ending_redirections(const Report& report);

/// Binds what the unit calls to the stubs.
std::string redirections(const Report& report);

}  // namespace logicov::emit
