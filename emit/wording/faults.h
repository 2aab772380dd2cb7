#pragma once

#include <string>

#include "model/fault.h"

namespace logicov::emit {

/// What happens in the run, as in "a null pointer is dereferenced". For a fault of the kind `unsupported` it
/// is the name of a thing instead, as in "inline assembly".
std::string fault_text(const FaultDescription& fault);

}  // namespace logicov::emit
