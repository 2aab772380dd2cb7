#include "frontend/interface/interface.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/SourceManager.h>
#include <fmt/format.h>
#include <gnu/lib-names.h>

#include <dlfcn.h>
#include <set>

#include <llvm/Support/Regex.h>
#include "frontend/driver/library_headers.h"
#include "frontend/interface/assumptions.h"
#include "frontend/interface/interface_reader.h"
#include "model/error_number.h"

namespace logicov::frontend {

using clang::FunctionDecl;

/// The length that tests give to an array that is declared without one and defined elsewhere.
constexpr unsigned kUnknownLength = 256;

/// By its attribute, or by the names that vendors give to handlers that need none.
bool is_interrupt_handler(const FunctionDecl& function) {
  if (function.getNumParams() != 0 || !function.getReturnType()->isVoidType()) return false;
  const auto marks_handler = [](const clang::Attr* attribute) {
    return llvm::is_contained({"interrupt", "signal"}, llvm::StringRef(attribute->getSpelling()));
  };
  return llvm::any_of(function.attrs(), marks_handler) ||
         llvm::Regex("(handler|isr|_irq|_interrupt|_vect)$|^(isr|__vector)_", llvm::Regex::IgnoreCase)
             .match(function.getNameAsString());
}

bool is_in_c_library(const std::string& symbol, bool counts_mathematics) {
  // A search of libm goes on into libc.
  const std::unique_ptr<void, int (*)(void*)> library(
      dlopen(counts_mathematics ? LIBM_SO : LIBC_SO, RTLD_LAZY | RTLD_NOLOAD), dlclose);
  return dlsym(library.get(), symbol.c_str()) != nullptr;
}

std::string symbol_of(llvm::StringRef name) {
  return llvm::GlobalValue::dropLLVMManglingEscape(name).str();
}

bool InterfaceReader::is_library(const clang::Decl& declaration) const {
  return llvm::any_of(declaration.redecls(), [&](const clang::Decl* one) {
    return context_.getSourceManager().isInSystemHeader(one->getLocation());
  });
}

/// Clang knows the types of the commonest standard functions.
bool InterfaceReader::resembles_library(const FunctionDecl& declaration) const {
  if (declaration.getIdentifier() == nullptr || declaration.isDefined() || is_library(declaration))
    return false;
  const clang::Builtin::Context& builtins = context_.BuiltinInfo;
  for (unsigned id = clang::Builtin::NotBuiltin + 1; id < clang::Builtin::FirstTSBuiltin; ++id) {
    if (!builtins.isPredefinedLibFunction(id) || builtins.getName(id) != declaration.getName()) continue;
    clang::ASTContext::GetBuiltinTypeError error{};
    const clang::QualType type = context_.GetBuiltinType(id, error);
    if (type.isNull()) return false;
    // C++ counts `noexcept`, and both count `noreturn`, as part of the type.
    const auto* ours = declaration.getType()->getAs<clang::FunctionProtoType>();
    const auto* theirs = type->getAs<clang::FunctionProtoType>();
    const auto are_same = [&](clang::QualType a, clang::QualType b) {
      return context_.hasSameUnqualifiedType(a, b);
    };
    return are_same(declaration.getReturnType(), type->castAs<clang::FunctionType>()->getReturnType()) &&
           (ours == nullptr || theirs == nullptr ||
            std::ranges::equal(ours->param_types(), theirs->param_types(), are_same));
  }
  return false;
}

/// A definition in the old style is called with promoted arguments.
clang::QualType InterfaceReader::called_type(const FunctionDecl& declaration) const {
  if (declaration.getType()->isFunctionProtoType() || !declaration.isThisDeclarationADefinition())
    return declaration.getType();
  std::vector<clang::QualType> types;
  for (const clang::ParmVarDecl* parameter : declaration.parameters()) {
    clang::QualType type = parameter->getType();
    if (context_.isPromotableIntegerType(type) &&
        context_.getTypeSize(type) < context_.getTypeSize(context_.IntTy))
      type = context_.getPromotedIntegerType(type);
    types.push_back(context_.hasSameUnqualifiedType(type, context_.FloatTy) ? context_.DoubleTy : type);
  }
  return context_.getFunctionType(declaration.getReturnType(), types, {});
}

Function InterfaceReader::describe(const FunctionDecl& declaration, llvm::StringRef symbol) {
  Function function{.name = declaration.getNameAsString(),
                    .symbol = symbol_of(symbol),
                    .is_defined = true,
                    .is_static = !declaration.isExternallyVisible(),
                    .is_inline = declaration.isInlined(),
                    .is_library = is_library(declaration),
                    .resembles_library = resembles_library(declaration),
                    .is_pure = declaration.getNumParams() != 0 && (declaration.hasAttr<clang::PureAttr>() ||
                                                                   declaration.hasAttr<clang::ConstAttr>()),
                    .never_returns = declaration.isNoReturn()};
  // What a chip's own headers declare, such as `eeprom_read_byte`, is like a driver of the project's.
  if (!unit_.target.toolchain.command.empty() && !is_in_c_library(function.symbol))
    function.is_library &= is_in_standard_header(unit_.target, context_.getSourceManager(),
                                                 declaration.getFirstDecl()->getLocation()) ||
                           declaration.getFirstDecl()->isImplicit();
  if (function.name.starts_with(kReplacedPrefix)) function.name.erase(0, kReplacedPrefix.size());
  function.hides_library = declaration.isDefined() && !function.is_static && !function.is_library &&
                           is_in_c_library(function.symbol);
  const clang::QualType called = called_type(declaration);
  const auto* prototype = called->getAs<clang::FunctionProtoType>();
  for (unsigned index = 0; prototype != nullptr && index < prototype->getNumParams(); ++index) {
    const clang::ParmVarDecl* declared =
        index < declaration.getNumParams() ? declaration.getParamDecl(index) : nullptr;
    Parameter parameter{.name = declared != nullptr ? declared->getName().ltrim('_').str() : "",
                        .type = types_.read(prototype->getParamType(index), declared)};
    if (parameter.name.empty()) parameter.name = fmt::format("arg{}", index + 1);
    if (const auto* array =
            declared != nullptr ? context_.getAsConstantArrayType(declared->getOriginalType()) : nullptr) {
      parameter.least_count = std::max<std::uint64_t>(1, array->getZExtSize());
    }
    function.parameters.push_back(std::move(parameter));
  }
  function.type = types_.read(called);
  return function;
}

Global& InterfaceReader::add_global(const clang::VarDecl& declaration, const llvm::GlobalVariable& global) {
  clang::QualType type = declaration.getType();
  if (const auto* array = context_.getAsIncompleteArrayType(type)) {
    const llvm::APInt length(64, global.isDeclaration() ? kUnknownLength : 1);
    type = context_.getConstantArrayType(array->getElementType(), length, nullptr,
                                         clang::ArraySizeModifier::Normal, 0);
  }
  const clang::QualType element = context_.getBaseElementType(type);
  const GlobalId id = unit_.globals.add({.name = declaration.getNameAsString(),
                                         .symbol = symbol_of(global.getName()),
                                         .type = types_.read(type, &declaration),
                                         .is_defined = !global.isDeclaration(),
                                         .is_static = !declaration.isExternallyVisible(),
                                         .is_const = element.isConstQualified(),
                                         .is_volatile = element.isVolatileQualified(),
                                         .is_library = is_library(declaration),
                                         .is_thread_local = global.isThreadLocal()});
  return unit_.globals[id];
}

void InterfaceReader::add_error_number() {
  if (generator_.GetModule()->getFunction("__errno_location") != nullptr) {
    unit_.globals.add({.name = "errno",
                       .symbol = std::string(kErrorSymbol),
                       .type = types_.read(context_.IntTy),
                       .is_defined = true,
                       .is_library = true});
  }
}

void read_interface(clang::ASTContext& context, clang::CodeGenerator& generator,
                    const std::vector<FunctionDecl*>& subjects, Unit& unit) {
  InterfaceReader reader(context, generator, unit);
  for (const FunctionDecl* subject : subjects) reader.types().note_casts(subject->getBody());
  std::set<std::string> symbols;
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    const auto id = static_cast<FunctionId>(index);
    Function function = reader.describe(*subjects[index], generator.GetMangledName(subjects[index]));
    function.location = unit.functions[id].location;
    function.is_subject = true;
    function.is_handler = is_interrupt_handler(*subjects[index]);
    function.entry = unit.functions[id].entry;
    function.graph = std::move(unit.functions[id].graph);
    function.is_inline = unit.functions[id].is_inline;
    symbols.insert(function.symbol);
    unit.functions[id] = std::move(function);
  }
  for (const llvm::Function& function : generator.GetModule()->functions()) {
    const auto* declaration = reader.declaration_of<FunctionDecl>(function);
    if (declaration == nullptr || declaration->getLocation().isInvalid() ||
        symbols.contains(symbol_of(function.getName())))
      continue;
    const FunctionId id =
        unit.functions.add(reader.describe(*declaration->getMostRecentDecl(), function.getName()));
    unit.functions[id].is_defined = !function.isDeclaration();
    for (Function& subject : unit.functions) {
      if (subject.is_subject && assumption_name(subject.name) == function.getName()) subject.assumption = id;
    }
  }
  reader.add_error_number();
  for (const llvm::GlobalVariable& global : generator.GetModule()->globals()) {
    const auto* declaration = reader.declaration_of<clang::VarDecl>(global);
    if (declaration != nullptr && !declaration->isStaticLocal())
      reader.add_global(*declaration->getMostRecentDecl(), global);
  }
}

}  // namespace logicov::frontend
