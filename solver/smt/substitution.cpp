#include "solver/smt/substitution.h"

#include <algorithm>
#include <array>
#include <vector>

namespace logicov::solver {

void Substitution::replace(Term part, Term by) {
  known_[part] = by;
  oldest_ = std::min(oldest_, part);
}

Term Substitution::operator()(Term term) {
  const auto built = [&](Term one) {
    const auto known = known_.find(one);
    return known != known_.end() ? known->second : one;
  };
  // A formula may be too deep for recursion.
  for (std::vector open{term}; !open.empty();) {
    const Term next = open.back();
    const TermNode node = terms_[next];
    const auto is_ready = [&](Term one) {
      return one < oldest_ || terms_[one].arity() == 0 || known_.contains(one);
    };
    if (is_ready(next)) {
      open.pop_back();
      continue;
    }
    for (unsigned index = 0; index < node.arity(); ++index) {
      if (!is_ready(node.operand(index))) open.push_back(node.operand(index));
    }
    if (open.back() != next) continue;
    const std::array x{built(node.a), built(node.b), built(node.c)};
    known_[next] = node.kind == TermNode::Kind::operation ? terms_.apply(node.operation, x[0], x[1])
                   : node.kind == TermNode::Kind::choice  ? terms_.choose(x[0], x[1], x[2])
                   : node.kind == TermNode::Kind::joined  ? terms_.join(x[0], x[1])
                   : node.kind == TermNode::Kind::slice   ? terms_.slice(x[0], node.bits, node.width())
                                                          : terms_.pointer(x[0], x[1]);
  }
  return built(term);
}

}  // namespace logicov::solver
