#include "machine/ir/builder.h"

#include <llvm/IR/Constant.h>

#include <limits>

namespace logicov::machine {
namespace {

/// Which of `a`, `b` and `c` name registers, as opposed to lists or edges.
std::string_view register_operands(Code code) {
  switch (code) {
    case Code::select: return "abc";
    case Code::compute:
    case Code::compare:
    case Code::offset:
    case Code::store:
    case Code::access:
    case Code::check: return "ab";
    case Code::begin:
    case Code::copy:
    case Code::decided: return "c";
    case Code::clause: return "ac";
    case Code::local:
    case Code::narrow:
    case Code::widen:
    case Code::load:
    case Code::life:
    case Code::call:
    case Code::cases:
    case Code::mark:
    case Code::branch:
    case Code::multiway:
    case Code::copied: return "a";
    case Code::unset:
    case Code::operand:
    case Code::unsupported:
    case Code::enter:
    case Code::visit:
    case Code::version:
    case Code::jump:
    case Code::leave:
    case Code::unreachable: break;
  }
  return "";
}

}  // namespace

Register Builder::fresh(unsigned width) {
  routine_.widths.push_back(std::min(width, kMaxWidth));
  return routine_.widths.size() - 1;
}

Register Builder::constant(Constant value, unsigned width) {
  const auto [entry, is_new] = constants_.try_emplace({value.bits, width, value.is_address, value.is_unset},
                                                      routine_.constants.size() | kConstantBit);
  if (is_new) {
    routine_.constants.push_back(value);
    constant_widths_.push_back(std::min(width, kMaxWidth));
  }
  return entry->second;
}

unsigned Builder::width_of(Register value) const {
  return (value & kConstantBit) != 0 ? constant_widths_[value & ~kConstantBit] : routine_.widths[value];
}

std::vector<Register> Builder::registers(const llvm::Value* value) {
  if (const auto known = values_.find(value); known != values_.end()) return known->second;
  const std::vector<Part> parts = linkage_.parts_of(value->getType());
  std::vector<Register> result;
  if (const auto* fixed = llvm::dyn_cast<llvm::Constant>(value)) {
    const auto values = linkage_.values_of(*fixed);
    if (!values) throw Untranslatable{"a constant that only the linker can compute"};
    bool is_computed = false;
    for (std::size_t index = 0; index < parts.size(); ++index) {
      const bool is_narrowed = (*values)[index].is_address && parts[index].width < kPointerWidth;
      result.push_back(is_narrowed ? narrow(constant((*values)[index], kPointerWidth))
                                   : constant((*values)[index], parts[index].width));
      is_computed |= is_narrowed;
    }
    // Another block may not be able to use these registers.
    if (is_computed) return result;
  } else {
    for (const Part& part : parts) result.push_back(fresh(part.width));
  }
  return values_[value] = result;
}

Register Builder::scalar(const llvm::Value* value) {
  if (value->getType()->isVectorTy()) throw Untranslatable{"vector arithmetic"};
  return registers(value).at(0);
}

void Builder::define(const llvm::Value* value, const std::vector<Register>& parts) {
  values_[value] = parts;
}

Instruction& Builder::emit(Instruction instruction) {
  instruction.line = line_;
  return routine_.code.emplace_back(instruction);
}

Register Builder::compute(Op op, unsigned width, Register a, Register b) {
  const Operation operation{op, static_cast<std::uint8_t>(width), static_cast<std::uint8_t>(width_of(a))};
  Instruction& instruction =
      emit({.code = Code::compute, .operation = operation, .result = fresh(width), .a = a, .b = b});
  if (is_comparison(op) && operation.from > 1) {
    instruction.code = Code::compare;
    instruction.extra = program_.comparison_count++;
  }
  return instruction.result;
}

Register Builder::chosen(Register value, const std::string& what) {
  const Register result = convert(Op::resize, value, width_of(value));
  routine_.code.back().is_chosen = true;
  routine_.code.back().extra = linkage_.text(what);
  return result;
}

Register Builder::narrow(Register pointer) {
  if (!target().has_narrow_pointers()) return pointer;
  return emit({.code = Code::narrow, .result = fresh(target().pointer_width), .a = pointer}).result;
}

Register Builder::widen(Register bits) {
  if (!target().has_narrow_pointers()) return bits;
  return emit({.code = Code::widen, .result = fresh(kPointerWidth), .a = bits}).result;
}

bool Builder::has_memory_at_zero() const {
  const Unit& unit = program_.unit;
  return !unit.target.is_host() || std::ranges::any_of(unit.flags, [](const std::string& flag) {
    return flag == "-ffreestanding" || flag == "-fno-delete-null-pointer-checks";
  });
}

Register Builder::select(Register condition, Register a, Register b) {
  return emit({.code = Code::select, .result = fresh(width_of(a)), .a = condition, .b = a, .c = b}).result;
}

Register Builder::offset(Register pointer, Register index, std::uint64_t scale) {
  if (scale > std::numeric_limits<std::uint32_t>::max())
    throw Untranslatable{"an element of more than 4 GiB"};
  if (width_of(index) != kPointerWidth) {
    index = convert(width_of(index) < kPointerWidth ? Op::sign_extend : Op::resize, index, kPointerWidth);
  }
  // The check of a record's pointer and the step to its member make one instruction.
  std::uint8_t alignment = 1;
  bool needs_object = !program_.unit.rules().may_add_zero_to_null;
  if (!routine_.code.empty() && routine_.code.back().code == Code::offset &&
      routine_.code.back().result == unused_ && routine_.code.back().a == pointer) {
    alignment = routine_.code.back().alignment;
    needs_object = true;
    routine_.code.pop_back();
  }
  return emit({.code = Code::offset,
               .alignment = alignment,
               .is_pointer = needs_object,
               .result = fresh(kPointerWidth),
               .a = pointer,
               .b = index,
               .extra = static_cast<std::uint32_t>(scale)})
      .result;
}

void Builder::use_as_object(Register pointer, unsigned alignment) {
  unused_ = offset(pointer, number(0, kPointerWidth), 1);
  routine_.code.back().is_pointer = true;
  routine_.code.back().alignment =
      std::max<std::uint8_t>(routine_.code.back().alignment, std::min(alignment, 16U));
}

void Builder::call(Register callee, std::span<const Register> arguments, std::span<const Register> results) {
  emit({.code = Code::call, .a = callee, .b = list(arguments), .c = list(results)});
}

void Builder::call_library(const std::string& symbol, const std::vector<Register>& arguments,
                           std::span<const Register> results) {
  call(constant(linkage_.library_routine(symbol), kPointerWidth), arguments, results);
}

std::uint32_t Builder::list(std::span<const Register> registers) {
  const auto at = static_cast<std::uint32_t>(routine_.lists.size());
  routine_.lists.push_back(registers.size());
  routine_.lists.insert(routine_.lists.end(), registers.begin(), registers.end());
  return at;
}

Routine Builder::finish() {
  const auto renumber = [count = routine_.constants.size()](Register& value) {
    value = (value & kConstantBit) != 0 ? value & ~kConstantBit : value + count;
  };
  for (Instruction& instruction : routine_.code) {
    renumber(instruction.result);
    for (const char operand : register_operands(instruction.code)) {
      renumber(operand == 'a' ? instruction.a : operand == 'b' ? instruction.b : instruction.c);
    }
  }
  for (std::size_t at = 0; at < routine_.lists.size(); at += routine_.lists[at] + 1) {
    for (std::size_t index = 1; index <= routine_.lists[at]; ++index) renumber(routine_.lists[at + index]);
  }
  routine_.widths.insert(routine_.widths.begin(), constant_widths_.begin(), constant_widths_.end());
  return std::move(routine_);
}

}  // namespace logicov::machine
