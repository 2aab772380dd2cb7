#pragma once

#include <string>

namespace logicov::measure {

/// Has Graphviz draw a graph. Throws `InputError` if that is not installed.
std::string svg_of(const std::string& dot);

}  // namespace logicov::measure
