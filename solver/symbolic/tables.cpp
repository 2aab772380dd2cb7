#include "solver/symbolic/tables.h"

#include <algorithm>

namespace logicov::solver {

Positions positions_of(const Terms& terms, Term offset, Access access, std::uint64_t size) {
  const Range& range = terms[offset].range;
  const SignedWord last = std::min(range.high, SignedWord{size} - access.size);
  Positions positions{.stride = access.is_aligned && range.low != range.high ? access.size : 1};
  SignedWord phase = 0;
  // An index times a power of two keeps its remainder even where the product wraps.
  const TermNode& sum = terms[offset];
  const bool has_constant = sum.is(machine::Op::add) && terms.value(sum.b);
  const TermNode& product = has_constant ? terms[sum.a] : sum;
  if (product.is(machine::Op::multiply) && terms.value(product.b)) {
    const auto factor = static_cast<std::uint64_t>(*terms.value(product.b));
    if ((factor & -factor) > positions.stride) {
      positions.stride = factor & -factor;
      phase = has_constant ? static_cast<SignedWord>(*terms.value(sum.b) % positions.stride) : 0;
    }
  }
  const auto stride = static_cast<SignedWord>(positions.stride);
  const SignedWord first = (std::max(range.low, phase) - phase + stride - 1) / stride * stride + phase;
  if (first > last) return positions;
  positions.first = first;
  positions.count = (last - first) / stride + 1;
  return positions;
}

Term look_up(Terms& terms, Term offset, const Positions& positions, const ValueAt& entry, Term otherwise) {
  Term value = otherwise;
  for (std::uint64_t index = positions.count; index-- > 0;) {
    const std::uint64_t position = positions.first + index * positions.stride;
    const Term is_here = terms.equals(offset, position);
    if (is_here != Term::no) value = terms.choose(is_here, entry(position), value);
  }
  return value;
}

Term join_bytes(Terms& terms, std::uint64_t offset, unsigned size, const ValueAt& byte) {
  Term value = byte(offset);
  for (unsigned index = 1; index < size; ++index) value = terms.join(byte(offset + index), value);
  return value;
}

Term initial_byte(Terms& terms, const machine::Static& object, std::uint64_t offset,
                  const std::function<Term(Word)>& address) {
  const auto after = std::ranges::upper_bound(object.addresses, offset);
  if (after == object.addresses.begin() || offset >= after[-1] + machine::kPointerSize) {
    return terms.constant(offset < object.bytes.size() ? object.bytes[offset] : 0, 8);
  }
  return terms.slice(address(machine::address_in(object, after[-1])), (offset - after[-1]) * 8, 8);
}

}  // namespace logicov::solver
