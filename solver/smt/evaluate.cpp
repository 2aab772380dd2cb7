#include "solver/smt/evaluate.h"

#include <algorithm>

#include "solver/smt/range.h"

namespace logicov::solver {

using Kind = TermNode::Kind;

Word Valuation::operator()(Term term) {
  while (values_.size() <= index_of(term)) {
    const auto next = static_cast<Term>(values_.size());
    const TermNode& node = terms_[next];
    const auto value = [&]() -> Word {
      switch (node.kind) {
        case Kind::constant: return node.bits;
        case Kind::variable: return assigned_[next];
        case Kind::operation: return machine::apply(node.operation, values_[node.a], values_[node.b]);
        case Kind::choice: return values_[values_[node.a] != 0 ? node.b : node.c];
        case Kind::joined: return values_[node.a] << terms_.width(node.b) | values_[node.b];
        case Kind::slice: return values_[node.a] >> node.bits;
        case Kind::pointer: break;
      }
      return values_[node.a] + values_[node.b];
    };
    values_.add(value() & mask_of(node.width()));
  }
  return values_[term];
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
