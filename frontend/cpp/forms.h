// Tells which C++ types a test can write as literals, and gives the code that makes and reads their values.
#pragma once

#include <clang/AST/Type.h>

#include "frontend/interface/harness.h"

namespace logicov::frontend {

class Forms {
 public:
  Forms(const clang::ASTContext& context, Harness& harness) : context_(context), harness_(harness) {}

  /// Nothing if only calls can make a value of `type`.
  std::optional<FormId> of(clang::QualType type);

  /// What a test passes for a span or a stream: a vector or a string stream. Nothing for other types.
  std::optional<FormId> behind(clang::QualType type);

  const Form& operator[](FormId id) const { return harness_.forms[id]; }

 private:
  std::optional<Form> describe(clang::QualType type);
  std::optional<Form> describe_standard(clang::QualType type, Form form);
  std::optional<Form> with_parts(Form form, const std::vector<clang::QualType>& types);
  FormId add(Form form);

  const clang::ASTContext& context_;
  Harness& harness_;
  std::map<std::string, std::optional<FormId>> known_;
};

}  // namespace logicov::frontend
