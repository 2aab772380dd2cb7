#include "frontend/instrument/obstacles.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <fmt/format.h>
#include <llvm/IR/Module.h>

#include <clang/Basic/TargetInfo.h>
#include "frontend/driver/clang_versions.h"
#include "frontend/driver/source_text.h"
#include "frontend/instrument/host_library_dependence.h"

#include <llvm/ADT/StringSwitch.h>
#include <array>
#include "frontend/instrument/replaceable_objects.h"
#include "model/dialect.h"
#include "model/probe_calls.h"

namespace logicov::frontend {
namespace {

using clang::Expr;
using clang::QualType;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::isa;

bool holds_volatile(const clang::ASTContext& context, QualType type) {
  type = context.getBaseElementType(type);
  const clang::RecordDecl* record = type->getAsRecordDecl();
  return type.isVolatileQualified() ||
         (record != nullptr && llvm::any_of(record->fields(), [&](const clang::FieldDecl* field) {
            return holds_volatile(context, field->getType());
          }));
}

/// The declaration that a name or a member stands for, if `code` is one.
const clang::ValueDecl* named_by(const Stmt& code) {
  if (const auto* member = dyn_cast<clang::MemberExpr>(&code)) return member->getMemberDecl();
  const auto* name = dyn_cast<clang::DeclRefExpr>(&code);
  return name != nullptr ? name->getDecl() : nullptr;
}

/// What a cast between pointers or references sees as the object before and after.
std::optional<std::pair<QualType, QualType>> reinterpreted_by(const Stmt& code) {
  const auto* cast = dyn_cast<clang::CastExpr>(&code);
  if (cast == nullptr) return std::nullopt;
  const QualType from = cast->getSubExpr()->getType();
  if (cast->isGLValue() && isa<clang::ExplicitCastExpr>(cast)) return std::pair(from, cast->getType());
  if (!from->isPointerType() || !cast->getType()->isPointerType() ||
      cast->getCastKind() == clang::CK_LValueToRValue)
    return std::nullopt;
  return std::pair(from->getPointeeType(), cast->getType()->getPointeeType());
}

/// The variable that a function builds in the place of its result, if `place` is that variable or a part of
/// it.
const clang::VarDecl* returned_variable_at(const Expr& place) {
  const Expr* whole = place.IgnoreParenImpCasts();
  if (const auto* member = dyn_cast<clang::MemberExpr>(whole))
    return member->isArrow() ? nullptr : returned_variable_at(*member->getBase());
  if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(whole))
    return returned_variable_at(*element->getBase());
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(named_by(*whole));
  return variable != nullptr && variable->isNRVOVariable() ? variable : nullptr;
}

/// Whether the pointer is computed from the address of `variable` or of a part of it.
bool points_into(const Expr& pointer, const clang::VarDecl& variable) {
  const Expr* value = pointer.IgnoreParenCasts();
  if (const auto* sum = dyn_cast<clang::BinaryOperator>(value); sum != nullptr && sum->isAdditiveOp())
    return points_into(*sum->getLHS(), variable) || points_into(*sum->getRHS(), variable);
  if (const auto* address = dyn_cast<clang::UnaryOperator>(value))
    return address->getOpcode() == clang::UO_AddrOf &&
           returned_variable_at(*address->getSubExpr()) == &variable;
  return value->getType()->isArrayType() && returned_variable_at(*value) == &variable;
}

/// Such a pointer dangles, or not, as the compiler copies the returned object or not.
bool points_returned_object_to_itself(const Expr& value) {
  const auto* assignment = dyn_cast<clang::BinaryOperator>(&value);
  if (assignment == nullptr || assignment->getOpcode() != clang::BO_Assign ||
      !value.getType()->isPointerType())
    return false;
  const clang::VarDecl* variable = returned_variable_at(*assignment->getLHS());
  return variable != nullptr && variable->getType().isTriviallyCopyableType(variable->getASTContext()) &&
         points_into(*assignment->getRHS(), *variable);
}

/// `__cplusplus` under these flags. Any later standard counts as C++17.
long built_standard(const std::vector<std::string>& flags) {
  long standard = 201703;
  for (const llvm::StringRef flag : flags) {
    if (flag.starts_with("-std="))
      standard = llvm::StringSwitch<long>(flag.take_back(2))
                     .Case("98", 199711)
                     .Case("03", 199711)
                     .Case("0x", 201103)
                     .Case("11", 201103)
                     .Case("1y", 201402)
                     .Case("14", 201402)
                     .Default(201703);
  }
  return standard;
}

class ObstacleFinder {
 public:
  ObstacleFinder(const Parsed& parsed, const Source& source)
      : context_(parsed.compiler.getASTContext()),
        source_(source),

        host_library_(context_),
        replaceable_(parsed, source.target),
        lacks_own_library_(source.is_cross_compiled() && source.target.uses_host_library),
        has_unsigned_fields_(has_flag("-funsigned-bitfields") || has_flag("-fno-signed-bitfields")),
        has_float_constants_(has_flag("-fsingle-precision-constant")),
        real_arithmetic_(source.real_arithmetic),
        unit_obstacle_(source.proof_obstacle) {
    for (const char* name : {"fesetround", "_mm_setcsr", "__set_FPSCR"}) {
      const auto* function = context_.getTranslationUnitDecl()
                                 ->lookup(&context_.Idents.get(name))
                                 .find_first<clang::FunctionDecl>();
      // A unit that includes <fenv.h> may leave the call to another.
      if (function != nullptr && (function->isUsed() || !function->isDefined()))
        real_arithmetic_ = "a rounding mode that may have been changed";
    }
    if (built_standard(source.flags) < parsed.macros.least_standard)
      unit_obstacle_ = "an `#if` on `__cplusplus`, since the file is read as C++17 and built as an older one";
    if (lacks_own_library_ && !parsed.macros.host_macro.empty())
      unit_obstacle_ = fmt::format("an `#if` on `{}`, for which this machine's library stands in",
                                   parsed.macros.host_macro);
  }

  void mark(const clang::FunctionDecl& declaration, llvm::Function& function) {
    seen_.clear();
    no_proof_ = unit_obstacle_;
    unsupported_ = declaration.hasAttr<clang::NakedAttr>() ? "a naked function" : "";
    visit(declaration.getBody());
    if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&declaration)) {
      for (const clang::CXXCtorInitializer* initialiser : constructor->inits()) visit(initialiser->getInit());
    }
    if (!unsupported_.empty())
      function.addFnAttr(probe_calls::kUnsupportedAttribute, no_proof_ = unsupported_);
    if (!no_proof_.empty()) function.addFnAttr(probe_calls::kNoProofAttribute, no_proof_);
  }

 private:
  [[nodiscard]] bool has_flag(std::string_view flag) const { return llvm::is_contained(source_.flags, flag); }

  void visit(const Stmt* code) {
    if (code == nullptr || !seen_.insert(code).second) return;
    if (const auto* value = dyn_cast<Expr>(code)) {
      if (unsupported_.empty()) unsupported_ = obstacle_to_runs(*value);
      if (const std::string what = no_proof_.empty() ? obstacle_to_proofs(*value) : ""; !what.empty())
        no_proof_ = fmt::format("{} (line {})", what, location_of(context_, value->getExprLoc()).line);
    }
    if (const auto* named = dyn_cast<clang::OpaqueValueExpr>(code)) visit(named->getSourceExpr());
    if (const auto* initial = dyn_cast<clang::CXXDefaultInitExpr>(code)) visit(initial->getExpr());
    if (const auto* argument = dyn_cast<clang::CXXDefaultArgExpr>(code)) visit(argument->getExpr());
    if (isa<clang::UnaryExprOrTypeTraitExpr>(code)) return;
    for (const Stmt* part : code->children()) visit(part);
  }

  std::string obstacle_to_runs(const Expr& value) {
    if (has_unsigned_fields_ && is_plain_bit_field(named_by(value)))
      return "a bit-field of a plain signed type under `-funsigned-bitfields`, which Clang ignores";
    if (has_float_constants_ && isa<clang::FloatingLiteral>(value) &&
        context_.hasSameType(value.getType(), context_.DoubleTy))
      return "a floating constant under `-fsingle-precision-constant`, which Clang ignores";
    if (points_returned_object_to_itself(value))
      return "a returned object that points into itself, which a compiler may or may not copy";
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(named_by(value));
    if (isa<clang::UnaryExprOrTypeTraitExpr>(value)
            ? measures_path(value)
            : variable != nullptr && is_made_from_build_text(*variable))
      return "a constant that is computed from `__FILE__`, `__DATE__` or `__TIME__`";
    return "";
  }

  std::string obstacle_to_proofs(const Expr& value) {
    if (copies_volatile(value)) return "a copy of a volatile struct or union";
    const auto cast = reinterpreted_by(value);
    if (cast && holds_volatile(context_, cast->first) && !holds_volatile(context_, cast->second))
      return "a cast that takes `volatile` away";
    if (!real_arithmetic_.empty() && value.getType()->isFloatingType())
      return "floating values under " + real_arithmetic_;

    if (const std::string what = replaceable_.obstacle_in(value); !what.empty()) return what;
    if (may_elide_copy(value)) return "a copy of a returned object, which a compiler may leave out";
    if (compares_with_literal(value))
      return "the address of a string literal, which may share it with another";
    if (sets_part_of_union(value)) return "an initial value for only part of a union";
    if (const std::string what = doubtful_bit_field(value); !what.empty()) return what;
    if (source_.is_cross_compiled() && source_.target.toolchain.command.empty() &&
        isa<clang::GenericSelectionExpr>(value))
      return "`_Generic`, since the target's compiler may define `int32_t` otherwise";
    const auto* call = dyn_cast<clang::CallExpr>(&value);
    const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
    if (callee != nullptr && (callee->hasAttr<clang::ReturnsTwiceAttr>() ||
                              llvm::is_contained({"vfork", "getcontext", "setjmp", "_setjmp", "sigsetjmp"},
                                                 callee->getNameAsString())))
      return fmt::format("`{}`, which returns twice", callee->getNameAsString());
    const std::string part = lacks_own_library_ ? host_library_.part_behind(value) : "";
    return part.empty() ? "" : fmt::format("`{}`, which is taken from this machine's library", part);
  }

  /// Clang copies a whole record as bytes, and does not always say that they are volatile.
  [[nodiscard]] bool copies_volatile(const Expr& value) const {
    const auto* cast = dyn_cast<clang::ImplicitCastExpr>(&value);
    const auto* construction = dyn_cast<clang::CXXConstructExpr>(&value);
    const auto* assignment = dyn_cast<clang::CXXOperatorCallExpr>(&value);
    const Expr* original =
        cast != nullptr && cast->getCastKind() == clang::CK_LValueToRValue ? cast->getSubExpr()
        : construction != nullptr && construction->getConstructor()->isCopyOrMoveConstructor()
            ? construction->getArg(0)
        : assignment != nullptr && assignment->getOperator() == clang::OO_Equal ? assignment->getArg(1)
                                                                                : nullptr;
    return original != nullptr && original->getType()->isRecordType() &&
           holds_volatile(context_, original->getType());
  }

  /// It matters only if the user has written what copying or destroying the object does.
  [[nodiscard]] bool may_elide_copy(const Expr& value) const {
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(named_by(value));
    const clang::CXXRecordDecl* record = variable != nullptr && variable->isNRVOVariable()
                                             ? variable->getType()->getAsCXXRecordDecl()
                                             : nullptr;
    return record != nullptr && !record->isTriviallyCopyable() &&
           !context_.getSourceManager().isInSystemHeader(record->getLocation());
  }

  /// No literal is null, so a comparison with null does not count.
  [[nodiscard]] bool compares_with_literal(const Expr& value) const {
    const auto* comparison = dyn_cast<clang::BinaryOperator>(&value);
    if (comparison == nullptr || !comparison->isEqualityOp()) return false;
    const std::array sides{comparison->getLHS()->IgnoreParenCasts(),
                           comparison->getRHS()->IgnoreParenCasts()};
    return llvm::any_of(sides, [](const Expr* side) { return isa<clang::StringLiteral>(side); }) &&
           llvm::none_of(sides, [&](const Expr* side) {
             return side->isNullPointerConstant(context_, Expr::NPC_ValueDependentIsNotNull) !=
                    Expr::NPCK_NotNull;
           });
  }

  /// In C, Clang 22 makes the rest zero. Clang 19 and GCC 15 need not.
  [[nodiscard]] bool sets_part_of_union(const Expr& value) const {
    const auto* list = dyn_cast<clang::InitListExpr>(&value);
    const clang::FieldDecl* field = list != nullptr ? list->getInitializedFieldInUnion() : nullptr;
    return field != nullptr && !context_.getLangOpts().CPlusPlus &&
           (field->isBitField() ||
            context_.getTypeSize(field->getType()) < context_.getTypeSize(list->getType()));
  }

  [[nodiscard]] std::string doubtful_bit_field(const Expr& value) const {
    const auto* field = llvm::dyn_cast_or_null<clang::FieldDecl>(named_by(value));
    const bool is_bit_field = field != nullptr && field->isBitField();
    if (is_bit_field && !context_.getLangOpts().CPlusPlus &&
        width_of_bit_field(*field) > context_.getIntWidth(context_.IntTy) &&
        width_of_bit_field(*field) < context_.getIntWidth(field->getType()))
      return "a bit-field wider than `int`, with which GCC and Clang compute in different widths";
    if (context_.getTargetInfo().getTriple().getArch() != llvm::Triple::avr) return "";
    const auto* size = dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&value);
    const clang::RecordDecl* record =
        size != nullptr ? context_.getBaseElementType(size->getTypeOfArgument())->getAsRecordDecl() : nullptr;
    return is_bit_field || (record != nullptr &&
                            llvm::any_of(record->fields(), std::mem_fn(&clang::FieldDecl::isBitField)))
               ? "bit-fields, which GCC and Clang lay out differently for AVR"
               : "";
  }

  /// GCC makes it unsigned unless its type, or a `typedef` of it, is written with `signed`.
  [[nodiscard]] bool is_plain_bit_field(const clang::ValueDecl* declaration) const {
    const auto* field = llvm::dyn_cast_or_null<clang::FieldDecl>(declaration);
    if (field == nullptr || !field->isBitField() || !field->getType()->isSignedIntegerType() ||
        field->getType()->isEnumeralType())
      return false;
    const clang::Decl* written = field;
    for (const auto* alias = field->getType()->getAs<clang::TypedefType>(); alias != nullptr;
         alias = alias->desugar()->getAs<clang::TypedefType>())
      written = alias->getDecl();
    return !llvm::is_contained(llvm::split(text_in(context_, written->getSourceRange()), ' '), "signed");
  }

  /// The macro of that kind from which a string literal, or a part of it, comes.
  [[nodiscard]] llvm::StringRef build_macro_in(const Expr& value) const {
    const auto* literal = dyn_cast<clang::StringLiteral>(value.IgnoreParenCasts());
    for (unsigned token = 0; literal != nullptr && token < literal->getNumConcatenated(); ++token) {
      const llvm::StringRef macro = macro_that_gave(context_, literal->getStrTokenLoc(token));
      if (llvm::is_contained({"__FILE__", "__DATE__", "__TIME__", "__TIMESTAMP__"}, macro)) return macro;
    }
    return "";
  }

  [[nodiscard]] bool measures_path(const Expr& value) const {
    const auto* size = dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&value);
    return size != nullptr && !size->isArgumentType() &&
           build_macro_in(*size->getArgumentExpr()) == "__FILE__";
  }

  /// Clang computes such a constant itself, so that no run sees where it came from.
  bool is_made_from_build_text(const clang::VarDecl& variable) {
    if (!variable.hasGlobalStorage() && !variable.getType().isConstQualified()) return false;
    if (!from_build_text_.try_emplace(&variable, false).second) return from_build_text_[&variable];
    const bool is_made = takes_build_text_apart(variable.getAnyInitializer());
    return from_build_text_[&variable] = is_made;
  }

  bool takes_build_text_apart(const Stmt* code) {
    const auto* value = llvm::dyn_cast_or_null<Expr>(code);
    if (value == nullptr) return false;
    const auto* element = dyn_cast<clang::ArraySubscriptExpr>(value);
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(named_by(*value));
    return measures_path(*value) || (element != nullptr && !build_macro_in(*element->getBase()).empty()) ||
           (variable != nullptr && is_made_from_build_text(*variable)) ||
           llvm::any_of(value->children(), [&](const Stmt* part) { return takes_build_text_apart(part); });
  }

  clang::ASTContext& context_;
  const Source& source_;

  HostLibraryDependence host_library_;
  ReplaceableObjects replaceable_;
  bool lacks_own_library_;
  bool has_unsigned_fields_;
  bool has_float_constants_;
  std::string real_arithmetic_;
  std::string unit_obstacle_;
  std::map<const clang::VarDecl*, bool> from_build_text_;
  llvm::DenseSet<const Stmt*> seen_;
  std::string no_proof_;
  std::string unsupported_;
};

}  // namespace

void mark_obstacles(const Parsed& parsed, const Source& source, clang::CodeGenerator& generator) {
  ObstacleFinder finder(parsed, source);
  for (llvm::Function& function : *generator.GetModule()) {
    const auto* declaration =
        llvm::dyn_cast_or_null<clang::FunctionDecl>(generator.GetDeclForMangledName(function.getName()));
    if (function.isDeclaration() || declaration == nullptr || declaration->getBody(declaration) == nullptr)
      continue;
    if (!parsed.compiler.getSourceManager().isInSystemHeader(declaration->getLocation()))
      finder.mark(*declaration, function);
  }
}

}  // namespace logicov::frontend
