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

bool is_copyable(QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (standard_name(type) == "unique_ptr" || !llvm::all_of(type_arguments(type), is_copyable)) return false;
  if (record == nullptr || !record->hasDefinition() || !standard_name(type).empty()) return true;
  if (!record->hasUserDeclaredCopyConstructor()) {
    return !record->hasUserDeclaredMoveOperation() &&
           (record->needsOverloadResolutionForCopyConstructor() || record->hasSimpleCopyConstructor()) &&
           llvm::none_of(record->ctors(),
                         [](const clang::CXXConstructorDecl* one) {
                           return one->isCopyConstructor() && one->isDeleted();
                         }) &&
           llvm::all_of(record->fields(), [](const clang::FieldDecl* field) {
             return standard_name(field->getType()) != "unique_ptr";
           });
  }
  return llvm::any_of(record->ctors(), [](const clang::CXXConstructorDecl* one) {
    return one->isCopyConstructor() && !one->isDeleted() && one->getAccess() == clang::AS_public;
  });
}

FormId Forms::add_once(Form form, std::string_view header) {
  std::optional<FormId>& known = known_["for " + form.type];
  if (!known) {
    if (!header.empty()) harness_.pieces.push_back(fmt::format("#include <{}>", header));
    known = add(std::move(form));
  }
  return *known;
}

FormId Forms::add(Form form) {
  const FormId id = harness_.forms.add(std::move(form));
  harness_.pieces.push_back(definitions_for(harness_.forms, id));
  return id;
}

std::optional<FormId> Forms::of(QualType type) {
  type = type.getCanonicalType().getUnqualifiedType();
  if (const std::optional<FormId> form = exact_ != nullptr ? exact_->of(type) : std::nullopt) return form;
  // A type that holds itself finds this entry empty.
  const auto [entry, is_new] = known_.try_emplace(spelled(context_, type));
  if (!is_new || !is_nameable(type) || has_builder(type)) return entry->second;
  if (std::optional<Form> form = describe(type)) entry->second = add(*std::move(form));
  return entry->second;
}

std::optional<FormId> Forms::behind(QualType type) {
  if (const std::optional<FormId> form = exact_ != nullptr ? exact_->behind(type) : std::nullopt) return form;
  const llvm::StringRef name = standard_name(type);
  const std::vector<QualType> arguments = type_arguments(type);
  if (name == "span") return vector_of(arguments[0].getUnqualifiedType());
  if (!is_one_of(name, {"basic_istream", "basic_istringstream", "basic_ostream", "basic_ostringstream",
                        "basic_iostream", "basic_stringstream"}) ||
      !arguments[0]->isCharType())
    return std::nullopt;
  const bool is_input = name.starts_with("basic_is");
  Form form{.kind = text,
            .type = is_input                      ? "std::istringstream"
                    : name.starts_with("basic_o") ? "std::ostringstream"
                                                  : "std::stringstream",
            .is_copyable = false,
            .holds_nuls = !name.starts_with("basic_o")};
  if (!is_input) form.readers = {"$.str()"};
  return add_once(std::move(form), "sstream");
}

std::optional<FormId> Forms::vector_of(QualType element) {
  const std::optional<Form> form =
      with_parts({.kind = sequence,
                  .type = fmt::format("std::vector<{}>", spelled(context_, element)),
                  .is_comparable = true,
                  .has_index = true},
                 std::vector{element});
  return form ? std::optional(add_once(*form, "vector")) : std::nullopt;
}

FormId Forms::string() {
  return add_once(
      {.kind = text, .type = "std::string", .readers = {"$"}, .is_comparable = true, .holds_nuls = true},
      "string");
}

FormId Forms::optional_of(FormId value) {
  const Form form{.kind = optional, .type = fmt::format("std::optional<{}>", (*this)[value].type)};
  return add_once(*with_parts(form, std::vector{value}), "optional");
}

std::optional<FormId> Forms::starting_with_default(QualType type) {
  const std::optional<FormId> form = of(type);
  if (!form || !(*this)[*form].is_copyable) return std::nullopt;
  const Form own = (*this)[*form];
  const bool is_ours = own.kind == choice && !own.is_variant;
  if (own.kind != aggregate && !own.runs_code) return form;
  if (!type->getAsCXXRecordDecl()->hasDefaultConstructor()) return std::nullopt;
  if (is_ours && (*this)[own.parts[0]].maker == own.type + "($)" && (*this)[own.parts[0]].parts.empty())
    return form;
  std::optional<FormId>& known = known_["default " + own.type];
  if (!known) {
    const FormId nothing = add({.kind = aggregate, .type = own.type, .maker = own.type + "($)"});
    known = add(*with_parts({.kind = choice, .type = own.type, .is_readable = false, .runs_code = true},
                            std::vector{nothing, *form}));
  }
  return known;
}

std::optional<Form> Forms::with_parts(Form form, const std::vector<QualType>& types) {
  std::vector<FormId> parts;
  for (const QualType type : types) {
    const std::optional<FormId> part = type->isReferenceType() ? std::nullopt : of(type);
    if (!part) return std::nullopt;
    parts.push_back(*part);
  }
  return with_parts(std::move(form), parts);
}

std::optional<Form> Forms::with_parts(Form form, const std::vector<FormId>& parts) {
  form.parts = parts;
  for (const FormId part : parts) {
    form.is_comparable &= (*this)[part].is_comparable;
    form.is_copyable &= (*this)[part].is_copyable;
    form.is_readable &= (*this)[part].is_readable;
    form.is_view |= (*this)[part].is_view;
    form.runs_code |= (*this)[part].runs_code;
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
  if (record != nullptr && record->hasDefinition() && !record->isAggregate() && real_ != nullptr)
    return describe_class(*record->getDefinition(), form);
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
    form.holds_nuls = true;
    return form;
  }
  if (is_one_of(name, {"vector", "deque", "list", "set", "multiset", "unordered_set", "map", "multimap",
                       "unordered_map"})) {
    form.kind = sequence;
    form.has_index = is_one_of(name, {"vector", "deque"});
    if (!name.ends_with("map")) return with_parts(form, std::vector{arguments[0]});
    // The last argument is the allocator of the entries.
    return with_parts(form, type_arguments(arguments.back()));
  }
  if (is_one_of(name, {"optional", "unique_ptr", "shared_ptr"})) {
    form.kind = optional;
    if (name == "optional") return with_parts(form, std::vector{arguments[0]});
    if (arguments[0]->isArrayType() || (name == "unique_ptr" && standard_name(arguments[1]).empty()))
      return std::nullopt;
    form.maker = fmt::format("std::make_{}<{}>($)", name.drop_back(4).str(), spelled(context_, arguments[0]));
    form.is_comparable = false;
    form.is_copyable = name == "shared_ptr";
    return with_parts(form, std::vector{arguments[0]});
  }

  form.is_variant = name == "variant";
  form.kind = form.is_variant ? choice : aggregate;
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
