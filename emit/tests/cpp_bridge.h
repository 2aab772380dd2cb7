// The text that follows a unit which the tests include. Including it lets them reach its unnamed namespaces
// and its templates.
#pragma once

#include "emit/tests/names.h"
#include "emit/tests/style.h"
#include "model/report.h"

namespace logicov::emit {

/// What stands between the unit's text and its tests: stubs, stand-ins and mocks.
std::string after_cpp_unit(const Report& report, const Names& names, const std::string& space,
                           Framework framework);

/// The mock classes that the tests make.
std::set<std::string> mocks_in(const Report& report);

}  // namespace logicov::emit
