// Keeps a committed suite away from files, processes and the network once its unit begins to use them.
//
// Such a call had no stub when the suite was written, so it would reach the real library. It leads to a
// function that names it and fails the test instead.
#pragma once

#include <string>

#include "emit/tests/style.h"
#include "model/report.h"

namespace logicov::emit {

/// Stands after the text of the unit, or of a linked file.
std::string call_guard(const Report& report, Framework framework);

/// The functions that the calls lead to, for the support header.
std::string refusing_functions(Language language);

}  // namespace logicov::emit
