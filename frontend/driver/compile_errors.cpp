#include "frontend/driver/compile_errors.h"

#include <clang/Basic/DiagnosticLex.h>
#include <clang/Frontend/ChainedDiagnosticConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Sema/Sema.h>

namespace logicov::frontend {
namespace {

class ErrorRecorder : public clang::DiagnosticConsumer {
 public:
  ErrorRecorder(clang::CompilerInstance& compiler, std::vector<CompileError>& errors)
      : compiler_(compiler), errors_(errors) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    if (level >= clang::DiagnosticsEngine::Error) add_error(diagnostic);
    if (errors_.empty() || diagnostic.getLocation().isInvalid()) return;
    const clang::SourceManager& sources = diagnostic.getSourceManager();
    const clang::SourceLocation place = sources.getExpansionLoc(diagnostic.getLocation());
    if (sources.isWrittenInMainFile(place))
      errors_.back().lines.push_back(sources.getExpansionLineNumber(place));
  }

 private:
  void add_error(const clang::Diagnostic& diagnostic) {
    llvm::SmallString<128> message;
    diagnostic.FormatDiagnostic(message);
    errors_.push_back({.message = message.str().str(),
                       .is_missing_header = diagnostic.getID() == clang::diag::err_pp_file_not_found});
    add_origin(diagnostic.getLocation());
    if (!compiler_.hasSema()) return;
    for (const auto& instantiation : llvm::reverse(compiler_.getSema().CodeSynthesisContexts))
      add_origin(instantiation.PointOfInstantiation);
  }

  void add_origin(clang::SourceLocation place) {
    if (place.isInvalid()) return;
    const clang::PresumedLoc presumed = compiler_.getSourceManager().getPresumedLoc(place);
    if (presumed.isValid()) errors_.back().origins.emplace_back(presumed.getFilename());
  }

  clang::CompilerInstance& compiler_;
  std::vector<CompileError>& errors_;
};

}  // namespace

std::string summary_of(const InputError& error) {
  const auto* failure = dynamic_cast<const CompileFailure*>(&error);
  if (failure == nullptr) return error.what();
  return failure->file() + " does not compile" +
         (failure->errors().empty() ? "" : ": " + failure->errors().front().message);
}

void record_errors(clang::CompilerInstance& compiler, std::vector<CompileError>& errors) {
  clang::DiagnosticsEngine& diagnostics = compiler.getDiagnostics();
  auto both = std::make_unique<clang::ChainedDiagnosticConsumer>(
      diagnostics.getClient(), std::make_unique<ErrorRecorder>(compiler, errors));
  diagnostics.setClient(both.release(), /*ShouldOwnClient=*/true);
}

}  // namespace logicov::frontend
