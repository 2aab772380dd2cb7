// The part of a plan's world that knows the target's addresses: narrow pointers, and the hardware that lies
// at fixed ones.
#include <algorithm>

#include "solver/symbolic/plan_world.h"

namespace logicov::solver {
namespace {

/// The room that an object of an open size gets.
constexpr std::uint64_t kUsualSize = 256;

/// The upper half of the fixed addresses lies just before the first object, which is a routine.
bool is_number_base(Word address) {
  return index_of(machine::object_at(address)) <= 1;
}

}  // namespace

Term PlanWorld::narrow(Term pointer) {
  const unsigned width = program_.unit.target.pointer_width;
  if (width == machine::kPointerWidth) return pointer;
  if (const auto known = narrowed_.find(pointer); known != narrowed_.end()) return known->second;
  const TermNode node = terms_[pointer];
  Term bits = terms_.resize(pointer, width);
  if (node.kind == TermNode::Kind::constant) {
    const machine::ObjectId object = machine::object_at(node.bits);
    if (node.bits >= kEndOfFixedAddresses && index_of(object) < sizes_.size()) {
      const Word size = terms_.value(sizes_[object]).value_or(kUsualSize);
      bits = terms_.constant(holes_.addresses().narrow(node.bits, size).value_or(0), width);
    }
  } else if (node.kind == TermNode::Kind::pointer && is_fixed_address(node.a) != Term::yes) {
    const Term base = narrow(node.a);
    bits = terms_.compute(machine::Op::add, base, terms_.resize(node.b, width));
  } else if (node.kind == TermNode::Kind::choice) {
    const Term if_true = narrow(node.b);
    bits = terms_.choose(node.a, if_true, narrow(node.c));
  }
  if (!terms_.value(bits)) widened_.try_emplace(bits, pointer);
  return narrowed_[pointer] = bits;
}

Term PlanWorld::widen(Term bits) {
  if (terms_.width(bits) == machine::kPointerWidth) return bits;
  const TermNode node = terms_[bits];
  if (node.kind == TermNode::Kind::constant)
    return address(holes_.addresses().widen(node.bits).value_or(node.bits));
  if (const auto known = widened_.find(bits); known != widened_.end()) return known->second;
  Term pointer = terms_.resize(bits, machine::kPointerWidth);
  if (node.kind == TermNode::Kind::choice) {
    const Term if_true = widen(node.b);
    pointer = terms_.choose(node.a, if_true, widen(node.c));
  } else if (node.is(machine::Op::add)) {
    for (const auto& [base, offset] : {std::pair(node.a, node.b), std::pair(node.b, node.a)}) {
      if (is_fixed_address(widen(base)) == Term::yes) continue;
      const Term distance = terms_.apply(
          {machine::Op::sign_extend, machine::kPointerWidth, node.operation.width}, offset, offset);
      pointer = terms_.pointer(widen(base), distance);
    }
  }
  return widened_[bits] = pointer;
}

Term PlanWorld::is_fixed_address(Term address) {
  Term is_in_object = Term::no;
  for (const auto& [object, target] : targets_of(address)) {
    if (!is_number_base(machine::address_of(object)))
      is_in_object = terms_.either(is_in_object, target.condition);
  }
  return terms_.negate(is_in_object);
}

std::optional<FunctionId> PlanWorld::interrupt_before_read(State& state, FunctionId stub) {
  const std::vector<Interrupt>& interrupts = holes_.plan().interrupts;
  if (std::ranges::count(interrupts, stub, &Interrupt::stub) == 0) return std::nullopt;
  const std::optional<Word> earlier = terms_.value(count(state, read_counters_[stub]));
  const auto due = std::ranges::find_if(
      interrupts, [&](const Interrupt& one) { return one.stub == stub && earlier == one.read - 1; });
  return due != interrupts.end() ? std::optional(due->handler) : std::nullopt;
}

/// A plan that never leaves is repaired to leave after one round.
bool PlanWorld::leaves_loop(State& state) {
  const Term earlier = count(state, round_counter_);
  return terms_[earlier].range.low >= std::max(holes_.plan().rounds, 1U);
}

}  // namespace logicov::solver
