// The symbols of declarations, and those that a module takes from elsewhere.
#pragma once

#include <string>
#include <vector>

#include "frontend/driver/linked_module.h"

namespace clang {
class CodeGenerator;
class CompilerInstance;
class NamedDecl;
}  // namespace clang

namespace logicov::frontend {

/// A constructor or a destructor has several.
std::vector<std::string> symbols_of(const clang::NamedDecl& declaration);

std::vector<Import> imports_of(clang::CompilerInstance& compiler, clang::CodeGenerator& generator);

/// Whether a test program can be linked though nothing defines `import`. The standard libraries always do.
bool may_be_missing(const Import& import);

}  // namespace logicov::frontend
