// Writes the arguments of one call.
#pragma once

#include "frontend/cpp/draft.h"

namespace clang {
class FunctionDecl;
class ParmVarDecl;
}  // namespace clang

namespace logicov::frontend {

/// A function gets an adapter for each style that makes a difference to it.
struct ArgumentStyle {
  /// Classes are literals where they can be. A pointer and a count, or two iterators, come from one
  /// container.
  bool has_literals = false;
  bool shares_references = false;            ///< References to one type all refer to the same variable.
  const clang::ParmVarDecl* null = nullptr;  ///< A pointer that gets no object.
};

std::vector<ArgumentStyle> styles_for(Workbench& bench, const clang::FunctionDecl& function);

/// Nothing if a test cannot build one of them. The harness then has the reason.
std::optional<std::vector<std::string>> take_arguments(Workbench& bench, Draft& draft,
                                                       const clang::FunctionDecl& function,
                                                       ArgumentStyle style);

}  // namespace logicov::frontend
