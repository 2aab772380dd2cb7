#include "frontend/driver/source_text.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

#include "frontend/driver/system_paths.h"
#include "model/text.h"

namespace logicov::frontend {
namespace {

using clang::CharSourceRange;
using clang::SourceLocation;

/// The tokens of `range`, with one space wherever anything stood between two of them.
std::string tokens_of(const clang::ASTContext& context, CharSourceRange range) {
  const clang::SourceManager& sources = context.getSourceManager();
  const std::string raw = clang::Lexer::getSourceText(range, sources, context.getLangOpts()).str();
  clang::Lexer lexer(range.getBegin(), context.getLangOpts(), raw.data(), raw.data(),
                     raw.data() + raw.size());
  std::string text;
  for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(clang::tok::eof);) {
    if (!text.empty() && (token.hasLeadingSpace() || token.isAtStartOfLine())) text += ' ';
    text += clang::Lexer::getSpelling(token, sources, context.getLangOpts());
  }
  return text;
}

/// The places where a token stands as macros are undone one by one, innermost first.
std::vector<SourceLocation> unexpanded(const clang::SourceManager& sources, SourceLocation token,
                                       bool is_last) {
  std::vector<SourceLocation> chain{token};
  while (token.isMacroID()) {
    const CharSourceRange use = sources.getImmediateExpansionRange(token);
    token = is_last ? use.getEnd() : use.getBegin();
    chain.push_back(token);
  }
  return chain;
}

/// The text of `range` in the outermost macro body that holds it and nothing but it.
std::string text_in_macro(const clang::ASTContext& context, clang::SourceRange range) {
  const clang::SourceManager& sources = context.getSourceManager();
  for (SourceLocation begin : unexpanded(sources, range.getBegin(), false)) {
    for (SourceLocation end : unexpanded(sources, range.getEnd(), true)) {
      if (sources.getFileID(begin) != sources.getFileID(end)) continue;
      while (begin.isMacroID() && sources.isMacroBodyExpansion(begin) &&
             sources.isAtStartOfImmediateMacroExpansion(begin)) {
        const auto length =
            clang::Lexer::MeasureTokenLength(sources.getSpellingLoc(end), sources, context.getLangOpts());
        const CharSourceRange use = sources.getImmediateExpansionRange(begin);
        if (!sources.isAtEndOfImmediateMacroExpansion(end.getLocWithOffset(static_cast<int>(length))) ||
            sources.getFileID(use.getBegin()) != sources.getFileID(use.getEnd())) {
          break;
        }
        begin = use.getBegin();
        end = use.getEnd();
      }
      return tokens_of(context, CharSourceRange::getTokenRange(sources.getSpellingLoc(begin),
                                                               sources.getSpellingLoc(end)));
    }
  }
  return {};
}

void add_macros(const clang::ASTContext& context, SourceLocation token, std::vector<MacroUse>& macros) {
  const clang::SourceManager& sources = context.getSourceManager();
  // An argument has come through the macros that made it, and then through the one that took it.
  for (; token.isMacroID(); token = sources.getImmediateExpansionRange(token).getBegin()) {
    if (sources.isMacroArgExpansion(token)) {
      add_macros(context, sources.getImmediateSpellingLoc(token), macros);
    } else {
      macros.push_back({macro_that_gave(context, token).str(), sources.getSpellingLineNumber(token)});
    }
  }
}

/// `expression` and what is left of it as each pair of parentheses comes off.
std::vector<const clang::Expr*> peeled(const clang::Expr& expression) {
  std::vector<const clang::Expr*> layers{expression.IgnoreImpCasts()};
  while (const auto* parentheses = llvm::dyn_cast<clang::ParenExpr>(layers.back())) {
    layers.push_back(parentheses->getSubExpr()->IgnoreImpCasts());
  }
  return layers;
}

/// `start` is in a file, and `end` is just after the text.
SourceRange range_between(const clang::ASTContext& context, SourceLocation start, SourceLocation end) {
  const clang::SourceManager& sources = context.getSourceManager();
  const auto position = [&](SourceLocation place) {
    const auto [file, offset] = sources.getDecomposedLoc(place);
    const std::string_view text = sources.getBufferData(file);
    const unsigned line = sources.getLineNumber(file, offset);
    const std::size_t mark = line == 1 ? text.size() - without_byte_order_mark(text).size() : 0;
    return std::pair(line, sources.getColumnNumber(file, offset) - mark);
  };
  SourceRange range;
  std::tie(range.line, range.column) = position(start);
  std::tie(range.end_line, range.end_column) =
      position(end.isValid() && sources.isWrittenInSameFile(start, end) ? end : start);
  if (!is_in_own_file(context, start)) {
    const auto path = [&](SourceLocation place) {
      return std::filesystem::absolute(sources.getFilename(place).str()).lexically_normal();
    };
    if (!sources.getFilename(start).empty())
      range.file = path(start).lexically_relative(
          path(sources.getLocForStartOfFile(sources.getMainFileID())).parent_path());
  }
  return range;
}

SourceLocation end_of(const clang::ASTContext& context, SourceLocation token) {
  return clang::Lexer::getLocForEndOfToken(token, 0, context.getSourceManager(), context.getLangOpts());
}

/// Prints each part of an expression that the user has written outside the macro as it is written.
class ArgumentPrinter : public clang::PrinterHelper {
 public:
  explicit ArgumentPrinter(const clang::ASTContext& context) : context_(context) {}

  bool handledStmt(clang::Stmt* part, llvm::raw_ostream& stream) override {
    if (const std::string macro = macro_standing_for(context_, part->getSourceRange()); !macro.empty()) {
      stream << macro;
      return true;
    }
    const auto* parentheses = llvm::dyn_cast<clang::ParenExpr>(part);
    // Macros put parentheses around each parameter, which most arguments do not need.
    if (parentheses != nullptr &&
        !llvm::isa<clang::BinaryOperator, clang::AbstractConditionalOperator, clang::UnaryOperator,
                   clang::ExplicitCastExpr>(parentheses->IgnoreParenImpCasts())) {
      parentheses->IgnoreParenImpCasts()->printPretty(stream, this, context_.getPrintingPolicy());
      return true;
    }
    const CharSourceRange range =
        clang::Lexer::makeFileCharRange(CharSourceRange::getTokenRange(part->getSourceRange()),
                                        context_.getSourceManager(), context_.getLangOpts());
    if (range.isValid()) stream << tokens_of(context_, range);
    return range.isValid();
  }

 private:
  const clang::ASTContext& context_;
};

}  // namespace

Written written_form(const clang::ASTContext& context, const clang::Expr& expression) {
  const clang::SourceManager& sources = context.getSourceManager();
  const std::vector<const clang::Expr*> layers = peeled(expression);
  const auto place = [&](CharSourceRange range) {
    Location location = location_of(context, range.getBegin());
    location.range = range_between(context, range.getBegin(),
                                   range.isTokenRange() ? end_of(context, range.getEnd()) : range.getEnd());
    add_macros(context, layers.back()->getExprLoc(), location.macros);
    return location;
  };
  for (const clang::Expr* layer : llvm::reverse(layers)) {
    const CharSourceRange range = clang::Lexer::makeFileCharRange(
        CharSourceRange::getTokenRange(layer->getSourceRange()), sources, context.getLangOpts());
    if (range.isValid() &&
        sources.getExpansionLoc(layer->getBeginLoc()).getRawEncoding() <= range.getBegin().getRawEncoding() &&
        sources.getFileID(range.getBegin()) ==
            sources.getFileID(sources.getExpansionLoc(layer->getBeginLoc()))) {
      return {tokens_of(context, range), {}, place(range)};
    }
  }

  // Parentheses that a macro supplies may make the expression one whole call of that macro.
  std::string text = text_in_macro(context, layers.front()->getSourceRange());
  if (text.starts_with('(')) text = text_in_macro(context, layers.back()->getSourceRange());

  return {text, tokens_of(context, sources.getExpansionRange(layers.back()->getSourceRange())),
          place(sources.getExpansionRange(layers.back()->getSourceRange()))};
}

std::string text_with_arguments(const clang::ASTContext& context, const clang::Expr& expression) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  ArgumentPrinter printer(context);
  expression.IgnoreParenImpCasts()->printPretty(stream, &printer, context.getPrintingPolicy(), 0, " ");
  return text;
}

std::string macro_standing_for(const clang::ASTContext& context, clang::SourceRange range) {
  const clang::SourceManager& sources = context.getSourceManager();
  SourceLocation begin = range.getBegin();
  SourceLocation end = range.getEnd();
  std::string name;
  while (begin.isMacroID() && end.isMacroID()) {
    if (sources.isMacroArgExpansion(begin) && sources.isMacroArgExpansion(end)) {
      begin = sources.getImmediateSpellingLoc(begin);
      end = sources.getImmediateSpellingLoc(end);
      continue;
    }
    const auto length =
        clang::Lexer::MeasureTokenLength(sources.getSpellingLoc(end), sources, context.getLangOpts());
    if (sources.getFileID(begin) != sources.getFileID(end) ||
        !sources.isAtStartOfImmediateMacroExpansion(begin) ||
        !sources.isAtEndOfImmediateMacroExpansion(end.getLocWithOffset(static_cast<int>(length))))
      break;
    const CharSourceRange use = sources.getImmediateExpansionRange(begin);
    if (use.getBegin() == use.getEnd() && !sources.isWrittenInScratchSpace(sources.getSpellingLoc(begin)))
      name = macro_that_gave(context, begin).str();
    begin = use.getBegin();
    end = use.getEnd();
  }
  return name;
}

Location location_of(const clang::ASTContext& context, SourceLocation token) {
  const clang::SourceManager& sources = context.getSourceManager();
  SourceLocation place = sources.getFileLoc(token);
  const SourceRange range = range_between(context, place, end_of(context, place));
  while (!is_in_own_file(context, place) && sources.getIncludeLoc(sources.getFileID(place)).isValid()) {
    place = sources.getFileLoc(sources.getIncludeLoc(sources.getFileID(place)));
  }
  const SourceRange own = range_between(context, place, {});
  Location location{.line = own.line, .column = own.column, .range = range};
  add_macros(context, token, location.macros);
  return location;
}

std::filesystem::path path_of(const clang::SourceManager& sources, clang::FileID file) {
  const clang::OptionalFileEntryRef entry = sources.getFileEntryRefForID(file);
  if (!entry) return {};
  llvm::SmallString<128> name = entry->getName();
  sources.getFileManager().makeAbsolutePath(name);
  std::error_code ignored;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(name.c_str()), ignored);
}

std::vector<clang::FileID> files_read(const clang::SourceManager& sources) {
  std::vector<clang::FileID> files;
  for (unsigned index = 1; index < sources.local_sloc_entry_size(); ++index) {
    const clang::SrcMgr::SLocEntry& entry = sources.getLocalSLocEntry(index);
    if (entry.isFile())
      files.push_back(sources.getFileID(SourceLocation::getFromRawEncoding(entry.getOffset())));
  }
  return files;
}

bool is_project_file(const clang::SourceManager& sources, clang::FileID file) {
  if (!sources.getFileEntryRefForID(file)) return false;
  if (!sources.isInSystemHeader(sources.getLocForStartOfFile(file))) return true;
  const std::string path = path_of(sources, file).string();
  const std::string installed = as_system_path(path);
  // The headers that stand in for another target's are on no disk.
  return std::filesystem::exists(path) && !installed.starts_with("/usr/include/") &&
         !installed.starts_with("/usr/lib/");
}

bool is_library_text(const clang::ASTContext& context, SourceLocation token) {
  const clang::SourceManager& sources = context.getSourceManager();
  const SourceLocation spelling = sources.getSpellingLoc(token);
  // `and`, `or` and `not` are macros in C, yet the user's own operators.
  return sources.isInSystemHeader(spelling) && !sources.getFilename(spelling).ends_with("/iso646.h");
}

llvm::StringRef macro_that_gave(const clang::ASTContext& context, SourceLocation token) {
  return token.isMacroID()
             ? clang::Lexer::getImmediateMacroName(token, context.getSourceManager(), context.getLangOpts())
             : "";
}

std::string text_in(const clang::ASTContext& context, clang::SourceRange range) {
  const clang::SourceManager& sources = context.getSourceManager();
  const CharSourceRange exact =
      clang::Lexer::makeFileCharRange(CharSourceRange::getTokenRange(range), sources, context.getLangOpts());
  return tokens_of(context, exact.isValid() ? exact : sources.getExpansionRange(range));
}

std::string shortened(std::string text) {
  constexpr std::size_t kMaxLength = 70;
  if (text.ends_with(';')) text.pop_back();
  return text.size() <= kMaxLength ? text : text.substr(0, text.rfind(' ', kMaxLength - 4)) + " ...";
}

bool is_in_own_file(const clang::ASTContext& context, SourceLocation place) {
  const clang::SourceManager& sources = context.getSourceManager();
  const clang::FileEntry* file = sources.getFileEntryForID(sources.getFileID(place));
  return sources.isWrittenInMainFile(place) ||
         (file != nullptr && file == sources.getFileEntryForID(sources.getMainFileID()));
}

}  // namespace logicov::frontend
