// What Clang knows of the machine that a source is compiled for.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/target.h"

namespace clang {
class ASTContext;
}

namespace logicov::frontend {

struct MachineKind {
  std::string triple;
  bool has_signed_char = true;
  std::vector<std::string> macros;        ///< The names of those that are particular to it.
  std::map<std::string, unsigned> sizes;  ///< By the names of their macros, such as `__SIZEOF_INT__`.
};

/// Nothing if Clang refuses these flags.
std::optional<MachineKind> describe_machine(const std::vector<std::string>& flags, bool is_for_cpp = false);
bool is_this_machine(const std::string& triple);

/// Fills in the sizes and conventions of the machine that `context` is for.
void describe_target(const clang::ASTContext& context, Target& target);

}  // namespace logicov::frontend
