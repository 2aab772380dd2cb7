// Runs Clang on a source with the flags that the executor relies on.
#pragma once

#include <functional>
#include <vector>

#include <clang/Basic/SourceLocation.h>
#include "frontend/driver/build_macros.h"
#include "frontend/driver/compile_errors.h"
#include "frontend/driver/source.h"

namespace clang {
class CompilerInstance;
class TargetInfo;
class CXXRecordDecl;
class Decl;
class FrontendAction;
class Preprocessor;
class VarDecl;
}  // namespace clang

namespace logicov::frontend {

/// A translation unit without errors, and what a code generator must be told about it.
struct Parsed {
  clang::CompilerInstance& compiler;
  std::vector<clang::Decl*> declarations;
  std::vector<clang::VarDecl*> tentative_definitions;
  std::vector<clang::VarDecl*> instantiated_variables;
  std::vector<clang::CXXRecordDecl*> virtual_tables;
  std::vector<clang::SourceRange> skipped;  ///< By the preprocessor.
  MacroUses macros;
};

/// Whether the source is C++, as its flags or else its name say.
bool is_cpp(const Source& source);

/// Throws `InputError` if the name is that of a source in another language, such as Java.
void refuse_other_language(const std::filesystem::path& file);

/// Throws `InputError` if there is nothing to read, or it is not C or C++.
void require_file(const Source& source);

/// Throws `CompileFailure` if Clang reports an error.
void run_clang(const Source& source, clang::FrontendAction& action);

/// Calls `use` while the AST is alive. Throws `CompileFailure` if Clang reports an error at any time.
/// `prepare` gets the preprocessor before it starts.
void parse(const Source& source, const std::function<void(const Parsed&)>& use,
           const std::function<void(clang::Preprocessor&)>& prepare = {});

/// AVR's functions have an address space of their own, for which Clang generates invalid code from C++.
void put_code_beside_data(clang::TargetInfo& target);

}  // namespace logicov::frontend
