#include "machine/concrete/datum.h"

#include <optional>

namespace logicov::machine {
namespace {

/// The operations whose result is the same, or the same address, wherever objects really lie.
std::optional<Datum> apply_to_address(Operation operation, const Datum& a, const Datum& b, unsigned alignment,
                                      bool& used_alignment) {
  if (!a.is_known() || !b.is_known() || operation.from != kPointerWidth) return std::nullopt;
  const Word bits = apply(operation, a.bits, b.bits);
  const bool both = a.is_address() && b.is_address();
  const bool one_object = both && object_at(a.bits) == object_at(b.bits);
  const Word number = a.is_address() ? b.bits : a.bits;
  const auto moved = [&]() -> std::optional<Datum> {
    if (both || object_at(bits) != object_at(a.is_address() ? a.bits : b.bits)) return std::nullopt;
    return Datum::address(bits);
  };
  switch (operation.op) {
    case Op::add: return moved();
    case Op::subtract: return one_object ? Datum::number(bits) : a.is_address() ? moved() : std::nullopt;
    case Op::equal:
    case Op::not_equal:
      // A number that happens to spell our address of an object would not spell the real one.
      return both || a.bits != b.bits ? std::optional(Datum::number(bits)) : std::nullopt;
    case Op::unsigned_less:
    case Op::unsigned_less_equal:
    case Op::signed_less:
    case Op::signed_less_equal:
      return one_object || (!both && number < 4096) ? std::optional(Datum::number(bits)) : std::nullopt;
    case Op::signed_add_overflows: return moved() ? std::optional(Datum::number(0)) : std::nullopt;
    case Op::signed_subtract_overflows: return one_object ? std::optional(Datum::number(0)) : std::nullopt;
    case Op::resize: return operation.width == kPointerWidth ? std::optional(a) : std::nullopt;
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor: {
      const Word changed = operation.op == Op::bit_and ? ~number & mask_of(kPointerWidth) : number;
      if (both || changed >= alignment) return std::nullopt;
      used_alignment = true;
      return moved();
    }
    default: return std::nullopt;
  }
}

/// Whether an ordering holds for all values of the unknown bits, or for none.
bool is_decided(Operation operation, const Datum& a, const Datum& b) {
  const bool is_signed = operation.op == Op::signed_less || operation.op == Op::signed_less_equal;
  const Word sign = is_signed ? sign_bit(operation.from) : 0;
  const auto least = [&](const Datum& x) { return ((x.bits ^ sign) & ~x.unknown) ^ sign; };
  const auto most = [&](const Datum& x) { return ((x.bits ^ sign) | x.unknown) ^ sign; };
  return apply(operation, least(a), most(b)) == apply(operation, most(a), least(b));
}

Word unknown_bits_of(Operation operation, const Datum& a, const Datum& b) {
  const Word all = mask_of(operation.width);
  const Word either = a.unknown | b.unknown;
  switch (operation.op) {
    case Op::bit_and: return either & (a.bits | a.unknown) & (b.bits | b.unknown);
    case Op::bit_or: return either & (~a.bits | a.unknown) & (~b.bits | b.unknown);
    case Op::bit_xor: return either;
    case Op::add:
    case Op::subtract:
    case Op::multiply: return (either | -either) & all;
    case Op::shift_left:
    case Op::logical_shift_right:
    case Op::arithmetic_shift_right: return b.unknown != 0 ? all : apply(operation, a.unknown, b.bits);
    case Op::resize:
    case Op::sign_extend:
    case Op::swap_bytes: return apply(operation, a.unknown, 0);
    case Op::unsigned_remainder:
      return b.unknown == 0 && (b.bits & (b.bits - 1)) == 0 ? a.unknown & (b.bits - 1) : all;
    case Op::equal:
    case Op::not_equal: return ((a.bits ^ b.bits) & ~either) == 0;
    case Op::unsigned_less:
    case Op::unsigned_less_equal:
    case Op::signed_less:
    case Op::signed_less_equal: return !is_decided(operation, a, b);
    default: return all;
  }
}

}  // namespace

Datum apply_marked(Operation operation, Datum a, Datum b, unsigned alignment, bool& used_alignment) {
  if (a.is_address() || b.is_address()) {
    if (const std::optional<Datum> result = apply_to_address(operation, a, b, alignment, used_alignment))
      return *result;
  }
  for (Datum* operand : {&a, &b}) {
    operand->unknown = operand->unknown_bits();
    if (!operand->is_address()) continue;
    const Word aligned_bits = operation.from == kPointerWidth ? alignment - 1 : 0;
    operand->unknown |= mask_of(operation.from) & ~aligned_bits;
    operand->marks = (operand->marks & mark::kUninitialised) | mark::kUnspecified;
    used_alignment = true;
  }
  const Word unknown = unknown_bits_of(operation, a, b);
  return {apply(operation, a.bits, b.bits), unknown,
          static_cast<std::uint8_t>(unknown != 0 ? a.marks | b.marks : 0)};
}

}  // namespace logicov::machine
