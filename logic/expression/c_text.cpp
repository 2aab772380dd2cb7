#include "logic/expression/c_text.h"

#include <fmt/format.h>

namespace logicov::logic {
namespace {

/// Puts the user's text on lines of its own, so that a diagnostic names and quotes only that.
std::string quoted(std::string_view origin, std::string_view text) {
  return fmt::format("\n#line 1 \"{}\"\n{}\n", origin, text);
}

std::string type_of(const Variable& variable) {
  if (variable.is_declared) return fmt::format("typeof_unqual({})", variable.name);
  return variable.is_boolean ? "bool" : variable.is_real ? "double" : "int";
}

}  // namespace

std::string declarations_in_c(std::span<const std::string> declarations) {
  std::string text = "#include <float.h>\n#include <limits.h>\n#include <stddef.h>\n#include <stdint.h>\n";
  for (const std::string& declaration : declarations) text += quoted("--declare", declaration) + ";\n";
  return text;
}

std::string group_function(std::size_t group) {
  return fmt::format("__logicov_group_{}", group);
}

std::string groups_in_c(const Question& question) {
  std::string text;
  for (std::size_t index = 0; index < question.groups.size(); ++index) {
    const ClauseGroup& group = question.groups[index];
    text += fmt::format("bool {}(int __logicov_position", group_function(index));
    for (const Variable& variable : group.variables)
      text += fmt::format(", {}{}", type_of(variable), quoted("variable", identifier_for(variable.name)));
    text += ") {\n";
    for (std::size_t position = 0; position < group.clauses.size(); ++position) {
      const ClauseIndex clause = group.clauses[position];
      text += fmt::format("if (__logicov_position == {}) return{};\n", position,
                          quoted(fmt::format("clause {}", clause + 1), question.code[clause]));
    }
    text += "return false;\n}\n";
  }
  return text;
}

}  // namespace logicov::logic
