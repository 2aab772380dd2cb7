#include <algorithm>
#include <utility>

#include "solver/suite/cover/searches.h"

namespace logicov::solver::cover {
namespace {

class Brancher {
 public:
  Brancher(const Instance& instance, Indices& best, std::size_t floor, Work& work)
      : instance_(instance),
        best_(best),
        floor_(floor),
        work_(work),
        selection_(instance, {}, work),
        banned_(instance.names.size()),
        marks_(instance.names.size()),
        shares_(instance.names.size()) {}

  std::size_t run() {
    floor_ = std::max(floor_, bound(demands()));
    return search() ? best_.size() : floor_;
  }

 private:
  /// Whether it looked at every completion of the selection that could beat the best.
  bool search() {
    if (selection_.is_cover() && selection_.members().size() < best_.size()) best_ = selection_.members();
    if (best_.size() <= floor_ || selection_.members().size() + 1 >= best_.size()) return true;
    if (work_.is_spent()) return false;

    std::vector<Indices> open = demands();
    if (open.front().empty()) return true;
    const std::size_t least = selection_.members().size() + bound(open);
    Indices branches = std::move(open.front());
    open.clear();
    std::ranges::sort(branches, std::greater{}, [&](Index each) { return std::pair(shares_[each], ~each); });

    bool complete = true;
    for (const Index candidate : branches) {
      if (!complete || least >= best_.size()) break;
      selection_.add(candidate);
      complete = search();
      selection_.remove(candidate);
      banned_[candidate] = true;
    }
    for (const Index candidate : branches) banned_[candidate] = false;
    return complete;
  }

  /// Sets of candidates that each must give one more to the selection, smallest first.
  std::vector<Indices> demands() {
    std::vector<Indices> all;
    for (const Index need : selection_.open_needs()) {
      all.push_back(demand(need, &Instance::Pair::first, &Instance::Pair::second));
      if (instance_.needs[need].size() == 1) continue;
      all.push_back(demand(need, &Instance::Pair::second, &Instance::Pair::first));
    }
    std::ranges::sort(all, [](const Indices& a, const Indices& b) {
      return a.size() != b.size() ? a.size() < b.size() : a < b;
    });
    return all;
  }

  /// The candidates of one choice that is not yet hit from each pair of `need`.
  Indices demand(Index need, Index Instance::Pair::* preferred, Index Instance::Pair::* other) {
    Indices found;
    ++mark_;
    for (const Index index : instance_.needs[need]) {
      const Instance::Pair& pair = instance_.pairs[index];
      const Indices& choice =
          instance_.choices[selection_.is_hit(pair.*preferred) ? pair.*other : pair.*preferred];
      work_.spend(2 * choice.size() + 2);
      for (const Index candidate : choice) {
        if (!banned_[candidate] && std::exchange(marks_[candidate], mark_) != mark_)
          found.push_back(candidate);
      }
    }
    work_.spend(2 * found.size() + 48);
    return found;
  }

  /// The fewest further candidates that `demands` can take, by the better of two arguments.
  std::size_t bound(const std::vector<Indices>& demands) {
    // Demands that share no candidate take one each.
    std::size_t disjoint = 0;
    ++mark_;
    for (const Indices& demand : demands) {
      for (const Index each : demand) shares_[each] = 0;
      if (std::ranges::any_of(demand, [&](Index each) { return marks_[each] == mark_; })) continue;
      for (const Index each : demand) marks_[each] = mark_;
      ++disjoint;
    }
    // A demand whose candidates serve at most k demands each costs at least 1/k of a candidate.
    for (const Indices& demand : demands) {
      for (const Index each : demand) ++shares_[each];
    }
    constexpr std::size_t kWhole = 1U << 20U;
    std::size_t parts = 0;
    for (const Indices& demand : demands) {
      Index most = 1;
      for (const Index each : demand) most = std::max(most, shares_[each]);
      parts += kWhole / most;
    }
    return std::max(disjoint, (parts + kWhole - 1) / kWhole);
  }

  const Instance& instance_;
  Indices& best_;
  std::size_t floor_;
  Work& work_;
  Selection selection_;
  std::vector<bool> banned_;  ///< Every cover with one of these has been looked at.
  std::vector<std::size_t> marks_;
  std::size_t mark_ = 0;
  Indices shares_;  ///< For each candidate, the demands that it serves.
};

}  // namespace

std::size_t branch_and_bound(const Instance& instance, Indices& best, std::size_t floor, Work work) {
  return Brancher(instance, best, floor, work).run();
}

}  // namespace logicov::solver::cover
