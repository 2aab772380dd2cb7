// Turns exceptions into plain control flow, so that neither executor needs to know of them.
//
// A throw sets a flag and returns. After each call that may throw, the caller tests the flag, and then goes
// to its landing pad or returns in turn. A landing pad clears the flag and asks the runtime's model which
// handler fits.
#pragma once

#include <string_view>

namespace llvm {
class Module;
}

namespace logicov::machine {

inline constexpr std::string_view kUnwindingFlag = "__logicov_unwinding";

/// Makes the module refer to the parts of the runtime that lowering needs, so that they get linked.
void require_unwinding(llvm::Module& module);

void lower_exceptions(llvm::Module& module);

}  // namespace logicov::machine
