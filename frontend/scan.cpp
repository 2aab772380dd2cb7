#include "frontend/scan.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/Preprocessor.h>
#include <fmt/format.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/xxhash.h>

#include "frontend/parse.h"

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

}  // namespace

Scan scan(const Source& source) {
  require_file(source);
  Scan found{.is_cpp = is_cpp(source)};
  ScanAction action(found);
  run_clang(source, action);
  return found;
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
