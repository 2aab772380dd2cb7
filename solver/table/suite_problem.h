// What a suite for an expression must contain, and the methods that `smallest_suite` combines.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "logic/table/space.h"

namespace logicov::solver {

/// A requirement for two tests that cannot be chosen apart.
struct Link {
  /// The major clause. Links that flip distinct clauses of one predicate never close a cycle of tests,
  /// since nothing would flip the clause back. A dash could, but not if the result changes: the tests of a
  /// cycle would then all evaluate alike up to some major clause, and each give that one a value.
  /// So it is absent only if the result stays and the clause can lack a value.
  struct Flip {
    ProbeId probe{};
    ClauseIndex clause = 0;

    friend auto operator<=>(const Flip&, const Flip&) = default;
  };

  logic::Diagram pairs = logic::Diagram::never;
  std::array<logic::Diagram, 2> ends{};  ///< The points on each side of some pair.
  std::optional<Flip> flip;
};

struct SuiteProblem {
  std::vector<logic::Diagram> demands;  ///< The suite needs a point in each.
  std::vector<Link> links;              ///< The suite needs a pair of each.
};

struct PointSuite {
  std::vector<logic::Point> points;
  std::size_t lower_bound = 0;

  [[nodiscard]] bool is_smallest() const { return points.size() <= lower_bound; }
};

/// The most links that flip distinct clauses of one predicate. They need one test more than that.
std::size_t acyclic_links(const SuiteProblem& problem);

/// A size below which there is no suite.
std::size_t least_size(logic::Space& space, const SuiteProblem& problem);

/// Builds a suite one test at a time, keeping close to `seed`. Attempt 0 takes the requirements in their
/// order, and each later one in a random order of its own.
std::vector<logic::Point> grow_suite(logic::Space& space, const SuiteProblem& problem,
                                     const logic::Point& seed, unsigned attempt);

/// Improves `suite` as a cover problem: over all points that matter if they are few, which can raise the
/// lower bound too, and else over `pool`. Either way it leaves no test that could be dropped.
void improve_as_cover(logic::Space& space, const SuiteProblem& problem, std::span<const logic::Point> pool,
                      PointSuite& suite);

}  // namespace logicov::solver
