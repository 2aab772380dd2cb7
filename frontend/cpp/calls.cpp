#include "frontend/cpp/calls.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/OperatorKinds.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <llvm/ADT/StringExtras.h>
#include "frontend/cpp/arguments.h"
#include "frontend/cpp/inventory.h"
#include "frontend/driver/clang_versions.h"
#include "frontend/interface/spelling.h"

namespace logicov::frontend {
namespace {

using clang::FunctionDecl;
using clang::QualType;
using llvm::dyn_cast;
using Arguments = std::vector<std::string>;

bool is_overloaded(const FunctionDecl& function) {
  if (!function.getDeclName().isIdentifier() || function.isFunctionTemplateSpecialization()) {
    const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&function);
    // A lone argument may also be taken for something to copy.
    if (constructor == nullptr || function.getNumParams() == 1 || function.isFunctionTemplateSpecialization())
      return true;
    return llvm::any_of(constructor->getParent()->lookup(function.getDeclName()),
                        [&](const clang::NamedDecl* other) {
                          return other->getCanonicalDecl() != function.getCanonicalDecl() &&
                                 other->getAsFunction() != nullptr &&
                                 other->getAsFunction()->getNumParams() >= function.getNumParams();
                        });
  }
  return !function.getDeclContext()->getRedeclContext()->lookup(function.getDeclName()).isSingleResult();
}

std::string listed(std::span<const std::string> arguments) {
  return fmt::format("{}", fmt::join(arguments, ", "));
}

/// `operands` start with the object, if there is one.
std::optional<std::string> operator_call(const FunctionDecl& function, const Arguments& operands) {
  const clang::OverloadedOperatorKind kind = function.getOverloadedOperator();
  const std::string_view sign = clang::getOperatorSpelling(kind);
  if (std::isalpha(sign.front()) != 0) return std::nullopt;
  if (kind == clang::OO_Call)
    return fmt::format("{}({})", operands[0], listed(std::span(operands).subspan(1)));
  if (kind == clang::OO_Subscript)
    return fmt::format("{}[{}]", operands[0], listed(std::span(operands).subspan(1)));
  if (kind == clang::OO_Arrow) return operands[0] + ".operator->()";
  if (operands.size() == 1) return fmt::format("{}{}", sign, operands[0]);
  if (kind == clang::OO_PlusPlus || kind == clang::OO_MinusMinus)
    return fmt::format("{}{}", operands[0], sign);
  return fmt::format("{} {} {}", operands[0], sign, operands[1]);
}

/// The object that a method is called on, written so that this overload is chosen.
std::optional<std::string> take_object(Workbench& bench, Draft& draft, const clang::CXXMethodDecl& method,
                                       QualType type) {
  const QualType qualified = method.isConst() ? type.withConst() : type;
  const bool was_overloaded = std::exchange(draft.call().adapter.is_overloaded, false);
  const std::optional<std::string> object =
      draft.take(bench.context.getLValueReferenceType(qualified), variable_for(type));
  draft.call().adapter.is_overloaded = was_overloaded;
  if (!object) return std::nullopt;
  if (draft.call().adapter.arguments.front().form) draft.call().adapter.arguments.front().is_named = true;
  if (method.getRefQualifier() == clang::RQ_RValue) return "std::move(" + *object + ')';
  const bool has_twin =
      method.isConst() &&
      llvm::any_of(method.getParent()->lookup(method.getDeclName()), [](const clang::NamedDecl* other) {
        const auto* twin = dyn_cast<clang::CXXMethodDecl>(other);
        return twin != nullptr && !twin->isConst();
      });
  return has_twin ? "std::as_const(" + *object + ')' : *object;
}

void add_one_call(Workbench& bench, const FunctionDecl& function, QualType object, ArgumentStyle style) {
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
  const bool has_object = method != nullptr && method->isInstance();
  const QualType result = function.getReturnType();
  Draft draft(bench, spelled(function));
  Adapter& adapter = draft.call().adapter;
  adapter.is_overloaded = is_overloaded(function);
  adapter.must_use =
      function.hasAttr<clang::WarnUnusedResultAttr>() ||
      (result->getAsTagDecl() != nullptr && result->getAsTagDecl()->hasAttr<clang::WarnUnusedResultAttr>()) ||
      (function.isOverloadedOperator() && !result->isReferenceType() && !result->isVoidType());
  adapter.is_getter =
      has_object && method->isConst() && function.param_empty() && function.getDeclName().isIdentifier();

  Arguments operands;
  if (has_object) {
    const std::optional<std::string> self =
        take_object(bench, draft, *method, object.isNull() ? type_declared_by(*method->getParent()) : object);
    if (!self) return;
    operands.push_back(*self);
  }
  const std::optional<Arguments> arguments = take_arguments(bench, draft, function, style);
  if (!arguments) return;
  operands.insert(operands.end(), arguments->begin(), arguments->end());

  if (function.isOverloadedOperator()) {
    if (const std::optional<std::string> call = operator_call(function, operands))
      draft.finish(*call, result);
  } else if (llvm::isa<clang::CXXConversionDecl>(function)) {
    draft.finish(fmt::format("static_cast<{}>({})", spelled(bench.context, result), operands[0]), result);
  } else if (has_object) {
    draft.finish(fmt::format("{}.{}({})", operands[0], spelled(function, false), listed(*arguments)), result);
  } else {
    // A friend that is defined in its class is found only through its arguments.
    draft.finish(
        fmt::format("{}({})", spelled(function, function.getFriendObjectKind() == clang::Decl::FOK_None),
                    listed(operands)),
        result);
  }
}

void add_one_construction(Workbench& bench, const clang::CXXConstructorDecl* constructor,
                          const Construction& construction, ArgumentStyle style) {
  Draft draft(bench, construction.type);
  Adapter& adapter = draft.call().adapter;
  adapter.is_constructor = construction.maker.empty();
  adapter.mock = construction.mock;
  // A function that forwards its arguments needs their types as much as an overload does.
  adapter.is_overloaded = !adapter.is_constructor || (constructor != nullptr && is_overloaded(*constructor));
  draft.keep_arguments();
  const std::optional<Arguments> arguments =
      constructor != nullptr ? take_arguments(bench, draft, *constructor, style) : Arguments{};
  draft.call().is_static |= construction.is_static;
  if (!arguments) return;
  adapter.leaves_fields = construction.has_public_fields && arguments->empty();
  draft.finish_with_object(adapter.is_constructor && arguments->empty()
                               ? "{}"
                               : fmt::format("{}({})", construction.maker, listed(*arguments)),
                           construction.type, true);
}

}  // namespace

std::string variable_for(QualType type) {
  const std::string name = llvm::convertToSnakeFromCamelCase(type->getAsCXXRecordDecl()->getName());
  return name.empty() ? "object" : name;
}

void add_call(Workbench& bench, const FunctionDecl& function, QualType object) {
  for (const ArgumentStyle style : styles_for(bench, function)) add_one_call(bench, function, object, style);
}

void add_construction(Workbench& bench, const clang::CXXConstructorDecl* constructor,
                      const Construction& construction) {
  if (constructor == nullptr) return add_one_construction(bench, nullptr, construction, {});
  for (const ArgumentStyle style : styles_for(bench, *constructor))
    add_one_construction(bench, constructor, construction, style);
}

}  // namespace logicov::frontend
