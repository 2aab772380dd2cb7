// `math.h`, computed by the library that this program is linked with, as the generated tests are.
#pragma once

#include <array>
#include <string_view>

#include "model/word.h"

namespace logicov::machine {

struct MathFunction {
  struct Result {
    Word bits = 0;
    Word output = 0;  ///< What `frexp` and `modf` store through their last argument.
    int error_number = 0;
  };
  using Arguments = std::array<Word, 3>;

  Result (*call)(const Arguments&) = nullptr;
  unsigned real_width = 0;  ///< Of its first parameter.
  unsigned output_width = 0;
};

const MathFunction* math_function_named(std::string_view symbol);

}  // namespace logicov::machine
