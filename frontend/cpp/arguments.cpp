#include "frontend/cpp/arguments.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/SourceManager.h>
#include <fmt/format.h>
#include <llvm/Support/Regex.h>

#include "frontend/cpp/inventory.h"
#include "frontend/cpp/stand_ins.h"
#include "frontend/interface/spelling.h"

namespace logicov::frontend {
namespace {

using clang::FunctionDecl;
using clang::ParmVarDecl;
using clang::QualType;

/// Whether an overload is a template, or has a mutable reference where `function` has none.
bool takes_mutable_too(const FunctionDecl& function) {
  const auto is_mutable = [](const ParmVarDecl* one) {
    return one->getType()->isLValueReferenceType() &&
           !one->getType().getNonReferenceType().isConstQualified();
  };
  return llvm::any_of(function.getDeclContext()->getRedeclContext()->lookup(function.getDeclName()),
                      [&](const clang::NamedDecl* other) {
                        const auto* overload = llvm::dyn_cast<FunctionDecl>(other);
                        return overload == nullptr ||
                               (overload->getCanonicalDecl() != function.getCanonicalDecl() &&
                                llvm::any_of(overload->parameters(), is_mutable));
                      });
}

bool takes_address_of_parameter(const clang::Stmt* code) {
  if (code == nullptr) return false;
  const auto* operation = llvm::dyn_cast<clang::UnaryOperator>(code);
  return (operation != nullptr && operation->getOpcode() == clang::UO_AddrOf &&
          llvm::isa_and_nonnull<ParmVarDecl>(operation->getSubExpr()->getReferencedDeclOfCallee())) ||
         llvm::any_of(code->children(), takes_address_of_parameter);
}

/// A test with only the headers would not see it, or could not link with it.
bool needs_source(const FunctionDecl& function) {
  const clang::SourceManager& sources = function.getASTContext().getSourceManager();
  const auto is_in_source = [&](const FunctionDecl* one) {
    return one != nullptr && sources.isInMainFile(one->getLocation());
  };
  return is_in_source(function.getFirstDecl()) || is_in_source(function.getTemplateInstantiationPattern()) ||
         (is_in_source(function.getDefinition()) &&
          (function.getDefinition()->isInlined() || function.isFunctionTemplateSpecialization()));
}

/// Two parameters that stand for the elements of one container.
struct Range {
  FormId container{};
  std::string first;  ///< With `$` for the container.
  std::string second;
  bool may_change = false;
};

std::optional<Range> range_in(Workbench& bench, const ParmVarDecl& first, const ParmVarDecl& second) {
  const auto is_called = [](const ParmVarDecl& parameter, const char* names) {
    return llvm::Regex(names, llvm::Regex::IgnoreCase).match(parameter.getName());
  };
  const QualType type = first.getType().getNonReferenceType();
  const bool is_pair = bench.context.hasSameUnqualifiedType(first.getType(), second.getType());
  if (is_pair && standard_name(type) == "__normal_iterator") {
    const std::vector<QualType> arguments = type_arguments(type);
    const std::optional<FormId> container = bench.literals.of(arguments[1]);
    if (!container || (first.getType()->isReferenceType() && !type.isConstQualified())) return std::nullopt;
    return Range{*container, "$.begin()", "$.end()", !arguments[0]->getPointeeType().isConstQualified()};
  }
  if (!first.getType()->isPointerType()) return std::nullopt;
  const QualType element = type->getPointeeType();
  const bool has_end = is_pair && is_called(second, "end|last|limit|stop") && !is_called(first, "end|last");
  // A plan can make an array of plain elements by itself.
  const bool has_count = element->isRecordType() && !is_plain(element) && second.getType()->isIntegerType() &&
                         is_called(second, "^n$|^n_|^nb|count|size|len|num");
  if ((!has_end && !has_count) || element->isIncompleteType() || element->isBooleanType() ||
      element->isPointerType())
    return std::nullopt;
  const std::optional<FormId> container = bench.context.hasSameUnqualifiedType(element, bench.context.CharTy)
                                              ? bench.literals.string()
                                              : bench.literals.vector_of(element.getUnqualifiedType());
  if (!container) return std::nullopt;
  return Range{*container, "$.data()",
               has_end ? "$.data() + $.size()"
                       : fmt::format("static_cast<{}>($.size())",
                                     spelled(bench.context, second.getType().getUnqualifiedType())),
               !element.isConstQualified()};
}

/// The type of the function that `type` points to or wraps, if a plan has no callback that does it justice.
QualType signature_with_classes(QualType type) {
  if (type->isFunctionPointerType())
    return is_plain(type->getPointeeType()) ? QualType() : type->getPointeeType();
  if (standard_name(type.getNonReferenceType()) != "function" ||
      (type->isLValueReferenceType() && !type.getNonReferenceType().isConstQualified()))
    return {};
  const QualType signature = type_arguments(type.getNonReferenceType())[0];
  const auto* function = signature->castAs<clang::FunctionProtoType>();
  const auto is_output = [](QualType one) {
    return !one->getPointeeType().isNull() && !one->getPointeeType().isConstQualified();
  };
  const QualType result = function->getReturnType();
  return !is_plain(signature) && (!(result->isVoidType() || is_plain(result)) ||
                                  llvm::any_of(function->param_types(), is_output))
             ? signature
             : QualType();
}

}  // namespace

std::vector<ArgumentStyle> styles_for(Workbench& bench, const FunctionDecl& function) {
  std::vector<ArgumentStyle> styles{{}};
  for (const ParmVarDecl* parameter : function.parameters()) {
    // A form has no null value, so a pointer to one gets a further call.
    const QualType target = parameter->getType()->getPointeeType();
    if (parameter->getType()->isPointerType() && target->isRecordType() && !is_plain(target) &&
        (bench.forms.of(target) || bench.forms.behind(target)))
      styles.push_back({.null = parameter});
  }
  styles.push_back({.has_literals = true});
  if (takes_address_of_parameter(function.getBody())) styles.push_back({.shares_references = true});
  return styles;
}

std::optional<std::vector<std::string>> take_arguments(Workbench& bench, Draft& draft,
                                                       const FunctionDecl& function, ArgumentStyle style) {
  Adapter& adapter = draft.call().adapter;
  draft.call().subject = key_of(function);
  draft.call().is_static = !function.isExternallyVisible();
  adapter.needs_source = needs_source(function);
  adapter.may_misuse = function.isVariadic();
  draft.set_rivals(function.isFunctionTemplateSpecialization() || takes_mutable_too(function));
  if (style.has_literals) draft.prefer_literals();

  std::vector<std::string> arguments;
  std::map<const clang::Type*, std::string> shared;
  for (unsigned index = 0; index < function.getNumParams(); ++index) {
    const ParmVarDecl* parameter = function.getParamDecl(index);
    if (parameter->isExplicitObjectParameter()) continue;
    std::string name = parameter->getName().trim('_').str();
    if (name.empty()) name = fmt::format("arg{}", arguments.size() + 1);

    const std::optional<Range> range = index + 1 < function.getNumParams()
                                           ? range_in(bench, *parameter, *function.getParamDecl(index + 1))
                                           : std::nullopt;
    adapter.may_misuse |= range && !style.has_literals;
    if (range && style.has_literals) {
      const bool is_pair = range->second.find("static_cast") == std::string::npos;
      const std::string container =
          draft.take_variable(range->container, is_pair ? "range" : name, range->may_change);
      arguments.insert(arguments.end(), {filled(range->first, container), filled(range->second, container)});
      ++index;
      continue;
    }

    const QualType target = parameter->getType().getNonReferenceType();
    const QualType signature = style.has_literals ? signature_with_classes(parameter->getType()) : QualType();
    if (const std::optional<std::string> fake =
            signature.isNull() ? std::nullopt : add_fake_function(bench, signature, name)) {
      const bool needs_type = adapter.is_overloaded && target->isRecordType();
      arguments.push_back(
          needs_type ? fmt::format("{}(&{})", spelled(bench.context, target.getUnqualifiedType()), *fake)
                     : '&' + *fake);
      continue;
    }
    if (const std::optional<FormId> form = style.shares_references &&
                                                   parameter->getType()->isLValueReferenceType() &&
                                                   target->isRecordType() && !is_plain(target)
                                               ? bench.forms.of(target)
                                               : std::nullopt) {
      std::string& variable = shared[target.getCanonicalType().getTypePtr()];
      if (variable.empty()) variable = draft.take_variable(*form, name, true);
      arguments.push_back(target.isConstQualified() ? "std::as_const(" + variable + ')' : variable);
      continue;
    }

    const std::optional<std::string> argument =
        parameter != style.null ? draft.take(parameter->getType(), name)
        : adapter.is_overloaded
            ? fmt::format("static_cast<{}>(nullptr)", spelled(bench.context, parameter->getType()))
            : "nullptr";
    if (!argument && parameter->hasDefaultArg()) break;
    if (!argument) {
      bench.harness.obstacles[key_of(function)] = fmt::format("a test cannot build the parameter `{}`", name);
      return std::nullopt;
    }
    arguments.push_back(*argument);
  }
  if (style.shares_references &&
      adapter.arguments.size() >= arguments.size() + (function.isCXXInstanceMember() ? 1 : 0))
    return std::nullopt;
  return arguments;
}

}  // namespace logicov::frontend
