#include "machine/ir/linkage.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

#include "machine/ir/build_texts.h"
#include "machine/ir/exceptions.h"
#include "machine/ir/library_names.h"
#include "machine/ir/mathematics.h"
#include "machine/ir/normalise.h"
#include "machine/ir/twins.h"
#include "model/error_number.h"
#include "model/probe_calls.h"

namespace logicov::machine {
namespace {

using llvm::dyn_cast;

Word low_bits(const llvm::APInt& value) {
  return Word{value.zext(kMaxWidth).extractBitsAsZExtValue(64, 64)} << 64U | value.getRawData()[0];
}

std::string symbol_of(const llvm::GlobalValue& value) {
  return llvm::GlobalValue::dropLLVMManglingEscape(value.getName()).str();
}

/// The elements of an aggregate, each with its offset.
template <class Visitor>
void for_each_element(const llvm::DataLayout& layout, llvm::Type* type, Visitor visit) {
  if (auto* record = dyn_cast<llvm::StructType>(type)) {
    for (unsigned index = 0; index < record->getNumElements(); ++index) {
      visit(index, record->getElementType(index),
            layout.getStructLayout(record)->getElementOffset(index).getFixedValue());
    }
    return;
  }
  llvm::Type* element = type->getContainedType(0);
  const std::uint64_t count = type->isArrayTy() ? type->getArrayNumElements()
                                                : llvm::cast<llvm::FixedVectorType>(type)->getNumElements();
  for (unsigned index = 0; index < count; ++index)
    visit(index, element, index * layout.getTypeAllocSize(element).getFixedValue());
}

bool has_elements(const llvm::Type* type) {
  return type->isAggregateType() || type->isVectorTy();
}

/// Some primitives compute with the host's library, and so need the host's types.
bool fits_target(Primitive primitive, const std::string& name, const llvm::Function& function,
                 const Target& target) {
  if (target.is_host()) return true;
  if (primitive == Primitive::parse_real || primitive == Primitive::format_real)
    return target.double_width == 64;
  if (primitive != Primitive::mathematics || function.arg_empty()) return true;
  const MathFunction& host = *math_function_named(name);
  const auto is_short = [](const llvm::Argument& one) { return one.getType()->isIntegerTy(16); };
  return function.getArg(0)->getType()->getPrimitiveSizeInBits() == host.real_width &&
         (target.int_width == 32 || (host.output_width == 0 && llvm::none_of(function.args(), is_short)));
}

template <class Id, class Item>
std::map<std::string, Id> by_symbol(const Table<Id, Item>& table) {
  std::map<std::string, Id> ids;
  for (const Id id : table.ids()) ids.emplace(table[id].symbol, id);
  return ids;
}

template <class Id>
std::optional<Id> find(const std::map<std::string, Id>& ids, const std::string& symbol) {
  const auto entry = ids.find(symbol);
  return entry == ids.end() ? std::nullopt : std::optional(entry->second);
}

}  // namespace

std::string title_of(const std::string& symbol) {
  if (symbol == "__logicov_select" || (symbol.starts_with("__cxa_") && symbol.ends_with("_catch")))
    return "catch";
  llvm::ItaniumPartialDemangler demangler;
  if (!symbol.starts_with("_Z") || demangler.partialDemangle(symbol.c_str()) || !demangler.isFunction())
    return symbol;
  const std::unique_ptr<char, decltype(&std::free)> name(demangler.getFunctionName(nullptr, nullptr),
                                                         &std::free);
  // Template arguments would make it unreadable.
  std::string title;
  for (int depth = 0; const char letter : std::string_view(name.get())) {
    const bool is_bracket = (letter == '<' || letter == '>') && title.find("operator") == std::string::npos;
    if (is_bracket) depth += letter == '<' ? 1 : -1;
    if (!is_bracket && depth == 0) title += letter;
  }
  return title;
}

Linkage::Linkage(Program& program, const llvm::Module& module)
    : program_(program), layout_(module.getDataLayout()) {
  program.statics.add({.name = "null"});
  add_functions(module);
  add_globals(module);
  // Whatever is reached through a weak alias may be replaced.
  for (const llvm::GlobalAlias& alias : module.aliases()) {
    if (alias.isInterposable() && objects_.contains(alias.getAliaseeObject()))
      program.statics[objects_.lookup(alias.getAliaseeObject())].is_weak = true;
  }
  program.has_finalisers =
      program.unit.rules().has_compiled_runtime || module.getNamedGlobal("llvm.global_dtors") != nullptr;
  const llvm::GlobalVariable* list = module.getNamedGlobal("llvm.global_ctors");
  if (list == nullptr) return;
  std::multimap<std::uint64_t, RoutineId> by_priority;
  for (const llvm::Value* entry : list->getInitializer()->operands()) {
    const auto* fields = llvm::cast<llvm::Constant>(entry);
    by_priority.emplace(llvm::cast<llvm::ConstantInt>(fields->getOperand(0))->getZExtValue(),
                        routine_of(*llvm::cast<llvm::Function>(fields->getOperand(1))));
  }
  for (const auto& [priority, routine] : by_priority) program.initialisers.push_back(routine);
}

void Linkage::add_functions(const llvm::Module& module) {
  const Unit& unit = program_.unit;
  const std::map<std::string, FunctionId> functions = by_symbol(unit.functions);
  program_.routine_of = Table<FunctionId, std::optional<RoutineId>>(unit.functions.size());
  for (const llvm::Function& function : module.functions()) {
    // A twin comes after its original, and is known only through that.
    Routine routine{.name = symbol_of(function)};
    routine.name.resize(std::min(routine.name.size(), routine.name.find(kTwinSuffix)));
    std::optional<std::uint32_t> first_mutant;
    if (!llvm::to_integer(function.getName().split(kTwinSuffix).second, first_mutant.emplace()))
      first_mutant.reset();
    const bool is_own = function.getName().ends_with(kOwnSuffix);
    if (is_own) routine.name.resize(routine.name.size() - kOwnSuffix.size());
    // A model may call the library's function of a name that the project has taken.
    if (is_own || module.getFunction(routine.name + std::string(kOwnSuffix)) == nullptr)
      routine.function = find(functions, routine.name);
    const Function* declared = routine.function ? &unit.functions[*routine.function] : nullptr;
    routine.title = title_of(routine.name);
    routine.is_variadic = function.isVarArg();
    routine.call_sites = llvm::count_if(function.users(), llvm::IsaPred<llvm::CallBase>);
    // Only the hooks get the address of a register's stub.
    routine.is_addressed = function.hasAddressTaken(nullptr, false, true, /*IgnoreLLVMUsed=*/true) &&
                           (declared == nullptr || declared->hardware == Hardware::none);
    if (!function.isDeclaration()) {
      routine.kind = Routine::Kind::defined;
      routine.is_subject = routine.function && unit.functions[*routine.function].is_subject;
    } else if (const std::optional<Primitive> primitive = primitive_named(routine.name);
               primitive && !is_own) {
      if (unit.target.double_width == 32 && math_function_named(routine.name + 'f') != nullptr)
        routine.name += 'f';
      if (fits_target(*primitive, routine.name, function, unit.target)) {
        routine.kind = Routine::Kind::primitive;
        routine.primitive = *primitive;
      } else {
        routine.obstacle =
            "a call of `" + routine.title + "`, whose model has other type sizes than the target";
      }
    } else if (declared != nullptr && !(declared->is_library && declared->is_pure && !is_own)) {
      routine.kind = Routine::Kind::stub;
      if (declared->is_library && !is_own)
        routine.results = result_rule_of(routine.name, !unit.target.is_host());
    } else {
      routine.obstacle = "a call of `" + routine.title + "`, which has neither a model nor a stub";
    }
    if (declared != nullptr && declared->resembles_library && !declared->is_defined &&
        routine.kind != Routine::Kind::stub) {
      routine.is_inexact = true;
      routine.obstacle = "`" + routine.title + "`, which no system header declares";
    }
    const ObjectId object = objects_[&function] =
        program_.routines[add_routine(std::move(routine), first_mutant)].object;
    program_.statics[object].is_weak = function.isInterposable();
  }
  for (const FunctionId id : unit.functions.ids()) {
    if (!unit.functions[id].is_callback) continue;
    add_routine({.name = "callback " + unit.functions[id].name,
                 .kind = Routine::Kind::stub,
                 .function = id,
                 .is_addressed = true});
  }
}

void Linkage::add_globals(const llvm::Module& module) {
  const Unit& unit = program_.unit;
  const std::map<std::string, GlobalId> globals = by_symbol(unit.globals);
  program_.object_of = Table<GlobalId, ObjectId>(unit.globals.size());
  for (const llvm::GlobalVariable& variable : module.globals()) {
    Static object{.name = symbol_of(variable), .global = find(globals, symbol_of(variable))};
    if (variable.getValueType()->isSized()) object.size = layout_.getTypeAllocSize(variable.getValueType());
    if (object.global && variable.isDeclaration())
      object.size = unit.types[unit.globals[*object.global].type].size;
    object.alignment = variable.getAlign().valueOrOne().value();
    object.is_constant = variable.isConstant() && variable.hasInitializer();
    const bool is_runtimes = object.name.starts_with("__logicov") || object.name.starts_with("_ZSt");
    object.is_hidden = !object.is_constant && !object.global && !is_runtimes;
    // Of the variables that only a declaration names, such as a vtable, tests can define just the globals.
    object.is_supported = !unit.rules().has_compiled_runtime || object.global || !variable.isDeclaration();
    // A constant in a section of its own may be rewritten after the build, as settings in flash are.
    object.is_weak = variable.isInterposable() || (object.is_constant && variable.hasSection());
    object.is_external = variable.isDeclaration();
    const llvm::GlobalVariable* local =
        object.name.starts_with("_ZGV") ? module.getNamedGlobal("_Z" + object.name.substr(4)) : &variable;
    object.is_set_once = local != nullptr && local->hasAttribute(probe_calls::kConstantLocalAttribute);
    object.is_private = variable.hasLocalLinkage() && is_only_accessed(variable);
    const std::optional<GlobalId> global = object.global;
    const ObjectId id = objects_[&variable] = program_.statics.add(std::move(object));
    if (global) program_.object_of[*global] = id;
    if (std::string_view(variable.getName()) == kErrorSymbol) program_.error_number = id;
    if (std::string_view(variable.getName()) == kUnwindingFlag) program_.unwinding = id;
    if (std::string_view(variable.getName()) == kAnsweringFlag) program_.answering = id;
  }
  for (const llvm::GlobalVariable& variable : module.globals()) {
    Static& object = program_.statics[objects_[&variable]];
    if (variable.hasInitializer()) object.is_supported = write(*variable.getInitializer(), 0, object);
    mark_build_texts(unit, object);
  }
}

RoutineId Linkage::add_routine(Routine routine, std::optional<std::uint32_t> first_mutant) {
  const auto id = static_cast<RoutineId>(program_.routines.size());
  routine.object = program_.statics.add({.name = routine.name, .routine = id, .is_constant = true});
  if (routine.function) {
    std::optional<RoutineId>& known = program_.routine_of[*routine.function];
    if (first_mutant) {
      program_.routines[known.value()].partial_twins[*first_mutant] = id;
    } else {
      (known ? program_.routines[*known].twin : known) = id;
    }
  }
  if (routine.kind == Routine::Kind::primitive) routines_.emplace(routine.name, id);
  return program_.routines.add(std::move(routine));
}

RoutineId Linkage::routine_of(const llvm::GlobalValue& function) const {
  return program_.statics[objects_.lookup(&function)].routine.value();
}

Constant Linkage::library_routine(const std::string& symbol) {
  std::optional<RoutineId> id = find(routines_, symbol);
  if (!id)
    id = add_routine(
        {.name = symbol, .kind = Routine::Kind::primitive, .primitive = primitive_named(symbol).value()});
  return {address_of(program_.routines[*id].object), true};
}

std::vector<Part> Linkage::parts_of(llvm::Type* type) const {
  if (!type->isSized()) return {};
  if (type->isPointerTy()) return {{0, kPointerWidth, true}};
  if (!has_elements(type)) return {{0, static_cast<unsigned>(layout_.getTypeSizeInBits(type))}};
  std::vector<Part> parts;
  for_each_element(layout_, type, [&](unsigned, llvm::Type* element, std::uint64_t offset) {
    for (const Part& part : parts_of(element))
      parts.push_back({offset + part.offset, part.width, part.is_pointer});
  });
  return parts;
}

std::optional<std::vector<Constant>> Linkage::values_of(const llvm::Constant& constant) const {
  if (!has_elements(constant.getType())) {
    const std::optional<Constant> value = scalar(constant);
    return value ? std::optional(std::vector{*value}) : std::nullopt;
  }
  std::optional<std::vector<Constant>> values(std::in_place);
  for_each_element(layout_, constant.getType(), [&](unsigned index, llvm::Type*, std::uint64_t) {
    const llvm::Constant* element = constant.getAggregateElement(index);
    const auto inner = values && element != nullptr ? values_of(*element) : std::nullopt;
    if (inner) {
      values->insert(values->end(), inner->begin(), inner->end());
    } else {
      values.reset();
    }
  });
  return values;
}

std::optional<Constant> Linkage::scalar(const llvm::Constant& constant) const {
  if (!constant.getType()->isSized() || layout_.getTypeSizeInBits(constant.getType()) > kMaxWidth)
    return std::nullopt;
  if (const auto* integer = dyn_cast<llvm::ConstantInt>(&constant))
    return Constant{low_bits(integer->getValue())};
  if (const auto* real = dyn_cast<llvm::ConstantFP>(&constant))
    return Constant{low_bits(real->getValueAPF().bitcastToAPInt())};
  if (llvm::isa<llvm::UndefValue>(constant)) return Constant{.is_unset = true};
  if (constant.isNullValue()) return Constant{};
  if (const auto* alias = dyn_cast<llvm::GlobalAlias>(&constant)) return scalar(*alias->getAliasee());
  if (const auto* global = dyn_cast<llvm::GlobalValue>(&constant)) {
    return objects_.contains(global) ? std::optional(Constant{address_of(objects_.lookup(global)), true})
                                     : std::nullopt;
  }
  // With the layout, an expression such as a hand-written `offsetof` is a plain number.
  if (const auto* number = dyn_cast<llvm::ConstantInt>(llvm::ConstantFoldConstant(&constant, layout_)))
    return scalar(*number);
  const auto* expression = dyn_cast<llvm::ConstantExpr>(&constant);
  std::optional<Constant> base = expression != nullptr ? scalar(*expression->getOperand(0)) : std::nullopt;
  const unsigned width = program_.unit.target.pointer_width;
  if (!base || layout_.getTypeSizeInBits(constant.getType()) != width) return std::nullopt;
  if (expression->isCast()) return base;
  llvm::APInt offset(width, 0);
  if (const auto* element = dyn_cast<llvm::GEPOperator>(expression)) {
    if (!element->accumulateConstantOffset(layout_, offset)) return std::nullopt;
  } else if (const auto* number = dyn_cast<llvm::ConstantInt>(expression->getOperand(1));
             number != nullptr && expression->getOpcode() == llvm::Instruction::Add) {
    offset = number->getValue();
  } else {
    return std::nullopt;
  }
  base->bits = (base->bits + offset.getSExtValue()) & mask_of(base->is_address ? kPointerWidth : width);
  return base;
}

bool Linkage::write(const llvm::Constant& constant, std::uint64_t offset, Static& object) const {
  if (constant.isNullValue() || llvm::isa<llvm::UndefValue>(constant)) return true;
  const Target& target = program_.unit.target;
  const auto* data = dyn_cast<llvm::ConstantDataSequential>(&constant);
  if (data != nullptr && (!target.is_big_endian || data->getElementByteSize() == 1)) {
    object.bytes.resize(std::max(object.bytes.size(), offset + data->getRawDataValues().size()));
    std::ranges::copy(data->getRawDataValues(), &object.bytes[offset]);
    return true;
  }
  if (has_elements(constant.getType())) {
    bool is_whole = true;
    for_each_element(layout_, constant.getType(), [&](unsigned index, llvm::Type*, std::uint64_t at) {
      is_whole = is_whole && write(*constant.getAggregateElement(index), offset + at, object);
    });
    return is_whole;
  }
  const std::optional<Constant> value = scalar(constant);
  if (!value) return false;
  if (value->is_address)
    return program_.set_initial_address(object, offset, value->bits,
                                        program_.statics[object_at(value->bits)].size);
  set_initial(target, object, offset, value->bits, layout_.getTypeStoreSize(constant.getType()));
  return true;
}

std::uint32_t Linkage::text(const std::string& text) {
  const auto [entry, is_new] = texts_.try_emplace(text, program_.texts.size());
  if (is_new) program_.texts.push_back(text);
  return entry->second;
}

}  // namespace logicov::machine
