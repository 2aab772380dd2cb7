#include "frontend/cpp/draft.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string/replace.hpp>

#include "frontend/cpp/form_code.h"
#include "frontend/interface/spelling.h"

namespace logicov::frontend {
namespace {

using clang::QualType;

bool is_class(QualType type) {
  return type->isRecordType() && !is_plain(type) &&
         (!type->isIncompleteType() || !standard_name(type).empty());
}

}  // namespace

bool may_be_handle(QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr && standard_name(type).empty() &&
         (!record->hasDefinition() || (is_plain(type) && record->getDefinition()->field_empty()));
}

std::string Draft::add(const std::string& name, Adapter::Argument argument, const std::string& type) {
  call_.parameters.push_back(name);
  call_.adapter.arguments.push_back(argument);
  types_.push_back(type);
  return fmt::format("${}", types_.size() - 1);
}

std::string Draft::take_plain(QualType type, const std::string& name, bool is_reference) {
  const QualType passed = is_reference ? bench_.context.getPointerType(type) : type.getUnqualifiedType();
  return add(name, {.is_reference = is_reference}, spelled(bench_.context, passed));
}

std::string Draft::take_form(FormId form, const std::string& name, bool is_named, bool may_change) {
  return add(name, {.form = form, .is_named = is_named, .may_change = may_change}, mirror_name(form));
}

std::string Draft::take_object(const std::string& type, const std::string& name, bool is_reference,
                               bool takes_const) {
  return add(name, {.is_reference = is_reference, .takes_const = takes_const}, type + '*');
}

/// A `std::function` gets a callback, which sees the arguments only if they are all plain.
std::optional<std::string> Draft::take_function(QualType signature, const std::string& name) {
  if (is_plain(signature)) return take_plain(bench_.context.getPointerType(signature), name, false);
  const QualType bare =
      bench_.context.getFunctionType(signature->castAs<clang::FunctionType>()->getReturnType(), {}, {});
  if (!is_plain(bare)) return std::nullopt;
  return fmt::format("[&](auto&&...) {{ return {}(); }}", take_plain(bare, name, true));
}

std::optional<std::string> Draft::take(QualType declared, const std::string& name) {
  if (!is_nameable(declared)) return std::nullopt;
  const bool is_pointer = declared->isPointerType();
  const bool is_reference = declared->isLValueReferenceType();
  const QualType target = is_pointer ? declared->getPointeeType() : declared.getNonReferenceType();
  const QualType type = target.getCanonicalType().getUnqualifiedType();
  const bool may_change = (is_pointer || is_reference) && !target.isConstQualified();
  const bool is_moved = declared->isRValueReferenceType();
  std::string text;

  if (type->isNullPtrType()) {
    text = "nullptr";
  } else if (standard_name(type) == "function" && !may_change && !is_pointer) {
    const std::optional<std::string> callback = take_function(type_arguments(type)[0], name);
    if (!callback) return std::nullopt;
    text = call_.adapter.is_overloaded ? fmt::format("{}({})", spelled(bench_.context, type), *callback)
                                       : *callback;
  } else if (!is_class(type)) {
    if (!is_pointer && !is_plain(type)) return std::nullopt;
    if (is_pointer && may_be_handle(type)) bench_.wanted_classes.push_back(type);
    // A reference to a number gets a literal, unless someone may keep it or write through it.
    const bool needs_object = may_change || keeps_arguments_ || !type->isScalarType();
    text = is_pointer
               ? take_plain(declared, name, false)
               : take_plain(is_reference && needs_object ? target : type, name, is_reference && needs_object);
    if (is_moved && !type->isScalarType()) text = "std::move(" + text + ')';
    if (is_reference && needs_object && !may_change && has_rivals_) text = "std::as_const(" + text + ')';
    call_.adapter.is_const &= !may_change;
  } else if (const std::optional<FormId> backing = forms_->behind(type)) {
    text = (is_pointer ? "&" : "") + take_form(*backing, name, true, true);
  } else if (const std::optional<FormId> form = forms_->of(type);
             form && (!may_change || (*forms_)[*form].is_readable)) {
    if (is_reference) borrowed_.push_back(types_.size());
    text = (is_pointer ? "&" : "") +
           take_form(*form, name, is_pointer || may_change || (is_reference && keeps_arguments_), may_change);
  } else {
    bench_.wanted_classes.push_back(type);
    const bool gives_up = is_moved || (!is_pointer && !is_reference && !is_copyable(type));
    const bool is_ambiguous = is_pointer ? call_.adapter.is_overloaded : has_rivals_;
    const bool makes_const = is_ambiguous && is_reference && !may_change && forms_ == &bench_.literals;
    text = take_object(spelled(bench_.context, type), name, !is_pointer,
                       !may_change && !gives_up && (!is_ambiguous || makes_const));
    if (gives_up) text = "std::move(" + text + ')';
    if (makes_const) text = "std::as_const(" + text + ')';
    call_.adapter.is_const &= !may_change && !gives_up;
  }

  return text;
}

void Draft::finish(const std::string& pattern, QualType result) {
  const QualType type = result.getNonReferenceType().getCanonicalType().getUnqualifiedType();
  const bool is_known = !type->isUndeducedType() && is_nameable(type);
  const std::optional<FormId> form = is_known && is_class(type) ? bench_.forms.of(type) : std::nullopt;
  // What the result may refer to must outlive the statement.
  if (result->isReferenceType() || type->isPointerType() ||
      (type->isRecordType() && (!form || bench_.forms[*form].is_view))) {
    for (const std::size_t index : borrowed_) call_.adapter.arguments[index].is_named = true;
  }
  const bool is_text = type->isPointerType() && type->getPointeeType()->isCharType();
  call_.adapter.is_getter &= is_known && (form || is_text || (is_plain(type) && !type->isPointerType()));

  if (is_known && is_plain(type) && !type->isArrayType() && !type->isFunctionType()) {
    if (type->isPointerType() && is_class(type->getPointeeType())) {
      const QualType target = type->getPointeeType();
      bench_.wanted_classes.push_back(target.getUnqualifiedType());
      call_.adapter.gives_const = target.isConstQualified();
      const std::string pointer = spelled(bench_.context, target.getUnqualifiedType()) + '*';
      return write(pattern, pointer, fmt::format("return const_cast<{}>($);", pointer));
    }
    return write(pattern, spelled(bench_.context, type), "return $;");
  }
  if (form) {
    call_.adapter.result = form;
    return write(pattern, "void",
                 fmt::format("const auto& result = $; if (__logicov_observing()) {{ {} }}",
                             noting(bench_.harness.forms, *form, "result")));
  }
  // A method that returns its own class by reference nearly always returns its own object.
  const std::string name = is_known ? spelled(bench_.context, type) : "";
  const bool is_const = result->isReferenceType() && result.getNonReferenceType().isConstQualified();
  const bool is_new =
      !result->isReferenceType() || (result->isLValueReferenceType() && standard_name(type).empty() &&
                                     (is_const || !llvm::is_contained(types_, name + '*')));
  if (is_known && is_class(type) && is_new) {
    bench_.wanted_classes.push_back(type);
    call_.adapter.gives_const = is_const;
    return finish_with_object(pattern, name, !result->isReferenceType());
  }
  call_.adapter.must_use |= !type->isVoidType() && pattern.starts_with("static_cast");
  write(pattern, "void", "(void)($);");
}

void Draft::finish_with_object(const std::string& pattern, const std::string& type, bool is_owned) {
  call_.adapter.object_type = type;
  if (is_owned) call_.destroyer = destroyer_of(type);
  // A class may have its own `new` and `&`, which a variable in a test does not use.
  write(pattern, type + '*',
        !is_owned ? fmt::format(
                        "const {0}& object = $; return const_cast<{0}*>(__builtin_addressof(object));", type)
                  : fmt::format("return ::new {}{};", type, call_.adapter.is_constructor ? "$" : "($)"));
}

std::size_t Draft::destroyer_of(const std::string& type) {
  Harness& harness = bench_.harness;
  const auto [entry, is_new] = bench_.destroyers.try_emplace(type, harness.calls.size());
  if (is_new) {
    harness.pieces.push_back(
        fmt::format("extern \"C\" void {0}{1}({2}* object) noexcept {{ __logicov_destroy(object); }}",
                    kAdapterPrefix, harness.calls.size(), type));
    harness.calls.push_back({.name = '~' + type, .parameters = {"object"}});
  }
  return entry->second;
}

void Draft::write(const std::string& pattern, const std::string& result, const std::string& statement) {
  Harness& harness = bench_.harness;
  Adapter& adapter = call_.adapter;
  adapter.pattern = pattern;
  if (!bench_.written.insert(fmt::format("{} {} {}", result, pattern, fmt::join(types_, ","))).second) return;
  adapter.needs_source |= call_.is_static;

  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  std::string before;
  std::string after;
  for (const Adapter::Argument& argument : adapter.arguments) {
    const std::string name = fmt::format("__logicov_p{}", parameters.size());
    parameters.push_back(fmt::format("__logicov_type<{}> {}", types_[parameters.size()], name));
    if (!argument.form) {
      // A number is passed as a literal is, which is no lvalue.
      arguments.push_back(argument.is_reference ? "(*" + name + ')'
                                                : fmt::format("decltype({0})({0})", name));
      continue;
    }
    arguments.push_back(value_from(harness.forms, *argument.form, name));
    if (!argument.is_named) continue;
    before += fmt::format(
        fmt::runtime(keeps_arguments_ ? "{0}auto& {1}_ = *::new (__logicov_lasting{{}}) auto({2});"
                                      : "{0}auto {1}_ = {2};"),
        argument.may_change ? "" : "const ", name, arguments.back());
    arguments.back() = name + '_';
    if (argument.may_change) after += noting(harness.forms, *argument.form, arguments.back());
  }
  // What has changed is noted after the call, whatever that returns.
  // In a test a callback is a global function. Here it is a parameter, which a stored lambda must not refer
  // to.
  const std::string call = filled(
      statement, filled(boost::replace_all_copy(pattern, "[&](auto&&...)", "[=](auto&&...)"), arguments));
  const std::string body = after.empty()
                               ? call
                               : fmt::format(
                                     "const auto note = [&] {{ if (__logicov_observing()) {{ {} }} }}; "
                                     "const __logicov_at_end<decltype(note)> at_end{{note}}; {}",
                                     after, call);
  call_.piece = harness.pieces.size();
  harness.pieces.push_back(
      fmt::format("extern \"C\" __logicov_type<{}> {}{}({}) {{ try {{ {} {} }} catch (...) {{ "
                  "__logicov_escape(); }} }}",
                  result, kAdapterPrefix, harness.calls.size(), fmt::join(parameters, ", "), before, body));
  harness.calls.push_back(std::move(call_));
}

}  // namespace logicov::frontend
