#include "frontend/declared_names.h"

#include <clang/AST/ASTContext.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>
#include <fmt/format.h>

#include "frontend/driver/parse.h"
#include "model/error.h"

namespace logicov::frontend {
namespace {

Declared kind_of(const clang::VarDecl& variable) {
  const clang::QualType type = variable.getType();
  const std::string name = variable.getNameAsString();
  const bool is_real = type->isSpecificBuiltinType(clang::BuiltinType::Float) ||
                       type->isSpecificBuiltinType(clang::BuiltinType::Double);
  if (!is_real &&
      (!type->isIntegerType() || type->isBitIntType() || variable.getASTContext().getTypeSize(type) > 64)) {
    throw InputError(
        fmt::format("'{}' has the type '{}'; use bool, an integer of up to 64 bits, an enum, float or double",
                    name, type.getAsString()));
  }
  if (variable.getAnyInitializer() == nullptr)
    return type->isBooleanType() ? Declared::boolean : is_real ? Declared::real : Declared::number;
  if (type.isConstQualified()) return is_real ? Declared::real_constant : Declared::constant;
  throw InputError(fmt::format("'{}' is given a value; make it const, or leave the value out", name));
}

bool is_real(const clang::Preprocessor& preprocessor, const clang::MacroInfo& macro, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 8;
  return depth < kMaxDepth && llvm::any_of(
                                  macro.tokens(),
                                  [&](const clang::Token& token) {
                                    if (token.is(clang::tok::numeric_constant))
                                      return preprocessor.getSpelling(token).find('.') != std::string::npos;
                                    const clang::MacroInfo* inner =
                                        token.is(clang::tok::identifier)
                                            ? preprocessor.getMacroInfo(token.getIdentifierInfo())
                                            : nullptr;
                                    return inner != nullptr && is_real(preprocessor, *inner, depth + 1);
                                  });
}

}  // namespace

Declarations declared_names(const Source& source) {
  Declarations names;
  parse(source, [&](const Parsed& parsed) {
    for (const clang::Decl* declaration : parsed.compiler.getASTContext().getTranslationUnitDecl()->decls()) {
      if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration)) {
        names[variable->getNameAsString()] = kind_of(*variable);
      } else if (const auto* enumeration = llvm::dyn_cast<clang::EnumDecl>(declaration)) {
        for (const clang::EnumConstantDecl* enumerator : enumeration->enumerators())
          names[enumerator->getNameAsString()] = Declared::constant;
      }
    }
    const clang::Preprocessor& preprocessor = parsed.compiler.getPreprocessor();
    for (const auto& [identifier, history] : preprocessor.macros()) {
      const clang::MacroInfo* macro = preprocessor.getMacroInfo(identifier);
      if (macro != nullptr && macro->isObjectLike())
        names[identifier->getName().str()] =
            is_real(preprocessor, *macro) ? Declared::real_constant : Declared::constant;
    }
  });
  return names;
}

}  // namespace logicov::frontend
