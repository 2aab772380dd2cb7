// The part of `Forms` that writes a value of a class as one call of a constructor or of a static factory.
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>

#include "frontend/cpp/forms.h"
#include "frontend/driver/clang_versions.h"
#include "frontend/interface/spelling.h"

namespace logicov::frontend {
namespace {

using clang::CXXRecordDecl;
using clang::FunctionDecl;
using clang::QualType;

constexpr std::size_t kMaxMakers = 16;

bool is_c_string(const clang::ParmVarDecl* parameter) {
  const QualType type = parameter->getType();
  return type->isPointerType() && type->getPointeeType()->isCharType() &&
         type->getPointeeType().isConstQualified();
}

/// It has pointers, and no destructor that would free what they point to.
bool is_view(const CXXRecordDecl& record) {
  return llvm::any_of(record.fields(), [&](const clang::FieldDecl* field) {
    const CXXRecordDecl* inner = field->getType()->getAsCXXRecordDecl();
    return field->getType()->isReferenceType() ||
           (record.hasTrivialDestructor() &&
            (field->getType()->isPointerType() || (inner != nullptr && is_view(*inner))));
  });
}

/// Like `std::string_view`, it is made from a C string, or from characters and their number.
bool is_text(const std::vector<const FunctionDecl*>& constructors) {
  const auto takes = [&](unsigned count) {
    return llvm::any_of(constructors, [&](const FunctionDecl* one) {
      return one->getNumParams() == count && is_c_string(one->getParamDecl(0)) &&
             (count == 1 ? !llvm::cast<clang::CXXConstructorDecl>(one)->isExplicit()
                         : one->getParamDecl(1)->getType()->isUnsignedIntegerType() &&
                               !one->getParamDecl(1)->getType()->isBooleanType());
    });
  };
  return takes(1) && takes(2);
}

/// Such a constructor leaves the values to its caller.
bool sets_nothing(const FunctionDecl* function) {
  const auto* constructor = llvm::cast_or_null<clang::CXXConstructorDecl>(function->getDefinition());
  return constructor != nullptr && constructor->isUserProvided() && constructor->hasTrivialBody() &&
         !constructor->getParent()->field_empty() &&
         llvm::none_of(constructor->inits(), [](const clang::CXXCtorInitializer* one) {
           return one->isWritten() || one->isInClassMemberInitializer() ||
                  (one->isMemberInitializer() &&
                   !one->getMember()->getType().isTriviallyCopyableType(one->getMember()->getASTContext()));
         });
}

/// All its fields are public, and the constructor has a parameter for each.
bool is_memberwise(const FunctionDecl* constructor, const CXXRecordDecl& record) {
  return record.getNumBases() == 0 && !record.field_empty() &&
         std::equal(record.field_begin(), record.field_end(), constructor->param_begin(),
                    constructor->param_end(),
                    [&](const clang::FieldDecl* field, const clang::ParmVarDecl* parameter) {
                      return field->getAccess() == clang::AS_public && !field->isBitField() &&
                             record.getASTContext().hasSameUnqualifiedType(
                                 field->getType(), parameter->getType().getNonReferenceType());
                    });
}

}  // namespace

std::optional<Form> Forms::call_of(const FunctionDecl& maker, const CXXRecordDecl& record, Form form) {
  std::vector<FormId> parts;
  for (const clang::ParmVarDecl* parameter : maker.parameters()) {
    const QualType declared = parameter->getType();
    const QualType type = declared.getNonReferenceType();
    // A pointer may need a length or an end, and a view would outlive a temporary.
    const bool is_safe =
        declared->isPointerType()
            ? is_c_string(parameter) && parameter == maker.parameters().back()
            : !declared->isReferenceType() ||
                  ((type.isConstQualified() || declared->isRValueReferenceType()) && !is_view(record));
    const std::optional<FormId> part = is_safe && !type->isArrayType() ? of(type) : std::nullopt;
    if (!part && parameter->hasDefaultArg()) break;
    if (!part) return std::nullopt;
    parts.push_back(*part);
  }
  const bool is_constructor = llvm::isa<clang::CXXConstructorDecl>(maker);
  form.kind = Form::Kind::aggregate;
  form.maker = (is_constructor ? form.type : spelled(maker)) + "($)";
  form.is_overloaded =
      llvm::count_if(record.lookup(maker.getDeclName()), [&](const clang::NamedDecl* one) {
        const auto* other = llvm::dyn_cast<FunctionDecl>(one);
        return other == nullptr || (!other->isImplicit() && other->getNumParams() >= parts.size());
      }) > 1;
  return with_parts(std::move(form), parts);
}

std::optional<Form> Forms::describe_class(const CXXRecordDecl& record, const Form& blank) {
  const QualType type = type_declared_by(record);
  const auto lacks_code = [&](const clang::CXXMethodDecl* method) {
    const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(method);
    return (llvm::isa<clang::CXXDestructorDecl>(method) ||
            (constructor != nullptr && constructor->isCopyOrMoveConstructor())) &&
           method->isUserProvided() && !(is_callable(*method) && real_->has_code(*method));
  };
  // An object with an identity is better built in a variable.
  if (record.isPolymorphic() || !is_copyable(type) || !record.isExternallyVisible() ||
      llvm::any_of(record.methods(), lacks_code))
    return std::nullopt;

  std::vector<const FunctionDecl*> constructors;
  std::vector<const FunctionDecl*> factories;
  for (const clang::CXXMethodDecl* method : record.methods()) {
    if (!is_callable(*method) || !real_->has_code(*method) || method->isVariadic()) continue;
    if (llvm::isa<clang::CXXConstructorDecl>(method)) constructors.push_back(method);
    if (method->isStatic() && context_.hasSameUnqualifiedType(method->getReturnType(), type))
      factories.push_back(method);
  }
  Form form = blank;
  form.runs_code = true;
  form.is_view = is_view(record);
  form.is_readable = false;
  if (is_text(constructors) && form.is_view) {
    form.kind = Form::Kind::text;
    form.holds_nuls = true;
    return form;
  }

  const auto memberwise =
      llvm::find_if(constructors, [&](const auto* one) { return is_memberwise(one, record); });
  if (memberwise != constructors.end()) {
    Form readable = form;
    readable.is_readable = true;
    for (const clang::FieldDecl* field : record.fields())
      readable.readers.push_back("$." + field->getNameAsString());
    if (std::optional<Form> call = call_of(**memberwise, record, readable);
        call && call->parts.size() == call->readers.size())
      return call;
  }

  std::ranges::sort(constructors, {},
                    [](const FunctionDecl* one) { return std::pair(one->getNumParams(), one->getID()); });
  std::erase_if(constructors, sets_nothing);
  std::vector<FormId> calls;
  for (const FunctionDecl* maker : llvm::concat<const FunctionDecl* const>(constructors, factories)) {
    std::optional<Form> call = calls.size() < kMaxMakers ? call_of(*maker, record, form) : std::nullopt;
    if (call) calls.push_back(add(*std::move(call)));
  }
  // With nothing to vary, the class is of no use as a literal.
  if (llvm::all_of(calls, [&](FormId call) { return (*this)[call].parts.empty(); }) && calls.size() < 2)
    return std::nullopt;
  form.kind = Form::Kind::choice;
  return with_parts(std::move(form), calls);
}

}  // namespace logicov::frontend
