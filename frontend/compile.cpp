#include "frontend/compile.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <fmt/format.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

#include "frontend/assumptions.h"
#include "frontend/interface.h"
#include "frontend/linking.h"
#include "frontend/parse.h"
#include "frontend/probing.h"
#include "frontend/source_text.h"
#include "model/error.h"

namespace logicov {
namespace {

/// The functions that the main file itself defines, in source order.
std::vector<clang::FunctionDecl*> subjects_of(const Parsed& parsed) {
  const clang::SourceManager& sources = parsed.compiler.getSourceManager();
  std::vector<clang::FunctionDecl*> subjects;
  for (clang::Decl* declaration : parsed.declarations) {
    auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (function != nullptr && function->doesThisDeclarationHaveABody() &&
        sources.isWrittenInMainFile(sources.getExpansionLoc(function->getLocation())) &&
        !function->getName().starts_with(assumption_name(""))) {
      subjects.push_back(function);
    }
  }
  return subjects;
}

/// Makes Clang emit the function even if nothing calls it, or it is only an inline definition.
void force_definition(clang::ASTContext& context, clang::FunctionDecl& function) {
  function.addAttr(clang::UsedAttr::CreateImplicit(context));
  for (clang::FunctionDecl* declaration : function.redecls()) declaration->setInlineSpecified(false);
}

void generate(const Parsed& parsed, const Source& source, Compiled& compiled) {
  clang::CompilerInstance& compiler = parsed.compiler;
  clang::ASTContext& context = compiler.getASTContext();
  if (context.getTargetInfo().getTriple().getArch() != llvm::Triple::x86_64 ||
      context.getTypeSize(context.VoidPtrTy) != 64) {
    throw InputError(fmt::format("{}: the target is {}, but only x86-64 is supported", source.file.string(),
                                 context.getTargetInfo().getTriple().str()));
  }
  Unit& unit = compiled.unit;
  const std::vector<clang::FunctionDecl*> subjects = subjects_of(parsed);
  Prober prober(context, unit);
  std::vector<bool> were_inline;
  for (clang::FunctionDecl* subject : subjects) {
    const FunctionId id = unit.functions.add(
        {.name = subject->getNameAsString(), .location = location_of(context, subject->getLocation())});
    prober.probe(*subject, id, source.readings);
    were_inline.push_back(subject->isInlined());
    force_definition(context, *subject);
  }

  const auto llvm_context = std::make_shared<llvm::LLVMContext>();
  const std::unique_ptr<clang::CodeGenerator> generator(
      clang::CreateLLVMCodeGen(compiler.getDiagnostics(), source.file.string(),
                               &compiler.getVirtualFileSystem(), compiler.getHeaderSearchOpts(),
                               compiler.getPreprocessorOpts(), compiler.getCodeGenOpts(), *llvm_context));
  generator->Initialize(context);
  for (clang::Decl* declaration : parsed.declarations)
    generator->HandleTopLevelDecl(clang::DeclGroupRef(declaration));
  for (clang::VarDecl* variable : parsed.tentative_definitions)
    generator->CompleteTentativeDefinition(variable);
  generator->HandleTranslationUnit(context);
  if (generator->GetModule() == nullptr) return;

  read_interface(context, *generator, subjects, unit);
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    unit.functions[static_cast<FunctionId>(index)].is_inline = were_inline[index];
  }
  compiled.module.reset(generator->ReleaseModule(), [llvm_context](llvm::Module* module) { delete module; });
}

}  // namespace

Compiled compile(const Source& source) {
  if (!source.text && !std::filesystem::is_regular_file(source.file)) {
    const bool is_folder = std::filesystem::is_directory(source.file);
    throw InputError(fmt::format("{}: {}", source.file.string(), is_folder ? "is a folder" : "no such file"));
  }
  Source extended = source;
  if (!source.assumptions.empty()) {
    parse(source, [&](const Parsed& parsed) {
      extended.text =
          with_assumptions(parsed.compiler.getASTContext(), subjects_of(parsed), source.assumptions);
    });
  }
  Compiled compiled{.unit = {.file = source.file,
                             .directory = source.directory,
                             .flags = source.flags,
                             .assumptions = source.assumptions}};
  parse(extended, [&](const Parsed& parsed) { generate(parsed, extended, compiled); });
  if (!compiled.module) throw InputError(fmt::format("{}: is not a C source file", source.file.string()));
  for (const std::filesystem::path& file : source.linked) {
    link(compiled,
         compile({.file = file, .flags = source.flags, .directory = source.directory, .readings = {}}));
  }
  return compiled;
}

}  // namespace logicov
