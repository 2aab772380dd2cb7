#include "solver/smt/evaluate.h"

#include <algorithm>
#include <set>

#include "model/random.h"
#include "solver/smt/range.h"

namespace logicov::solver {

using Kind = TermNode::Kind;

namespace {

/// `term` is no variable, and `values` has those of its operands.
Word computed(const Terms& terms, Term term, const Table<Term, Word>& values) {
  const TermNode& node = terms[term];
  const auto value = [&]() -> Word {
    switch (node.kind) {
      case Kind::constant:
      case Kind::variable: return node.bits;
      case Kind::operation: return machine::apply(node.operation, values[node.a], values[node.b]);
      case Kind::choice: return values[values[node.a] != 0 ? node.b : node.c];
      case Kind::joined: return values[node.a] << terms.width(node.b) | values[node.b];
      case Kind::slice: return values[node.a] >> node.bits;
      case Kind::pointer: break;
    }
    return values[node.a] + values[node.b];
  };
  return value() & mask_of(node.width());
}

}  // namespace

Word Valuation::operator()(Term term) {
  while (values_.size() <= index_of(term)) {
    const auto next = static_cast<Term>(values_.size());
    values_.add(terms_[next].kind == Kind::variable ? assigned_[next] & mask_of(terms_.width(next))
                                                    : computed(terms_, next, values_));
  }
  return values_[term];
}

bool holds_for_a_sample(const Terms& terms, std::span<const Term> conditions) {
  constexpr std::size_t kMaxSamples = 200;
  constexpr std::size_t kMaxSteps = 200'000;
  const std::vector<Term> cone = cone_of(terms, conditions);
  std::vector<Word> constants{0};
  for (const Term term : cone) {
    if (terms.value(term) && terms.width(term) > 1) constants.push_back(*terms.value(term));
  }
  const std::set<Term> required(conditions.begin(), conditions.end());
  Random random;
  const auto draw = [&](Term variable) -> Word {
    if (required.contains(variable)) return 1;
    const Word small = static_cast<Word>(SignedWord{random.between(-4, 4)});
    switch (random.below(4)) {
      case 0: return small;
      case 1: return random.pick(constants);
      case 2: return random.pick(constants) + small;
      default: return random.next();
    }
  };
  Table<Term, Word> values(terms.size());
  for (std::size_t sample = 0; sample < std::min(kMaxSamples, kMaxSteps / cone.size()); ++sample) {
    for (const Term term : cone)
      values[term] = terms[term].kind == Kind::variable ? draw(term) & mask_of(terms.width(term))
                                                        : computed(terms, term, values);
    if (std::ranges::all_of(conditions, [&](Term condition) { return values[condition] != 0; })) return true;
  }
  return false;
}

std::vector<Term> cone_of(const Terms& terms, std::span<const Term> roots) {
  std::vector<bool> seen(terms.size());
  std::vector<Term> cone;
  const auto add = [&](Term term) {
    if (!seen[index_of(term)]) cone.push_back(term);
    seen[index_of(term)] = true;
  };
  std::ranges::for_each(roots, add);
  for (std::size_t next = 0; next < cone.size(); ++next) {
    const TermNode& node = terms[cone[next]];
    for (unsigned index = 0; index < node.arity(); ++index) add(node.operand(index));
  }
  std::ranges::sort(cone);
  return cone;
}

std::uint64_t gates_in(const Terms& terms, std::span<const Term> cone) {
  std::uint64_t gates = 0;
  for (const Term term : cone) {
    const TermNode& node = terms[term];
    if (node.kind == Kind::choice || node.kind == Kind::pointer) gates += signed_width(node.range);
    if (node.kind != Kind::operation) continue;
    const std::uint64_t a = signed_width(terms[node.a].range);
    const std::uint64_t b = signed_width(terms[node.b].range);
    const std::uint64_t wide = std::max(a, b);
    const machine::Op op = node.operation.op;
    if (op == machine::Op::multiply || op == machine::Op::signed_multiply_overflows ||
        op == machine::Op::unsigned_multiply_overflows) {
      gates += a * b * 3;
    } else if (op >= machine::Op::unsigned_divide && op <= machine::Op::signed_remainder) {
      gates += wide * wide * 3;
    } else if (op == machine::Op::real_multiply || op == machine::Op::real_divide) {
      gates += wide * wide * (op == machine::Op::real_divide ? 20 : 8);
    } else if (machine::is_real(op) && !machine::is_comparison(op)) {
      gates += 5000;
    } else {
      gates += wide * 3;
    }
  }
  return gates;
}

}  // namespace logicov::solver
