// Bit-vector terms, shared by structure and simplified as they are built. A truth value has one bit.
//
//   Terms terms;
//   const Term x = terms.variable(32);
//   const Term small = terms.test(Op::signed_less, x, terms.constant(10, 32));
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "machine/ir/operation.h"
#include "model/id.h"

namespace logicov::solver {

/// A term's operands always have smaller numbers than it has.
enum class Term : std::uint32_t { no = 0, yes = 1 };

/// Bounds on a term's value, read as a signed number.
struct Range {
  SignedWord low = 0;
  SignedWord high = 0;

  static Range full(unsigned width) {
    return {to_signed(sign_bit(width), width), static_cast<SignedWord>(sign_bit(width) - 1)};
  }
  [[nodiscard]] bool within(const Range& other) const { return other.low <= low && high <= other.high; }
};

struct TermNode {
  enum class Kind : std::uint8_t {
    constant,   ///< `bits`
    variable,   ///< `bits` tells it from the others.
    operation,  ///< On `a` and `b`. Never `resize`, `not_equal` or an integer `less_equal`.
    choice,     ///< `a ? b : c`
    joined,     ///< `a` above `b`
    slice,      ///< Of `a`, from bit `bits` up.
    pointer,    ///< `a + b`, where `a` says which object is meant.
  };
  Word bits = 0;
  Kind kind = Kind::constant;
  machine::Operation operation;  ///< Its `width` is that of any kind of term.
  Term a{};
  Term b{};
  Term c{};

  // These follow from the above.
  std::uint8_t constant_leaves = 0;  ///< If it only chooses among a few constants, how many.
  bool is_doubtful = false;          ///< It depends on a variable that may stand for no value at all.
  Range range;

  [[nodiscard]] unsigned width() const { return operation.width; }
  [[nodiscard]] bool is(machine::Op op) const { return kind == Kind::operation && operation.op == op; }
  [[nodiscard]] bool computes_with_reals() const {
    return kind == Kind::operation && machine::is_real(operation.op) && !machine::is_comparison(operation.op);
  }
  /// How many of `a`, `b` and `c` are operands.
  [[nodiscard]] unsigned arity() const;
  [[nodiscard]] Term operand(unsigned index) const { return index == 0 ? a : index == 1 ? b : c; }
};

class Terms {
 public:
  Terms();

  const TermNode& operator[](Term term) const { return nodes_[term]; }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] unsigned width(Term term) const { return nodes_[term].width(); }
  [[nodiscard]] std::optional<Word> value(Term term) const {
    return nodes_[term].kind == TermNode::Kind::constant ? std::optional(nodes_[term].bits) : std::nullopt;
  }

  Term constant(Word bits, unsigned width);
  Term variable(unsigned width, bool is_doubtful = false);
  Term apply(machine::Operation operation, Term a, Term b);
  Term choose(Term condition, Term if_true, Term if_false);
  Term join(Term high, Term low);
  Term slice(Term a, unsigned from, unsigned width);
  Term pointer(Term base, Term offset);

  /// `op` on operands of one width, giving that width, or giving a truth value.
  Term compute(machine::Op op, Term a, Term b) { return apply(operation(op, width(a), width(a)), a, b); }
  Term test(machine::Op op, Term a, Term b) { return apply(operation(op, 1, width(a)), a, b); }
  Term resize(Term a, unsigned to);
  Term plus(Term a, Word number) { return compute(machine::Op::add, a, constant(number, width(a))); }
  Term equals(Term a, Word number) { return test(machine::Op::equal, a, constant(number, width(a))); }

  Term negate(Term a) { return compute(machine::Op::bit_xor, a, Term::yes); }
  Term is(Term a, bool value) { return value ? a : negate(a); }
  Term both(Term a, Term b);
  Term either(Term a, Term b) { return negate(both(negate(a), negate(b))); }
  Term implies(Term a, Term b) { return negate(both(a, negate(b))); }

  /// A pointer term as its base and the offset from that.
  std::pair<Term, Term> split_pointer(Term address);

 private:
  /// Where `node` is in `known_`, or the vacancy where it would go.
  Term& slot_for(const TermNode& node);
  Term add_known(const TermNode& node);

  static machine::Operation operation(machine::Op op, unsigned width, unsigned from) {
    return {op, static_cast<std::uint8_t>(width), static_cast<std::uint8_t>(from)};
  }

  Term intern(TermNode node);
  std::optional<Term> simplify(machine::Operation operation, Term a, Term b);
  std::optional<Term> simplify_with_constant(machine::Operation operation, Term a, Word k);
  std::optional<Term> simplify_difference(Term a, Term b);
  std::optional<Term> simplify_comparison(machine::Operation operation, Term a, Term b);
  std::optional<Term> simplify_overflow(machine::Operation operation, Term a, Term b);
  std::optional<Term> absorb(Term a, Term b);
  [[nodiscard]] std::optional<Term> negated(Term a) const;
  [[nodiscard]] std::pair<Term, Word> split_constant(Term a) const;

  Table<Term, TermNode> nodes_;
  /// A hash table of numbers, since a map would hold each node twice and allocate for each.
  static constexpr Term kVacant{~0U};
  std::vector<Term> known_ = std::vector<Term>(1024, kVacant);
};

}  // namespace logicov::solver
