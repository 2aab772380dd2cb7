// Values and users' text as C++ tokens.
#pragma once

#include <string>
#include <string_view>

#include "emit/tests/printers/framework.h"
#include "model/type.h"

namespace logicov::emit {

/// A literal of an integer, Boolean or floating type. `width` is less than the type's for a bit-field.
std::string number_literal(const Type& type, unsigned width, Word bits, Language language = Language::cpp);

std::string string_literal(std::string_view text);

/// Text that can stand in a `//` comment without ending or extending it.
std::string comment_text(std::string_view text);

/// "heater_on" gives "HeaterOn", and "celsius < low" gives "CelsiusLtLow".
std::string camel_case(std::string_view text);

}  // namespace logicov::emit
