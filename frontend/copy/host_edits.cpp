#include "frontend/copy/host_edits.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/TypeLoc.h>
#include <clang/Frontend/CompilerInstance.h>
#include <fmt/format.h>
#include <llvm/Support/Regex.h>

#include "frontend/driver/library_headers.h"
#include "frontend/hardware/places.h"
#include "frontend/interface/interface_reader.h"

namespace logicov::frontend {
namespace {

/// The attributes that mean the same on any machine, and that a test could notice.
constexpr std::array kPortableAttributes{
    "alias", "aligned",  "cleanup", "constructor", "destructor", "gnu_inline",        "may_alias",
    "mode",  "noreturn", "packed",  "pure",        "const",      "transparent_union", "vector_size",
    "weak",  "weakref"};

class HostAdapter {
 public:
  HostAdapter(const clang::ASTContext& context, const Target& target, bool is_for_host, TokenList& tokens)
      : context_(context), target_(target), is_for_host_(is_for_host), tokens_(tokens) {}

  void edit_tokens() {
    // The host's `long` is wider, and so would be all that is computed from such a literal.
    const bool shortens_literals =
        is_for_host_ && !context_.getLangOpts().CPlusPlus && context_.getTypeSize(context_.LongTy) == 32;
    const llvm::Regex long_literal("^(0[xX][0-9a-fA-F]+|0[bB][01]+|[0-9]+)([uU]?)[lL]([uU]?)$");
    const std::vector<TokenList::Token>& tokens = tokens_.tokens();
    for (std::size_t index = 0; index + 2 < tokens.size(); ++index) {
      const clang::tok::TokenKind kind = tokens[index].kind;
      llvm::SmallVector<llvm::StringRef> parts;
      if (kind == clang::tok::kw___attribute) {
        edit_attributes(index + 3);
      } else if (kind == clang::tok::kw__Static_assert || kind == clang::tok::kw_static_assert) {
        // It has been checked for the target.
        tokens_.replace({index + 1, tokens_.next_outside_brackets(index + 2, clang::tok::r_paren)},
                        {"(1, \"\")"});
      } else if (kind == clang::tok::numeric_constant && shortens_literals &&
                 long_literal.match(tokens[index].text, &parts)) {
        tokens_.replace({index, index}, {(parts[1] + parts[2] + parts[3]).str()});
      }
    }
  }

  void edit_declaration(const clang::Decl& declaration) {
    const auto range = tokens_.range_of(declaration.getSourceRange());
    if (!range) return;
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
    const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(&declaration);
    if (llvm::isa<clang::FileScopeAsmDecl>(declaration)) tokens_.replace(*range, {});
    if (alias != nullptr) edit_size_check(alias->getTypeSourceInfo());
    if (variable != nullptr) {
      edit_size_check(variable->getTypeSourceInfo());
      edit_register_variable(*variable, *range);
      if (is_for_host_ && variable->hasGlobalStorage() && !context_.getLangOpts().CPlusPlus)
        edit_initial_value(variable->getInit());
    }
    if (!llvm::isa<clang::LinkageSpecDecl, clang::NamespaceDecl>(declaration)) return;
    for (const clang::Decl* member : llvm::cast<clang::DeclContext>(declaration).decls())
      edit_declaration(*member);
  }

  void edit_code(const clang::Stmt& code) {
    if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&code)) {
      for (const clang::Decl* declaration : declarations->decls()) edit_declaration(*declaration);
    } else if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&code)) {
      if (const clang::FunctionDecl* function = name->getDecl()->getAsFunction())
        declare_if_lacking(*function);
    } else if (const auto* back = llvm::dyn_cast<clang::CastExpr>(&code);
               back != nullptr && back->getCastKind() == clang::CK_IntegralToPointer) {
      keep_address_whole(*back->getSubExpr());
    } else if (const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&code);
               cast != nullptr && cast->getCastKind() == clang::CK_PointerToIntegral &&
               context_.getLangOpts().CPlusPlus) {
      // C++ refuses to put the host's pointers into the target's integers in one step.
      const auto range = tokens_.range_of(cast->getSourceRange());
      const auto operand = tokens_.range_of(cast->getSubExpr()->getSourceRange());
      const auto type = tokens_.range_of(cast->getTypeInfoAsWritten()->getTypeLoc().getSourceRange());
      if (range && operand && type && edited_.insert(range->first).second)
        tokens_.replace(*range, {"((", *type, ")(__UINTPTR_TYPE__)(", *operand, "))"});
    }
  }

  [[nodiscard]] const std::string& declarations() const { return declarations_; }

 private:
  /// `number` is about to become a pointer. If it has just been one, the target's integer must not cut it
  /// short.
  void keep_address_whole(const clang::Expr& number) {
    const clang::Expr* bare = number.IgnoreParenImpCasts();
    if (const auto* sum = llvm::dyn_cast<clang::BinaryOperator>(bare); sum != nullptr && sum->isAdditiveOp())
      return keep_address_whole(*sum->getLHS());
    const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(bare);
    if (cast == nullptr || cast->getCastKind() != clang::CK_PointerToIntegral) return;
    const auto range = tokens_.range_of(cast->getSourceRange());
    const auto operand = tokens_.range_of(cast->getSubExpr()->getSourceRange());
    if (range && operand && edited_.insert(range->first).second)
      tokens_.replace(*range, {"((__UINTPTR_TYPE__)(", *operand, "))"});
  }

  /// `first` is the token after the two parentheses.
  void edit_attributes(std::size_t first) {
    const std::vector<TokenList::Token>& tokens = tokens_.tokens();
    const std::size_t end = tokens_.next_outside_brackets(first, clang::tok::r_paren);
    while (first < end) {
      const std::size_t next = std::min(end, tokens_.next_outside_brackets(first, clang::tok::comma));
      if (next > first &&
          !llvm::is_contained(kPortableAttributes, llvm::StringRef(tokens[first].text).trim('_')))
        tokens_.replace({first, next - 1}, {});
      first = next + 1;
    }
  }

  /// Before C11, `typedef char check[holds ? 1 : -1]` stood for a static assertion.
  void edit_size_check(const clang::TypeSourceInfo* written) {
    const auto array = written != nullptr ? written->getTypeLoc().getAs<clang::ConstantArrayTypeLoc>()
                                          : clang::ConstantArrayTypeLoc();
    if (!array || array.getSizeExpr() == nullptr || array.getTypePtr()->getZExtSize() != 1) return;
    if (const auto range = tokens_.range_of(array.getSizeExpr()->getSourceRange()))
      tokens_.replace(*range, {"1"});
  }

  /// The host has no register of the name in `register int x asm("r0")`.
  void edit_register_variable(const clang::VarDecl& variable, TokenList::Range range) {
    const auto* label = variable.getAttr<clang::AsmLabelAttr>();
    const auto name = label != nullptr ? tokens_.range_of(label->getLocation()) : std::nullopt;
    if (!name || variable.getStorageClass() != clang::SC_Register) return;
    tokens_.replace({name->first - 2, tokens_.next_outside_brackets(name->first, clang::tok::r_paren)}, {});
    if (variable.isFileVarDecl()) tokens_.replace({range.first, range.first}, {"static"});
  }

  /// The host's linker cannot put an address into a narrow integer. No test depends on the number.
  void edit_initial_value(const clang::Stmt* value) {
    const auto* cast = llvm::dyn_cast_or_null<clang::CastExpr>(value);
    if (cast != nullptr && cast->getCastKind() == clang::CK_PointerToIntegral) {
      clang::Expr::EvalResult pointer;
      const auto range = tokens_.range_of(cast->getSourceRange());
      if (range && cast->getSubExpr()->EvaluateAsRValue(pointer, context_) && pointer.Val.isLValue() &&
          pointer.Val.getLValueBase())
        tokens_.replace(*range, {"0"});
    } else if (value != nullptr) {
      for (const clang::Stmt* part : value->children()) edit_initial_value(part);
    }
  }

  void declare_if_lacking(const clang::FunctionDecl& function) {
    const clang::SourceLocation place = function.getMostRecentDecl()->getLocation();
    if (!is_for_host_ || !function.isExternC() || function.isImplicit() ||
        !declared_.insert(function.getCanonicalDecl()).second ||
        !is_in_standard_header(target_, context_.getSourceManager(), place) ||
        function.getName().starts_with("__builtin") || is_in_c_library(function.getNameAsString()))
      return;
    std::string declarator = function.getNameAsString();
    function.getType().getAsStringInternal(declarator, context_.getPrintingPolicy());
    declarations_ +=
        fmt::format("{}{};\n", declarator, function.isNoReturn() ? " __attribute__((noreturn))" : "");
  }

  const clang::ASTContext& context_;
  const Target& target_;
  bool is_for_host_;
  TokenList& tokens_;
  std::set<std::size_t> edited_;
  std::set<const clang::FunctionDecl*> declared_;
  std::string declarations_;
};

}  // namespace

std::string adapt_to_tests(const Parsed& parsed, const Target& target,
                           const std::vector<clang::FunctionDecl*>& definitions, bool is_for_host,
                           TokenList& tokens) {
  HostAdapter adapter(parsed.compiler.getASTContext(), target, is_for_host, tokens);
  adapter.edit_tokens();
  for (const clang::Decl* declaration : parsed.declarations) adapter.edit_declaration(*declaration);
  for (clang::FunctionDecl* function : definitions)
    visit_evaluated(*function,
                    [&](const clang::Stmt& code, bool /*is_value_used*/) { adapter.edit_code(code); });
  return adapter.declarations();
}

}  // namespace logicov::frontend
