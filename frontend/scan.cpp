#include "frontend/scan.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/Preprocessor.h>
#include <fmt/format.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/xxhash.h>

#include "frontend/parse.h"
#include "model/error.h"

namespace logicov {
namespace {

class ScanAction : public clang::PreprocessorFrontendAction {
 public:
  explicit ScanAction(Scan& scan) : scan_(scan) {}

 private:
  void ExecuteAction() override {
    clang::Preprocessor& preprocessor = getCompilerInstance().getPreprocessor();
    const clang::SourceManager& sources = preprocessor.getSourceManager();
    preprocessor.IgnorePragmas();
    preprocessor.EnterMainSourceFile();
    std::set<clang::FileID> with_bodies;
    std::size_t count = 0;  // `__has_include` can change the tokens though no file changes.
    for (clang::Token token, last{}; preprocessor.Lex(token), token.isNot(clang::tok::eof);
         last = token, ++count) {
      if (token.is(clang::tok::l_brace) &&
          (scan_.is_cpp || last.isOneOf(clang::tok::r_paren, clang::tok::semi)))
        with_bodies.insert(sources.getFileID(sources.getExpansionLoc(token.getLocation())));
    }
    scan_.digest = fmt::to_string(count);
    for (unsigned index = 1; index < sources.local_sloc_entry_size(); ++index) {
      const clang::SrcMgr::SLocEntry& entry = sources.getLocalSLocEntry(index);
      if (!entry.isFile()) continue;
      const clang::FileID id =
          sources.getFileID(clang::SourceLocation::getFromRawEncoding(entry.getOffset()));
      scan_.digest += fmt::format(" {:x}", llvm::xxh3_64bits(sources.getBufferData(id)));
      const clang::OptionalFileEntryRef file = sources.getFileEntryRefForID(id);
      if (!file || entry.getFile().getFileCharacteristic() != clang::SrcMgr::C_User) continue;
      llvm::SmallString<128> name = file->getName();
      sources.getFileManager().makeAbsolutePath(name);
      std::error_code ignored;
      const std::filesystem::path path = std::filesystem::weakly_canonical(name.c_str(), ignored);
      scan_.files.insert(path);
      if (id != sources.getMainFileID() && with_bodies.contains(id)) scan_.headers.insert(path);
    }
  }

  Scan& scan_;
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
    if (differs_between_compilers(
            {.file = file.file, .flags = file.flags, .target = source.target, .directory = file.directory}))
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
                                     .readings = {},
                                     .tests = ""});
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

}  // namespace logicov
