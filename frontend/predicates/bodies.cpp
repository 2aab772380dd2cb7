#include "frontend/predicates/bodies.h"

#include <clang/AST/Decl.h>
#include <clang/AST/DeclFriend.h>
#include <llvm/ADT/SetVector.h>

namespace logicov::frontend {
namespace {

void add_definitions(clang::Decl* declaration, llvm::SetVector<clang::FunctionDecl*>& found) {
  if (auto* friendship = llvm::dyn_cast<clang::FriendDecl>(declaration)) {
    if (friendship->getFriendDecl() != nullptr) add_definitions(friendship->getFriendDecl(), found);
    return;
  }
  auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
  if (function != nullptr && function->doesThisDeclarationHaveABody() && !function->isDependentContext() &&
      function->getBody() != nullptr)
    found.insert(function);
  if (auto* scope = llvm::dyn_cast<clang::DeclContext>(declaration)) {
    for (clang::Decl* member : scope->decls()) add_definitions(member, found);
  }
}

}  // namespace

std::vector<clang::FunctionDecl*> definitions_in(const std::vector<clang::Decl*>& declarations) {
  llvm::SetVector<clang::FunctionDecl*> found;
  for (clang::Decl* declaration : declarations) add_definitions(declaration, found);
  return {found.begin(), found.end()};
}

}  // namespace logicov::frontend
