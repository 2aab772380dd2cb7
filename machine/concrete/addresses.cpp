// The part of the interpreter that computes with addresses, and with values of which some bits are unknown.
#include <utility>

#include "machine/concrete/interpreter.h"

namespace logicov::machine {

Datum Interpreter::compute_marked(Operation operation, const Datum& a, const Datum& b) {
  // A pointer outside its object may lie in any other. One object may start where another ends, unless it
  // is a block.
  const auto may_meet = [&](const Datum& stray, const Datum& other) {
    const Memory::Extent* first = memory_.find(stray);
    const Memory::Extent* second = memory_.find(other);
    if (first == nullptr || second == nullptr || first == second) return false;
    // A new block may lie where a freed one did, as after `realloc`.
    if (first->kind == Memory::Kind::dead && first->on_heap && second->on_heap && second > first) return true;
    // An array that is declared without its length has no size here.
    if (first->size == 0 && index_of(object_at(stray.bits)) < program_.statics.size()) return false;
    const std::int64_t offset = offset_in(stray.bits);
    if (offset < 0 || std::cmp_greater(offset, first->size)) return true;
    return first->size != 0 && std::cmp_equal(offset, first->size) && offset_in(other.bits) == 0 &&
           first->kind != Memory::Kind::heap && second->kind != Memory::Kind::heap;
  };
  if ((operation.op == Op::equal || operation.op == Op::not_equal) && (may_meet(a, b) || may_meet(b, a)))
    return {0, 1, mark::kUnspecified};

  const Memory::Extent* extent = memory_.find(a.is_address() ? a : b);
  const bool is_input = extent != nullptr && extent->kind == Memory::Kind::input;
  if (const Memory::Extent* other = is_input && a.is_address() ? memory_.find(b) : nullptr;
      other != nullptr && other != extent && other->kind == Memory::Kind::input) {
    if (operation.op == Op::subtract)
      run_.ordered_inputs.emplace(*other->input, *extent->input);
    else if (is_comparison(operation.op) && operation.op != Op::equal && operation.op != Op::not_equal)
      run_.ordered_inputs.emplace(*extent->input, *other->input);
  }
  const unsigned alignment = is_input ? 16 : extent != nullptr ? extent->alignment : 1;
  bool used_alignment = false;
  const Datum result = apply_marked(operation, a, b, alignment, used_alignment);
  if (used_alignment && is_input) run_.over_aligned[*extent->input] = true;
  return result;
}

/// An integer that holds an address of the target's width computes as the wide pointer would.
Datum Interpreter::compute_with_narrow_address(Operation operation, const Datum& a, const Datum& b) {
  const Op op = operation.op;
  const bool is_offset = op == Op::add || op == Op::subtract || op == Op::bit_and ||
                         op == Op::signed_add_overflows || op == Op::signed_subtract_overflows;
  const bool keeps_low_bits = op == Op::bit_or || op == Op::bit_xor || op == Op::unsigned_remainder ||
                              (op == Op::resize && operation.width <= operation.from);
  if (operation.from != program_.unit.target.pointer_width || !a.is_known() || !b.is_known() ||
      !(is_offset || keeps_low_bits || (is_comparison(op) && !is_real(op)))) {
    bool used_alignment = false;
    return apply_marked(operation, a, b, 1, used_alignment);
  }

  const auto wide = [&](const Datum& operand) {
    if (operand.is_address() || !is_offset) return memory_.widen(operand);
    return Datum::number(static_cast<Word>(to_signed(operand.bits, operation.from)) & mask_of(kPointerWidth));
  };
  const std::uint8_t width = operation.width == operation.from ? kPointerWidth : operation.width;
  Datum result = compute_marked({op, width, kPointerWidth}, wide(a), wide(b));
  if (result.is_address()) return memory_.narrow(result);
  result.bits &= mask_of(operation.width);
  result.unknown &= mask_of(operation.width);
  return result.unknown_bits() == 0 ? Datum::number(result.bits) : result;
}

/// Moves what is not a pointer into an object, or fails.
bool Interpreter::move_slowly(const Datum& pointer, const Datum& index, SignedWord distance, Datum& result) {
  if (!depend_on(pointer) || !depend_on(index)) return false;
  if (pointer.bits == 0) return fail(FaultCause::null_dereference);
  if (const Memory::Extent* extent = memory_.find(pointer)) {
    // A caller may provide more than a test can.
    if (extent->kind == Memory::Kind::input) return fail(FaultCause::input_too_large);
    return fail(FaultCause::pointer_out_of_range);
  }
  const Word end = std::min<Word>(kEndOfFixedAddresses, Word{1} << program_.unit.target.pointer_width);
  const Word moved = pointer.bits + distance;
  if (pointer.marks != 0 || index.marks != 0 || pointer.bits >= end || moved >= end)
    return fail(FaultCause::wild_pointer);
  result = Datum::number(moved);
  return true;
}

}  // namespace logicov::machine
