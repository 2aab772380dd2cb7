// Describes single functions and globals of the generated module, in C and in C++.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <llvm/IR/Module.h>

#include <clang/AST/GlobalDecl.h>
#include "frontend/interface/types.h"

namespace logicov::frontend {

std::string symbol_of(llvm::StringRef name);
/// Whether the host's C library defines `symbol`.
bool is_in_c_library(const std::string& symbol, bool counts_mathematics = false);

class InterfaceReader {
 public:
  InterfaceReader(clang::ASTContext& context, clang::CodeGenerator& generator, Unit& unit)
      : context_(context), generator_(generator), unit_(unit), types_(context, generator.CGM(), unit) {}

  TypeReader& types() { return types_; }

  template <class Kind>
  const Kind* declaration_of(const llvm::GlobalValue& value) {
    if (const clang::Decl* known = generator_.GetDeclForMangledName(value.getName()))
      return llvm::dyn_cast<Kind>(known);
    // A call of a builtin names its library function without mangling any declaration.
    return context_.getTranslationUnitDecl()
        ->lookup(&context_.Idents.get(value.getName()))
        .template find_first<Kind>();
  }

  Function describe(const clang::FunctionDecl& declaration, llvm::StringRef symbol);
  Global& add_global(const clang::VarDecl& declaration, const llvm::GlobalVariable& global);

  /// Makes `errno` a global, if the module uses it.
  void add_error_number();

 private:
  [[nodiscard]] bool is_library(const clang::Decl& declaration) const;
  [[nodiscard]] bool resembles_library(const clang::FunctionDecl& declaration) const;
  [[nodiscard]] clang::QualType called_type(const clang::FunctionDecl& declaration) const;

  clang::ASTContext& context_;
  clang::CodeGenerator& generator_;
  Unit& unit_;
  TypeReader types_;
};

}  // namespace logicov::frontend
