#pragma once

#include <string>

namespace logicov::emit {

/// A blank line, a comment and the code that it is about. Nothing if there is no code.
inline std::string section(std::string_view comment, const std::string& code) {
  return code.empty() ? "" : '\n' + std::string(comment) + '\n' + code;
}

}  // namespace logicov::emit
