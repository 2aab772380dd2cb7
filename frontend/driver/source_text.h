// Recovers what the user wrote for an expression, and where, also when macros made it.
#pragma once

#include <clang/Basic/SourceLocation.h>

#include <filesystem>
#include <string>

#include "model/location.h"

namespace clang {
class ASTContext;
class Expr;
class SourceManager;
}  // namespace clang

namespace logicov::frontend {

struct Written {
  std::string text;   ///< On one line, without comments.
  std::string macro;  ///< The macro call whose body holds `text`, if the file itself does not.
  Location location;
};

Written written_form(const clang::ASTContext& context, const clang::Expr& expression);

/// The text of an expression in a macro's body, with the macro's arguments in place of its parameters.
std::string text_with_arguments(const clang::ASTContext& context, const clang::Expr& expression);

/// The outermost macro without parameters that stands for `range` and nothing else. Empty if there is none.
std::string macro_standing_for(const clang::ASTContext& context, clang::SourceRange range);

/// The place in the unit's own file where the token is, or is used.
Location location_of(const clang::ASTContext& context, clang::SourceLocation token);

/// Canonical. Empty for text that is in no file.
std::filesystem::path path_of(const clang::SourceManager& sources, clang::FileID file);

/// Each inclusion, and the texts that the compiler itself supplies.
std::vector<clang::FileID> files_read(const clang::SourceManager& sources);

/// Whether it is any but a header of the machine's own. One that `-isystem` finds elsewhere counts.
bool is_project_file(const clang::SourceManager& sources, clang::FileID file);

/// Whether the token's characters stand in a system header, as those of `assert`'s own `if` do.
bool is_library_text(const clang::ASTContext& context, clang::SourceLocation token);

/// The name of the innermost macro that the token comes from. Empty if it comes from none.
llvm::StringRef macro_that_gave(const clang::ASTContext& context, clang::SourceLocation token);

/// The tokens of a statement or an expression as they stand in the file, on one line.
std::string text_in(const clang::ASTContext& context, clang::SourceRange range);

/// Cut to a length that suits a message.
std::string shortened(std::string text);

/// Whether `place` is written in the unit's own file, in any of its inclusions: a file may include itself.
bool is_in_own_file(const clang::ASTContext& context, clang::SourceLocation place);

}  // namespace logicov::frontend
