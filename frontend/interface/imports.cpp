#include "frontend/interface/imports.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/Mangle.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/IR/Module.h>

#include "frontend/interface/interface_reader.h"

namespace logicov::frontend {
namespace {

/// The header that a user's file includes to get what is declared at `place`.
std::string public_header_at(clang::CompilerInstance& compiler, clang::SourceLocation place) {
  const clang::SourceManager& sources = compiler.getSourceManager();
  clang::FileID file = sources.getFileID(sources.getExpansionLoc(place));
  while (sources.getIncludeLoc(file).isValid() && sources.isInSystemHeader(sources.getIncludeLoc(file)))
    file = sources.getFileID(sources.getIncludeLoc(file));
  const clang::OptionalFileEntryRef entry = sources.getFileEntryRefForID(file);
  return entry ? compiler.getPreprocessor().getHeaderSearchInfo().suggestPathToFileForDiagnostics(*entry, "")
               : "";
}

}  // namespace

std::vector<std::string> symbols_of(const clang::NamedDecl& declaration) {
  clang::ASTNameGenerator names(declaration.getASTContext());
  if (llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(declaration))
    return names.getAllManglings(&declaration);
  return {names.getName(&declaration)};
}

std::vector<Import> imports_of(clang::CompilerInstance& compiler, clang::CodeGenerator& generator) {
  std::vector<Import> imports;
  for (const llvm::GlobalValue& value : generator.GetModule()->global_values()) {
    if (!value.isDeclaration() || value.getName().starts_with("llvm.") ||
        value.getName().contains("__logicov"))
      continue;
    Import& import = imports.emplace_back(Import{.symbol = symbol_of(value.getName())});
    const auto* declaration =
        llvm::dyn_cast_or_null<clang::NamedDecl>(generator.GetDeclForMangledName(value.getName()));
    import.is_library =
        is_standard_symbol(import.symbol) || (declaration == nullptr && !import.symbol.starts_with("_Z"));
    if (declaration == nullptr) continue;
    const auto in_library = llvm::find_if(declaration->redecls(), [&](const clang::Decl* one) {
      return compiler.getSourceManager().isInSystemHeader(one->getLocation());
    });
    if (in_library != declaration->redecls_end()) {
      import.is_library = true;
      if (!import.symbol.starts_with("_Z") && declaration->getIdentifier() != nullptr) {
        import.name = declaration->getName();
        import.header = public_header_at(compiler, (*in_library)->getLocation());
      }
    }
    if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(declaration);
        method != nullptr && !is_standard_symbol(import.symbol))
      import.variants = symbols_of(*method);
  }
  return imports;
}

bool may_be_missing(const Import& import) {
  return !is_standard_symbol(import.symbol) && !is_in_c_library(import.symbol, true);
}

}  // namespace logicov::frontend
