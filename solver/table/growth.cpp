#include <algorithm>

#include "model/random.h"
#include "solver/table/suite_problem.h"

namespace logicov::solver {
namespace {

constexpr std::array kSides{logic::Side::first, logic::Side::second};

class Growth {
 public:
  Growth(logic::Space& space, const SuiteProblem& problem, const logic::Point& seed, unsigned attempt)
      : space_(space), seed_(seed), is_random_(attempt != 0), random_{attempt}, demands_(problem.demands) {
    for (const Link& link : problem.links) links_.push_back({&link});
    if (!is_random_) return;
    random_.shuffle(demands_);
    random_.shuffle(links_);
  }

  std::vector<logic::Point> run() && {
    while (!demands_.empty() || !links_.empty()) {
      const std::optional<logic::Point> partner = completing_a_pair();
      add(partner ? *partner : serving_most());
    }
    return std::move(suite_);
  }

 private:
  struct OpenLink {
    const Link* link;
    std::array<std::vector<std::size_t>, 2> tests;  ///< Those of the suite at each end.
  };

  std::optional<logic::Point> completing_a_pair() {
    for (const OpenLink& open : links_) {
      const std::size_t count = open.tests[0].size() + open.tests[1].size();
      if (count == 0) continue;
      const std::size_t pick = is_random_ ? random_.below(count) : 0;
      const bool is_first = pick < open.tests[0].size();
      const logic::Point& test =
          suite_[is_first ? open.tests[0][pick] : open.tests[1][pick - open.tests[0].size()]];
      return space_.nearest(
          space_.partners(open.link->pairs, test, is_first ? logic::Side::first : logic::Side::second), test);
    }
    return std::nullopt;
  }

  logic::Point serving_most() {
    std::vector<logic::Diagram> wanted = demands_;
    for (const OpenLink& open : links_)
      wanted.insert(wanted.end(), open.link->ends.begin(), open.link->ends.end());
    const auto has_seed = [&](logic::Diagram set) { return space_.has(set, seed_); };
    if (suite_.empty() && demands_.empty() && std::ranges::any_of(wanted, has_seed)) return seed_;

    logic::Diagram common = wanted.front();
    for (const logic::Diagram set : wanted) {
      if (space_.is_crowded() || space_.is_single(common)) break;
      if (const logic::Diagram fewer = space_.both(common, set); fewer != logic::Diagram::never)
        common = fewer;
    }
    return space_.nearest(common, seed_);
  }

  void add(const logic::Point& point) {
    std::erase_if(demands_, [&](logic::Diagram demand) { return space_.has(demand, point); });
    for (OpenLink& open : links_) {
      bool is_met = false;
      for (const logic::Side side : kSides) {
        if (!space_.has(open.link->ends[index_of(side)], point)) continue;
        open.tests[index_of(side)].push_back(suite_.size());
        is_met =
            is_met || std::ranges::any_of(open.tests[index_of(logic::opposite(side))], [&](std::size_t test) {
              if (test == suite_.size()) return false;
              return side == logic::Side::first ? space_.has(open.link->pairs, point, suite_[test])
                                                : space_.has(open.link->pairs, suite_[test], point);
            });
      }
      if (is_met) open.link = nullptr;
    }
    std::erase_if(links_, [](const OpenLink& open) { return open.link == nullptr; });
    suite_.push_back(point);
  }

  logic::Space& space_;
  const logic::Point& seed_;
  bool is_random_;
  Random random_;
  std::vector<logic::Diagram> demands_;
  std::vector<OpenLink> links_;
  std::vector<logic::Point> suite_;
};

}  // namespace

std::vector<logic::Point> grow_suite(logic::Space& space, const SuiteProblem& problem,
                                     const logic::Point& seed, unsigned attempt) {
  return Growth(space, problem, seed, attempt).run();
}

}  // namespace logicov::solver
