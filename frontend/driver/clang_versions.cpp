#include "frontend/driver/clang_versions.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace logicov::frontend {

clang::QualType type_declared_by(const clang::TypeDecl& declaration) {
  return declaration.getASTContext().getTypeDeclType(&declaration);
}

#if CLANG_VERSION_MAJOR >= 22

llvm::IntrusiveRefCntPtr<clang::DiagnosticsEngine> new_diagnostics(const DiagnosticOptionsOwner& options,
                                                                   clang::DiagnosticConsumer& consumer) {
  return clang::CompilerInstance::createDiagnostics(*llvm::vfs::getRealFileSystem(), *options, &consumer,
                                                    /*ShouldOwnClient=*/false);
}

std::unique_ptr<clang::CompilerInstance> new_compiler(std::shared_ptr<clang::CompilerInvocation> invocation,
                                                      clang::DiagnosticConsumer& consumer) {
  invocation->getLangOpts().NamedLoops = false;
  invocation->getLangOpts().DeferTS = false;
  auto compiler = std::make_unique<clang::CompilerInstance>(std::move(invocation));
  compiler->createVirtualFileSystem(llvm::vfs::getRealFileSystem(), &consumer);
  compiler->createDiagnostics(&consumer, /*ShouldOwnClient=*/false);
  return compiler;
}

void read_from(clang::CompilerInstance& compiler, llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files) {
  compiler.setVirtualFileSystem(std::move(files));
  compiler.createFileManager();
  compiler.createSourceManager();
}

llvm::IntrusiveRefCntPtr<clang::TargetInfo> new_target(clang::CompilerInvocation& invocation,
                                                       clang::DiagnosticsEngine& diagnostics) {
  return clang::TargetInfo::CreateTargetInfo(diagnostics, invocation.getTargetOpts());
}

const clang::Type* qualifying_type(const clang::DeclRefExpr& name) {
  const clang::NestedNameSpecifier qualifier = name.getQualifier();
  return qualifier.getKind() == clang::NestedNameSpecifier::Kind::Type ? qualifier.getAsType() : nullptr;
}

unsigned width_of_bit_field(const clang::FieldDecl& field) {
  return field.getBitWidthValue();
}

std::string template_of(const clang::GCCAsmStmt& statement) {
  return statement.getAsmString();
}

void set_symbol(clang::FunctionDecl& function, std::string_view symbol) {
  function.addAttr(clang::AsmLabelAttr::CreateImplicit(function.getASTContext(), symbol));
}

#else

llvm::IntrusiveRefCntPtr<clang::DiagnosticsEngine> new_diagnostics(const DiagnosticOptionsOwner& options,
                                                                   clang::DiagnosticConsumer& consumer) {
  return clang::CompilerInstance::createDiagnostics(options.get(), &consumer, /*ShouldOwnClient=*/false);
}

std::unique_ptr<clang::CompilerInstance> new_compiler(std::shared_ptr<clang::CompilerInvocation> invocation,
                                                      clang::DiagnosticConsumer& consumer) {
  auto compiler = std::make_unique<clang::CompilerInstance>();
  compiler->setInvocation(std::move(invocation));
  compiler->createDiagnostics(&consumer, /*ShouldOwnClient=*/false);
  return compiler;
}

void read_from(clang::CompilerInstance& compiler, llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files) {
  compiler.createSourceManager(*compiler.createFileManager(std::move(files)));
}

llvm::IntrusiveRefCntPtr<clang::TargetInfo> new_target(clang::CompilerInvocation& invocation,
                                                       clang::DiagnosticsEngine& diagnostics) {
  return clang::TargetInfo::CreateTargetInfo(diagnostics, invocation.TargetOpts);
}

const clang::Type* qualifying_type(const clang::DeclRefExpr& name) {
  return name.hasQualifier() ? name.getQualifier()->getAsType() : nullptr;
}

unsigned width_of_bit_field(const clang::FieldDecl& field) {
  return field.getBitWidthValue(field.getASTContext());
}

std::string template_of(const clang::GCCAsmStmt& statement) {
  return statement.getAsmString()->getString().str();
}

void set_symbol(clang::FunctionDecl& function, std::string_view symbol) {
  function.addAttr(
      clang::AsmLabelAttr::CreateImplicit(function.getASTContext(), symbol, /*IsLiteralLabel=*/false));
}

#endif

}  // namespace logicov::frontend
