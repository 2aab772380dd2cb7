#include "frontend/interface/contract_pattern.h"

#include "frontend/interface/spelling.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/AST/PrettyPrinter.h>
#include <clang/AST/Stmt.h>
#include <clang/Basic/SourceManager.h>

namespace logicov::frontend {
namespace {

class PatternPrinter : public clang::PrinterHelper {
 public:
  PatternPrinter(const clang::ASTContext& context, ContractCheck& check) : context_(context), check_(check) {}

  bool handledStmt(clang::Stmt* code, llvm::raw_ostream& out) override {
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(code);
    const auto* variable = name != nullptr ? llvm::dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
    if (variable != nullptr && variable->hasLocalStorage()) {
      const auto* parameter = llvm::dyn_cast<clang::ParmVarDecl>(variable);
      out << '$' << (parameter != nullptr ? parameter->getFunctionScopeIndex() : check_.operands);
      return true;
    }
    if (!context_.getLangOpts().CPlusPlus) return print_for_c(*llvm::cast<clang::Expr>(code), variable, out);
    if (name == nullptr) return false;
    if (context_.getSourceManager().isWrittenInMainFile(name->getDecl()->getCanonicalDecl()->getLocation()))
      check_.globals.push_back(spelled(*name->getDecl()));
    out << spelled(*name->getDecl());
    return true;
  }

  [[nodiscard]] bool can_be_written() const { return can_be_written_; }

 private:
  /// Tests declare a C unit's types and variables again, and have none of its other names.
  bool print_for_c(const clang::Expr& node, const clang::VarDecl* global, llvm::raw_ostream& out) {
    if (global != nullptr) check_.globals.push_back(global->getNameAsString());
    if (global != nullptr ||
        llvm::isa<clang::IntegerLiteral, clang::CharacterLiteral, clang::FloatingLiteral>(node))
      return false;
    if (node.getType()->isPointerType() &&
        node.isNullPointerConstant(const_cast<clang::ASTContext&>(context_),
                                   clang::Expr::NPC_NeverValueDependent)) {
      out << '0';
      return true;
    }
    if (clang::Expr::EvalResult known; node.getType()->isIntegerType() && node.isPRValue() &&
                                       !llvm::isa<clang::ImplicitCastExpr>(node) &&
                                       node.EvaluateAsInt(known, context_)) {
      out << known.Val.getInt() << (known.Val.getInt().isUnsigned() ? "u" : "");
      return true;
    }
    if (const auto* cast = llvm::dyn_cast<clang::CStyleCastExpr>(&node);
        cast != nullptr && cast->getType()->isBuiltinType() && !cast->getType()->isBooleanType()) {
      out << '(' << cast->getType().getCanonicalType().getAsString() << ')';
      cast->getSubExpr()->printPretty(out, this, context_.getPrintingPolicy());
      return true;
    }
    can_be_written_ &=
        llvm::isa<clang::ImplicitCastExpr, clang::ParenExpr, clang::UnaryOperator, clang::BinaryOperator,
                  clang::ConditionalOperator, clang::MemberExpr, clang::ArraySubscriptExpr>(node);
    return !can_be_written_;
  }

  const clang::ASTContext& context_;
  ContractCheck& check_;
  bool can_be_written_ = true;
};

}  // namespace

void add_pattern(const clang::FunctionDecl& evaluation, ContractCheck& check) {
  const auto* last =
      llvm::cast<clang::ReturnStmt>(llvm::cast<clang::CompoundStmt>(evaluation.getBody())->body_back());
  const auto* choice = llvm::cast<clang::ConditionalOperator>(last->getRetValue()->IgnoreImplicit());
  const clang::ASTContext& context = evaluation.getASTContext();
  PatternPrinter printer(context, check);
  std::string text;
  llvm::raw_string_ostream out(text);
  choice->getCond()->IgnoreParenImpCasts()->printPretty(out, &printer, context.getPrintingPolicy());
  if (printer.can_be_written()) check.pattern = text;
}

}  // namespace logicov::frontend
