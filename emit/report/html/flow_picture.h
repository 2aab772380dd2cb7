#pragma once

#include "emit/report/stored.h"

namespace logicov::emit::html {

/// A function's flow graph as SVG, with its nodes in source order and what was toured marked. Empty if no
/// requirement of the function is a path.
std::string flow_picture(const stored::Unit& unit, const stored::Json& function);

}  // namespace logicov::emit::html
