#include "frontend/compile.h"

#include <clang/AST/ASTContext.h>
#include <clang/Frontend/CompilerInstance.h>
#include <fmt/format.h>

#include "frontend/cpp/compile_cpp.h"
#include "frontend/driver/parse.h"
#include "frontend/instrument/generate.h"
#include "frontend/interface/assumptions.h"
#include "frontend/interface/contracts.h"
#include "frontend/interface/interface.h"
#include "frontend/linking.h"
#include "frontend/linking_cpp.h"
#include "frontend/target_models.h"
#include "model/error.h"
#include "model/text.h"

namespace logicov::frontend {
namespace {

std::string key_in_c(const clang::FunctionDecl& function) {
  return function.getNameAsString();
}

std::vector<PlannedCheck> checks_for_c(const Parsed& parsed, const Source& source) {
  std::vector<const clang::FunctionDecl*> functions;
  for (const clang::Decl* declaration : parsed.compiler.getASTContext().getTranslationUnitDecl()->decls()) {
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration))
      functions.push_back(function);
  }
  return plan_checks(source.contracts, functions, subjects_of(parsed), key_in_c);
}

void generate_c(const Parsed& parsed, const Source& source, std::span<const PlannedCheck> checks,
                Compiled& compiled) {
  const std::vector<clang::FunctionDecl*> subjects = subjects_of(parsed);
  std::vector<std::string> names;
  names.reserve(subjects.size());
  for (const clang::FunctionDecl* subject : subjects) names.push_back(subject->getNameAsString());
  generate(parsed, source, subjects, names, compiled, [&](clang::CodeGenerator& generator) {
    read_interface(parsed.compiler.getASTContext(), generator, subjects, compiled.unit);
    add_contracts(checks, generator, subjects, key_in_c, compiled.unit);
  });
}

}  // namespace

Compiled compile_alone(const Source& source) {
  require_file(source);
  if (is_cpp(source)) {
    const LinkedCode code = linked_code_of(source);
    Compiled compiled = compile_cpp(source, code);
    // A real test program gets the linked files from the compiler.
    if (!source.is_for_verification) link_cpp(source, code, compiled);
    return compiled;
  }
  if (!source.instantiations.empty())
    throw InputError(fmt::format("{}: is C, which has no templates", source.file.string()));

  Source extended = source;
  std::vector<PlannedCheck> checks;
  if (!source.assumptions.empty() || !source.contracts.empty()) {
    parse(source, [&](const Parsed& parsed) {
      extended.text =
          (source.text ? *source.text : contents_of(source.compiled_file())) +
          Assumptions(parsed.compiler.getASTContext(), subjects_of(parsed), source.assumptions).c_functions();
      checks = checks_for_c(parsed, source);
      for (const PlannedCheck& check : checks)
        *extended.text += fmt::format("#if __INCLUDE_LEVEL__ == 0\n{}#endif\n", check.definition);
    });
  }
  Compiled compiled{.unit = source.blank_unit()};
  parse(extended, [&](const Parsed& parsed) { generate_c(parsed, extended, checks, compiled); });
  if (!compiled.module) throw InputError(fmt::format("{}: is not a C source file", source.file.string()));
  for (const LinkedFile& file : source.linked) {
    Source other = source.linked_source(file);
    for (const std::string& name : file.hidden)
      other.flags.push_back(fmt::format("-D{0}=logicov_real_{0}", name));
    compiled.unit.linked.push_back(file);
    link(compiled, compile_alone(other));
  }
  return compiled;
}

Compiled compile(const Source& source) {
  Compiled compiled = compile_alone(source);
  if (source.is_cross_compiled() && !source.is_native) attach_target_models(source, compiled);
  return compiled;
}

bool is_source_file(const std::filesystem::path& file) {
  return file.extension() == ".c" || file.extension() == ".h" || is_cpp({.file = file});
}

}  // namespace logicov::frontend
