#include "frontend/driver/syntax_check.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/Decl.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>

#include "frontend/driver/parse.h"
#include "model/error.h"

namespace logicov::frontend {
namespace {

class BodySkipper : public clang::ASTConsumer {
 public:
  /// The frameworks' own templates are where an assertion's operands are compared.
  bool shouldSkipFunctionBody(clang::Decl* declaration) override {
    const bool is_in_library =
        declaration->getASTContext().getSourceManager().isInSystemHeader(declaration->getLocation());
    const clang::DeclContext* scope = declaration->getDeclContext()->getEnclosingNamespaceContext();
    return is_in_library && (!declaration->isTemplated() || scope->isStdNamespace());
  }
};

class CheckAction : public clang::ASTFrontendAction {
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    compiler.getFrontendOpts().SkipFunctionBodies = true;
    return std::make_unique<BodySkipper>();
  }
};

}  // namespace

std::vector<CompileError> errors_in(const Source& source) {
  CheckAction action;
  try {
    run_clang(source, action);
  } catch (const CompileFailure& failure) {
    return failure.errors().empty() ? std::vector<CompileError>{{failure.what()}} : failure.errors();
  } catch (const InputError& error) {
    return {{error.what()}};
  }
  return {};
}

}  // namespace logicov::frontend
