// What C declarations make of the names in an expression.
#pragma once

#include <map>
#include <string>

namespace logicov::inline model {

enum class Declared { boolean, number, constant, real, real_constant };
using Declarations = std::map<std::string, Declared, std::less<>>;

}  // namespace logicov::inline model
