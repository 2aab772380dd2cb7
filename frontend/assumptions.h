// Gives the user's assumptions a meaning by compiling them as C, after the unit's own text.
#pragma once

#include <string>
#include <vector>

namespace clang {
class ASTContext;
class FunctionDecl;
}  // namespace clang

namespace logicov {

/// The name of the function that evaluates the assumptions about `function`.
std::string assumption_name(const std::string& function);

/// For each subject, the assumptions that name only parameters that it has. Throws as `assumption_functions`
/// does.
std::vector<std::vector<std::string>> assumptions_by_subject(
    const clang::ASTContext& context, const std::vector<clang::FunctionDecl*>& subjects,
    const std::vector<std::string>& assumptions);

/// What must follow the file's text: such a function for each subject that an assumption fits.
/// Throws `InputError` for an assumption that fits none or is not one expression.
std::string assumption_functions(const clang::ASTContext& context,
                                 const std::vector<clang::FunctionDecl*>& subjects,
                                 const std::vector<std::string>& assumptions);

}  // namespace logicov
