// Describes Clang's types in the model's terms.
#pragma once

#include <clang/AST/Type.h>

#include <map>
#include <string>

#include "model/unit.h"

namespace clang::CodeGen {
class CodeGenModule;
}

namespace logicov::frontend {

class TypeReader {
 public:
  /// Also adds a callback to the unit for each type of function that something points to.
  TypeReader(clang::ASTContext& context, clang::CodeGen::CodeGenModule& generator, Unit& unit);

  /// Learns what the `void *` variables and fields in `code` are cast to. Call it before `read`.
  void note_casts(const clang::Stmt* code);

  /// `holder` is the variable, parameter or field that has the type, if there is one.
  TypeId read(clang::QualType type, const clang::NamedDecl* holder = nullptr);

 private:
  [[nodiscard]] bool needs_calls(clang::QualType type) const;
  void set_apart(Type& mirror);
  Type describe(clang::QualType type, const std::string& holder);
  void describe_enumeration(const clang::EnumDecl& declaration, Type& type);
  void describe_record(const clang::RecordDecl& declaration, Type& type);
  void describe_function(const clang::FunctionType& function, Type& type);
  TypeId read_named(clang::QualType type, const std::string& holder);

  clang::ASTContext& context_;
  clang::CodeGen::CodeGenModule& generator_;
  Unit& unit_;
  std::map<const clang::Type*, TypeId> known_;
  std::map<const clang::Decl*, clang::QualType> casts_;
};

}  // namespace logicov::frontend
