#include <algorithm>
#include <limits>
#include <tuple>
#include "model/random.h"

#include "solver/suite/cover/searches.h"

namespace logicov::solver::cover {
namespace {

/// The most candidates that one step weighs up for an open need.
constexpr std::size_t kSampleSize = 48;

class Swapper {
 public:
  Swapper(const Instance& instance, const Indices& start, Work& work)
      : instance_(instance),
        work_(work),
        selection_(instance, start, work),
        moved_at_(instance.names.size()) {}

  void run(Indices& best, std::size_t floor) {
    while (true) {
      while (selection_.is_cover()) {
        if (selection_.members().size() < best.size()) best = selection_.members();
        if (best.size() <= std::max<std::size_t>(floor, 1)) return;
        remove_cheapest();
      }
      if (work_.is_spent()) return;
      ++step_;
      remove_cheapest();
      selection_.stress_open_needs();
      const Indices open = selection_.open_needs();
      add_best(helpers(open[random_.below(open.size())]));
    }
  }

 private:
  [[nodiscard]] bool just_moved(Index candidate) const { return moved_at_[candidate] + 1 >= step_; }

  void remove_cheapest() {
    const Indices members = selection_.members();
    move(least(members,
               [&](Index member) {
                 const std::uint64_t loss = selection_.remove(member);
                 selection_.add(member);
                 return loss;
               }),
         &Selection::remove);
  }

  void add_best(const Indices& candidates) {
    move(least(candidates,
               [&](Index candidate) {
                 const std::uint64_t gain = selection_.add(candidate);
                 selection_.remove(candidate);
                 return std::numeric_limits<std::uint64_t>::max() - gain;
               }),
         &Selection::add);
  }

  void move(Index candidate, std::uint64_t (Selection::*change)(Index)) {
    (selection_.*change)(candidate);
    moved_at_[candidate] = step_;
  }

  /// The cheapest candidate that would not undo the last step, and of those the longest unmoved.
  template <class Cost>
  Index least(const Indices& candidates, Cost cost) {
    std::vector<std::tuple<bool, std::uint64_t, std::size_t, Index>> ranks;
    ranks.reserve(candidates.size());
    for (const Index each : candidates)
      ranks.emplace_back(just_moved(each), cost(each), moved_at_[each], each);
    return std::get<3>(std::ranges::min(ranks));
  }

  /// Candidates that would meet `need`, or failing that begin to.
  Indices helpers(Index need) {
    Indices lacking;
    for (const Index index : instance_.needs[need]) {
      const Instance::Pair& pair = instance_.pairs[index];
      if (pair.first == pair.second || selection_.is_hit(pair.first)) lacking.push_back(pair.second);
      if (selection_.is_hit(pair.second)) lacking.push_back(pair.first);
    }
    const Indices& pairs = instance_.needs[need];
    if (lacking.empty()) lacking.push_back(instance_.pairs[pairs[random_.below(pairs.size())]].first);

    Indices found;
    for (const Index choice : lacking) {
      found.insert(found.end(), instance_.choices[choice].begin(), instance_.choices[choice].end());
    }
    work_.spend(pairs.size() + found.size() / 8 + 32);
    if (found.size() <= kSampleSize) return found;
    Indices sample(kSampleSize);
    for (Index& each : sample) each = found[random_.below(found.size())];
    return sample;
  }

  const Instance& instance_;
  Work& work_;
  Selection selection_;
  std::vector<std::size_t> moved_at_;
  std::size_t step_ = 2;
  Random random_;
};

}  // namespace

void swap_candidates(const Instance& instance, Indices& best, std::size_t floor, Work work) {
  Swapper(instance, best, work).run(best, floor);
}

}  // namespace logicov::solver::cover
