// Probes a parsed unit's subjects, and has Clang generate the module.
#pragma once

#include "frontend/driver/parse.h"

namespace clang {
class CodeGenerator;
class FunctionDecl;
}  // namespace clang

namespace logicov::frontend {

/// Gives the unit a function for each subject, with its name from `names`. `describe` completes the unit
/// while the generator is alive.
void generate(const Parsed& parsed, const Source& source, const std::vector<clang::FunctionDecl*>& subjects,
              const std::vector<std::string>& names, Compiled& compiled,
              const std::function<void(clang::CodeGenerator&)>& describe);

/// The functions that the main file of a C unit defines, in source order.
std::vector<clang::FunctionDecl*> subjects_of(const Parsed& parsed);

}  // namespace logicov::frontend
