#include "frontend/copy/token_list.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Preprocessor.h>
#include <fmt/format.h>
#include <llvm/Support/Regex.h>

#include <filesystem>

#include "frontend/driver/assembly_constraints.h"
#include "frontend/driver/library_headers.h"

namespace logicov::frontend {

class TokenList::Watcher : public clang::PPCallbacks {
 public:
  Watcher(TokenList& list, const clang::Preprocessor& preprocessor, const Target& target)
      : list_(list),
        preprocessor_(preprocessor),
        sources_(preprocessor.getSourceManager()),
        target_(target) {}

  void add(const clang::Token& token) {
    if (token.isAnnotation() || token.is(clang::tok::eof) || is_left_out(token.getLocation())) return;
    // Some pragmas hand their words on to the parser.
    const clang::SourceLocation place = sources_.getExpansionLoc(token.getLocation());
    if (last_pragma_.isValid() && sources_.isWrittenInSameFile(place, last_pragma_) &&
        sources_.getSpellingLineNumber(place) == sources_.getSpellingLineNumber(last_pragma_))
      return;
    list_.indices_[token.getLocation()] = list_.tokens_.size();
    list_.tokens_.push_back({preprocessor_.getSpelling(token), token.getLocation(), token.getKind()});
  }

  void InclusionDirective(clang::SourceLocation place, const clang::Token& /*keyword*/, llvm::StringRef name,
                          bool /*is_angled*/, clang::CharSourceRange /*range*/,
                          clang::OptionalFileEntryRef file, llvm::StringRef /*folder*/,
                          llvm::StringRef /*relative*/, const clang::Module* /*module*/, bool /*is_imported*/,
                          clang::SrcMgr::CharacteristicKind kind) override {
    if (file && clang::SrcMgr::isSystem(kind) && has_host_counterpart(target_, file->getName()) &&
        !is_left_out(place) && !llvm::is_contained(list_.standard_headers_, name))
      list_.standard_headers_.push_back(name.str());
  }

  /// Only the pragmas that change a layout or a symbol mean anything to a test.
  void PragmaDirective(clang::SourceLocation place, clang::PragmaIntroducerKind introducer) override {
    if (introducer == clang::PIK_HashPragma) last_pragma_ = place;
    const llvm::StringRef line =
        llvm::StringRef(sources_.getCharacterData(sources_.getSpellingLoc(place))).split('\n').first;
    llvm::SmallVector<llvm::StringRef> parts;
    if (!is_left_out(place) && kept_pragma_.match(line, &parts))
      list_.tokens_.push_back({"#pragma " + parts[2].str(), place, clang::tok::hash});
  }

 private:
  bool is_left_out(clang::SourceLocation token) {
    const clang::SourceLocation place = sources_.getExpansionLoc(token);
    const auto [known, is_new] = left_out_.try_emplace(sources_.getFileID(place));
    if (is_new) known->second = is_in_standard_header(target_, sources_, place);
    return known->second;
  }

  TokenList& list_;
  const clang::Preprocessor& preprocessor_;
  const clang::SourceManager& sources_;
  const Target& target_;
  llvm::Regex kept_pragma_{
      R"re(^(#[ 	]*pragma[ 	]+|_Pragma *\( *")(pack *\([^)]*\)|weak [A-Za-z_0-9 =]+))re"};
  clang::SourceLocation last_pragma_;
  std::map<clang::FileID, bool> left_out_;
};

class TokenList::Printer {
 public:
  Printer(const TokenList& list, const clang::SourceManager& sources) : list_(list), sources_(sources) {}

  void add(Range range) {
    for (std::size_t index = range.first; index <= range.last; ++index) {
      if (const Edit* edit = edit_at(index, range.last)) {
        go_to(list_.tokens_[index].place);
        active_.insert(edit);
        for (const Piece& piece : edit->pieces) std::visit([this](const auto& part) { add(part); }, piece);
        active_.erase(edit);
        index = edit->last;
      } else if (const Token& token = list_.tokens_[index]; token.kind == clang::tok::hash) {
        text_ += '\n' + token.text;
        file_.clear();
      } else {
        go_to(token.place);
        add(token.text);
      }
      // An edit that ends here may have printed the token itself.
      const auto insertion = list_.insertions_.find(index);
      if (insertion != list_.insertions_.end() && active_.empty()) add(insertion->second);
    }
  }

  std::string take() && { return std::move(text_) + '\n'; }

 private:
  void add(const std::string& words) { text_.append(words).push_back(' '); }

  [[nodiscard]] const Edit* edit_at(std::size_t first, std::size_t last) const {
    const auto edits = list_.edits_.find(first);
    if (edits == list_.edits_.end()) return nullptr;
    const auto edit = llvm::find_if(
        edits->second, [&](const Edit& one) { return one.last <= last && !active_.contains(&one); });
    return edit != edits->second.end() ? &*edit : nullptr;
  }

  void go_to(clang::SourceLocation token) {
    constexpr unsigned kMaxBlankLines = 8;
    const clang::SourceLocation place = sources_.getExpansionLoc(token);
    const clang::PresumedLoc presumed = sources_.getPresumedLoc(place);
    if (file_ == presumed.getFilename() && presumed.getLine() >= line_ &&
        presumed.getLine() <= line_ + kMaxBlankLines) {
      text_.append(presumed.getLine() - line_, '\n');
    } else {
      file_ = presumed.getFilename();
      llvm::SmallString<128> path(file_);
      sources_.getFileManager().makeAbsolutePath(path);
      llvm::raw_string_ostream stream(text_);
      stream << "\n# " << presumed.getLine() << " \"";
      stream.write_escaped(std::filesystem::absolute(path.c_str()).lexically_normal().string());
      stream << (sources_.isInSystemHeader(place) ? "\" 3\n" : "\"\n");
    }
    line_ = presumed.getLine();
  }

  const TokenList& list_;
  const clang::SourceManager& sources_;
  std::set<const Edit*> active_;
  std::string text_;
  std::string file_;
  unsigned line_ = 0;
};

void TokenList::watch(clang::Preprocessor& preprocessor, const Target& target) {
  auto watcher = std::make_unique<Watcher>(*this, preprocessor, target);
  relax_constant_constraints(preprocessor, [&own = *watcher](const clang::Token& token) { own.add(token); });
  preprocessor.addPPCallbacks(std::move(watcher));
}

std::optional<TokenList::Range> TokenList::range_of(clang::SourceRange range) const {
  const auto first = indices_.find(range.getBegin());
  const auto last = indices_.find(range.getEnd());
  if (range.isInvalid() || first == indices_.end() || last == indices_.end() || first->second > last->second)
    return std::nullopt;
  return Range{first->second, last->second};
}

std::size_t TokenList::next_outside_brackets(std::size_t from, clang::tok::TokenKind kind) const {
  using namespace clang::tok;  // NOLINT(google-build-using-namespace)
  for (int depth = 0; from + 1 < tokens_.size() && (depth > 0 || tokens_[from].kind != kind); ++from) {
    depth += llvm::is_contained({l_paren, l_brace, l_square}, tokens_[from].kind) ? 1 : 0;
    depth -= llvm::is_contained({r_paren, r_brace, r_square}, tokens_[from].kind) ? 1 : 0;
  }
  return from;
}

void TokenList::replace(Range range, Pieces pieces) {
  std::vector<Edit>& edits = edits_[range.first];
  edits.insert(llvm::find_if(edits, [&](const Edit& one) { return one.last < range.last; }),
               {range.last, std::move(pieces)});
}

std::string TokenList::print(const clang::SourceManager& sources) const {
  Printer printer(*this, sources);
  if (!tokens_.empty()) printer.add(Range{0, tokens_.size() - 1});
  return std::move(printer).take();
}

}  // namespace logicov::frontend
