#include "solver/suite/cover/instance.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace logicov::solver::cover {
namespace {

/// A need of k alternatives is 2^k needs of one choice, which prune and bound far better.
constexpr std::size_t kMaxExpandedAlternatives = 2;

template <class Item>
std::vector<Item> sorted_set(std::vector<Item> items) {
  if (!std::ranges::is_sorted(items)) std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return items;
}

/// The choices that are all met exactly when one of `alternatives` is.
std::vector<Choice> expanded(const std::vector<const Alternative*>& alternatives) {
  std::vector<Choice> unions(1);
  for (const Alternative* alternative : alternatives) {
    std::vector<Choice> longer;
    for (const Choice& choice : *alternative) {
      for (Choice joined : unions) {
        joined.insert(joined.end(), choice.begin(), choice.end());
        longer.push_back(std::move(joined));
      }
    }
    unions = std::move(longer);
  }
  return unions;
}

}  // namespace

Instance::Instance(const std::vector<Need>& given) {
  std::map<Choice, Index> known;
  const auto intern = [&](const Choice& choice) {
    return known.try_emplace(sorted_set(choice), static_cast<Index>(known.size())).first->second;
  };
  std::set<std::vector<std::pair<Index, Index>>> distinct;
  for (const Need& need : given) {
    std::vector<const Alternative*> usable;
    for (const Alternative& alternative : need) {
      if (std::ranges::none_of(alternative, &Choice::empty)) usable.push_back(&alternative);
    }
    if (usable.empty() || std::ranges::any_of(usable, &Alternative::empty)) continue;
    if (usable.size() <= kMaxExpandedAlternatives) {
      for (const Choice& choice : expanded(usable)) {
        const Index only = intern(choice);
        distinct.insert({{only, only}});
      }
      continue;
    }
    std::vector<std::pair<Index, Index>> ends;
    for (const Alternative* alternative : usable) {
      const Index first = intern(alternative->front());
      ends.emplace_back(first, intern(alternative->back()));
    }
    distinct.insert(sorted_set(std::move(ends)));
  }

  for (const auto& [choice, index] : known) names.insert(names.end(), choice.begin(), choice.end());
  names = sorted_set(std::move(names));
  choices.resize(known.size());
  for (const auto& [choice, index] : known) choices[index] = candidates_named(choice);
  choices_with.resize(names.size());
  for (Index choice = 0; choice < choices.size(); ++choice) {
    for (const Index candidate : choices[choice]) choices_with[candidate].push_back(choice);
  }
  pairs_with.resize(choices.size());
  for (const auto& ends : distinct) {
    Indices& need = needs.emplace_back();
    for (const auto& [first, second] : ends) {
      need.push_back(static_cast<Index>(pairs.size()));
      pairs.push_back({static_cast<Index>(needs.size() - 1), first, second});
      pairs_with[first].push_back(need.back());
      if (second != first) pairs_with[second].push_back(need.back());
    }
  }
}

Indices Instance::candidates_named(const std::vector<std::size_t>& numbers) const {
  Indices found;
  for (const std::size_t number : numbers) {
    const auto at = std::ranges::lower_bound(names, number);
    if (at != names.end() && *at == number) found.push_back(static_cast<Index>(at - names.begin()));
  }
  return sorted_set(std::move(found));
}

Indices Instance::drop_dominated(Work& work) {
  Indices stand_in(names.size());
  std::iota(stand_in.begin(), stand_in.end(), 0);
  Indices order = stand_in;
  std::ranges::sort(order, std::greater{},
                    [&](Index each) { return std::pair(choices_with[each].size(), ~each); });

  std::vector<Indices> kept(choices.size());
  for (const Index candidate : order) {
    const Indices& own = choices_with[candidate];
    const Index rarest = std::ranges::min(own, {}, [&](Index choice) { return kept[choice].size(); });
    for (const Index rival : kept[rarest]) {
      if (work.is_spent()) break;
      work.spend(4);
      if (!std::ranges::includes(choices_with[rival], own)) continue;
      stand_in[candidate] = rival;
      break;
    }
    if (stand_in[candidate] != candidate) continue;
    for (const Index choice : own) kept[choice].push_back(candidate);
  }
  for (Indices& choice : kept) std::ranges::sort(choice);
  choices = std::move(kept);
  return stand_in;
}

Selection::Selection(const Instance& instance, const Indices& members, Work& work)
    : instance_(instance),
      work_(work),
      hits_(instance.choices.size()),
      met_(instance.needs.size()),
      weights_(instance.needs.size(), 1),
      open_(instance.needs.size()) {
  for (const Index member : members) add(member);
}

std::uint64_t Selection::add(Index candidate) {
  members_.push_back(candidate);
  work_.spend(instance_.choices_with[candidate].size() + 4);
  std::uint64_t gain = 0;
  for (const Index choice : instance_.choices_with[candidate]) {
    if (hits_[choice]++ != 0) continue;
    work_.spend(2 * instance_.pairs_with[choice].size());
    for (const Index index : instance_.pairs_with[choice]) {
      const Instance::Pair& pair = instance_.pairs[index];
      if (!is_hit(pair.first) || !is_hit(pair.second) || met_[pair.need]++ != 0) continue;
      gain += weights_[pair.need];
      --open_;
    }
  }
  return gain;
}

std::uint64_t Selection::remove(Index candidate) {
  members_.erase(std::ranges::find(members_, candidate));
  work_.spend(instance_.choices_with[candidate].size() + members_.size() / 4 + 4);
  std::uint64_t loss = 0;
  for (const Index choice : instance_.choices_with[candidate]) {
    if (hits_[choice] == 1) {
      work_.spend(2 * instance_.pairs_with[choice].size());
      for (const Index index : instance_.pairs_with[choice]) {
        const Instance::Pair& pair = instance_.pairs[index];
        if (!is_hit(pair.first) || !is_hit(pair.second) || --met_[pair.need] != 0) continue;
        loss += weights_[pair.need];
        ++open_;
      }
    }
    --hits_[choice];
  }
  return loss;
}

void Selection::stress_open_needs() {
  for (const Index need : open_needs()) ++weights_[need];
}

Indices Selection::open_needs() const {
  work_.spend(met_.size() / 2 + 8);
  Indices open;
  for (Index need = 0; need < met_.size(); ++need) {
    if (met_[need] == 0) open.push_back(need);
  }
  return open;
}

}  // namespace logicov::solver::cover
