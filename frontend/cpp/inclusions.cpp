#include "frontend/cpp/inclusions.h"

#include <clang/AST/ASTContext.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>

#include "frontend/driver/source_text.h"

namespace logicov::frontend {

std::vector<Inclusion> opening_inclusions(const Parsed& parsed, std::size_t own_size) {
  const clang::SourceManager& sources = parsed.compiler.getSourceManager();
  clang::Preprocessor& preprocessor = parsed.compiler.getPreprocessor();
  const auto offset_of = [&](clang::SourceLocation place) -> std::size_t {
    place = sources.getExpansionLoc(place);
    return sources.isWrittenInMainFile(place) ? sources.getFileOffset(place) : own_size;
  };
  std::size_t code = own_size;
  for (const clang::Decl* declaration : parsed.compiler.getASTContext().getTranslationUnitDecl()->decls()) {
    if (!declaration->isImplicit()) code = std::min(code, offset_of(declaration->getBeginLoc()));
  }
  std::size_t first_macro = own_size;
  for (const auto& [name, state] : preprocessor.macros()) {
    for (const clang::MacroDirective* directive = preprocessor.getLocalMacroDirectiveHistory(name);
         directive != nullptr; directive = directive->getPrevious())
      first_macro = std::min(first_macro, offset_of(directive->getLocation()));
  }

  std::vector<Inclusion> inclusions;
  for (const clang::FileID file : files_read(sources)) {
    const std::size_t offset = offset_of(sources.getIncludeLoc(file));
    if (offset >= code) continue;
    const std::filesystem::path path = path_of(sources, file);
    const bool is_header = !path.has_extension() || path.extension().string().starts_with(".h");
    if (offset > first_macro || !is_header) return {};
    if (is_project_file(sources, file)) {
      inclusions.push_back({path});
    } else {
      inclusions.push_back({preprocessor.getHeaderSearchInfo().suggestPathToFileForDiagnostics(
                                *sources.getFileEntryRefForID(file), ""),
                            true});
    }
  }
  return inclusions;
}

}  // namespace logicov::frontend
