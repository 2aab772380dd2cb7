#include "frontend/scan.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/Preprocessor.h>
#include <fmt/format.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/xxhash.h>

#include "frontend/driver/parse.h"
#include "frontend/driver/source_text.h"
#include "model/error.h"

namespace logicov::frontend {
namespace {

/// Records the definition of each macro that is expanded or asked about, by the file that has it.
class UsedMacros : public clang::PPCallbacks {
 public:
  UsedMacros(const clang::Preprocessor& preprocessor, std::set<const clang::MacroInfo*>& seen,
             std::map<clang::FileID, std::string>& used)
      : preprocessor_(preprocessor), seen_(seen), used_(used) {}

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& macro,
                    clang::SourceRange /*range*/, const clang::MacroArgs* /*arguments*/) override {
    add(name, macro);
  }
  void Defined(const clang::Token& name, const clang::MacroDefinition& macro,
               clang::SourceRange /*range*/) override {
    add(name, macro);
  }
  void Ifdef(clang::SourceLocation /*place*/, const clang::Token& name,
             const clang::MacroDefinition& macro) override {
    add(name, macro);
  }
  void Ifndef(clang::SourceLocation /*place*/, const clang::Token& name,
              const clang::MacroDefinition& macro) override {
    add(name, macro);
  }

 private:
  void add(const clang::Token& name, const clang::MacroDefinition& macro) {
    const clang::MacroInfo* info = macro.getMacroInfo();
    if (info == nullptr || info->isBuiltinMacro() || !seen_.insert(info).second) return;
    std::string& text = used_[preprocessor_.getSourceManager().getFileID(info->getDefinitionLoc())];
    text += preprocessor_.getSpelling(name) + '=';
    for (const clang::Token& token : info->tokens()) text += preprocessor_.getSpelling(token) + ' ';
  }

  const clang::Preprocessor& preprocessor_;
  std::set<const clang::MacroInfo*>& seen_;
  std::map<clang::FileID, std::string>& used_;
};

class ScanAction : public clang::PreprocessorFrontendAction {
 public:
  explicit ScanAction(Scan& scan) : scan_(scan) {}

 private:
  void ExecuteAction() override {
    clang::Preprocessor& preprocessor = getCompilerInstance().getPreprocessor();
    const clang::SourceManager& sources = preprocessor.getSourceManager();
    preprocessor.IgnorePragmas();
    preprocessor.addPPCallbacks(std::make_unique<UsedMacros>(preprocessor, seen_, used_));
    preprocessor.EnterMainSourceFile();
    std::set<clang::FileID> with_bodies;
    std::size_t count = 0;  // `__has_include` can change the tokens though no file changes.
    for (clang::Token token, last{}; preprocessor.Lex(token), token.isNot(clang::tok::eof);
         last = token, ++count) {
      const clang::FileID file = sources.getFileID(sources.getExpansionLoc(token.getLocation()));
      if (token.is(clang::tok::l_brace) &&
          (scan_.is_cpp || last.isOneOf(clang::tok::r_paren, clang::tok::semi)))
        with_bodies.insert(file);
      if (!token.isAnnotation()) used_[file] += preprocessor.getSpelling(token) + ' ';
    }

    scan_.digest = fmt::to_string(count);
    for (const clang::FileID id : files_read(sources)) {
      scan_.digest += fmt::format(" {:x}", llvm::xxh3_64bits(sources.getBufferData(id)));
      if (!is_project_file(sources, id)) continue;
      const std::filesystem::path path = path_of(sources, id);
      scan_.files[path] += llvm::xxh3_64bits(used_[id]);
      if (id != sources.getMainFileID() && with_bodies.contains(id) &&
          !sources.isInSystemHeader(sources.getLocForStartOfFile(id)))
        scan_.headers.insert(path);
    }
  }

  Scan& scan_;
  std::set<const clang::MacroInfo*> seen_;
  std::map<clang::FileID, std::string> used_;
};

/// Makes a digest of the tokens outside system headers.
class TokenAction : public clang::PreprocessorFrontendAction {
 public:
  explicit TokenAction(bool reads_as_gcc) : reads_as_gcc_(reads_as_gcc) {}

  MacroUses macros;
  llvm::hash_code digest = 0;

 private:
  void ExecuteAction() override {
    clang::Preprocessor& preprocessor = getCompilerInstance().getPreprocessor();
    const clang::SourceManager& sources = preprocessor.getSourceManager();
    record_macro_uses(preprocessor, macros);
    if (reads_as_gcc_) read_as_gcc(preprocessor);
    preprocessor.IgnorePragmas();
    preprocessor.EnterMainSourceFile();
    std::optional<int> depth;  // Of the brackets of an attribute.
    for (clang::Token token; preprocessor.Lex(token), token.isNot(clang::tok::eof);) {
      if (token.is(clang::tok::kw___attribute)) {
        depth = 0;
      } else if (depth) {
        *depth +=
            static_cast<int>(token.is(clang::tok::l_paren)) - static_cast<int>(token.is(clang::tok::r_paren));
        const bool changes_meaning =
            token.getIdentifierInfo() != nullptr && is_meaningful(token.getIdentifierInfo()->getName());
        if (changes_meaning) digest = llvm::hash_combine(digest, token.getIdentifierInfo()->getName());
        if (depth == 0) depth.reset();
      } else if (!token.isAnnotation() &&
                 !sources.isInSystemHeader(sources.getExpansionLoc(token.getLocation()))) {
        digest = llvm::hash_combine(digest, preprocessor.getSpelling(token));
      }
    }
  }

  static bool is_meaningful(llvm::StringRef attribute) {
    return llvm::is_contained({"packed", "weak", "constructor", "cleanup"}, attribute.trim('_'));
  }

  bool reads_as_gcc_;
};

}  // namespace

Scan scan(const Source& source) {
  require_file(source);
  Scan found{.is_cpp = is_cpp(source)};
  ScanAction action(found);
  run_clang(source, action);
  return found;
}

bool differs_between_compilers(Source source) {
  for (const LinkedFile& file : source.linked) {
    Source own = source.linked_source(file);
    own.reads_as_gcc = false;
    if (source.module_of ? source.module_of(own)->differs_between_compilers : differs_between_compilers(own))
      return true;
  }
  std::vector<llvm::hash_code> digests;
  for (const bool reads_as_gcc : {false, true}) {
    source.reads_as_gcc = reads_as_gcc;
    TokenAction action(reads_as_gcc);
    try {
      run_clang(source, action);
    } catch (const InputError&) {
      return true;
    }
    if (!action.macros.asks_compiler) return false;
    digests.push_back(action.digest);
  }
  return digests[0] != digests[1];
}

Symbols symbols_of(const Source& source) {
  const Compiled compiled = compile({.file = source.file,
                                     .flags = source.flags,
                                     .target = source.target,
                                     .directory = source.directory,
                                     .readings = {}});
  Symbols symbols;
  for (const llvm::GlobalValue& value : compiled.module->global_values()) {
    if (!value.hasExternalLinkage() || value.getName() == "main") continue;
    (value.isDeclaration()              ? symbols.wanted
     : llvm::isa<llvm::Function>(value) ? symbols.functions
                                        : symbols.variables)
        .push_back(llvm::demangle(llvm::GlobalValue::dropLLVMManglingEscape(value.getName())));
  }
  return symbols;
}

}  // namespace logicov::frontend
