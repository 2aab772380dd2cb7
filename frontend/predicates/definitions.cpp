#include "frontend/predicates/definitions.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

#include <boost/algorithm/string/erase.hpp>

#include "frontend/driver/source_text.h"

namespace logicov::frontend {
namespace {

/// A lambda's type is named after its place, and the same file has many paths.
struct BareFileNames final : clang::PrintingCallbacks {
  [[nodiscard]] std::string remapPath(llvm::StringRef path) const override {
    return std::filesystem::path(path.str()).filename().string();
  }
};

/// With the arguments of templates, and with the function that it stands in.
std::string full_name_of(const clang::FunctionDecl& function) {
  const BareFileNames callbacks;
  clang::PrintingPolicy policy(function.getASTContext().getLangOpts());
  policy.Callbacks = &callbacks;
  policy.UsePreferredNames = false;
  std::string name;
  llvm::raw_string_ostream stream(name);
  function.getNameForDiagnostic(stream, policy, true);
  for (const clang::ParmVarDecl* parameter : function.parameters())
    name += ',' + parameter->getType().getCanonicalType().getAsString(policy);
  const auto* outer = llvm::dyn_cast_or_null<clang::FunctionDecl>(function.getParentFunctionOrMethod());
  return outer != nullptr ? full_name_of(*outer) + name : name;
}

/// The names, constants, operators and statements that the user wrote, each with its place.
///
/// What a library's macro adds is left out, since that changes with the level of optimisation. So are
/// strings, since `__FILE__` changes with the way in which a header is included.
class WrittenParts {
 public:
  explicit WrittenParts(const clang::ASTContext& context)
      : context_(context), sources_(context.getSourceManager()) {}

  void add(const clang::Stmt* code) {
    if (code == nullptr) return;
    const auto* value = llvm::dyn_cast<clang::Expr>(code);
    const clang::SourceLocation token = value != nullptr ? value->getExprLoc() : code->getBeginLoc();
    if (const std::string part = part_of(*code);
        !part.empty() && token.isValid() && is_written(*code, token)) {
      parts_.insert(place_of(token) + part);
      if (macro_that_gave(context_, token) != "__LINE__") sequence_ += part + ' ';
    }
    if (value != nullptr && token.isValid() && is_written(*code, token)) add_meaning(*value, token);
    for (const clang::Stmt* inner : code->children()) add(inner);
  }

  [[nodiscard]] std::string place_of(clang::SourceLocation token) const {
    const clang::SourceLocation place = sources_.getFileLoc(token);
    return fmt::format("{}:{} ", sources_.getSpellingLineNumber(place),
                       sources_.getSpellingColumnNumber(place));
  }

  [[nodiscard]] std::string text() const { return llvm::join(parts_, "\n"); }
  /// The parts in their order, without their places, and with what the declarations elsewhere make of them.
  [[nodiscard]] const std::string& sequence() const { return sequence_; }

 private:
  /// Adds to the sequence the widths of types, the letters of strings and the values of constants.
  void add_meaning(const clang::Expr& value, clang::SourceLocation token) {
    if (value.isInstantiationDependent()) return;
    const clang::QualType type = value.getType();
    if (const auto* text = llvm::dyn_cast<clang::StringLiteral>(&value)) {
      if (!macro_that_gave(context_, token).starts_with("__")) sequence_ += text->getBytes().str() + ' ';
      return;
    }
    if (llvm::isa<clang::PredefinedExpr>(value) || type.isNull()) return;
    if (type->isArithmeticType() || (type->isConstantArrayType() && !type->isIncompleteType()))
      sequence_ += fmt::format("{}{} ", type->isUnsignedIntegerOrEnumerationType() ? 'u' : 's',
                               context_.getTypeSize(type));
    clang::Expr::EvalResult result;
    if (llvm::isa<clang::UnaryExprOrTypeTraitExpr>(value) && value.EvaluateAsInt(result, context_))
      sequence_ += llvm::toString(result.Val.getInt(), 10) + ' ';
    const auto* member = llvm::dyn_cast<clang::MemberExpr>(&value);
    if (const auto* field =
            member != nullptr ? llvm::dyn_cast<clang::FieldDecl>(member->getMemberDecl()) : nullptr;
        field != nullptr && field->isBitField() && field->getBitWidth()->EvaluateAsInt(result, context_))
      sequence_ += ':' + llvm::toString(result.Val.getInt(), 10) + ' ';
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&value);
    const auto* variable = name != nullptr ? llvm::dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
    if (variable != nullptr && variable->hasGlobalStorage() && variable->getType().isConstant(context_) &&
        constants_.insert(variable->getCanonicalDecl()).second) {
      std::set<std::string> own = std::exchange(parts_, {});
      add(variable->getAnyInitializer());
      parts_ = std::move(own);
    }
  }

  [[nodiscard]] bool is_written(const clang::Stmt& code, clang::SourceLocation token) const {
    return !is_library_text(context_, token) &&
           !(llvm::isa<clang::IntegerLiteral>(code) && macro_that_gave(context_, token) == "__COUNTER__");
  }

  [[nodiscard]] std::string part_of(const clang::Stmt& code) const {
    if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&code)) return part_of_name(*name);
    if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&code))
      return member->getMemberDecl()->getIdentifier() != nullptr ? member->getMemberDecl()->getName().str()
                                                                 : "";
    if (const auto* number = llvm::dyn_cast<clang::IntegerLiteral>(&code))
      return llvm::toString(number->getValue(), 10, false);
    if (const auto* real = llvm::dyn_cast<clang::FloatingLiteral>(&code))
      return fmt::to_string(real->getValueAsApproximateDouble());
    if (const auto* letter = llvm::dyn_cast<clang::CharacterLiteral>(&code))
      return fmt::to_string(letter->getValue());
    if (const auto* truth = llvm::dyn_cast<clang::CXXBoolLiteralExpr>(&code))
      return fmt::to_string(truth->getValue());
    if (const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(&code))
      return binary->getOpcodeStr().str();
    if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&code))
      return clang::UnaryOperator::getOpcodeStr(unary->getOpcode()).str();
    return !llvm::isa<clang::Expr>(code) || llvm::isa<clang::AbstractConditionalOperator>(code)
               ? code.getStmtClassName()
               : "";
  }

  [[nodiscard]] std::string part_of_name(const clang::DeclRefExpr& name) const {
    const clang::ValueDecl& declaration = *name.getDecl();
    if (declaration.getIdentifier() == nullptr || declaration.isImplicit() ||
        sources_.isInSystemHeader(declaration.getLocation()))
      return "";
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
    clang::Expr::EvalResult constant;
    const bool has_value = (variable == nullptr || variable->hasGlobalStorage()) &&
                           !name.isInstantiationDependent() && name.EvaluateAsInt(constant, context_);
    return declaration.getName().str() + (has_value ? '=' + llvm::toString(constant.Val.getInt(), 10) : "");
  }

  const clang::ASTContext& context_;
  const clang::SourceManager& sources_;
  std::set<std::string> parts_;  ///< A set, since a macro may repeat its argument.
  std::string sequence_;
  std::set<const clang::VarDecl*> constants_;  ///< Those whose values `sequence_` has.
};

bool is_in_instance(const clang::FunctionDecl& function) {
  const auto* outer = llvm::dyn_cast_or_null<clang::FunctionDecl>(function.getParentFunctionOrMethod());
  return function.isTemplateInstantiation() || (outer != nullptr && is_in_instance(*outer));
}

}  // namespace

clang::FileID file_of(const clang::FunctionDecl& function) {
  const clang::SourceManager& sources = function.getASTContext().getSourceManager();
  return sources.getFileID(sources.getExpansionLoc(function.getBody()->getBeginLoc()));
}

Definition definition_of(const clang::FunctionDecl& function) {
  const clang::SourceManager& sources = function.getASTContext().getSourceManager();
  WrittenParts parts(function.getASTContext());
  parts.add(function.getBody());
  if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function)) {
    for (const clang::CXXCtorInitializer* initialiser : constructor->inits()) {
      if (initialiser->isWritten()) parts.add(initialiser->getInit());
    }
  }
  const std::filesystem::path file = path_of(sources, file_of(function));
  // A generated suite puts this before the names that its own program needs.
  const std::string text = boost::erase_all_copy(
      fmt::format("{}\n{}\n{}", file.filename().string(), full_name_of(function), parts.text()),
      "logicov_unit_");
  return {file,
          sources.getExpansionLineNumber(function.getBody()->getBeginLoc()),
          sources.getExpansionColumnNumber(function.getBody()->getBeginLoc()),
          function.getNameAsString(),
          llvm::xxh3_64bits(text),
          is_in_instance(function),
          false,
          sources.getExpansionLineNumber(function.getBody()->getEndLoc()),
          llvm::xxh3_64bits(
              boost::erase_all_copy(text_in(function.getASTContext(), function.getSourceRange()), " ") +
              parts.sequence())};
}

}  // namespace logicov::frontend
