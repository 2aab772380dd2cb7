#include "frontend/cpp/stand_ins.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/CXXInheritance.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/OperatorKinds.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>

#include "frontend/cpp/form_code.h"
#include "frontend/driver/clang_versions.h"
#include "frontend/interface/spelling.h"

namespace logicov::frontend {
namespace {

using clang::FunctionDecl;
using clang::QualType;
using llvm::dyn_cast;

/// Larger interfaces get no second mock, which would cost as many stubs again.
constexpr std::size_t kMaxMethodsOfSecondMock = 12;

/// As in a test's name: `operator_plus_equal` for `operator+=`.
std::string word_for(const FunctionDecl& function) {
  if (function.getDeclName().isIdentifier()) return function.getNameAsString();
  if (llvm::isa<clang::CXXConstructorDecl>(function)) return "constructor";
  if (llvm::isa<clang::CXXDestructorDecl>(function)) return "destructor";
  constexpr std::array kWords{
      "conversion",
#define OVERLOADED_OPERATOR(Name, Spelling, Token, Unary, Binary, MemberOnly) #Name,
#include <clang/Basic/OperatorKinds.def>
  };
  return llvm::convertToSnakeFromCamelCase(kWords[function.getOverloadedOperator()]);
}

bool can_be_assigned(const RealFunctions& real, QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return !standard_name(type).empty() || record->hasSimpleCopyAssignment() ||
         llvm::any_of(record->methods(), [&](const clang::CXXMethodDecl* method) {
           return method->isCopyAssignmentOperator() && is_callable(*method) && real.has_code(*method);
         });
}

class Writer {
 public:
  /// `mock` is empty unless the function is one of its methods. The names of stubs start with `prefix`.
  Writer(Workbench& bench, const FunctionDecl& function, std::string mock, std::string prefix)
      : bench_(bench),
        context_(bench.context),
        function_(function),
        method_(dyn_cast<clang::CXXMethodDecl>(&function)),
        prefix_(std::move(prefix)),
        stand_in_{.name = prefix_ + word_for(function), .mock = std::move(mock)} {}

  /// Declares the stubs, and gives the definition that calls them.
  std::string write() {
    write_head(parameters());
    const std::string result = write_body();
    add_side_effects();
    // Stored tests know the stubs of all operators by one name.
    const bool is_operator =
        function_.isOverloadedOperator() || llvm::isa<clang::CXXConversionDecl>(function_);
    calls_.insert(calls_.begin(), add_stub(stand_in_, is_operator ? prefix_ + "operator" : stand_in_.name,
                                           result, fmt::to_string(fmt::join(forwarded_, ", "))));
    // The real function may do what no stub can, so no proof may look inside this one.
    return fmt::format("{} {{ __logicov_inexact(); {} {} }}", stand_in_.head,
                       is_supported_ ? "" : "__logicov_unsupported();", filled(stand_in_.body, calls_));
  }

 private:
  /// Gives the expression that calls it.
  std::string add_stub(const StandIn& stand_in, const std::string& name, const std::string& result,
                       const std::string& parameters) {
    Harness& harness = bench_.harness;
    const std::string stub = fmt::format("{}{}", kStubPrefix, harness.stubs.size());
    harness.pieces.push_back(
        fmt::format("extern \"C\" __logicov_type<{}> {}({});", result, stub, parameters));
    harness.stubs.push_back({stand_in, name});
    std::string call = fmt::format("{}({})", stub, fmt::join(stand_in.arguments, ", "));
    if (!stand_in.result) return call;
    return fmt::format("__logicov_answer({}, [](const auto& mirror) {{ return {}; }})", call,
                       value_from(harness.forms, *stand_in.result, "mirror"));
  }

  /// Every stub of a side effect is called each time, so that all scripts keep step.
  void add_side_effects() {
    std::string calls;
    std::string effects;
    const auto add = [&](StandIn::SideEffect effect, const std::string& suffix, std::optional<FormId> form) {
      const StandIn stub{.name = stand_in_.name + '_' + suffix,
                         .result = form,
                         .mock = stand_in_.mock,
                         .method = stand_in_.method};
      calls_.push_back(add_stub(stub, stub.name, form ? mirror_name(*form) : "bool", ""));
      stand_in_.side_effects.push_back(std::move(effect));
      const std::string variable = "new_" + suffix;
      calls += fmt::format("auto {} = ${}; ", variable, calls_.size());
      return variable;
    };
    for (const auto& [index, form] : outputs_) {
      const std::string& name = stand_in_.parameters[index].name;
      const bool is_pointer = function_.getParamDecl(index)->getType()->isPointerType();
      effects += fmt::format(fmt::runtime(is_pointer ? "if ({0} && {1}) *{1} = std::move(*{0}); "
                                                     : "if ({0}) {1} = std::move(*{0}); "),
                             add({.parameter = index}, name, bench_.literals.optional_of(form)), name);
    }
    const bool may_throw = !llvm::isa<clang::CXXDestructorDecl>(function_) && is_supported_ &&
                           !function_.getType()->castAs<clang::FunctionProtoType>()->hasExceptionSpec();
    for (const std::string& exception : may_throw ? bench_.exceptions : std::vector<std::string>()) {
      const llvm::StringRef type = llvm::StringRef(exception).split('(').first;
      const std::string suffix =
          "throws_" + llvm::convertToSnakeFromCamelCase(type.substr(type.find_last_of(": ") + 1));
      effects +=
          fmt::format("if ({}) {{ $0; throw {}; }} ", add({.exception = exception}, suffix, {}), exception);
    }
    stand_in_.body = calls + effects + stand_in_.body;
  }

  /// Numbers go on to the stub, and so do plain objects that it may write to.
  std::string parameters() {
    std::vector<std::string> list;
    for (const clang::ParmVarDecl* parameter : function_.parameters()) {
      const QualType declared = parameter->getType();
      const QualType type = declared.getNonReferenceType();
      const bool is_output = declared->isLValueReferenceType() && !type.isConstQualified();
      const bool is_number = !is_output && (type->isArithmeticType() || type->isEnumeralType());
      const QualType target = is_output ? type : declared->getPointeeType();
      const bool is_written =
          !target.isNull() && !target.isConstQualified() && !declared->isRValueReferenceType();
      const bool goes_on =
          is_plain(type) &&
          (is_number || (stand_in_.mock.empty() ? is_output || type->isPointerType()
                                                : is_written && (is_plain(target) || target->isVoidType())));
      const std::optional<FormId> output = is_written && target->isRecordType() && !is_plain(target)
                                               ? bench_.literals.of(target)
                                               : std::nullopt;
      const bool is_assigned =
          output && bench_.literals[*output].is_copyable && can_be_assigned(bench_.real, target);
      if (is_assigned) outputs_.emplace_back(list.size(), *output);
      const std::string name =
          parameter->getName().empty() ? fmt::format("arg{}", list.size() + 1) : parameter->getNameAsString();
      list.push_back(spelled(context_, declared, goes_on || is_assigned ? name : ""));
      stand_in_.parameters.push_back({spelled(context_, declared.getUnqualifiedType()), name,
                                      goes_on ? std::optional(forwarded_.size()) : std::nullopt});
      if (!goes_on) continue;
      forwarded_.push_back(
          spelled(context_, is_output ? context_.getPointerType(type) : type.getUnqualifiedType(), name));
      stand_in_.arguments.push_back((is_output ? "&" : "") + name);
    }
    if (function_.isVariadic()) list.emplace_back("...");
    return fmt::format("{}", fmt::join(list, ", "));
  }

  void write_head(const std::string& parameters) {
    const auto* type = function_.getType()->castAs<clang::FunctionProtoType>();
    const bool is_special =
        llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl, clang::CXXConversionDecl>(function_);
    std::vector<std::string> qualifiers;
    if (type->isConst()) qualifiers.emplace_back("const");
    if (type->getRefQualifier() != clang::RQ_None)
      qualifiers.emplace_back(type->getRefQualifier() == clang::RQ_LValue ? "&" : "&&");
    if ((function_.getLocation().isInvalid() || function_.getExceptionSpecSourceRange().isValid()) &&
        type->isNothrow())
      qualifiers.emplace_back("noexcept");
    if (!stand_in_.mock.empty()) qualifiers.emplace_back("override");

    stand_in_.method = spelled(function_, stand_in_.mock.empty());
    stand_in_.result_type = spelled(context_, function_.getReturnType());
    stand_in_.qualifiers = qualifiers;
    stand_in_.is_overloaded =
        !function_.getDeclContext()->getRedeclContext()->lookup(function_.getDeclName()).isSingleResult();
    const std::string declarator =
        fmt::format("{}({}){}{}", llvm::StringRef(stand_in_.method).ltrim(':').str(), parameters,
                    qualifiers.empty() ? "" : " ", fmt::join(qualifiers, " "));
    stand_in_.head = is_special ? declarator : spelled(context_, function_.getReturnType(), declarator);

    // Members that a constructor left unset would pass for the unit's own fault.
    if (!llvm::isa<clang::CXXConstructorDecl>(function_)) return;
    std::vector<std::string> members;
    for (const clang::FieldDecl* field : method_->getParent()->fields()) {
      if (!field->hasInClassInitializer() && !field->getName().empty())
        members.push_back(field->getNameAsString() + "()");
    }
    if (!members.empty()) stand_in_.head += fmt::format(" : {}", fmt::join(members, ", "));
  }

  /// Gives the type of the stub's result.
  std::string write_body() {
    const QualType declared = function_.getReturnType().getUnqualifiedType();
    const bool gives_itself = method_ != nullptr && method_->isInstance() && stand_in_.mock.empty() &&
                              declared->getPointeeCXXRecordDecl() == method_->getParent();
    const QualType referent = declared.getNonReferenceType().getUnqualifiedType();
    const bool is_kept =
        declared->isLValueReferenceType() && !gives_itself && !referent->isArrayType() &&
        !referent->isFunctionType() &&
        (is_plain(referent) || (referent->isRecordType() && bench_.literals.starting_with_default(referent)));
    const QualType result = is_kept ? referent : declared;
    const std::optional<FormId> form = result->isRecordType() && !is_plain(result)
                                           ? bench_.literals.starting_with_default(result)
                                           : std::nullopt;
    stand_in_.body = is_kept ? "return logicov::kept($0);" : "return $0;";
    if (form) {
      stand_in_.result = form;
      return mirror_name(*form);
    }
    if (is_plain(result)) return spelled(context_, result);

    if (function_.isNoReturn()) {
      stand_in_.body = "$0; __builtin_abort();";
    } else if (result->isVoidType()) {
      stand_in_.body = "$0;";
    } else if (gives_itself) {
      stand_in_.body = "$0; return *this;";
    } else if (result->isRecordType() && !result->isIncompleteType() &&
               result->getAsCXXRecordDecl()->hasDefaultConstructor()) {
      stand_in_.body = "$0; return {};";
    } else {
      stand_in_.body = "$0; __builtin_abort();";
      is_supported_ = false;
    }
    return "void";
  }

  Workbench& bench_;
  clang::ASTContext& context_;
  const FunctionDecl& function_;
  const clang::CXXMethodDecl* method_;
  std::string prefix_;
  StandIn stand_in_;
  std::vector<std::string> forwarded_;
  std::vector<std::pair<std::size_t, FormId>> outputs_;  ///< The parameters that get whole values of classes.
  std::vector<std::string> calls_;                       ///< For the holes of the body.
  bool is_supported_ = true;
};

std::vector<const clang::CXXMethodDecl*> pure_methods_of(const clang::CXXRecordDecl& base) {
  clang::CXXFinalOverriderMap overriders;
  base.getFinalOverriders(overriders);
  std::vector<const clang::CXXMethodDecl*> methods;
  for (const auto& [method, subobjects] : overriders) {
    const clang::CXXMethodDecl* last = subobjects.begin()->second.front().Method;
    if (last->isPureVirtual() && !llvm::isa<clang::CXXDestructorDecl>(last) &&
        !llvm::is_contained(methods, last))
      methods.push_back(last);
  }
  return methods;
}

/// `first` is empty unless it is the second mock of `base`.
std::string add_mock(Workbench& bench, const clang::CXXRecordDecl& base, const std::string& first) {
  const std::string ordinal = first.empty() ? "" : "Second";
  std::string name = ordinal + "Mock" + base.getNameAsString();
  const auto is_taken = [&] {
    return !bench.context.getTranslationUnitDecl()->lookup(&bench.context.Idents.get(name)).empty() ||
           !bench.written.insert(name).second;
  };
  while (is_taken()) name += '_';

  std::string methods;
  for (const clang::CXXMethodDecl* method : pure_methods_of(base))
    methods += Writer(bench, *method, name, ordinal + method->getParent()->getNameAsString() + '_').write();
  const std::string head = fmt::format("struct {0} : {1} {{\n  using {1}::{2};\n", name,
                                       spelled(bench.context, type_declared_by(base)), base.getName().str());
  bench.harness.mocks[name] = {head, first};
  bench.harness.pieces.push_back(head + methods + "};");
  return name;
}

}  // namespace

void add_stand_in(Workbench& bench, const FunctionDecl& function) {
  Harness& harness = bench.harness;
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
  const std::size_t first = harness.stubs.size();
  std::string definition =
      Writer(bench, function, "", method != nullptr ? method->getParent()->getNameAsString() + '_' : "")
          .write();
  for (Harness::Stub& stub : std::span(harness.stubs).subspan(first)) stub.piece = harness.pieces.size();
  harness.pieces.push_back(std::move(definition));
}

std::optional<std::string> add_fake_function(Workbench& bench, QualType signature, const std::string& name) {
  clang::ASTContext& context = bench.context;
  const auto* type = signature->getAs<clang::FunctionProtoType>();
  const QualType result = type->getReturnType();
  if (!is_nameable(result) ||
      !llvm::all_of(type->param_types(), [](QualType one) { return is_nameable(one); }) ||
      !(result->isVoidType() || is_plain(result) ||
        (result->isRecordType() && bench.literals.starting_with_default(result))))
    return std::nullopt;
  std::string& fake = bench.fakes[{spelled(context, signature), name}];
  if (!fake.empty()) return fake;
  fake = "fake_" + name;
  while (!context.getTranslationUnitDecl()->lookup(&context.Idents.get(fake)).empty() ||
         !bench.written.insert(fake).second)
    fake += '2';
  FunctionDecl* function =
      FunctionDecl::Create(context, context.getTranslationUnitDecl(), {}, {}, &context.Idents.get(fake),
                           signature, nullptr, clang::SC_None);
  std::vector<clang::ParmVarDecl*> parameters;
  for (const QualType parameter : type->param_types())
    parameters.push_back(clang::ParmVarDecl::Create(context, function, {}, {}, nullptr, parameter, nullptr,
                                                    clang::SC_None, nullptr));
  function->setParams(parameters);
  add_stand_in(bench, *function);
  return fake;
}

std::vector<std::string> add_mocks(Workbench& bench, const clang::CXXRecordDecl& base) {
  std::vector<std::string> names{add_mock(bench, base, "")};
  if (pure_methods_of(base).size() <= kMaxMethodsOfSecondMock)
    names.push_back(add_mock(bench, base, names.front()));
  return names;
}

}  // namespace logicov::frontend
