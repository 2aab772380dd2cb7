#include "solver/smt/terms.h"

#include <bit>
#include <utility>

#include "machine/ir/address.h"
#include "solver/smt/range.h"

namespace logicov::solver {

using Kind = TermNode::Kind;

unsigned TermNode::arity() const {
  switch (kind) {
    case Kind::constant:
    case Kind::variable: return 0;
    case Kind::slice: return 1;
    case Kind::operation: return machine::is_unary(operation.op) ? 1 : 2;
    case Kind::joined:
    case Kind::pointer: return 2;
    case Kind::choice: break;
  }
  return 3;
}

Term& Terms::slot_for(const TermNode& node) {
  std::uint64_t hash =
      static_cast<unsigned>(node.kind) | static_cast<unsigned>(node.operation.op) << 8U | node.width() << 16U;
  for (const std::uint64_t part :
       {static_cast<std::uint64_t>(node.bits), std::uint64_t{index_of(node.a)} << 32U | index_of(node.b),
        std::uint64_t{index_of(node.c)}}) {
    hash = (std::rotl(hash, 23) ^ part) * 0x9E3779B97F4A7C15ULL;
  }
  for (std::size_t at = hash >> 32U;; ++at) {
    Term& slot = known_[at & (known_.size() - 1)];
    if (slot == kVacant) return slot;
    const TermNode& other = nodes_[slot];
    if (node.a == other.a && node.b == other.b && node.c == other.c && node.bits == other.bits &&
        node.kind == other.kind && node.operation == other.operation)
      return slot;
  }
}

Term Terms::add_known(const TermNode& node) {
  while (2 * nodes_.size() >= known_.size()) {
    for (const Term term : std::exchange(known_, std::vector<Term>(4 * known_.size(), kVacant))) {
      if (term != kVacant) slot_for(nodes_[term]) = term;
    }
  }
  Term& slot = slot_for(node);
  return slot = nodes_.add(node);
}

Terms::Terms() {
  for (const Word bit : {0, 1}) {
    const TermNode node{.bits = bit,
                        .operation = {.width = 1},
                        .constant_leaves = 1,
                        .range = {to_signed(bit, 1), to_signed(bit, 1)}};
    add_known(node);
  }
}

Term Terms::intern(TermNode node) {
  if (const Term known = slot_for(node); known != kVacant) return known;
  node.range = range_of(*this, node);
  if (node.kind != Kind::constant && node.range.low == node.range.high)
    return constant(static_cast<Word>(node.range.low), node.width());
  for (unsigned index = 0; index < node.arity(); ++index)
    node.is_doubtful |= nodes_[node.operand(index)].is_doubtful;
  if (node.kind == Kind::choice && nodes_[node.b].constant_leaves != 0 &&
      nodes_[node.c].constant_leaves != 0) {
    constexpr unsigned kMaxLeaves = 24;
    const unsigned leaves = nodes_[node.b].constant_leaves + nodes_[node.c].constant_leaves;
    node.constant_leaves = leaves <= kMaxLeaves ? leaves : 0;
  }
  return add_known(node);
}

Term Terms::constant(Word bits, unsigned width) {
  return intern({.bits = bits & mask_of(width),
                 .operation = operation(machine::Op::add, width, 0),
                 .constant_leaves = 1});
}

Term Terms::variable(unsigned width, bool is_doubtful) {
  return nodes_.add({.bits = nodes_.size(),
                     .kind = Kind::variable,
                     .operation = operation(machine::Op::add, width, 0),
                     .is_doubtful = is_doubtful,
                     .range = Range::full(width)});
}

Term Terms::apply(machine::Operation operation, Term a, Term b) {
  if (machine::is_unary(operation.op)) b = Term::no;
  if (value(a) && value(b)) return constant(machine::apply(operation, *value(a), *value(b)), operation.width);
  if (const std::optional<Term> simpler = simplify(operation, a, b)) return *simpler;
  return intern({.kind = Kind::operation, .operation = operation, .a = a, .b = b});
}

Term Terms::resize(Term a, unsigned to) {
  return to <= width(a) ? slice(a, 0, to) : join(constant(0, to - width(a)), a);
}

Term Terms::choose(Term condition, Term if_true, Term if_false) {
  if (value(condition)) return condition == Term::yes ? if_true : if_false;
  if (const std::optional<Term> opposite = negated(condition)) return choose(*opposite, if_false, if_true);
  if (nodes_[if_true].kind == Kind::choice && nodes_[if_true].a == condition) if_true = nodes_[if_true].b;
  if (nodes_[if_false].kind == Kind::choice && nodes_[if_false].a == condition) if_false = nodes_[if_false].c;
  if (if_true == if_false) return if_true;
  if (width(if_true) == 1 && (value(if_true) || value(if_false))) {
    return either(both(condition, if_true), both(negate(condition), if_false));
  }
  return intern({.kind = Kind::choice,
                 .operation = operation(machine::Op::add, width(if_true), 0),
                 .a = condition,
                 .b = if_true,
                 .c = if_false});
}

Term Terms::join(Term high, Term low) {
  const TermNode x = nodes_[high];
  const TermNode y = nodes_[low];
  const unsigned total = x.width() + y.width();
  if (value(high) && value(low)) return constant(x.bits << y.width() | y.bits, total);
  if (x.kind == Kind::slice && y.kind == Kind::slice && x.a == y.a && x.bits == y.bits + y.width())
    return slice(y.a, y.bits, total);
  if (value(high) && y.kind == Kind::joined && value(y.a)) return join(join(high, y.a), y.b);
  if (x.kind == Kind::choice && y.kind == Kind::choice && x.a == y.a && x.constant_leaves != 0 &&
      y.constant_leaves != 0) {
    const Term if_true = join(x.b, y.b);
    return choose(x.a, if_true, join(x.c, y.c));
  }
  if (value(high) && y.constant_leaves != 0) {
    const Term if_true = join(high, y.b);
    return choose(y.a, if_true, join(high, y.c));
  }
  return intern(
      {.kind = Kind::joined, .operation = operation(machine::Op::add, total, 0), .a = high, .b = low});
}

Term Terms::slice(Term a, unsigned from, unsigned width) {
  const TermNode x = nodes_[a];
  if (width == x.width()) return a;
  if (value(a)) return constant(x.bits >> from, width);
  if (x.kind == Kind::slice) return slice(x.a, from + x.bits, width);
  if (x.kind == Kind::joined) {
    const unsigned low = this->width(x.b);
    if (from >= low) return slice(x.a, from - low, width);
    if (from + width <= low) return slice(x.b, from, width);
    const Term high = slice(x.a, 0, from + width - low);
    return join(high, slice(x.b, from, low - from));
  }
  if (x.is(machine::Op::sign_extend) && from + width <= x.operation.from) return slice(x.a, from, width);
  if (x.constant_leaves != 0) {
    const Term if_true = slice(x.b, from, width);
    return choose(x.a, if_true, slice(x.c, from, width));
  }
  return intern(
      {.bits = from, .kind = Kind::slice, .operation = operation(machine::Op::add, width, 0), .a = a});
}

Term Terms::pointer(Term base, Term offset) {
  if (value(offset) == Word{0}) return base;
  if (value(offset) && nodes_[base].constant_leaves != 0) return compute(machine::Op::add, base, offset);
  const auto [root, start] = split_pointer(base);
  offset = compute(machine::Op::add, start, offset);
  if (value(offset) == Word{0}) return root;
  if (value(offset) && value(root)) return compute(machine::Op::add, root, offset);
  return intern({.kind = Kind::pointer,
                 .operation = operation(machine::Op::add, machine::kPointerWidth, 0),
                 .a = root,
                 .b = offset});
}

std::pair<Term, Term> Terms::split_pointer(Term address) {
  const TermNode x = nodes_[address];
  if (x.kind == Kind::pointer) return {x.a, x.b};
  if (x.kind != Kind::constant) return {address, constant(0, machine::kPointerWidth)};
  const Term start = constant(machine::address_of(machine::object_at(x.bits)), machine::kPointerWidth);
  return {start, constant(static_cast<Word>(SignedWord{machine::offset_in(x.bits)}), machine::kPointerWidth)};
}

std::optional<Term> Terms::negated(Term a) const {
  const TermNode& x = nodes_[a];
  return x.is(machine::Op::bit_xor) && x.b == Term::yes ? std::optional(x.a) : std::nullopt;
}

/// `a && b`, where `b` is or denies a conjunction that has `a` or its negation in it.
std::optional<Term> Terms::absorb(Term a, Term b) {
  const bool is_denied = negated(b).has_value();
  const TermNode inner = nodes_[negated(b).value_or(b)];
  if (!inner.is(machine::Op::bit_and)) return std::nullopt;
  for (const auto& [one, other] : {std::pair{inner.a, inner.b}, std::pair{inner.b, inner.a}}) {
    if (one == a) return is_denied ? both(a, negate(other)) : b;
    if (negated(one) == a || negated(a) == one) return is_denied ? a : Term::no;
  }
  return std::nullopt;
}

Term Terms::both(Term a, Term b) {
  if (a > b) std::swap(a, b);
  if (a == Term::no || a == b) return a;
  if (a == Term::yes) return b;
  if (negated(b) == a) return Term::no;
  if (const std::optional<Term> simpler = absorb(a, b)) return *simpler;
  if (const std::optional<Term> simpler = absorb(b, a)) return *simpler;
  return intern(
      {.kind = Kind::operation, .operation = operation(machine::Op::bit_and, 1, 1), .a = a, .b = b});
}

}  // namespace logicov::solver
