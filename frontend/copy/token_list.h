// The tokens of a source after preprocessing, which can be edited by the ranges of its syntax tree and
// printed with line markers.
#pragma once

#include <clang/Basic/SourceLocation.h>
#include <clang/Lex/Token.h>
#include <llvm/ADT/DenseMap.h>

#include <map>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "model/target.h"

namespace clang {
class Preprocessor;
}

namespace logicov::frontend {

class TokenList {
 public:
  struct Token {
    std::string text;
    clang::SourceLocation place;
    clang::tok::TokenKind kind = clang::tok::unknown;  ///< `hash` for a whole `#pragma`.
  };
  /// From `first` to `last`, both included.
  struct Range {
    std::size_t first = 0;
    std::size_t last = 0;
  };
  /// New text, or tokens with the edits that lie inside them.
  using Piece = std::variant<std::string, Range>;
  using Pieces = std::vector<Piece>;

  /// Records what `preprocessor` gives from now on. What comes from standard headers is left out.
  void watch(clang::Preprocessor& preprocessor, const Target& target);

  [[nodiscard]] const std::vector<Token>& tokens() const { return tokens_; }
  /// The standard headers that the other files include, as they name them.
  [[nodiscard]] const std::vector<std::string>& standard_headers() const { return standard_headers_; }

  /// Nothing if an end is no token of the list.
  [[nodiscard]] std::optional<Range> range_of(clang::SourceRange range) const;
  /// The first token of this kind from `from` on that is in no brackets that open after `from`.
  [[nodiscard]] std::size_t next_outside_brackets(std::size_t from, clang::tok::TokenKind kind) const;

  /// Of two edits of one range, the first may hold the second.
  void replace(Range range, Pieces pieces);
  void insert_after(std::size_t token, const std::string& text) { insertions_[token] += text; }

  [[nodiscard]] std::string print(const clang::SourceManager& sources) const;

 private:
  class Watcher;
  class Printer;
  struct Edit {
    std::size_t last = 0;
    Pieces pieces;
  };

  std::vector<Token> tokens_;
  llvm::DenseMap<clang::SourceLocation, std::size_t> indices_;
  std::vector<std::string> standard_headers_;
  std::map<std::size_t, std::vector<Edit>> edits_;  ///< By their first token, the longest first.
  std::map<std::size_t, std::string> insertions_;
};

}  // namespace logicov::frontend
