// How a derived copy spells types in the code that it adds.
#pragma once

#include <clang/AST/Type.h>

#include <string>

namespace logicov::frontend {

/// The name that an arithmetic type has in the copy, before any header is read.
std::string copied_type(const clang::ASTContext& context, clang::QualType type);

}  // namespace logicov::frontend
