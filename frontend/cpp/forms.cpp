#include "frontend/cpp/forms.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <fmt/format.h>

#include "frontend/cpp/form_code.h"
#include "frontend/interface/spelling.h"

namespace logicov::frontend {
namespace {

using clang::QualType;
using enum Form::Kind;

/// The longest array that is written out as a literal.
constexpr std::uint64_t kMaxElements = 64;

bool is_one_of(llvm::StringRef name, std::initializer_list<llvm::StringRef> names) {
  return llvm::is_contained(names, name);
}

std::vector<std::string> numbered(std::string_view pattern, std::size_t count) {
  std::vector<std::string> texts;
  for (std::size_t index = 0; index < count; ++index)
    texts.push_back(fmt::format(fmt::runtime(pattern), index));
  return texts;
}

}  // namespace

FormId Forms::add(Form form) {
  const FormId id = harness_.forms.add(std::move(form));
  harness_.pieces.push_back(definitions_for(harness_.forms, id));
  return id;
}

std::optional<FormId> Forms::of(QualType type) {
  type = type.getCanonicalType().getUnqualifiedType();
  // A type that holds itself finds this entry empty.
  const auto [entry, is_new] = known_.try_emplace(spelled(context_, type));
  if (!is_new || !is_nameable(type)) return entry->second;
  if (std::optional<Form> form = describe(type)) entry->second = add(*std::move(form));
  return entry->second;
}

std::optional<FormId> Forms::behind(QualType type) {
  const llvm::StringRef name = standard_name(type);
  const std::vector<QualType> arguments = type_arguments(type);
  std::optional<Form> form;
  if (name == "span") {
    const QualType element = arguments[0].getUnqualifiedType();
    form = with_parts({.kind = sequence,
                       .type = fmt::format("std::vector<{}>", spelled(context_, element)),
                       .is_comparable = true,
                       .has_index = true},
                      {element});
  } else if (is_one_of(name, {"basic_istream", "basic_istringstream", "basic_ostream", "basic_ostringstream",
                              "basic_stringstream"}) &&
             arguments[0]->isCharType()) {
    form = {.kind = text,
            .type = name.starts_with("basic_i")   ? "std::istringstream"
                    : name.starts_with("basic_o") ? "std::ostringstream"
                                                  : "std::stringstream",
            .is_copyable = false};
    if (!name.starts_with("basic_i")) form->readers = {"$.str()"};
  }
  if (!form) return std::nullopt;
  std::optional<FormId>& known = known_["for " + form->type];
  if (!known) {
    harness_.pieces.emplace_back(name == "span" ? "#include <vector>" : "#include <sstream>");
    known = add(*std::move(form));
  }
  return known;
}

std::optional<Form> Forms::with_parts(Form form, const std::vector<QualType>& types) {
  for (const QualType type : types) {
    const std::optional<FormId> part = type->isReferenceType() ? std::nullopt : of(type);
    if (!part) return std::nullopt;
    form.parts.push_back(*part);
    form.is_comparable &= (*this)[*part].is_comparable;
    form.is_copyable &= (*this)[*part].is_copyable;
    form.is_view |= (*this)[*part].is_view;
  }
  // The items of a list in braces are copied.
  return form.kind == sequence && !form.is_copyable ? std::nullopt : std::optional(std::move(form));
}

std::optional<Form> Forms::describe(QualType type) {
  Form form{.type = spelled(context_, type)};
  if (type->isPointerType()) {
    const bool is_text = context_.hasSameType(type->getPointeeType(), context_.CharTy.withConst());
    return Form{.kind = is_text ? text : optional, .type = form.type, .is_view = true};
  }
  if (type->isScalarType()) {
    form.is_comparable = !type->isFloatingType();
    return is_plain(type) ? std::optional(form) : std::nullopt;
  }
  if (const clang::ConstantArrayType* array = context_.getAsConstantArrayType(type)) {
    if (array->getZExtSize() > kMaxElements) return std::nullopt;
    return with_parts({.kind = aggregate, .readers = numbered("$[{}]", array->getZExtSize())},
                      std::vector(array->getZExtSize(), array->getElementType()));
  }
  if (!standard_name(type).empty()) return describe_standard(type, form);

  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition() || !record->isAggregate() || record->isUnion() ||
      record->getNumBases() != 0 || record->hasUserDeclaredDestructor())
    return std::nullopt;
  std::vector<QualType> types;
  for (const clang::FieldDecl* field : record->fields()) {
    if (field->isBitField()) return std::nullopt;
    types.push_back(field->getType());
    form.readers.push_back("$." + field->getNameAsString());
  }
  form.kind = aggregate;
  return with_parts(form, types);
}

std::optional<Form> Forms::describe_standard(QualType type, Form form) {
  const llvm::StringRef name = standard_name(type);
  std::vector<QualType> arguments = type_arguments(type);
  if (arguments.empty() && name != "monostate") return std::nullopt;
  form.is_comparable = true;

  if (is_one_of(name, {"basic_string", "basic_string_view"}) && arguments[0]->isCharType()) {
    form.kind = text;
    form.readers = {"$"};
    form.is_view = name == "basic_string_view";
    return form;
  }
  if (is_one_of(name, {"vector", "deque", "list", "set", "multiset", "unordered_set", "map", "multimap",
                       "unordered_map"})) {
    form.kind = sequence;
    form.has_index = is_one_of(name, {"vector", "deque"});
    if (!name.ends_with("map")) return with_parts(form, {arguments[0]});
    // The last argument is the allocator of the entries.
    return with_parts(form, type_arguments(arguments.back()));
  }
  if (is_one_of(name, {"optional", "unique_ptr", "shared_ptr"})) {
    form.kind = optional;
    if (name == "optional") return with_parts(form, {arguments[0]});
    if (arguments[0]->isArrayType() || (name == "unique_ptr" && standard_name(arguments[1]).empty()))
      return std::nullopt;
    form.maker = fmt::format("std::make_{}<{}>($)", name.drop_back(4).str(), spelled(context_, arguments[0]));
    form.is_comparable = false;
    form.is_copyable = name == "shared_ptr";
    return with_parts(form, {arguments[0]});
  }

  form.kind = name == "variant" ? choice : aggregate;
  if (name == "array") {
    const auto* instance = llvm::cast<clang::ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
    const std::uint64_t count = instance->getTemplateArgs()[1].getAsIntegral().getZExtValue();
    if (count == 0 || count > kMaxElements) return std::nullopt;
    arguments.resize(count, arguments[0]);
    form.maker = form.type + "{{$}}";
    form.readers = numbered("$[{}]", count);
  } else if (name == "duration") {
    arguments.resize(1);
    form.maker = form.type + "{$}";
    form.readers = {"$.count()"};
  } else if (name == "pair") {
    form.readers = {"$.first", "$.second"};
  } else if (is_one_of(name, {"tuple", "variant", "monostate"})) {
    form.readers = numbered("std::get<{}>($)", arguments.size());
  } else {
    return std::nullopt;
  }
  return with_parts(form, arguments);
}

}  // namespace logicov::frontend
