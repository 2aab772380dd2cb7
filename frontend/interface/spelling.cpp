#include "frontend/interface/spelling.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Basic/TargetInfo.h>
#include <llvm/Support/Regex.h>

#include <clang/AST/Attr.h>
#include <llvm/ADT/StringExtras.h>
#include <array>

#include "frontend/driver/clang_versions.h"
#include "frontend/interface/harness.h"

namespace logicov::frontend {
namespace {

using clang::QualType;
using llvm::dyn_cast;

clang::PrintingPolicy policy_of(const clang::ASTContext& context) {
  clang::PrintingPolicy policy = context.getPrintingPolicy();
  policy.SuppressUnwrittenScope = true;
  policy.AnonymousTagLocations = false;
  return policy;
}

std::string polished(std::string text) {
  using Alias = std::pair<std::string_view, std::string_view>;
  constexpr auto kAliases = std::to_array<Alias>({
      {"std::basic_string<char>", "std::string"},
      {"std::basic_string_view<char>", "std::string_view"},
      {"std::basic_istream<char>", "std::istream"},
      {"std::basic_ostream<char>", "std::ostream"},
      {"duration<long, std::ratio<1, 1000000000>>", "nanoseconds"},
      {"duration<long, std::ratio<1, 1000000>>", "microseconds"},
      {"duration<long, std::ratio<1, 1000>>", "milliseconds"},
      {"chrono::duration<long>", "chrono::seconds"},
      {"duration<long, std::ratio<60>>", "minutes"},
      {"duration<long, std::ratio<3600>>", "hours"},
      {" *", "* "},
      {" &", "& "},
      {"& &", "&& "},
      {"* *", "** "},
      {" >", ">"},
      {" ,", ","},
      {" )", ")"},
      {"  ", " "},
      {"__va_list_tag", "__typeof__(**(__builtin_va_list*)0)"},
  });
  for (const auto& [name, alias] : kAliases) {
    for (std::size_t at = 0; (at = text.find(name, at)) != std::string::npos; at += alias.size())
      text.replace(at, name.size(), alias);
  }
  return llvm::StringRef(text).rtrim().str();
}

/// A function or a variable of the same name hides a record, as `stat` does. Only its keyword then finds it.
void add_keywords(QualType type, std::string& text) {
  type = type.getCanonicalType();
  if (const auto* function = type->getAs<clang::FunctionProtoType>()) {
    add_keywords(function->getReturnType(), text);
    for (const QualType parameter : function->param_types()) add_keywords(parameter, text);
  }
  if (!type->getPointeeType().isNull()) add_keywords(type->getPointeeType(), text);
  if (type->isArrayType()) add_keywords(type->getAsArrayTypeUnsafe()->getElementType(), text);
  for (const QualType argument : type_arguments(type)) add_keywords(argument, text);
  const clang::TagDecl* tag = type->getAsTagDecl();
  if (tag == nullptr || tag->getIdentifier() == nullptr || !tag->getASTContext().getLangOpts().CPlusPlus ||
      llvm::none_of(tag->getDeclContext()->getRedeclContext()->lookup(tag->getDeclName()),
                    llvm::IsaPred<clang::ValueDecl>))
    return;
  const std::string keyword = tag->getKindName().str() + ' ';
  const std::string name = spelled(*tag);
  const auto is_in_name = [](char letter) { return llvm::isAlnum(letter) || letter == '_' || letter == ':'; };
  for (std::size_t at = 0; (at = text.find(name, at)) != std::string::npos; at += name.size()) {
    if ((at != 0 && is_in_name(text[at - 1])) || is_in_name(text[at + name.size()]) ||
        text.substr(0, at).ends_with(keyword))
      continue;
    text.insert(at, keyword);
    at += keyword.size();
  }
}

bool is_zero(const clang::Expr& value, const clang::ASTContext& context) {
  bool is_true = true;
  return value.getType()->isScalarType() && value.EvaluateAsBooleanCondition(is_true, context) && !is_true;
}

bool has_plain_fields(const clang::CXXRecordDecl& record) {
  if (!record.isAggregate() || !record.isTriviallyCopyable() || record.getNumBases() != 0) return false;
  return llvm::all_of(record.fields(), [&](const clang::FieldDecl* field) {
    const QualType element = record.getASTContext().getBaseElementType(field->getType());
    const clang::CXXRecordDecl* inner = element->getAsCXXRecordDecl();
    const clang::Expr* initial = field->getInClassInitializer();
    if (element.isConstQualified() || (field->hasInClassInitializer() &&
                                       (initial == nullptr || !is_zero(*initial, record.getASTContext()))))
      return false;
    // A field's own type needs no name.
    return inner != nullptr && !inner->hasNameForLinkage() ? has_plain_fields(*inner) : is_plain(element);
  });
}

}  // namespace

const clang::TypedefNameDecl* standard_integer_behind(const clang::ASTContext& context, QualType type) {
  for (const auto* alias = type->getAs<clang::TypedefType>(); alias != nullptr;
       alias = alias->desugar()->getAs<clang::TypedefType>()) {
    const clang::TypedefNameDecl* declaration = alias->getDecl();
    if (context.getSourceManager().isInSystemHeader(declaration->getLocation()) && type->isIntegerType() &&
        context.getIntWidth(type) > 8 &&
        llvm::Regex("^(u?int.*|size|ptrdiff)_t$").match(declaration->getName()))
      return declaration;
  }
  return nullptr;
}

QualType portable(const clang::ASTContext& context, QualType type) {
  const auto qualified = [&](QualType bare) {
    return context.getQualifiedType(bare, type.getCanonicalType().getLocalQualifiers());
  };
  if (const clang::TypedefNameDecl* declaration = standard_integer_behind(context, type))
    return qualified(type_declared_by(*declaration->getCanonicalDecl()));
  if (type->isPointerType())
    return qualified(context.getPointerType(portable(context, type->getPointeeType())));
  if (type->isLValueReferenceType())
    return context.getLValueReferenceType(portable(context, type->getPointeeType()));
  if (const auto* array = context.getAsConstantArrayType(type))
    return context.getConstantArrayType(portable(context, array->getElementType()), array->getSize(), nullptr,
                                        clang::ArraySizeModifier::Normal, 0);
  if (const auto* array = context.getAsIncompleteArrayType(type))
    return context.getIncompleteArrayType(portable(context, array->getElementType()),
                                          clang::ArraySizeModifier::Normal, 0);
  const auto* function = type->getAs<clang::FunctionProtoType>();
  if (function == nullptr) return type.getCanonicalType();
  std::vector<QualType> parameters;
  for (const QualType parameter : function->param_types())
    parameters.push_back(portable(context, parameter).getUnqualifiedType());
  return context.getFunctionType(portable(context, function->getReturnType()), parameters,
                                 function->getExtProtoInfo());
}

std::string spelled(const clang::ASTContext& context, QualType type, const std::string& declarator) {
  // The declarator is kept from being polished, since it may hold operators.
  std::string text = declarator.empty() ? "" : "$";
  // Tests are compiled for the host, where `size_t` and its like may stand for other types.
  const bool is_host = context.getTargetInfo().getTriple().getArch() == llvm::Triple::x86_64;
  (is_host ? type.getCanonicalType() : portable(context, type)).getAsStringInternal(text, policy_of(context));
  text = polished(text);
  add_keywords(type, text);
  return declarator.empty() ? text : text.replace(text.rfind('$'), 1, declarator);
}

std::string spelled(const clang::NamedDecl& declaration, bool is_qualified) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  declaration.getNameForDiagnostic(stream, policy_of(declaration.getASTContext()), is_qualified);
  // Inside a test, the members of `testing::Test` hide these.
  constexpr std::array kHidden{"Run",  "SetUp",    "Setup",      "TearDown",
                               "Test", "TestBody", "HasFailure", "IsSkipped"};
  return (is_qualified && llvm::is_contained(kHidden, text) ? "::" : "") + polished(text);
}

bool is_nameable(const clang::NamedDecl& declaration) {
  if (declaration.getAccess() == clang::AS_private || declaration.getAccess() == clang::AS_protected ||
      declaration.getParentFunctionOrMethod() != nullptr)
    return false;
  if (const auto* tag = dyn_cast<clang::TagDecl>(&declaration)) {
    const QualType type = type_declared_by(*tag);
    if (!tag->hasNameForLinkage() ||
        !llvm::all_of(type_arguments(type), [](QualType one) { return is_nameable(one); }))
      return false;
  }
  const auto* parent = dyn_cast<clang::RecordDecl>(declaration.getDeclContext());
  return parent == nullptr || is_nameable(*parent);
}

bool is_nameable(QualType type) {
  if (type->isPointerType() || type->isReferenceType()) return is_nameable(type->getPointeeType());
  if (const clang::ArrayType* array = type->getAsArrayTypeUnsafe())
    return is_nameable(array->getElementType());
  return type->getAsTagDecl() == nullptr || is_nameable(*type->getAsTagDecl());
}

bool is_plain(QualType type) {
  type = type.getCanonicalType();
  if (!is_nameable(type)) return false;
  if (const auto* array = dyn_cast<clang::ConstantArrayType>(type)) return is_plain(array->getElementType());
  if (const auto* function = dyn_cast<clang::FunctionProtoType>(type)) {
    return (function->getReturnType()->isVoidType() || is_plain(function->getReturnType())) &&
           llvm::all_of(function->param_types(), is_plain);
  }
  if (const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl())
    return record->hasDefinition() && standard_name(type).empty() && !has_builder(type) &&
           has_plain_fields(*record->getDefinition());
  return type->isPointerType() || type->isIntegralOrEnumerationType() ||
         (type->isRealFloatingType() && !type->isFloat128Type() && !type->isFloat16Type());
}

bool has_builder(QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr &&
         llvm::any_of(record->specific_attrs<clang::AnnotateAttr>(), [](const clang::AnnotateAttr* one) {
           return std::string_view(one->getAnnotation()) == kBuiltAnnotation;
         });
}

llvm::StringRef standard_name(QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  for (const clang::DeclContext* scope = record; scope != nullptr; scope = scope->getParent()) {
    const auto* space = dyn_cast<clang::NamespaceDecl>(scope);
    if (scope->isStdNamespace() || (space != nullptr && space->getName() == "__gnu_cxx"))
      return record->getName();
  }
  return {};
}

std::vector<QualType> type_arguments(QualType type) {
  std::vector<QualType> types;
  const auto* instance =
      llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
  if (instance == nullptr) return types;
  for (const clang::TemplateArgument& argument : instance->getTemplateArgs().asArray()) {
    const bool is_pack = argument.getKind() == clang::TemplateArgument::Pack;
    for (const clang::TemplateArgument& one : is_pack ? argument.pack_elements() : llvm::ArrayRef(argument)) {
      if (one.getKind() == clang::TemplateArgument::Type) types.push_back(one.getAsType());
    }
  }
  return types;
}

}  // namespace logicov::frontend
