// How a test, which stands after the unit's text at file scope, writes the unit's types and names.
#pragma once

#include <clang/AST/Type.h>

#include <string>

namespace clang {
class NamedDecl;
}

namespace logicov::frontend {

/// The typedef behind `type` whose name, such as `uint32_t` or `size_t`, means the right thing on any
/// machine. Null if there is none.
const clang::TypedefNameDecl* standard_integer_behind(const clang::ASTContext& context, clang::QualType type);

/// `type` with no sugar but the standard names of integers, which mean the right thing on any machine.
clang::QualType portable(const clang::ASTContext& context, clang::QualType type);

/// `declarator` declared as `type`, with no alias in it but the library's best-known ones.
std::string spelled(const clang::ASTContext& context, clang::QualType type,
                    const std::string& declarator = "");

/// With its scopes, unless `is_qualified` is false, and with its template arguments.
std::string spelled(const clang::NamedDecl& declaration, bool is_qualified = true);

/// Whether it is public, and in no function.
bool is_nameable(const clang::NamedDecl& declaration);
bool is_nameable(clang::QualType type);

/// Whether it is as C could have it: a test can make a value from zeros, and set each of its parts.
bool is_plain(clang::QualType type);

/// Whether the user has said how its values are made, so that they are made in no other way.
bool has_builder(clang::QualType type);

/// The name of the class or template, if `type` is one of the standard library's. Otherwise empty.
llvm::StringRef standard_name(clang::QualType type);

/// The types among the template arguments of a class, with packs spread out.
std::vector<clang::QualType> type_arguments(clang::QualType type);

}  // namespace logicov::frontend
