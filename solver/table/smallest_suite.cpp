#include "solver/table/smallest_suite.h"

#include <algorithm>
#include <set>
#include "model/random.h"

#include "solver/smt/smallest_forest.h"

namespace logicov::solver {
namespace {

constexpr unsigned kMaxAttempts = 200;
constexpr std::size_t kStepsForAttempts = 3'000'000;
constexpr std::size_t kMaxPoolPoints = 2000;
constexpr std::size_t kMaxForestLinks = 32;
/// The question to Z3 compares each bit of every two tests. Past this many, it is slow and seldom decided.
constexpr std::size_t kMaxForestComparisons = 32'768;
constexpr unsigned kForestResources = 3'000'000;

/// Gives `formula` the wanted value by the narrowest margin: where one operand can decide, only one does.
/// If no clause repeats, flipping determining clauses from such a row reaches a pair for every clause.
void set_narrowly(const Formula& formula, bool value, Random* random, Row& row) {
  const bool heads = random == nullptr || random->one_in(2);
  if (formula.connective == Connective::clause && row[formula.clause] == kNoValue) {
    row[formula.clause] = letter_of(value);
  }
  if (formula.connective == Connective::negation) set_narrowly(formula.operands[0], !value, random, row);
  if (formula.operands.size() != 2) return;

  std::array values{heads, heads == (value == (formula.connective == Connective::equivalence))};
  if (formula.connective == Connective::conjunction || formula.connective == Connective::disjunction) {
    const bool neutral = formula.connective == Connective::conjunction;
    values = {heads ? value : neutral, heads ? neutral : value};
  }
  for (const std::size_t index : {0, 1}) set_narrowly(formula.operands[index], values[index], random, row);
}

logic::Point seed_for(const logic::Question& question, const logic::Inputs& inputs, unsigned attempt) {
  Random random{attempt};
  Row row(question.own_clauses, kNoValue);
  if (attempt % 4 == 3) {
    for (char& letter : row) letter = letter_of(random.one_in(2));
  }
  set_narrowly(question.predicate.formula, attempt % 2 == 0, attempt == 0 ? nullptr : &random, row);
  return inputs.point_of(row);
}

bool changes_result(logic::Space& space, const Link& link, logic::Diagram holds) {
  return space.without(link.pairs, space.differ(holds, space.as_second(holds))) == logic::Diagram::never;
}

/// The requirements as one problem, or as two if each lies wholly on one side of the predicate.
std::vector<SuiteProblem> problems_of(const logic::Question& question, logic::Inputs& inputs, Reading reading,
                                      std::span<const Requirement> requirements,
                                      std::span<const logic::Candidates> candidates) {
  logic::Space& space = inputs.space();
  const logic::Diagram holds = inputs.where(question.predicate.formula, true);
  SuiteProblem whole;
  std::set<logic::Diagram> seen;
  for (std::size_t index = 0; index < requirements.size(); ++index) {
    const logic::Candidates& own = candidates[index];
    for (const logic::Diagram demand : own.demands) {
      if (seen.insert(demand).second) whole.demands.push_back(demand);
    }
    if (own.set == logic::Diagram::never || !own.demands.empty()) continue;
    Link& link = whole.links.emplace_back(Link{own.set});
    link.ends = {space.ends(own.set, logic::Side::first), space.ends(own.set, logic::Side::second)};
    const ClauseIndex major = requirements[index].major.value();
    if (reading == Reading::evaluated || !inputs.can_lack_value(major) || changes_result(space, link, holds))
      link.flip = {requirements[index].probe, major};
  }

  const auto side_of = [&](logic::Diagram set) {
    return space.has(holds, space.nearest(set, logic::Point(space.bits(), kTrue)));
  };
  const auto lies_on = [&](logic::Diagram set, bool side) {
    return space.both(set, space.is(holds, !side)) == logic::Diagram::never;
  };
  std::vector<SuiteProblem> sides(2);
  for (const logic::Diagram demand : whole.demands) {
    if (!lies_on(demand, side_of(demand))) return {whole};
    sides[side_of(demand) ? 1 : 0].demands.push_back(demand);
  }
  for (const Link& link : whole.links) {
    const bool side = side_of(link.ends[0]);
    if (!lies_on(link.ends[1], side) || !lies_on(link.ends[0], side)) return {whole};
    sides[side ? 1 : 0].links.push_back(link);
  }
  return sides;
}

void improve_as_forest(const logic::Space& space, const SuiteProblem& problem, PointSuite& suite) {
  const std::size_t count = problem.links.size();
  if (!problem.demands.empty() || acyclic_links(problem) != count || count > kMaxForestLinks) return;
  if (count * count * space.bits() > kMaxForestComparisons) return;
  std::vector<RowSet> links;
  links.reserve(count);
  for (const Link& link : problem.links) links.push_back(space.rows(link.pairs));
  while (!suite.is_smallest()) {
    Forest forest = find_forest(links, space.bits(), suite.points.size() - 1 - count, kForestResources);
    if (forest.answer == Forest::Answer::undecided) return;
    if (forest.answer == Forest::Answer::found) {
      suite.points = std::move(forest.points);
    } else {
      suite.lower_bound = suite.points.size();
    }
  }
}

/// Cheap methods come first, and each runs only while the suite is above the bound.
PointSuite solve(const logic::Question& question, logic::Inputs& inputs, const SuiteProblem& problem) {
  logic::Space& space = inputs.space();
  PointSuite suite{grow_suite(space, problem, seed_for(question, inputs, 0), 0)};
  const bool is_one_tree = !problem.links.empty() && suite.points.size() == acyclic_links(problem) + 1;
  suite.lower_bound = is_one_tree ? suite.points.size() : least_size(space, problem);

  std::vector<logic::Point> pool = suite.points;
  std::size_t last_step = space.steps() + kStepsForAttempts;
  for (unsigned attempt = 1; attempt < kMaxAttempts && !suite.is_smallest(); ++attempt) {
    // Testing points against sets takes no steps of the diagrams' own, so it is counted here.
    const std::size_t tests = suite.points.size() * (problem.demands.size() + (2 * problem.links.size()));
    last_step -= std::min(last_step, tests * space.bits() / 16);
    if (space.steps() >= last_step || space.is_crowded()) break;
    std::vector<logic::Point> grown =
        grow_suite(space, problem, seed_for(question, inputs, attempt), attempt);
    if (pool.size() < kMaxPoolPoints) pool.insert(pool.end(), grown.begin(), grown.end());
    if (grown.size() < suite.points.size()) suite.points = std::move(grown);
  }
  if (!suite.is_smallest()) improve_as_forest(space, problem, suite);
  if (!suite.is_smallest()) improve_as_cover(space, problem, pool, suite);
  return suite;
}

}  // namespace

PointSuite smallest_suite(const logic::Question& question, logic::Inputs& inputs, Reading reading,
                          std::span<const Requirement> requirements,
                          std::span<const logic::Candidates> candidates) {
  PointSuite whole;
  for (const SuiteProblem& problem : problems_of(question, inputs, reading, requirements, candidates)) {
    const PointSuite part = solve(question, inputs, problem);
    whole.points.insert(whole.points.end(), part.points.begin(), part.points.end());
    whole.lower_bound += part.lower_bound;
  }
  std::ranges::sort(whole.points, std::greater{});
  return whole;
}

}  // namespace logicov::solver
