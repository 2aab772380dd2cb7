// What Clang 19 and Clang 22 spell differently. No other file of the frontend asks for the version.
#pragma once

#include <memory>
#include <string_view>

#include <clang/AST/Decl.h>
#include <clang/AST/Type.h>
#include <clang/Basic/Diagnostic.h>
#include <clang/Basic/DiagnosticOptions.h>
#include <clang/Basic/Version.h>

#if CLANG_VERSION_MAJOR >= 22
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Options/Options.h>
#else
#include <clang/Driver/Options.h>
#include <clang/Frontend/Utils.h>
#endif

namespace clang {
class CompilerInstance;
class CompilerInvocation;
class DeclRefExpr;
class GCCAsmStmt;
class TargetInfo;
}  // namespace clang

namespace logicov::frontend {

#if CLANG_VERSION_MAJOR >= 22
namespace clang_driver = clang;  ///< Where `options` and `getDriverOptTable` are.
using DiagnosticOptionsOwner = std::unique_ptr<clang::DiagnosticOptions>;
inline clang::DiagnosticOptions& borrow(const DiagnosticOptionsOwner& options) {
  return *options;
}
#else
namespace clang_driver = clang::driver;
using DiagnosticOptionsOwner = llvm::IntrusiveRefCntPtr<clang::DiagnosticOptions>;
inline clang::DiagnosticOptions* borrow(const DiagnosticOptionsOwner& options) {
  return options.get();
}
#endif

/// Both arguments must outlive the result.
llvm::IntrusiveRefCntPtr<clang::DiagnosticsEngine> new_diagnostics(const DiagnosticOptionsOwner& options,
                                                                   clang::DiagnosticConsumer& consumer);

/// A compiler that reports to `consumer`. It refuses statements that Clang 19 lacks, such as `break label`,
/// since a flow graph would miss their jumps.
std::unique_ptr<clang::CompilerInstance> new_compiler(std::shared_ptr<clang::CompilerInvocation> invocation,
                                                      clang::DiagnosticConsumer& consumer);

/// Gives `compiler` a file manager and a source manager that read `files`.
void read_from(clang::CompilerInstance& compiler, llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files);

/// Null if Clang does not know the target. `invocation` must outlive the result.
llvm::IntrusiveRefCntPtr<clang::TargetInfo> new_target(clang::CompilerInvocation& invocation,
                                                       clang::DiagnosticsEngine& diagnostics);

/// The type that a class, an enumeration or a typedef declares.
clang::QualType type_declared_by(const clang::TypeDecl& declaration);

/// The `T` of `T::name`, or null if no type qualifies the name.
const clang::Type* qualifying_type(const clang::DeclRefExpr& name);

unsigned width_of_bit_field(const clang::FieldDecl& field);

std::string template_of(const clang::GCCAsmStmt& statement);

/// Keeps C++ from mangling the function's name.
void set_symbol(clang::FunctionDecl& function, std::string_view symbol);

}  // namespace logicov::frontend
