#include "frontend/instrument/replaceable_objects.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <fmt/format.h>

#include "frontend/predicates/bodies.h"

namespace logicov::frontend {
namespace {

bool is_weak_alias(const clang::ValueDecl& declaration) {
  const clang::Decl* latest = declaration.getMostRecentDecl();
  return latest->hasAttr<clang::AliasAttr>() && latest->hasAttr<clang::WeakAttr>();
}

const clang::VarDecl* global_named_by(const clang::Stmt& code) {
  const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&code);
  const auto* variable = name != nullptr ? llvm::dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
  return variable != nullptr && variable->hasGlobalStorage() ? variable->getCanonicalDecl() : nullptr;
}

}  // namespace

ReplaceableObjects::ReplaceableObjects(const Parsed& parsed, const Target& target)
    : is_for_host_(target.is_host()) {
  const auto note_alias = [&](const clang::Decl* declaration) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    has_function_alias_ |= function != nullptr && is_weak_alias(*function);
  };
  for (const clang::Decl* declaration : parsed.declarations) {
    note_alias(declaration);
    if (const auto* block = llvm::dyn_cast<clang::LinkageSpecDecl>(declaration))
      llvm::for_each(block->decls(), note_alias);
  }
  for (const clang::FunctionDecl* function : definitions_in(parsed.declarations))
    note_casts(function->getBody(), false);
}

/// Flash is programmed through a volatile pointer, or by handing its address to a controller as a number.
void ReplaceableObjects::note_casts(const clang::Stmt* code, bool is_cast) {
  if (code == nullptr) return;
  if (const clang::VarDecl* variable = global_named_by(*code); is_cast && variable != nullptr)
    rewritten_.insert(variable);
  if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(code)) {
    const clang::QualType type = cast->getType();
    is_cast = cast->getCastKind() != clang::CK_LValueToRValue &&
              (is_cast || (cast->getCastKind() == clang::CK_PointerToIntegral && !is_for_host_) ||
               (llvm::isa<clang::ExplicitCastExpr>(cast) && type->isPointerType() &&
                type->getPointeeType().isVolatileQualified()));
  }
  for (const clang::Stmt* part : code->children()) note_casts(part, is_cast);
}

std::string ReplaceableObjects::obstacle_in(const clang::Expr& value) const {
  if (const clang::VarDecl* variable = global_named_by(value)) {
    if (is_weak_alias(*variable)) return fmt::format("the weak alias `{}`", variable->getNameAsString());
    const clang::VarDecl& latest = *variable->getMostRecentDecl();
    if (latest.getType().isConstant(latest.getASTContext()) &&
        (latest.hasAttr<clang::SectionAttr>() || rewritten_.contains(variable)))
      return fmt::format("the constant `{}`, which may be programmed after the build",
                         variable->getNameAsString());
  }
  const auto* comparison = llvm::dyn_cast<clang::BinaryOperator>(&value);
  const auto* cast = llvm::dyn_cast<clang::CastExpr>(&value);
  const bool uses_address = (comparison != nullptr && comparison->isEqualityOp() &&
                             comparison->getLHS()->getType()->isPointerType()) ||
                            (cast != nullptr && cast->getCastKind() == clang::CK_PointerToIntegral);
  const clang::QualType pointer = !uses_address           ? clang::QualType()
                                  : comparison != nullptr ? comparison->getLHS()->getType()
                                                          : cast->getSubExpr()->getType();
  return has_function_alias_ && uses_address &&
                 (pointer->isFunctionPointerType() || pointer->isVoidPointerType())
             ? "an address that may be that of a weak alias"
             : "";
}

}  // namespace logicov::frontend
