#include "frontend/linking.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

#include "model/error.h"
#include "model/error_number.h"

namespace logicov::frontend {
namespace {

/// Copies types from one unit's table to another's, where that lacks them.
class TypeImporter {
 public:
  TypeImporter(const Unit& from, Unit& to) : from_(from), to_(to) {}

  TypeId operator()(TypeId id) {
    if (const auto known = imported_.find(id); known != imported_.end()) return known->second;
    Type type = from_.types[id];
    // As in C, types of two files are the same if their names are.
    const auto same = std::ranges::find_if(to_.types, [&](const Type& own) {
      return !type.name.empty() && own.name == type.name && own.kind == type.kind && own.size == type.size;
    });
    if (same != to_.types.end()) return imported_[id] = static_cast<TypeId>(same - to_.types.begin());

    const TypeId copy = imported_[id] = to_.types.add({});
    type.target = (*this)(type.target);
    if (type.used_as) type.used_as = (*this)(*type.used_as);
    for (Field& field : type.fields) field.type = (*this)(field.type);
    for (TypeId& parameter : type.parameters) parameter = (*this)(parameter);
    if (type.kind == TypeKind::function)
      to_.functions.add({.name = "callback", .type = copy, .is_callback = true});
    to_.types[copy] = std::move(type);
    return copy;
  }

 private:
  const Unit& from_;
  Unit& to_;
  std::map<TypeId, TypeId> imported_;
};

/// Merges the functions or the globals. `retyped` gives an item the types of the unit that it joins.
template <class Items, class Retyper>
void merge(const Unit& other, const Items& theirs, Unit& unit, Items& ours, Retyper retyped) {
  for (const auto& item : theirs) {
    if (item.is_static || item.symbol.empty()) continue;
    if (!item.is_defined) unit.linked.back().imports.push_back(item.symbol);
    const auto index = static_cast<std::size_t>(
        std::ranges::find_if(ours, [&](const auto& own) { return own.symbol == item.symbol; }) -
        ours.begin());
    const bool is_new = index == ours.size();
    if (!is_new && item.symbol == kErrorSymbol) continue;
    if (!is_new && ours.begin()[index].is_defined && (item.is_defined || ours.begin()[index].is_static)) {
      throw InputError(fmt::format("{} cannot be linked with {}: each has its own `{}`", other.file.string(),
                                   unit.file.string(), item.name));
    }
    if (!is_new && !item.is_defined) continue;
    auto joined = retyped(item);
    if (is_new) {
      ours.add(std::move(joined));
    } else {
      ours.begin()[index] = std::move(joined);
    }
  }
}

}  // namespace

void add_hardware_of(const Unit& other, Unit& unit) {
  TypeImporter import(other, unit);
  for (Function function : other.functions) {
    if (function.hardware == Hardware::none ||
        std::ranges::count(unit.functions, function.symbol, &Function::symbol) != 0)
      continue;
    function.type = import(function.type);
    for (Parameter& parameter : function.parameters) parameter.type = import(parameter.type);
    unit.functions.add(std::move(function));
  }
}

std::unique_ptr<llvm::Module> copy_for(const llvm::Module& module, const llvm::Module& host) {
  // Bitcode carries a module from one context to another.
  return llvm::cantFail(llvm::parseBitcodeFile({bitcode_of(module), "linked"}, host.getContext()));
}

std::string bitcode_of(const llvm::Module& module) {
  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(module, stream);
  return bitcode;
}

void link(Compiled& compiled, const Compiled& other) {
  Unit& unit = compiled.unit;

  TypeImporter import(other.unit, unit);
  unit.build_texts.insert(other.unit.build_texts.begin(), other.unit.build_texts.end());
  unit.has_file_assembly |= other.unit.has_file_assembly;
  unit.depends_on_ndebug |= other.unit.depends_on_ndebug;
  unit.depends_on_compiler |= other.unit.depends_on_compiler;
  // A second `main` would take the place of the test program's.
  Table<FunctionId, Function> functions;
  for (const Function& function : other.unit.functions) {
    if (function.name != "main") functions.add(function);
  }
  merge(other.unit, functions, unit, unit.functions, [&](Function function) {
    function.is_subject = function.is_inline = false;
    function.is_library &= !function.is_defined;
    function.type = import(function.type);
    for (Parameter& parameter : function.parameters) parameter.type = import(parameter.type);
    return function;
  });
  merge(other.unit, other.unit.globals, unit, unit.globals, [&](Global global) {
    global.type = import(global.type);
    return global;
  });

  auto module = copy_for(*other.module, *compiled.module);
  for (llvm::GlobalValue& value : module->global_values()) {
    if (value.getName() == "main") value.setLinkage(llvm::GlobalValue::InternalLinkage);
    if (value.hasLocalLinkage()) value.setName(value.getName() + ".linked");
  }
  if (llvm::Linker::linkModules(*compiled.module, std::move(module)))
    throw std::logic_error("two modules cannot be linked");
}

}  // namespace logicov::frontend
