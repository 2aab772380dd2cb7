// Tells which C++ types a test can write as literals, and gives the code that makes and reads their values.
#pragma once

#include <clang/AST/Type.h>

#include "frontend/cpp/real_functions.h"
#include "frontend/interface/harness.h"

namespace logicov::frontend {

class Forms {
 public:
  /// These forms can stand for every value of their types.
  Forms(const clang::ASTContext& context, Harness& harness) : context_(context), harness_(harness) {}
  /// These also call the constructors and factories of classes, as in `Point(1, 2)`. So they give only some
  /// of the values that an object can have.
  Forms(Forms& exact, const RealFunctions& real)
      : context_(exact.context_), harness_(exact.harness_), exact_(&exact), real_(&real) {}

  /// Nothing if only calls can make a value of `type`.
  std::optional<FormId> of(clang::QualType type);

  /// What a test passes for a span or a stream: a vector or a string stream. Nothing for other types.
  std::optional<FormId> behind(clang::QualType type);

  std::optional<FormId> vector_of(clang::QualType element);
  FormId string();
  FormId optional_of(FormId value);
  /// The same as `of`, but a mirror of zeros gives `Type()`, as a stub with no script does.
  std::optional<FormId> starting_with_default(clang::QualType type);

  const Form& operator[](FormId id) const { return harness_.forms[id]; }

 private:
  std::optional<Form> describe(clang::QualType type);
  std::optional<Form> describe_standard(clang::QualType type, Form form);
  std::optional<Form> describe_class(const clang::CXXRecordDecl& record, const Form& blank);
  std::optional<Form> call_of(const clang::FunctionDecl& maker, const clang::CXXRecordDecl& record,
                              Form form);
  std::optional<Form> with_parts(Form form, const std::vector<clang::QualType>& types);
  std::optional<Form> with_parts(Form form, const std::vector<FormId>& parts);
  /// Each form is added once. `header` declares its type.
  FormId add_once(Form form, std::string_view header);
  FormId add(Form form);

  const clang::ASTContext& context_;
  Harness& harness_;
  Forms* exact_ = nullptr;
  const RealFunctions* real_ = nullptr;
  std::map<std::string, std::optional<FormId>> known_;
};

bool is_copyable(clang::QualType type);

}  // namespace logicov::frontend
