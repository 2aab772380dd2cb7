#include "frontend/hardware/places.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/Builtins.h>
#include <llvm/ADT/StringExtras.h>

#include "frontend/driver/clang_versions.h"
#include "frontend/driver/source_text.h"
#include "frontend/hardware/register_names.h"
#include "model/hardware.h"

namespace logicov::frontend {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::isa;

/// What an lvalue is a part of: a variable, or else what a pointer points to.
struct Root {
  const clang::VarDecl* variable = nullptr;
  const Expr* pointer = nullptr;
};

Root root_of(const Expr& place) {
  const Expr* bare = place.IgnoreParens();
  if (const auto* name = dyn_cast<clang::DeclRefExpr>(bare))
    return {dyn_cast<clang::VarDecl>(name->getDecl())};
  const Expr* pointer = nullptr;
  if (const auto* member = dyn_cast<clang::MemberExpr>(bare)) {
    if (const auto* shared = dyn_cast<clang::VarDecl>(member->getMemberDecl())) return {shared};
    if (!member->isArrow()) return root_of(*member->getBase());
    pointer = member->getBase();
  } else if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(bare)) {
    pointer = element->getBase();
  } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(bare);
             unary != nullptr && unary->getOpcode() == clang::UO_Deref) {
    pointer = unary->getSubExpr();
  }
  while (pointer != nullptr) {
    pointer = pointer->IgnoreParens();
    const auto* cast = dyn_cast<clang::CastExpr>(pointer);
    const auto* sum = dyn_cast<clang::BinaryOperator>(pointer);
    const auto* address = dyn_cast<clang::UnaryOperator>(pointer);
    if (cast != nullptr && cast->getCastKind() == clang::CK_ArrayToPointerDecay)
      return root_of(*cast->getSubExpr());
    if (address != nullptr && address->getOpcode() == clang::UO_AddrOf)
      return root_of(*address->getSubExpr());
    if (cast != nullptr &&
        (cast->getCastKind() == clang::CK_BitCast || cast->getCastKind() == clang::CK_NoOp)) {
      pointer = cast->getSubExpr();
    } else if (sum != nullptr && sum->isAdditiveOp() && sum->getLHS()->getType()->isPointerType()) {
      pointer = sum->getLHS();
    } else {
      break;
    }
  }
  return {.pointer = pointer};
}

/// The number that `pointer` is made from, if it is.
const Expr* number_behind(const Expr* pointer) {
  const auto* cast = llvm::dyn_cast_or_null<clang::CastExpr>(pointer);
  return cast != nullptr && cast->getCastKind() == clang::CK_IntegralToPointer ? cast->getSubExpr() : nullptr;
}

/// Nothing if the derived copy could not write the access as a call.
std::optional<RegisterAccess::BitField> bit_field_in(const clang::ASTContext& context,
                                                     clang::MemberExpr& member) {
  const clang::QualType type = member.getType();
  if (type->isSignedIntegerOrEnumerationType() || (type->isEnumeralType() && context.getLangOpts().CPlusPlus))
    return std::nullopt;
  RegisterAccess::BitField field{&member};
  for (auto* part = &member; part != nullptr && (part == &member || part->getMemberDecl()->getName().empty());
       part = dyn_cast<clang::MemberExpr>(field.holder)) {
    field.offset += context.getFieldOffset(part->getMemberDecl());
    field.holder = part->getBase();
  }
  const bool has_address = field.holder->getType()->isPointerType() || field.holder->isLValue();
  // An implicit conversion to a base class has no text of its own.
  const auto* cast = dyn_cast<clang::ImplicitCastExpr>(field.holder);
  const bool is_written = !field.holder->isImplicitCXXThis() && (cast == nullptr || cast->path_empty());
  return has_address && is_written ? std::optional(field) : std::nullopt;
}

bool is_plain_operand(clang::QualType type) {
  return type->isIntegralOrEnumerationType() || type->isPointerType();
}

/// On one line, with semicolons between the instructions.
std::string tidied(const std::string& assembly) {
  std::vector<std::string> lines;
  for (const llvm::StringRef line : llvm::split(assembly, '\n')) {
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(line, words);
    if (!words.empty()) lines.push_back(llvm::join(words, " "));
  }
  return shortened(llvm::join(lines, "; "));
}

Assembly assembly_of(clang::GCCAsmStmt& statement) {
  const auto is_in_memory = [](const std::string& constraint) {
    return constraint.find_first_not_of("=+&mQo") == std::string::npos;
  };
  Assembly assembly{.text = tidied(template_of(statement))};
  // An empty one only hides a value from the optimiser, so its outputs are not the test's to choose.
  assembly.is_supported = !statement.isAsmGoto() && !assembly.text.empty();
  for (unsigned index = 0; index < statement.getNumOutputs(); ++index) {
    Expr* output = statement.getOutputExpr(index);
    const bool is_memory = is_in_memory(std::string(statement.getOutputConstraint(index)));
    (is_memory ? assembly.memory : assembly.outputs).push_back(output);
    assembly.has_memory_outputs |= is_memory;
    assembly.is_supported &= output->isLValue() && !output->refersToBitField() &&
                             (is_memory || is_plain_operand(output->getType()));
  }
  for (unsigned index = 0; index < statement.getNumInputs(); ++index) {
    Expr* input = statement.getInputExpr(index);
    const bool is_memory =
        is_in_memory(std::string(statement.getInputConstraint(index))) && input->isLValue();
    (is_memory ? assembly.memory : assembly.inputs).push_back(input);
    assembly.is_supported &= is_memory || is_plain_operand(input->getType());
  }
  return assembly;
}

/// On the host, a call that ends the process is a way out too.
bool can_leave(const Stmt* code, bool is_nested, bool is_on_host) {
  if (code == nullptr || isa<clang::LambdaExpr>(code)) return false;
  if (isa<clang::BreakStmt>(code)) return !is_nested;
  if (isa<clang::ReturnStmt, clang::GotoStmt, clang::IndirectGotoStmt, clang::CXXThrowExpr>(code))
    return true;
  const auto* call = dyn_cast<clang::CallExpr>(code);
  if (is_on_host && call != nullptr && call->getDirectCallee() != nullptr &&
      call->getDirectCallee()->isNoReturn())
    return true;
  is_nested |=
      isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt, clang::SwitchStmt, clang::CXXForRangeStmt>(code);
  return llvm::any_of(code->children(),
                      [&](const Stmt* part) { return can_leave(part, is_nested, is_on_host); });
}

/// Whether `whole` uses the value of its `part`.
bool uses_value(const Stmt& whole, const Stmt* part, bool is_whole_used) {
  if (const auto* binary = dyn_cast<clang::BinaryOperator>(&whole); binary != nullptr && binary->isCommaOp())
    return part == binary->getRHS() && is_whole_used;
  if (isa<clang::ParenExpr, clang::FullExpr>(whole)) return is_whole_used;
  if (const auto* cast = dyn_cast<clang::CastExpr>(&whole)) return cast->getCastKind() != clang::CK_ToVoid;
  if (const auto* block = dyn_cast<clang::CompoundStmt>(&whole))
    return is_whole_used && part == block->body_back();
  if (const auto* loop = dyn_cast<clang::ForStmt>(&whole)) return part == loop->getCond();
  if (const auto* loop = dyn_cast<clang::WhileStmt>(&whole)) return part == loop->getCond();
  if (const auto* loop = dyn_cast<clang::DoStmt>(&whole)) return part == loop->getCond();
  if (const auto* choice = dyn_cast<clang::IfStmt>(&whole)) return part == choice->getCond();
  if (const auto* choice = dyn_cast<clang::SwitchStmt>(&whole)) return part == choice->getCond();
  return isa<Expr, clang::ReturnStmt, clang::DeclStmt, clang::AsmStmt>(whole);
}

void visit_parts(Stmt* code, bool is_used, const std::function<void(Stmt&, bool)>& visit) {
  if (code == nullptr ||
      isa<clang::UnaryExprOrTypeTraitExpr, clang::ConstantExpr, clang::CXXNoexceptExpr>(code))
    return;
  visit(*code, is_used);
  for (Stmt* part : code->children()) visit_parts(part, uses_value(*code, part, is_used), visit);
}

}  // namespace

Stmt** accessed_by(Stmt& code) {
  const auto* cast = dyn_cast<clang::ImplicitCastExpr>(&code);
  const auto* binary = dyn_cast<clang::BinaryOperator>(&code);
  const auto* unary = dyn_cast<clang::UnaryOperator>(&code);
  const bool accesses = (cast != nullptr && cast->getCastKind() == clang::CK_LValueToRValue) ||
                        (binary != nullptr && binary->isAssignmentOp()) ||
                        (unary != nullptr && unary->isIncrementDecrementOp());
  return accesses ? &*code.child_begin() : nullptr;
}

std::optional<RegisterAccess> register_access_in(const clang::ASTContext& context, const Target& target,
                                                 Stmt& code, bool is_value_used) {
  Stmt** const slot = accessed_by(code);
  if (slot == nullptr) return std::nullopt;
  Expr& place = *llvm::cast<Expr>(*slot)->IgnoreParens();
  const clang::QualType type = place.getType();
  const bool is_volatile = type.isVolatileQualified();
  if (place.isInstantiationDependent() || !type->isIntegralOrEnumerationType() || type.hasAddressSpace() ||
      type->isBitIntType() || context.getIntWidth(type) > 64 ||
      (!is_volatile && isa<clang::DeclRefExpr>(place)))
    return std::nullopt;

  const Root root = root_of(place);
  const Expr* number = number_behind(root.pointer);
  // Code for the host keeps its pointers in integers for other reasons.
  if (!is_volatile && (number == nullptr || (target.is_host() && !number->isEvaluatable(context))))
    return std::nullopt;
  const bool is_reference = root.variable != nullptr && root.variable->getType()->isReferenceType();
  const bool is_variable = root.variable != nullptr && !is_reference;
  const bool is_call = isa<clang::CallExpr>(place);
  if ((root.variable == nullptr && root.pointer == nullptr && !is_call) ||
      (is_variable &&
       (!root.variable->hasGlobalStorage() || root.variable->getStorageClass() == clang::SC_Register)))
    return std::nullopt;

  RegisterAccess access{&place, register_name(context, place), 0, context.getIntWidth(type)};
  if (place.refersToBitField()) {
    auto* member = dyn_cast<clang::MemberExpr>(&place);
    // The value of an assignment to a bit-field is cut to its width.
    if (member == nullptr || (is_value_used && !isa<clang::ImplicitCastExpr>(code))) return std::nullopt;
    access.bit_field = bit_field_in(context, *member);
    if (!access.bit_field) return std::nullopt;
    access.width = std::min(access.width, width_of_bit_field(*member->getSourceBitField()));
  }
  Expr::EvalResult address;
  if (!is_volatile) access.flags |= hooks::kNotVolatile;
  if (!place.EvaluateAsLValue(address, context)) access.flags |= hooks::kComputed;
  if (number != nullptr) access.flags |= hooks::kMayBeAtZero;
  if (is_variable && root.variable->hasDefinition() != clang::VarDecl::DeclarationOnly)
    access.flags |= hooks::kOfVariable;
  return access;
}

std::optional<Assembly> assembly_in(const Target& target, Stmt& code) {
  if (auto* statement = dyn_cast<clang::GCCAsmStmt>(&code)) {
    const Assembly assembly = assembly_of(*statement);
    const bool is_barrier =
        assembly.text.empty() && statement->getNumOutputs() == 0 && !statement->isAsmGoto();
    return is_barrier ? std::nullopt : std::optional(assembly);
  }
  auto* call = dyn_cast<clang::CallExpr>(&code);
  if (call == nullptr || target.is_host() || call->getBuiltinCallee() < clang::Builtin::FirstTSBuiltin)
    return std::nullopt;
  Assembly builtin{call->getDirectCallee()->getNameAsString(), {call->arg_begin(), call->arg_end()}};
  builtin.is_supported =
      (call->getType()->isVoidType() || call->getType()->isIntegerType()) &&
      llvm::all_of(builtin.inputs, [](const Expr* one) { return is_plain_operand(one->getType()); });
  return builtin;
}

Stmt** endless_body_of(const clang::ASTContext& context, const Target& target, Stmt& code) {
  const Expr* condition = nullptr;
  const Stmt* body = nullptr;
  const auto take = [&](const auto* loop) {
    if (loop != nullptr) std::tie(condition, body) = std::pair(loop->getCond(), loop->getBody());
  };
  take(dyn_cast<clang::ForStmt>(&code));
  take(dyn_cast<clang::WhileStmt>(&code));
  take(dyn_cast<clang::DoStmt>(&code));
  bool holds = condition == nullptr;
  if (body == nullptr ||
      (!holds &&
       (condition->isInstantiationDependent() || !condition->EvaluateAsBooleanCondition(holds, context))) ||
      !holds || can_leave(body, false, target.is_host()))
    return nullptr;
  return &*llvm::find(code.children(), body);
}

void visit_evaluated(clang::FunctionDecl& function, const std::function<void(Stmt&, bool)>& visit) {
  if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&function)) {
    for (const clang::CXXCtorInitializer* initialiser : constructor->inits()) {
      if (initialiser->isWritten()) visit_parts(initialiser->getInit(), true, visit);
    }
  }
  visit_parts(function.getBody(), false, visit);
}

}  // namespace logicov::frontend
