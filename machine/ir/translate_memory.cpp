#include <fmt/format.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

#include "machine/ir/llvm_versions.h"
#include "machine/ir/normalise.h"
#include "machine/ir/translate.h"

namespace logicov::machine {
namespace {

using llvm::dyn_cast;

/// No object is promised a stricter alignment than this.
constexpr std::uint64_t kMaxAlignment = 16;

bool is_made_from_number(const llvm::Value* object) {
  return llvm::Operator::getOpcode(object) == llvm::Instruction::IntToPtr;
}

/// A bit for the parameter that all of `objects` are, or for their being globals. Zero if neither is sure.
std::uint32_t base_of(llvm::ArrayRef<const llvm::Value*> objects) {
  if (objects.size() != 1) return 0;
  if (llvm::isa<llvm::GlobalVariable>(objects[0])) return kBasedOnGlobal;
  const auto* parameter = dyn_cast<llvm::Argument>(objects[0]);
  return parameter != nullptr && parameter->getArgNo() < 31 ? 1U << parameter->getArgNo() : 0;
}

/// A load or a store of one part of a value. The caller sets its code and its value.
template <class Access>
Instruction access(Builder& builder, const Access& instruction, const Part& part) {
  refuse_fixed_address(builder, *instruction.getPointerOperand(), instruction.isVolatile());
  llvm::SmallVector<const llvm::Value*> objects;
  llvm::getUnderlyingObjects(instruction.getPointerOperand(), objects, nullptr, /*MaxLookup=*/0);
  Register address = builder.scalar(instruction.getPointerOperand());
  if (part.offset != 0) address = builder.offset(address, builder.number(part.offset, kPointerWidth), 1);
  const std::uint64_t alignment = llvm::commonAlignment(instruction.getAlign(), part.offset).value();
  const unsigned width = part.is_pointer ? builder.target().pointer_width : part.width;
  return {.operation = {.width = static_cast<std::uint8_t>(width)},
          .alignment = static_cast<std::uint8_t>(std::min(alignment, kMaxAlignment)),
          .is_volatile = instruction.isVolatile() || instruction.isAtomic() ||
                         llvm::any_of(objects, is_made_from_number),
          .is_pointer = part.is_pointer,
          .is_real = instruction.getType()->isFloatingPointTy(),
          .may_be_at_zero = instruction.isVolatile() || builder.has_memory_at_zero() ||
                            llvm::any_of(objects, is_made_from_number),
          .a = address,
          .extra = builder.routine().restricted != 0 ? base_of(objects) : 0};
}

Register load(Builder& builder, Instruction instruction) {
  instruction.code = Code::load;
  instruction.result = builder.fresh(instruction.operation.width);
  builder.emit(instruction);
  return instruction.is_pointer ? builder.widen(instruction.result) : instruction.result;
}

void store(Builder& builder, Instruction instruction, Register value) {
  instruction.code = Code::store;
  instruction.b = instruction.is_pointer ? builder.narrow(value) : value;
  builder.emit(instruction);
}

Register local(Builder& builder, const llvm::AllocaInst& variable) {
  const std::uint64_t element = builder.linkage().layout().getTypeAllocSize(variable.getAllocatedType());
  Register size = builder.number(element, kPointerWidth);
  if (variable.isArrayAllocation()) {
    size =
        builder.compute(Op::multiply, size,
                        builder.convert(Op::resize, builder.scalar(variable.getArraySize()), kPointerWidth));
  }
  return builder
      .emit({.code = Code::local,
             .alignment = static_cast<std::uint8_t>(std::min(variable.getAlign().value(), kMaxAlignment)),
             .is_private = is_only_accessed(variable),
             .result = builder.fresh(kPointerWidth),
             .a = size})
      .result;
}

Register element_address(Builder& builder, const llvm::GEPOperator& element) {
  // A member of what lies at a fixed address is at a fixed address too.
  const bool is_number = llvm::isa<llvm::ConstantPointerNull>(element.getPointerOperand()) ||
                         (llvm::isa<llvm::Constant>(element.getPointerOperand()) &&
                          is_made_from_number(element.getPointerOperand()));
  ScaledIndices indices;
  const unsigned width = builder.target().pointer_width;
  llvm::APInt fixed(width, 0);
  element.collectOffset(builder.linkage().layout(), width, indices, fixed);
  fixed = fixed.sext(kPointerWidth);
  Register address = builder.scalar(element.getPointerOperand());
  if (is_number && indices.empty())
    return builder.compute(Op::add, address, builder.number(fixed.getZExtValue(), kPointerWidth));
  for (const auto& [index, scale] : indices)
    address = builder.offset(address, builder.scalar(index), scale.getZExtValue());
  // Even an offset of zero is undefined on a null pointer.
  if (indices.empty() || !fixed.isZero())
    address = builder.offset(address, builder.number(fixed.getZExtValue(), kPointerWidth), 1);
  return address;
}

/// Tests have one thread, so an atomic update is a load and a store.
Register update(Builder& builder, const llvm::AtomicRMWInst& instruction) {
  const Instruction place =
      access(builder, instruction, builder.linkage().parts_of(instruction.getType()).at(0));
  const Register old = load(builder, place);
  const Register value = builder.scalar(instruction.getValOperand());
  const auto combined = [&] {
    switch (instruction.getOperation()) {
      case llvm::AtomicRMWInst::Xchg: return value;
      case llvm::AtomicRMWInst::Add: return builder.compute(Op::add, old, value);
      case llvm::AtomicRMWInst::Sub: return builder.compute(Op::subtract, old, value);
      case llvm::AtomicRMWInst::And: return builder.compute(Op::bit_and, old, value);
      case llvm::AtomicRMWInst::Or: return builder.compute(Op::bit_or, old, value);
      case llvm::AtomicRMWInst::Xor: return builder.compute(Op::bit_xor, old, value);
      default: throw Untranslatable{"this kind of atomic update"};
    }
  };
  store(builder, place, combined());
  return old;
}

std::vector<Register> exchange(Builder& builder, const llvm::AtomicCmpXchgInst& instruction) {
  const Instruction place =
      access(builder, instruction, builder.linkage().parts_of(instruction.getType()).at(0));
  const Register old = load(builder, place);
  Register matches = builder.test(Op::equal, old, builder.scalar(instruction.getCompareOperand()));
  if (instruction.isWeak())
    matches = builder.compute(
        Op::bit_and, matches,
        builder.chosen(builder.number(1, 1), "a weak compare-and-swap, which may fail at any time"));
  store(builder, place, builder.select(matches, builder.scalar(instruction.getNewValOperand()), old));
  return {old, matches};
}

}  // namespace

void refuse_fixed_address(Builder& builder, const llvm::Value& pointer, bool is_volatile) {
  const auto* object = dyn_cast<llvm::Constant>(llvm::getUnderlyingObject(&pointer, /*MaxLookup=*/0));
  const auto value = object != nullptr ? builder.linkage().values_of(*object) : std::nullopt;
  if (!value || value->front().is_address || value->front().is_unset) return;
  if (value->front().bits != 0 || is_volatile || builder.has_memory_at_zero())
    throw Untranslatable{fmt::format("an access to the fixed address {:#x}", value->front().bits), true};
}

bool translate_memory(Builder& builder, const llvm::Instruction& instruction) {
  if (const auto* variable = dyn_cast<llvm::AllocaInst>(&instruction)) {
    builder.define(variable, {local(builder, *variable)});
  } else if (const auto* element = dyn_cast<llvm::GEPOperator>(&instruction)) {
    builder.define(element, {element_address(builder, *element)});
  } else if (const auto* read = dyn_cast<llvm::LoadInst>(&instruction)) {
    std::vector<Register> values;
    for (const Part& part : builder.linkage().parts_of(read->getType()))
      values.push_back(load(builder, access(builder, *read, part)));
    builder.define(read, values);
  } else if (const auto* write = dyn_cast<llvm::StoreInst>(&instruction)) {
    const std::vector<Part> parts = builder.linkage().parts_of(write->getValueOperand()->getType());
    const std::vector<Register> values = builder.registers(write->getValueOperand());
    for (std::size_t index = 0; index < parts.size(); ++index)
      store(builder, access(builder, *write, parts[index]), values[index]);
  } else if (const auto* atomic = dyn_cast<llvm::AtomicRMWInst>(&instruction)) {
    builder.define(atomic, {update(builder, *atomic)});
  } else if (const auto* swap = dyn_cast<llvm::AtomicCmpXchgInst>(&instruction)) {
    builder.define(swap, exchange(builder, *swap));
  } else if (llvm::isa<llvm::FenceInst>(instruction)) {
    builder.call_library("__logicov_synchronise", {});
  } else {
    return false;
  }
  return true;
}

}  // namespace logicov::machine
