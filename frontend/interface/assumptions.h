// Gives the user's assumptions a meaning by compiling them, after the unit's own text.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace clang {
class ASTContext;
class FunctionDecl;
}  // namespace clang

namespace logicov::frontend {

/// The name of the function that evaluates the assumptions about `function`.
std::string assumption_name(const std::string& function);

class Assumptions {
 public:
  /// Throws `InputError` for an assumption that fits no subject or is not one expression.
  Assumptions(const clang::ASTContext& context, std::vector<clang::FunctionDecl*> subjects,
              const std::vector<std::string>& conditions);

  /// Whether `function` has all the parameters that some assumption names.
  [[nodiscard]] bool bind(const clang::FunctionDecl& function) const;

  /// The definition of a function `name` that evaluates those about `function`. It takes the same parameters,
  /// up to the last one that they name.
  [[nodiscard]] std::string definition(const clang::FunctionDecl& function, const std::string& name) const;

  /// What must follow the text of a C file: such a function for each subject that they bind.
  [[nodiscard]] std::string c_functions() const;

 private:
  struct Condition {
    std::string text;
    std::set<std::string> parameters;

    [[nodiscard]] bool fits(const clang::FunctionDecl* function) const;
  };

  const clang::ASTContext& context_;
  std::vector<clang::FunctionDecl*> subjects_;
  std::vector<Condition> conditions_;
};

}  // namespace logicov::frontend
