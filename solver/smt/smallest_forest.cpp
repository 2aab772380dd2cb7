#include "solver/smt/smallest_forest.h"

#include <z3++.h>

#include <ranges>
#include <set>

namespace logicov::solver {
namespace {

using Bits = std::vector<z3::expr>;

z3::expr fresh(z3::context& context) {
  return {context, Z3_mk_fresh_const(context, "b", context.bool_sort())};
}

Bits fresh_bits(z3::context& context, std::size_t count) {
  Bits bits;
  while (bits.size() < count) bits.push_back(fresh(context));
  return bits;
}

/// A literal that forces `first` and `second` to be a pair of `link`.
z3::expr pairing(z3::solver& solver, const RowSet& link, const Bits& first, const Bits& second) {
  Bits nodes{solver.ctx().bool_val(false), solver.ctx().bool_val(true)};
  for (const RowSet::Node& node : link.nodes | std::views::drop(nodes.size())) {
    const z3::expr& bit = (node.clause % 2 == 0 ? first : second)[node.clause / 2];
    const z3::expr holds = fresh(solver.ctx());
    solver.add(!holds || !bit || nodes[node.if_true]);
    solver.add(!holds || bit || nodes[node.if_false]);
    solver.add(!holds || nodes[node.if_true] || nodes[node.if_false]);
    nodes.push_back(holds);
  }
  return nodes[link.root];
}

/// A literal that forces two points to be equal.
z3::expr sameness(z3::solver& solver, const Bits& a, const Bits& b) {
  z3::expr holds = fresh(solver.ctx());
  for (std::size_t bit = 0; bit < a.size(); ++bit) {
    solver.add(!holds || !a[bit] || b[bit]);
    solver.add(!holds || a[bit] || !b[bit]);
  }
  return holds;
}

}  // namespace

Forest find_forest(std::span<const RowSet> links, std::size_t bits, std::size_t trees,
                   unsigned resource_limit) {
  z3::context context;
  z3::solver solver = z3::tactic(context, "sat").mk_solver();
  z3::params parameters(context);
  parameters.set("rlimit", resource_limit);
  solver.set(parameters);

  // The tests that the links add come first, and then the roots.
  std::vector<Bits> tests;
  while (tests.size() < links.size() + trees) tests.push_back(fresh_bits(context, bits));
  // Any test of a tree can be its root, so the first link may as well start at one.
  solver.add(pairing(solver, links[0], tests.back(), tests[0]));
  for (std::size_t link = 1; link < links.size(); ++link) {
    const Bits parent = fresh_bits(context, bits);
    const z3::expr forwards = pairing(solver, links[link], parent, tests[link]);
    solver.add(forwards || pairing(solver, links[link], tests[link], parent));
    z3::expr_vector places(context);
    for (std::size_t test = 0; test < tests.size(); ++test) {
      if (test != link) places.push_back(sameness(solver, parent, tests[test]));
    }
    solver.add(z3::mk_or(places));
  }

  const z3::check_result result = solver.check();
  if (result != z3::sat)
    return {result == z3::unsat ? Forest::Answer::impossible : Forest::Answer::undecided};
  const z3::model model = solver.get_model();
  std::set<std::string> points;
  for (const Bits& test : tests) {
    std::string point;
    for (const z3::expr& bit : test) point += letter_of(model.eval(bit, /*model_completion=*/true).is_true());
    points.insert(std::move(point));
  }
  return {Forest::Answer::found, {points.begin(), points.end()}};
}

}  // namespace logicov::solver
