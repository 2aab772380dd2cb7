#include "frontend/driver/syntax_check.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/Decl.h>
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>

#include "frontend/driver/parse.h"
#include "model/error.h"

namespace logicov::frontend {
namespace {

class ErrorCollector : public clang::DiagnosticConsumer {
 public:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    if (level >= clang::DiagnosticsEngine::Error) {
      llvm::SmallString<128> message;
      diagnostic.FormatDiagnostic(message);
      errors.push_back({.message = message.str().str(),
                        .is_missing_header = diagnostic.getID() == clang::diag::err_pp_file_not_found});
    }
    if (errors.empty() || diagnostic.getLocation().isInvalid()) return;
    const clang::SourceManager& sources = diagnostic.getSourceManager();
    const clang::SourceLocation place = sources.getExpansionLoc(diagnostic.getLocation());
    if (sources.isWrittenInMainFile(place))
      errors.back().lines.push_back(sources.getExpansionLineNumber(place));
  }

  std::vector<CompileError> errors;
};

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
  ErrorCollector collector;
  CheckAction action;
  try {
    run_clang(source, action, &collector);
  } catch (const InputError& error) {
    if (collector.errors.empty()) return {{error.what()}};
  }
  return std::move(collector.errors);
}

}  // namespace logicov::frontend
