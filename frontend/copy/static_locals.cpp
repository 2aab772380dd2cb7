#include "frontend/copy/static_locals.h"

#include <clang/AST/ASTContext.h>
#include <fmt/format.h>

#include "frontend/hardware/places.h"

namespace logicov::frontend {

void renew_static_locals(const std::vector<clang::FunctionDecl*>& definitions, TokenList& tokens) {
  const auto edit = [&](const clang::Stmt& code, bool /*is_value_used*/) {
    const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&code);
    const auto range = declarations != nullptr ? tokens.range_of(code.getSourceRange()) : std::nullopt;
    if (!range) return;
    std::string text;
    for (const clang::Decl* declaration : declarations->decls()) {
      const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
      if (variable == nullptr || !variable->isStaticLocal() ||
          variable->getType().isConstant(variable->getASTContext()))
        continue;
      // These are all declarations, since C89 allows no statement before the next one.
      text += fmt::format(
          "static char logicov_initial_{0}[sizeof {0}]; static unsigned logicov_test_{0}; "
          "int logicov_renewed_{0} = logicov_renew(&{0}, logicov_initial_{0}, sizeof {0}, "
          "&logicov_test_{0});",
          variable->getNameAsString());
    }
    if (!text.empty()) tokens.replace(*range, {*range, text});
  };
  for (clang::FunctionDecl* function : definitions) visit_evaluated(*function, edit);
}

}  // namespace logicov::frontend
