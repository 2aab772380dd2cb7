#include "frontend/cpp/builders.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <fmt/format.h>

#include "frontend/interface/spelling.h"
#include "model/error.h"

namespace logicov::frontend {
namespace {

struct Hole {
  std::string type;
  std::string name;
};

/// The expression, with what `fill` gives in the place of each hole. A hole is `${TYPE}` or `${NAME: TYPE}`.
std::string with_holes_filled(const Builder& builder,
                              const std::function<std::string(const Hole&, std::size_t)>& fill) {
  std::string text;
  llvm::StringRef rest = builder.expression;
  for (std::size_t count = 0; rest.contains('$'); ++count) {
    const auto [before, after] = rest.split('$');
    const llvm::StringRef inside = after.drop_front(after.empty() ? 0 : 1).split('}').first.trim();
    if (!after.starts_with("{") || !after.contains('}') || inside.empty())
      throw InputError(fmt::format("{}: a `$` must start a hole, such as `${{int}}` or `${{width: int}}`",
                                   builder.origin));
    const auto [name, type] = inside.split(':');
    const bool is_named = !type.empty() && !name.empty() && !type.starts_with(":");
    text += before.str() + fill({(is_named ? type : inside).trim().str(),
                                 is_named ? name.trim().str() : fmt::format("arg{}", count + 1)},
                                count);
    rest = after.split('}').second;
  }
  return text + rest.str();
}

std::string alias_name(std::size_t builder, std::string_view part) {
  return fmt::format("__logicov_builder{}_{}", builder, part);
}

/// Null if the unit lacks it.
clang::QualType aliased(clang::ASTContext& context, std::size_t builder, std::string_view part) {
  const auto* alias = context.getTranslationUnitDecl()
                          ->lookup(&context.Idents.get(alias_name(builder, part)))
                          .find_first<clang::TypedefNameDecl>();
  return alias != nullptr ? alias->getUnderlyingType() : clang::QualType();
}

/// Whether `result` is the class or one derived from it, or a pointer or a smart pointer to such.
bool gives(clang::QualType result, clang::QualType type) {
  result = result.getNonReferenceType();
  const clang::QualType held = result->isPointerType() ? result->getPointeeType() : result;
  const clang::CXXRecordDecl* made = held->getAsCXXRecordDecl();
  const clang::CXXRecordDecl* wanted = type->getAsCXXRecordDecl();
  if (made == nullptr) return false;
  if (clang::declaresSameEntity(made, wanted) || (made->hasDefinition() && made->isDerivedFrom(wanted)))
    return true;
  const std::vector<clang::QualType> arguments = type_arguments(held);
  return standard_name(held).ends_with("_ptr") && !arguments.empty() && gives(arguments[0], type);
}

}  // namespace

std::string declarations_for(const Builder& builder, std::size_t number) {
  std::string text = fmt::format("using {} = {};\n", alias_name(number, "type"), builder.type);
  const std::string expression = with_holes_filled(builder, [&](const Hole& hole, std::size_t index) {
    const std::string name = alias_name(number, std::to_string(index));
    text += fmt::format("using {0} = {1}; {0} {0}_value();\n", name, hole.type);
    return name + "_value()";
  });
  return text + fmt::format("using {} = decltype({});", alias_name(number, "result"), expression);
}

void mark_built_types(clang::ASTContext& context, std::size_t count) {
  for (std::size_t number = 0; number < count; ++number) {
    const clang::QualType type = aliased(context, number, "type");
    if (clang::CXXRecordDecl* record = type.isNull() ? nullptr : type->getAsCXXRecordDecl())
      record->addAttr(clang::AnnotateAttr::CreateImplicit(context, kBuiltAnnotation, nullptr, 0));
  }
}

void add_builders(Workbench& bench, std::span<const Builder> builders) {
  for (std::size_t number = 0; number < builders.size(); ++number) {
    const Builder& builder = builders[number];
    const clang::QualType result = aliased(bench.context, number, "result");
    if (result.isNull()) continue;
    if (!aliased(bench.context, number, "type")->isRecordType())
      throw InputError(fmt::format("{}: `{}` is no class; use `assume` to restrict a number", builder.origin,
                                   builder.type));
    if (!gives(result, aliased(bench.context, number, "type")))
      throw InputError(fmt::format("{}: the expression gives `{}`, not `{}`", builder.origin,
                                   result.getAsString(), builder.type));
    Draft draft(bench, builder.type);
    draft.call().origin = builder.origin;
    draft.call().adapter.is_overloaded = true;
    draft.keep_arguments();
    const std::string pattern = with_holes_filled(builder, [&](const Hole& hole, std::size_t index) {
      const std::optional<std::string> argument =
          draft.take(aliased(bench.context, number, std::to_string(index)), hole.name);
      if (!argument)
        throw InputError(fmt::format("{}: a test cannot make a value of `{}`", builder.origin, hole.type));
      return *argument;
    });
    draft.finish(pattern, result);
  }
}

}  // namespace logicov::frontend
