// Probes a parsed unit's subjects, and has Clang generate the module.
#pragma once

#include "frontend/driver/parse.h"

namespace clang {
class CodeGenerator;
class FunctionDecl;
}  // namespace clang

namespace logicov::frontend {

class Prober;

/// Gives the unit a function for each subject, with its name from `names`, and has `prober` find its probes.
void add_subjects(const Source& source, const std::vector<clang::FunctionDecl*>& subjects,
                  const std::vector<std::string>& names, Prober& prober, Unit& unit);

/// Does that, places the probes and generates the module. `describe` completes the unit
/// while the generator is alive.
void generate(const Parsed& parsed, const Source& source, const std::vector<clang::FunctionDecl*>& subjects,
              const std::vector<std::string>& names, Compiled& compiled,
              const std::function<void(clang::CodeGenerator&)>& describe);

/// The functions that the main file of a C unit defines, in source order.
std::vector<clang::FunctionDecl*> subjects_of(const Parsed& parsed);

}  // namespace logicov::frontend
