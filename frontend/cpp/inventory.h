// What a C++ translation unit declares outside the standard library.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/unit.h"

namespace clang {
class ASTContext;
class CXXRecordDecl;
class FunctionDecl;
class SourceLocation;
class VarDecl;
}  // namespace clang

namespace logicov::frontend {

struct Inventory {
  /// The functions with a body in the unit's own text, in source order. Each instance of a template is one.
  std::vector<clang::FunctionDecl*> subjects;
  std::vector<IdleTemplate> idle_templates;
  std::vector<const clang::FunctionDecl*> templates;  ///< Those in the own text, idle or not.
  std::vector<const clang::FunctionDecl*> defined;    ///< By the user, in any file.
  std::vector<const clang::FunctionDecl*> undefined;  ///< Those with C++ linkage.
  std::vector<const clang::FunctionDecl*> undefined_in_c;
  std::vector<const clang::CXXRecordDecl*> classes;
  std::vector<const clang::VarDecl*> constants;  ///< The user's global `const` objects of classes.
};

/// The unit's own text is the first `own_size` bytes of the main file.
Inventory inventory_of(const clang::ASTContext& context, std::size_t own_size);
/// `is_own` gets the place at which a body starts.
Inventory inventory_of(const clang::ASTContext& context,
                       const std::function<bool(clang::SourceLocation)>& is_own);

/// With its scopes. A lambda is named after the function that it stands in.
std::string plain_name_of(const clang::FunctionDecl& function);

/// A different name for each function. Overloads get their parameters' types, and lambdas an ordinal.
std::vector<std::string> distinct_names(const std::vector<clang::FunctionDecl*>& functions);

/// The same for a function in every parse of one text.
std::string key_of(const clang::FunctionDecl& function);

/// Also true of glibc's overloads of C functions, which name their symbol in an assembler label.
bool has_c_symbol(const clang::FunctionDecl& function);

}  // namespace logicov::frontend
