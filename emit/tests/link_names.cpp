#include "emit/tests/link_names.h"

#include "model/error_number.h"

namespace logicov::emit {

bool is_renamed(const Function& function) {
  return function.is_defined && !function.is_static && function.name == function.symbol &&
         (function.name == "main" || function.is_library);
}

bool is_state(const Global& global) {
  return (!global.is_const || !global.is_defined) && !is_error_number(global) &&
         (global.is_portable || !global.is_defined);
}

std::string link_name(const Function& function) {
  return function.is_static || is_renamed(function) || function.hides_library
             ? "logicov_unit_" + function.name
             : function.symbol;
}

std::string link_name(const Global& global) {
  return !global.is_defined ? "logicov_stub_" + global.symbol
         : global.is_static ? "logicov_unit_" + global.name
                            : global.symbol;
}

}  // namespace logicov::emit
