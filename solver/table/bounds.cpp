#include <algorithm>
#include <map>
#include <set>

#include "model/random.h"
#include "solver/table/suite_problem.h"

namespace logicov::solver {
namespace {

constexpr unsigned kMaxOrders = 16;
constexpr std::size_t kStepsForOrders = 300'000;

/// The fraction of all points that are in `set`.
double density(const logic::Space& space, logic::Diagram set) {
  const RowSet rows = space.rows(set);
  std::vector<double> shares{0, 1};
  for (const RowSet::Node& node : rows.nodes | std::views::drop(shares.size())) {
    shares.push_back((shares[node.if_false] + shares[node.if_true]) / 2);
  }
  return shares[rows.root];
}

/// Sets that share no point take a test each.
std::size_t count_disjoint(logic::Space& space, const std::vector<logic::Diagram>& sets) {
  std::size_t count = 0;
  logic::Diagram taken = logic::Diagram::never;
  for (const logic::Diagram set : sets) {
    if (space.is_crowded()) break;
    if (space.both(taken, set) != logic::Diagram::never) continue;
    taken = space.either(taken, set);
    ++count;
  }
  return count;
}

}  // namespace

std::size_t acyclic_links(const SuiteProblem& problem) {
  std::map<ProbeId, std::set<ClauseIndex>> flipped;
  std::size_t most = 0;
  for (const Link& link : problem.links) {
    if (!link.flip) continue;
    flipped[link.flip->probe].insert(link.flip->clause);
    most = std::max(most, flipped[link.flip->probe].size());
  }
  return most;
}

std::size_t least_size(logic::Space& space, const SuiteProblem& problem) {
  std::vector<logic::Diagram> sets = problem.demands;
  for (const Link& link : problem.links) sets.insert(sets.end(), link.ends.begin(), link.ends.end());
  std::multimap<double, logic::Diagram> by_density;
  for (const logic::Diagram set : sets) by_density.emplace(density(space, set), set);
  std::ranges::transform(by_density, sets.begin(), [](const auto& entry) { return entry.second; });

  std::size_t least = problem.links.empty() ? 0 : acyclic_links(problem) + 1;
  Random random;
  const std::size_t last_step = space.steps() + kStepsForOrders;
  for (unsigned order = 0; order < kMaxOrders && space.steps() < last_step && least < sets.size(); ++order) {
    least = std::max(least, count_disjoint(space, sets));
    random.shuffle(sets);
  }
  return least;
}

}  // namespace logicov::solver
