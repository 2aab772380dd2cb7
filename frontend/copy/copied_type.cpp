#include "frontend/copy/copied_type.h"

#include <clang/AST/ASTContext.h>
#include <fmt/format.h>

#include "frontend/interface/spelling.h"

namespace logicov::frontend {

std::string copied_type(const clang::ASTContext& context, clang::QualType type) {
  if (const auto* enumeration = llvm::dyn_cast_or_null<clang::EnumDecl>(type->getAsTagDecl()))
    return copied_type(context, enumeration->getIntegerType());
  if (const clang::TypedefNameDecl* standard = standard_integer_behind(context, type))
    return fmt::format("__{}_TYPE__", standard->getName().drop_back(2).upper());
  if (type->isBooleanType()) return context.getLangOpts().CPlusPlus ? "bool" : "_Bool";
  return type.getCanonicalType().getUnqualifiedType().getAsString(context.getPrintingPolicy());
}

}  // namespace logicov::frontend
