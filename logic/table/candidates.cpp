#include "logic/table/candidates.h"

#include <algorithm>

namespace logicov::logic {

/// Follows the evaluation of a view in one test, or in two at once, and keeps the tests whose letters
/// have a completion in a set of rows. Two tests must agree on each minor letter that both have.
class CandidateFinder::Walk {
 public:
  /// `wanted` has the major letter of each test that takes part.
  Walk(CandidateFinder& finder, ProbeId probe, std::optional<ClauseIndex> major, std::string wanted)
      : space_(finder.space_),
        view_(finder.views_[probe]),
        placed_(finder.placed(probe)),
        end_(static_cast<ClauseIndex>(view_.letters.size())),
        major_(major.value_or(end_)),
        wanted_(std::move(wanted)) {}

  Diagram through(Diagram rows) {
    if (view_.first > major_) return Diagram::never;
    return from(rows, view_.first, wanted_.size() == 2 ? view_.first : end_);
  }

 private:
  Diagram from(Diagram rows, ClauseIndex first, ClauseIndex second) {
    const ClauseIndex at = std::min(first, second);
    if (rows == Diagram::never) return rows;
    if (at == end_) return Diagram::always;
    const Memo<Diagram>::Key key{index_of(rows), first, second};
    if (const auto known = done_.find(key)) return *known;

    rows = skip_to(rows, at);
    const Diagram result = over_letters(Side::first, at, first, [&](char a, ClauseIndex first_next) {
      return over_letters(Side::second, at, second, [&](char b, ClauseIndex second_next) {
        if (at != major_ && a != kNoValue && b != kNoValue && a != b) return Diagram::never;
        const char letter = a != kNoValue ? a : b;
        return from(letter == kNoValue ? rows : space_.branch(rows, at, letter == kTrue), first_next,
                    second_next);
      });
    });
    return done_.keep(key, result);
  }

  /// Joins what `rest` gives for each letter that one test, now at `position`, can have at `at`.
  template <class Rest>
  Diagram over_letters(Side side, ClauseIndex at, ClauseIndex position, Rest rest) {
    if (position != at) return rest(kNoValue, position);
    const auto with = [&](char letter) {
      const ClauseIndex next = view_.letters[at].next[letter == kTrue ? 1 : 0];
      const bool misses_major =
          at == major_ ? letter != wanted_[index_of(side)] : at < major_ && next > major_;
      return misses_major ? Diagram::never : rest(letter, next);
    };
    const auto on_side = [&](Diagram points) {
      return side == Side::first ? points : space_.as_second(points);
    };
    const Letter& letter = placed_.letters[at];
    Diagram otherwise = with(kFalse);
    if (!letter.is_total) otherwise = space_.choose(on_side(letter.if_false), otherwise, with(kNoValue));
    return space_.choose(on_side(letter.if_true), with(kTrue), otherwise);
  }

  /// `rows` with any values for the letters before `at`.
  Diagram skip_to(Diagram rows, ClauseIndex at) {
    const ClauseIndex tested = space_.top(rows);
    if (tested >= at) return rows;
    if (const auto known = skipped_.find({index_of(rows), at})) return *known;
    const Diagram low = skip_to(space_.branch(rows, tested, false), at);
    return skipped_.keep({index_of(rows), at},
                         space_.either(low, skip_to(space_.branch(rows, tested, true), at)));
  }

  Space& space_;
  const View& view_;
  const Placed& placed_;
  ClauseIndex end_;
  ClauseIndex major_;
  std::string wanted_;
  Memo<Diagram> done_;
  Memo<Diagram> skipped_;
};

const CandidateFinder::Placed& CandidateFinder::placed(ProbeId probe) {
  if (const auto known = placed_.find(probe); known != placed_.end()) return known->second;
  const View& view = views_[probe];
  Placed result{view.within ? fitting(view.within->probe, Diagram::always, view.within->letter)
                            : Diagram::always};
  for (const View::Letter& letter : view.letters) {
    const Diagram if_false = inputs_.where(letter.value, false);
    const Diagram if_true = inputs_.where(letter.value, true);
    result.letters.push_back({if_false, if_true, if_false == space_.negate(if_true)});
  }
  return placed_.emplace(probe, std::move(result)).first->second;
}

Diagram CandidateFinder::fitting(ProbeId probe, Diagram rows, std::optional<ClauseIndex> major) {
  if (!major) return space_.both(Walk(*this, probe, major, {kNoValue}).through(rows), placed(probe).reached);
  Diagram points = Diagram::never;
  for (const bool value : {true, false}) {
    const Diagram minors = space_.restrict(rows, *major, value);
    points = space_.either(points, Walk(*this, probe, major, {letter_of(value)}).through(minors));
  }
  return space_.both(points, placed(probe).reached);
}

Diagram CandidateFinder::linked(const Requirement& requirement, const Way& way) {
  const ClauseIndex major = requirement.major.value();
  const Diagram first = space_.of(way.sets[0]);
  const Diagram second = space_.of(way.sets[1]);
  Diagram pairs = Diagram::never;
  for (const bool a : {true, false}) {
    const Diagram minors = space_.restrict(first, major, a);
    for (const bool b : {true, false}) {
      if (minors == Diagram::never) break;
      const Diagram common = space_.both(minors, space_.restrict(second, major, b));
      pairs = space_.either(
          pairs, Walk(*this, requirement.probe, major, {letter_of(a), letter_of(b)}).through(common));
    }
  }
  return within(pairs, true, placed(requirement.probe).reached);
}

Diagram CandidateFinder::within(Diagram set, bool are_pairs, Diagram points) {
  set = space_.both(set, points);
  return are_pairs ? space_.both(set, space_.as_second(points)) : set;
}

Candidates CandidateFinder::candidates(const Requirement& requirement) {
  const bool is_linked = std::ranges::any_of(requirement.ways, &Way::same_minors);
  Candidates result{.demands = std::vector<Diagram>(is_linked ? 0 : 1, Diagram::never)};
  Diagram any = Diagram::never;
  bool has_way = false;
  for (const Way& way : requirement.ways) {
    result.are_pairs = way.sets.size() == 2;
    if (std::ranges::any_of(way.sets, &RowSet::empty)) continue;
    has_way = true;
    if (way.same_minors) {
      any = space_.either(any, linked(requirement, way));
      continue;
    }
    // One of the ways is met exactly if, however one set is picked from each way, a picked set is.
    std::vector<Diagram> sets;
    std::vector<Diagram> unions;
    for (const RowSet& set : way.sets) {
      sets.push_back(fitting(requirement.probe, space_.of(set), requirement.major));
      const Diagram allowed = space_.both(sets.back(), inputs_.allowed());
      for (const Diagram demand : result.demands) unions.push_back(space_.either(demand, allowed));
    }
    result.demands = std::move(unions);
    any = space_.either(any, result.are_pairs ? space_.both(sets[0], space_.as_second(sets[1])) : sets[0]);
  }

  result.set = within(any, result.are_pairs, inputs_.allowed());
  if (result.set != Diagram::never) return result;
  if (any == Diagram::never) return {.hindrance = has_way ? Hindrance::repeats : Hindrance::structure};
  const bool is_possible = within(any, result.are_pairs, inputs_.possible()) != Diagram::never;
  return {.hindrance = is_possible ? Hindrance::assumptions : Hindrance::values};
}

}  // namespace logicov::logic
