#include "solver/symbolic/invariant_guesses.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace logicov::solver {
namespace {

using machine::Op;

constexpr std::size_t kMaxGuesses = 120;
constexpr std::size_t kMaxPairedVariables = 5;
/// A longer expression is seldom an invariant.
constexpr unsigned kMaxExpressionSize = 8;

class Guesser {
 public:
  Guesser(Terms& terms, std::span<const LoopVariable> variables) : terms_(terms), variables_(variables) {
    std::ranges::copy_if(variables, std::back_inserter(changing_), [&](const LoopVariable& one) {
      return one.next != one.rehearsed && !terms[one.first].is_doubtful;
    });
  }

  /// The likeliest come first.
  std::vector<Term> guess(Term begin, Term end) && {
    for (const LoopVariable& variable : variables_) {
      if (!terms_[variable.first].is_doubtful)
        add(terms_.test(Op::equal, variable.rehearsed, variable.first));
    }
    for (const LoopVariable& variable : changing_) guess_bounds(variable);
    guess_from_comparisons(begin, end);
    changing_.resize(std::min(changing_.size(), kMaxPairedVariables));
    for (auto a = changing_.begin(); a != changing_.end(); ++a) {
      for (auto b = a + 1; b != changing_.end(); ++b) guess_relations(*a, *b);
    }
    return std::move(guesses_);
  }

 private:
  void add(Term guess) {
    if (!terms_.value(guess) && guesses_.size() < kMaxGuesses && std::ranges::count(guesses_, guess) == 0)
      guesses_.push_back(guess);
  }

  void add_orders(Term a, Term b) {
    for (const Op at_most : {Op::unsigned_less_equal, Op::signed_less_equal}) {
      add(terms_.test(at_most, a, b));
      add(terms_.test(at_most, b, a));
    }
  }

  /// What each round adds, if that is a constant.
  std::optional<Term> step_of(const LoopVariable& variable) {
    const Term step = terms_.compute(Op::subtract, variable.next, variable.rehearsed);
    return terms_.value(step) ? std::optional(step) : std::nullopt;
  }

  /// Adds what a round may assign to `variable`.
  void add_assigned(Term value, Term variable, std::set<Term>& assigned, unsigned depth) const {
    const TermNode& node = terms_[value];
    if (node.kind == TermNode::Kind::choice && depth < kMaxExpressionSize) {
      for (const Term side : {node.b, node.c}) add_assigned(side, variable, assigned, depth + 1);
    } else if (value != variable) {
      assigned.insert(value);
    }
  }

  void guess_bounds(const LoopVariable& variable) {
    const Term value = variable.rehearsed;
    const unsigned width = terms_.width(value);
    if (width == 1) return;
    add_orders(value, variable.first);
    Range range = terms_[variable.first].range;
    std::set assigned{variable.first};
    add_assigned(variable.next, value, assigned, 0);
    Term is_one_of = Term::no;
    for (const Term one : assigned) {
      range = {std::min(range.low, terms_[one].range.low), std::max(range.high, terms_[one].range.high)};
      is_one_of = terms_.either(is_one_of, terms_.value(one) || one == variable.first
                                               ? terms_.test(Op::equal, value, one)
                                               : Term::yes);
    }
    add(is_one_of);
    for (const SignedWord low : {range.low, SignedWord{0}})
      add(terms_.test(Op::signed_less_equal, terms_.constant(static_cast<Word>(low), width), value));
    add(terms_.test(Op::signed_less_equal, value, terms_.constant(static_cast<Word>(range.high), width)));
    const Word step = terms_.value(step_of(variable).value_or(Term::no)).value_or(0);
    if (step == 0 || step % 2 != 0) return;
    const Term low_bits = terms_.constant((step & -step) - 1, width);
    const Term first_bits = terms_.compute(Op::bit_and, variable.first, low_bits);
    add(terms_.test(Op::equal, terms_.compute(Op::bit_and, value, low_bits), first_bits));
  }

  void guess_relations(const LoopVariable& a, const LoopVariable& b) {
    if (terms_.width(a.rehearsed) != terms_.width(b.rehearsed) || terms_.width(a.rehearsed) == 1) return;
    add_orders(a.rehearsed, b.rehearsed);
    const std::optional<Term> a_step = step_of(a);
    const std::optional<Term> b_step = step_of(b);
    if (!a_step || !b_step) {
      for (const Op op : {Op::add, Op::subtract}) {
        const Term at_first = terms_.compute(op, a.first, b.first);
        add(terms_.test(Op::equal, terms_.compute(op, a.rehearsed, b.rehearsed), at_first));
      }
      return;
    }
    const auto scaled_way = [&](const LoopVariable& one, Term factor) {
      return terms_.compute(Op::multiply, terms_.compute(Op::subtract, one.rehearsed, one.first), factor);
    };
    const Term left = scaled_way(a, *b_step);
    add(terms_.test(Op::equal, left, scaled_way(b, *a_step)));
  }

  /// What a round compares is often what its author knows to hold, or one step away from that.
  void guess_from_comparisons(Term begin, Term end) {
    struct Expression {
      unsigned size = 0;
      bool changes = false;
    };
    std::map<Term, Expression> expressions;
    for (const LoopVariable& variable : variables_)
      expressions[variable.rehearsed] = {1, variable.next != variable.rehearsed};
    for (Term term = begin; term < end; term = static_cast<Term>(index_of(term) + 1)) {
      const TermNode node = terms_[term];
      if (node.kind == TermNode::Kind::variable || node.computes_with_reals()) continue;
      Expression whole{1};
      for (unsigned index = 0; index < node.arity(); ++index) {
        const auto known = expressions.find(node.operand(index));
        const Expression part = known != expressions.end()
                                    ? known->second
                                    : Expression{node.operand(index) < begin ? 1 : kMaxExpressionSize};
        whole = {whole.size + part.size, whole.changes || part.changes};
      }
      if (whole.size > kMaxExpressionSize) continue;
      expressions[term] = whole;
      if (!whole.changes || !(node.is(Op::equal) || node.is(Op::unsigned_less) || node.is(Op::signed_less)))
        continue;
      add(term);
      add(terms_.negate(term));
      if (node.is(Op::equal)) {
        add_orders(node.a, node.b);
      } else {
        const Term reversed = terms_.test(node.operation.op, node.b, node.a);
        add(reversed);
        add(terms_.negate(reversed));
      }
    }
  }

  Terms& terms_;
  std::span<const LoopVariable> variables_;
  std::vector<LoopVariable> changing_;
  std::vector<Term> guesses_;
};

}  // namespace

std::vector<Term> guess_invariants(Terms& terms, std::span<const LoopVariable> variables, Term begin,
                                   Term end) {
  return Guesser(terms, variables).guess(begin, end);
}

}  // namespace logicov::solver
