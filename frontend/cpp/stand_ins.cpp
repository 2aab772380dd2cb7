#include "frontend/cpp/stand_ins.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/CXXInheritance.h>
#include <clang/AST/DeclCXX.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "frontend/cpp/form_code.h"
#include "frontend/driver/clang_versions.h"
#include "frontend/interface/spelling.h"

namespace logicov::frontend {
namespace {

using clang::FunctionDecl;
using clang::QualType;
using llvm::dyn_cast;

class Writer {
 public:
  /// `mock` is empty unless the function is one of its methods.
  Writer(Workbench& bench, const FunctionDecl& function, std::string mock)
      : bench_(bench),
        context_(bench.context),
        function_(function),
        method_(dyn_cast<clang::CXXMethodDecl>(&function)),
        stand_in_{.mock = std::move(mock)} {}

  /// Declares the stub, and gives the definition that calls it.
  std::string write() {
    Harness& harness = bench_.harness;
    write_head(parameters());
    const std::string result = write_body();
    const std::string stub = fmt::format("{}{}", kStubPrefix, harness.stubs.size());
    harness.pieces.push_back(
        fmt::format("extern \"C\" __logicov_type<{}> {}({});", result, stub, fmt::join(forwarded_, ", ")));

    std::string call = fmt::format("{}({})", stub, fmt::join(stand_in_.arguments, ", "));
    if (stand_in_.result) call = value_from(harness.forms, *stand_in_.result, call);
    harness.stubs.push_back({stand_in_, stub_name()});
    // The real function may do what no stub can, so no proof may look inside this one.
    return fmt::format("{} {{ __logicov_inexact(); {} {} }}", stand_in_.head,
                       is_supported_ ? "" : "__logicov_unsupported();", filled(stand_in_.body, call));
  }

 private:
  [[nodiscard]] std::string stub_name() const {
    const std::string own = function_.getDeclName().isIdentifier()            ? function_.getNameAsString()
                            : llvm::isa<clang::CXXConstructorDecl>(function_) ? "constructor"
                            : llvm::isa<clang::CXXDestructorDecl>(function_)  ? "destructor"
                                                                              : "operator";
    return method_ != nullptr ? fmt::format("{}_{}", method_->getParent()->getName().str(), own) : own;
  }

  /// Numbers go on to the stub, and so do plain objects that it may write to, unless it is a mock's.
  std::string parameters() {
    std::vector<std::string> list;
    for (const clang::ParmVarDecl* parameter : function_.parameters()) {
      const QualType declared = parameter->getType();
      const QualType type = declared.getNonReferenceType();
      const bool is_output = declared->isLValueReferenceType() && !type.isConstQualified();
      const bool is_number = !is_output && (type->isArithmeticType() || type->isEnumeralType());
      const bool goes_on =
          is_plain(type) && (is_number || (stand_in_.mock.empty() && (is_output || type->isPointerType())));
      const std::string name =
          parameter->getName().empty() ? fmt::format("arg{}", list.size() + 1) : parameter->getNameAsString();
      list.push_back(spelled(context_, declared, goes_on ? name : ""));
      stand_in_.parameters.push_back(
          {spelled(context_, declared), goes_on ? std::optional(forwarded_.size()) : std::nullopt});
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
    if (function_.getExceptionSpecSourceRange().isValid() && type->isNothrow())
      qualifiers.emplace_back("noexcept");
    if (!stand_in_.mock.empty()) qualifiers.emplace_back("override");

    stand_in_.method = spelled(function_, stand_in_.mock.empty());
    stand_in_.result_type = spelled(context_, function_.getReturnType());
    stand_in_.qualifiers = fmt::format("{}", fmt::join(qualifiers, ", "));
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
    const QualType result = function_.getReturnType().getUnqualifiedType();
    const std::optional<FormId> form =
        result->isRecordType() && !is_plain(result) ? bench_.forms.of(result) : std::nullopt;
    stand_in_.body = "return $;";
    if (form && bench_.forms[*form].kind != Form::Kind::aggregate && bench_.forms[*form].is_copyable) {
      stand_in_.result = form;
      return mirror_name(*form);
    }
    if (is_plain(result)) return spelled(context_, result);

    const bool gives_itself = method_ != nullptr && method_->isInstance() && stand_in_.mock.empty() &&
                              result->getPointeeCXXRecordDecl() == method_->getParent();
    if (function_.isNoReturn()) {
      stand_in_.body = "$; __builtin_abort();";
    } else if (result->isVoidType()) {
      stand_in_.body = "$;";
    } else if (gives_itself) {
      stand_in_.body = "$; return *this;";
    } else if (result->isRecordType() && !result->isIncompleteType() &&
               result->getAsCXXRecordDecl()->hasDefaultConstructor()) {
      stand_in_.body = "$; return {};";
    } else {
      stand_in_.body = "$; __builtin_abort();";
      is_supported_ = false;
    }
    return "void";
  }

  Workbench& bench_;
  clang::ASTContext& context_;
  const FunctionDecl& function_;
  const clang::CXXMethodDecl* method_;
  StandIn stand_in_;
  std::vector<std::string> forwarded_;
  bool is_supported_ = true;
};

}  // namespace

void add_stand_in(Workbench& bench, const FunctionDecl& function) {
  std::string definition = Writer(bench, function, "").write();
  bench.harness.pieces.push_back(std::move(definition));
}

std::string add_mock(Workbench& bench, const clang::CXXRecordDecl& base) {
  std::string name = "Mock" + base.getNameAsString();
  const auto is_taken = [&] {
    return !bench.context.getTranslationUnitDecl()->lookup(&bench.context.Idents.get(name)).empty() ||
           !bench.written.insert(name).second;
  };
  while (is_taken()) name += '_';

  clang::CXXFinalOverriderMap overriders;
  base.getFinalOverriders(overriders);
  const std::string base_name = spelled(bench.context, type_declared_by(base));
  std::set<const clang::CXXMethodDecl*> done;
  std::string methods;
  for (const auto& [method, subobjects] : overriders) {
    const clang::CXXMethodDecl* last = subobjects.begin()->second.front().Method;
    if (!last->isPureVirtual() || llvm::isa<clang::CXXDestructorDecl>(last) || !done.insert(last).second)
      continue;
    methods += Writer(bench, *last, name).write();
  }
  const std::string& head = bench.harness.mocks[name] =
      fmt::format("struct {0} : {1} {{\n  using {1}::{2};\n", name, base_name, base.getName().str());
  bench.harness.pieces.push_back(head + methods + "};");
  return name;
}

}  // namespace logicov::frontend
