#include "solver/symbolic/tables.h"

#include <algorithm>
#include <map>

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

Term in_byte_order(Terms& terms, const Target& target, Term value) {
  if (!target.is_big_endian || terms.width(value) == 8) return value;
  // Each side of a choice is reversed by itself, so that a pointer that is stored and loaded stays one.
  std::map<Term, Term> known;
  const auto reversed = [&](const auto& self, Term whole) -> Term {
    if (const auto found = known.find(whole); found != known.end()) return found->second;
    const TermNode node = terms[whole];
    if (node.kind == TermNode::Kind::choice) {
      const Term if_true = self(self, node.b);
      return known[whole] = terms.choose(node.a, if_true, self(self, node.c));
    }
    const unsigned size = node.width() / 8;
    return known[whole] = join_bytes(terms, 0, size, [&](std::uint64_t byte) {
             return terms.slice(whole, (size - 1 - byte) * 8, 8);
           });
  };
  return reversed(reversed, value);
}

Term initial_byte(Terms& terms, const Target& target, const machine::Static& object, std::uint64_t offset,
                  const std::function<Term(Word)>& address) {
  const auto after = object.addresses.upper_bound(offset);
  if (after == object.addresses.begin() || offset >= std::prev(after)->first + target.pointer_size())
    return terms.constant(offset < object.bytes.size() ? object.bytes[offset] : 0, 8);
  const auto& [start, held] = *std::prev(after);
  return terms.slice(in_byte_order(terms, target, address(held)), (offset - start) * 8, 8);
}

}  // namespace logicov::solver
