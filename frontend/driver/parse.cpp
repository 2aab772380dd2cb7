#include "frontend/driver/parse.h"

#include <exception>

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/DeclGroup.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <fmt/format.h>
#include <llvm/Support/VirtualFileSystem.h>

#include "frontend/driver/clang_versions.h"
#include "frontend/driver/precompiled_headers.h"

#include <clang/Basic/DiagnosticSema.h>
#include "frontend/driver/assembly_constraints.h"
#include "frontend/driver/library_headers.h"
#include "model/dialect.h"
#include "model/error.h"

namespace logicov::frontend {
namespace {

// The executor checks objects and calls itself.
constexpr std::array kOwnFlags{"-O0",
                               "-w",
                               "-gline-tables-only",
                               "-fno-builtin",
                               "-fno-stack-protector",
                               "-fno-lto",
                               "-ffp-contract=off",
                               "-U_FORTIFY_SOURCE",
                               "-fno-sanitize=all",
                               "-fsanitize=undefined",
                               "-fsanitize-trap=undefined",
                               "-fno-sanitize=function,vptr,object-size"};

class SkipRecorder : public clang::PPCallbacks {
 public:
  explicit SkipRecorder(std::vector<clang::SourceRange>& ranges) : ranges_(ranges) {}
  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation end) override {
    ranges_.emplace_back(range.getBegin(), end);
  }

 private:
  std::vector<clang::SourceRange>& ranges_;
};

class Recorder : public clang::ASTConsumer {
 public:
  Recorder(clang::CompilerInstance& compiler, const std::function<void(const Parsed&)>& use,
           std::exception_ptr& failure)
      : parsed_{compiler}, use_(use), failure_(failure) {
    compiler.getPreprocessor().addPPCallbacks(std::make_unique<SkipRecorder>(parsed_.skipped));
    record_macro_uses(compiler.getPreprocessor(), parsed_.macros);
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    parsed_.declarations.insert(parsed_.declarations.end(), group.begin(), group.end());
    return true;
  }

  void CompleteTentativeDefinition(clang::VarDecl* variable) override {
    parsed_.tentative_definitions.push_back(variable);
  }

  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl* variable) override {
    parsed_.instantiated_variables.push_back(variable);
  }

  void HandleVTable(clang::CXXRecordDecl* record) override { parsed_.virtual_tables.push_back(record); }

  void HandleTranslationUnit(clang::ASTContext& /*context*/) override {
    if (parsed_.compiler.getDiagnostics().hasErrorOccurred()) return;
    // Clang is built without exceptions, so none may unwind through it.
    try {
      use_(parsed_);
    } catch (...) {
      failure_ = std::current_exception();
    }
  }

 private:
  Parsed parsed_;
  const std::function<void(const Parsed&)>& use_;
  std::exception_ptr& failure_;
};

class RecordingAction : public clang::ASTFrontendAction {
 public:
  RecordingAction(const std::function<void(const Parsed&)>& use,
                  std::function<void(clang::Preprocessor&)> prepare)
      : use_(use), prepare_(std::move(prepare)) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    put_code_beside_data(compiler.getTarget());
    prepare_(compiler.getPreprocessor());
    return std::make_unique<Recorder>(compiler, use_, failure_);
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  const std::function<void(const Parsed&)>& use_;
  std::function<void(clang::Preprocessor&)> prepare_;
  std::exception_ptr failure_;
};

/// Unless it `is_for_target`, it is for the host.
std::vector<std::string> command_line(const Source& source, const std::string& file, bool is_for_target) {
  std::vector<std::string> words{LOGICOV_CLANG, "-fsyntax-only"};  // The driver would add it after the file.
  const auto add = [&](const auto& flags) { words.insert(words.end(), flags.begin(), flags.end()); };
  if (source.directory != std::filesystem::current_path()) {
    words.insert(words.end(), {"-working-directory", source.directory.string()});
  }
  const auto is_path = [](const std::string& flag) { return flag == "-isystem" || flag.starts_with('/'); };
  const std::vector<std::string>& toolchain = source.target.toolchain.flags;
  if (is_for_target) {
    add(source.target.flags);
    std::ranges::remove_copy_if(toolchain, std::back_inserter(words), is_path);
    // libstdc++ for glibc counts on this.
    if (is_cpp(source) && source.target.uses_host_library) words.emplace_back("-D_GNU_SOURCE=1");
  }
  if (source.reads_as_gcc) add(gcc_reading_flags());
  add(source.flags);
  // The library's folders come after the source's own.
  if (source.is_cross_compiled())
    add(library_flags(source.target, source.is_native && source.is_built_by_gcc));
  if (is_for_target) std::ranges::copy_if(toolchain, std::back_inserter(words), is_path);
  if (source.is_native) {
    words.insert(words.end(), {"-w", "-Qunused-arguments", "-x", is_cpp(source) ? "c++" : "c", "--", file});
    return words;
  }
  add(kOwnFlags);
  if (source.is_for_verification) words.emplace_back("-fno-sanitize=shift-base");

  if (is_cpp(source)) {
    add(cpp_flags(source.flags));
    // This also gives the module the code of `std::string`, which is otherwise left to the compiled library.
    words.insert(words.end(), {"-D_GLIBCXX_ASSERTIONS", "-ferror-limit=0", "-x", "c++"});
  } else if (source.compiled_file().extension() == ".h" || llvm::is_contained(source.flags, "-xc")) {
    words.insert(words.end(), {"-x", "c"});
  }
  words.insert(words.end(), {"--", file});
  return words;
}

/// Null if the driver refuses the words, which it has then told `printer`.
std::shared_ptr<clang::CompilerInvocation> invocation_of(const std::vector<std::string>& words,
                                                         const DiagnosticOptionsOwner& options,
                                                         clang::DiagnosticConsumer& printer) {
  std::vector<const char*> arguments;
  arguments.reserve(words.size());
  for (const std::string& word : words) arguments.push_back(word.c_str());
  const auto diagnostics = new_diagnostics(options, printer);
  diagnostics->setIgnoreAllWarnings(true);
  // With the usual file system, `-working-directory` would move our whole process.
  std::shared_ptr invocation = clang::createInvocation(
      arguments, {.Diags = diagnostics, .VFS = llvm::vfs::createPhysicalFileSystem()});
  return diagnostics->hasErrorOccurred() ? nullptr : invocation;
}

/// GCC knows more of a target's registers, constraints and builtins than Clang, and allows C in a naked
/// function. Clang keeps the statement in each of these cases, and no code is generated from the assembly.
void tolerate_gcc_extensions(clang::DiagnosticsEngine& diagnostics) {
  for (const unsigned id :
       {clang::diag::err_asm_invalid_output_constraint, clang::diag::err_asm_invalid_input_constraint,
        clang::diag::err_asm_unknown_register_name, clang::diag::err_non_asm_stmt_in_naked_function,
        clang::diag::warn_builtin_unknown})
    diagnostics.setSeverity(id, clang::diag::Severity::Ignored, {});
}

}  // namespace

bool is_cpp(const Source& source) {
  if (llvm::is_contained(source.flags, "-xc")) return false;
  const auto asks_for_it = [](const std::string& flag) {
    return flag == "c++" || flag == "-xc++" ||
           (flag.starts_with("-std=") && flag.find("++") != std::string::npos);
  };
  const std::string extension = llvm::StringRef(source.compiled_file().extension().string()).lower();
  return llvm::any_of(source.flags, asks_for_it) || source.compiled_file().extension() == ".C" ||
         llvm::is_contained({".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh", ".hxx", ".h++", ".ipp", ".tcc"},
                            extension);
}

void put_code_beside_data(clang::TargetInfo& target) {
  struct Protected : clang::TargetInfo {
    using clang::TargetInfo::DataLayoutString;
  };
  std::string& layout = target.*&Protected::DataLayoutString;
  if (const std::size_t at = layout.find("-P1"); at != std::string::npos) layout.erase(at, 3);
}

void refuse_other_language(const std::filesystem::path& file) {
  const std::map<std::string, std::string_view> languages{
      {".java", "Java"},   {".py", "Python"}, {".cs", "C#"},   {".js", "JavaScript"}, {".ts", "TypeScript"},
      {".kt", "Kotlin"},   {".go", "Go"},     {".rs", "Rust"}, {".rb", "Ruby"},       {".swift", "Swift"},
      {".scala", "Scala"}, {".php", "PHP"},   {".adb", "Ada"}};
  const auto language = languages.find(llvm::StringRef(file.extension().string()).lower());
  if (language != languages.end())
    throw InputError(
        fmt::format("{}: is {}, and logicov reads only C and C++. To analyse one of its conditions, paste "
                    "that into `logicov table`",
                    file.string(), language->second));
}

void require_file(const Source& source) {
  refuse_other_language(source.file);
  if (source.text || std::filesystem::is_regular_file(source.file)) return;
  throw InputError(fmt::format("{}: {}", source.file.string(),
                               std::filesystem::is_directory(source.file) ? "is a folder" : "no such file"));
}

void run_clang(const Source& source, clang::FrontendAction& action) {
  const bool stays_put = source.directory == std::filesystem::current_path();
  const std::string file =
      (stays_put ? source.compiled_file() : std::filesystem::absolute(source.compiled_file())).string();
  std::string messages;
  llvm::raw_string_ostream stream(messages);
  const DiagnosticOptionsOwner options(new clang::DiagnosticOptions);
  options->ShowPresumedLoc = true;
  clang::TextDiagnosticPrinter printer(stream, borrow(options));
  std::vector<CompileError> errors;
  const auto refuse = [&] {
    return CompileFailure(source.file.string(), llvm::StringRef(messages).rtrim().str(), errors);
  };

  const std::shared_ptr invocation =
      invocation_of(command_line(source, file, source.is_cross_compiled()), options, printer);
  if (!invocation && !is_cpp(source) &&
      !llvm::is_contained({".c", ".h"}, source.compiled_file().extension()) &&
      messages.find("exactly one compiler job") != std::string::npos)
    throw InputError(source.file.string() + ": is not named as a C or C++ file is, such as `*.c` or `*.cpp`");
  if (!invocation) throw refuse();
  if (source.is_cross_compiled() && source.target.uses_host_library) {
    const std::shared_ptr for_host = invocation_of(command_line(source, file, false), options, printer);
    if (!for_host) throw refuse();
    invocation->getHeaderSearchOpts() = for_host->getHeaderSearchOpts();
  }
  if (invocation->getLangOpts().ObjC || invocation->getLangOpts().CPlusPlus != is_cpp(source)) {
    throw InputError(fmt::format("{}: only C and C++ are supported", source.file.string()));
  }
  invocation->getCodeGenOpts().CXXCtorDtorAliases = false;
  invocation->getCodeGenOpts().CoverageMapping = false;
  if (!source.is_native && !source.is_for_verification) {  // Without optimisation, only this makes Clang mark
                                                           // where the scopes of locals start and end.
    invocation->getCodeGenOpts().SanitizeAddressUseAfterScope = true;
    invocation->getPreprocessorOpts().SourceDateEpoch = kBuildTime;
  }
  invocation->getCodeGenOpts().setProfileInstr({});  // None.
  invocation->getFrontendOpts().DisableFree = false;
  invocation->getDiagnosticOpts().ShowCarets = false;  // Or Clang prints its own count of errors.
  invocation->getDependencyOutputOpts() = {};
  read_precompiled_headers_as_text(*invocation);
  std::map overlays = source.overlays;
  if (source.text) overlays[file] = *source.text;
  for (const auto& [path, text] : overlays)
    invocation->getPreprocessorOpts().addRemappedFile(
        path.string(), llvm::MemoryBuffer::getMemBufferCopy(text, path.string()).release());

  const std::unique_ptr compiler = new_compiler(invocation, printer);
  record_errors(*compiler, errors);
  if (source.is_cross_compiled()) {
    read_from(*compiler, with_adapted_headers(compiler->getHeaderSearchOpts().ResourceDir));
    tolerate_gcc_extensions(compiler->getDiagnostics());
  }
  compiler->ExecuteAction(action);
  if (compiler->getDiagnostics().hasErrorOccurred()) throw refuse();
}

void parse(const Source& source, const std::function<void(const Parsed&)>& use,
           const std::function<void(clang::Preprocessor&)>& prepare) {
  const std::function<void(const Parsed&)> use_with_header = [&](const Parsed& parsed) {
    clang::SourceManager& sources = parsed.compiler.getSourceManager();
    // Locations and subjects are those of the main file.
    const auto header =
        sources.getFileManager().getOptionalFileRef(std::filesystem::absolute(source.file).string());
    if (!header || sources.translateFile(*header).isInvalid())
      throw InputError(fmt::format("{}: is not included by {}", source.file.string(), source.host.string()));
    sources.setMainFileID(sources.translateFile(*header));
    use(parsed);
  };
  RecordingAction action(source.host.empty() ? use : use_with_header, [&](clang::Preprocessor& preprocessor) {
    if (source.reads_as_gcc) read_as_gcc(preprocessor);
    if (source.is_cross_compiled()) relax_constant_constraints(preprocessor);
    if (prepare) prepare(preprocessor);
  });
  run_clang(source, action);
  action.rethrow();
}

}  // namespace logicov::frontend
