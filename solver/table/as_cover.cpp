#include <algorithm>
#include <map>

#include "solver/suite/cover/smallest_cover.h"
#include "solver/table/suite_problem.h"

namespace logicov::solver {
namespace {

constexpr std::size_t kMaxPoints = 1U << 16U;
/// The most tests of a point against a requirement that listing may take.
constexpr std::size_t kMaxListingSteps = 4'000'000;
/// Listing the partners of a point costs about this many of them.
constexpr std::size_t kStepsPerLink = 32;
constexpr unsigned kCoverEffort = 4;

/// Every point that serves some requirement, if there are few enough.
std::optional<std::vector<logic::Point>> all_useful(logic::Space& space, const SuiteProblem& problem) {
  const std::size_t cost = problem.demands.size() + (kStepsPerLink * problem.links.size());
  const std::size_t limit = std::min(kMaxPoints, kMaxListingSteps / cost);
  std::vector<logic::Diagram> sets = problem.demands;
  for (const Link& link : problem.links) sets.insert(sets.end(), link.ends.begin(), link.ends.end());
  logic::Diagram useful = logic::Diagram::never;
  for (const logic::Diagram set : sets) {
    if (space.is_crowded()) return std::nullopt;
    useful = space.either(useful, set);
  }
  std::vector<logic::Point> points = space.members(useful, limit + 1);
  if (points.size() > limit) return std::nullopt;
  return points;
}

/// Lists requirements by the positions of their points among `points`, which are in descending order.
class Listing {
 public:
  Listing(const logic::Space& space, const std::vector<logic::Point>& points)
      : space_(space), points_(points) {}

  [[nodiscard]] Need of(logic::Diagram demand) const {
    Choice members;
    for (std::size_t index = 0; index < points_.size(); ++index) {
      if (space_.has(demand, points_[index])) members.push_back(index);
    }
    return {{std::move(members)}};
  }

  /// First points that have the same partners share an alternative.
  [[nodiscard]] Need of(const Link& link) const {
    std::map<Choice, Choice> firsts_by_partners;
    const Need ends = of(link.ends[0]);
    for (const std::size_t first : ends[0][0]) {
      Choice partners;
      add_partners(link.pairs, points_[first], 0, {0, points_.size()}, partners);
      if (!partners.empty()) firsts_by_partners[partners].push_back(first);
    }
    Need need;
    for (const auto& [partners, firsts] : firsts_by_partners) need.push_back({firsts, partners});
    return need;
  }

 private:
  /// The points of `range` agree before `bit`, so the sorted list serves as a trie.
  void add_partners(logic::Diagram pairs, const logic::Point& first, std::size_t bit,
                    std::pair<std::size_t, std::size_t> range, Choice& found) const {
    if (pairs == logic::Diagram::never || range.first == range.second) return;
    if (bit == first.size()) return found.push_back(range.first);
    pairs = space_.branch(pairs, logic::Space::variable(bit, logic::Side::first), first[bit] == kTrue);
    const std::size_t middle =
        std::partition_point(points_.begin() + range.first, points_.begin() + range.second,
                             [&](const logic::Point& point) { return point[bit] == kTrue; }) -
        points_.begin();
    const ClauseIndex second = logic::Space::variable(bit, logic::Side::second);
    add_partners(space_.branch(pairs, second, true), first, bit + 1, {range.first, middle}, found);
    add_partners(space_.branch(pairs, second, false), first, bit + 1, {middle, range.second}, found);
  }

  const logic::Space& space_;
  const std::vector<logic::Point>& points_;
};

}  // namespace

void improve_as_cover(logic::Space& space, const SuiteProblem& problem, std::span<const logic::Point> pool,
                      PointSuite& suite) {
  std::optional<std::vector<logic::Point>> all = all_useful(space, problem);
  std::vector<logic::Point> points =
      all ? std::move(*all) : std::vector<logic::Point>(pool.begin(), pool.end());
  points.insert(points.end(), suite.points.begin(), suite.points.end());
  std::ranges::sort(points, std::greater{});
  points.erase(std::unique(points.begin(), points.end()), points.end());

  const Listing listing(space, points);
  std::vector<Need> needs;
  needs.reserve(problem.demands.size() + problem.links.size());
  for (const logic::Diagram demand : problem.demands) needs.push_back(listing.of(demand));
  for (const Link& link : problem.links) needs.push_back(listing.of(link));
  std::vector<std::size_t> start;
  start.reserve(suite.points.size());
  for (const logic::Point& point : suite.points) {
    start.push_back(std::ranges::lower_bound(points, point, std::greater{}) - points.begin());
  }

  const Cover cover = search_cover(needs, start, all ? kCoverEffort : 1, suite.lower_bound);
  suite.points.clear();
  for (const std::size_t index : cover.chosen) suite.points.push_back(points[index]);
  if (all) suite.lower_bound = cover.lower_bound;
}

}  // namespace logicov::solver
