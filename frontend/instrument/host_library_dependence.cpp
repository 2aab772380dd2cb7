#include "frontend/instrument/host_library_dependence.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/AST/TypeLoc.h>

#include "frontend/driver/library_headers.h"
#include "frontend/driver/source_text.h"

namespace logicov::frontend {

std::string HostLibraryDependence::part_behind(const clang::Expr& value) {
  if (llvm::isa<clang::IntegerLiteral, clang::FloatingLiteral>(value)) {
    const llvm::StringRef macro = macro_that_gave(context_, value.getExprLoc());
    const bool is_hosts = is_in_host_library(context_.getSourceManager(), value.getExprLoc());
    return macro.contains("INT_FAST") || (is_hosts && macro != "EOF" && macro != "assert") ? macro.str() : "";
  }
  std::string part;
  if (const auto* size = llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&value)) {
    part = part_in_size(size->getTypeOfArgument());
    if (!part.empty()) return part;
    return size->isArgumentType() ? part_in_bounds(size->getArgumentTypeInfo())
                                  : part_in(size->getArgumentExpr());
  }
  if (const auto* offset = llvm::dyn_cast<clang::OffsetOfExpr>(&value))
    return part_in_size(offset->getTypeSourceInfo()->getType());
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&value))
    part = part_in_declaration(*member->getMemberDecl());
  if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&value))
    part = part_in_declaration(*name->getDecl());
  return part.empty() ? alias_in(value.getType()) : part;
}

std::string HostLibraryDependence::part_in(const clang::Stmt* code) {
  if (code == nullptr) return "";
  const auto* value = llvm::dyn_cast<clang::Expr>(code);
  std::string part = value != nullptr ? part_behind(*value) : "";
  for (const clang::Stmt* inner : code->children()) {
    if (part.empty()) part = part_in(inner);
  }
  return part;
}

std::string HostLibraryDependence::part_in_bounds(const clang::TypeSourceInfo* written) {
  if (written == nullptr) return "";
  std::string part;
  for (clang::TypeLoc level = written->getTypeLoc(); !level.isNull() && part.empty();
       level = level.getNextTypeLoc()) {
    if (const auto array = level.getAs<clang::ArrayTypeLoc>()) part = part_in(array.getSizeExpr());
    if (const auto alias = level.getAs<clang::TypedefTypeLoc>())
      part = part_in_bounds(alias.getTypePtr()->getDecl()->getTypeSourceInfo());
  }
  return part;
}

std::string HostLibraryDependence::part_in_size(clang::QualType type) {
  if (const clang::ArrayType* array = type->getAsArrayTypeUnsafe())
    return part_in_size(array->getElementType());
  std::string part = alias_in(type);
  const clang::RecordDecl* record = type->getAsRecordDecl();
  if (record == nullptr || !part.empty()) return part;
  if (is_in_host_library(context_.getSourceManager(), record->getLocation()))
    return record->getNameAsString();
  for (const clang::FieldDecl* field : record->fields()) {
    if (part.empty()) part = part_in_size(field->getType());
    if (part.empty()) part = part_in_declaration(*field);
  }
  return part;
}

std::string HostLibraryDependence::part_in_declaration(const clang::ValueDecl& declaration) {
  // An initial value may name its own variable.
  if (!known_.try_emplace(&declaration).second) return known_[&declaration];
  std::string part;
  if (llvm::isa<clang::EnumConstantDecl, clang::FieldDecl>(declaration) &&
      is_in_host_library(context_.getSourceManager(), declaration.getLocation())) {
    part = declaration.getNameAsString();
  } else if (const auto* constant = llvm::dyn_cast<clang::EnumConstantDecl>(&declaration)) {
    // One without a value of its own follows from the last that has one.
    const clang::Expr* last = nullptr;
    for (const clang::EnumConstantDecl* one :
         llvm::cast<clang::EnumDecl>(constant->getDeclContext())->enumerators()) {
      if (one->getInitExpr() != nullptr) last = one->getInitExpr();
      if (one == constant) break;
    }
    part = part_in(last);
  } else if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(&declaration)) {
    part = part_in_bounds(field->getTypeSourceInfo());
  } else if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
    part = part_in_bounds(variable->getTypeSourceInfo());
    if (part.empty() && variable->hasGlobalStorage()) part = part_in(variable->getAnyInitializer());
  }
  return known_[&declaration] = part;
}

/// The exact-width types and `size_t` come from the compiler, which knows the target.
std::string HostLibraryDependence::alias_in(clang::QualType type) const {
  for (const auto* alias = type->getAs<clang::TypedefType>(); alias != nullptr;
       alias = alias->desugar()->getAs<clang::TypedefType>()) {
    const clang::TypedefNameDecl* first = alias->getDecl()->getFirstDecl();
    if (first->getName().contains("int_fast")) return first->getNameAsString();
    if (first->getName().contains("int") || first->getName().ends_with("size_t")) break;
    if (is_in_host_library(context_.getSourceManager(), first->getLocation()))
      return first->getNameAsString();
  }
  return "";
}

}  // namespace logicov::frontend
