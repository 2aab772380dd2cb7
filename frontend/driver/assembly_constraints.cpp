#include "frontend/driver/assembly_constraints.h"

#include <clang/Lex/Preprocessor.h>

namespace logicov::frontend {
namespace {

class ConstraintRelaxer {
 public:
  void take(clang::Token& token) {
    if (token.is(clang::tok::kw_asm)) is_in_assembly_ = true;
    if (!is_in_assembly_) return;
    if (token.is(clang::tok::l_paren)) ++depth_;
    if (token.is(clang::tok::r_paren)) is_in_assembly_ = --depth_ > 0;
    if (depth_ == 1 && token.is(clang::tok::string_literal) && token.getLength() == 3 &&
        token.getLiteralData() != nullptr && llvm::StringRef("IJKLMNOPR").contains(token.getLiteralData()[1]))
      token.setLiteralData("\"i\"");
  }

 private:
  bool is_in_assembly_ = false;
  int depth_ = 0;
};

}  // namespace

void relax_constant_constraints(clang::Preprocessor& preprocessor,
                                std::function<void(const clang::Token&)> watch) {
  preprocessor.setTokenWatcher(
      [relaxer = ConstraintRelaxer(), watch = std::move(watch)](const clang::Token& token) mutable {
        if (watch) watch(token);
        // It is the parser's own token, which the parser has not yet seen.
        relaxer.take(const_cast<clang::Token&>(token));  // NOLINT(cppcoreguidelines-pro-type-const-cast)
      });
}

}  // namespace logicov::frontend
