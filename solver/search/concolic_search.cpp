#include "solver/search/concolic_search.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "solver/search/bounded_search.h"
#include "solver/search/fuzzer.h"
#include "solver/symbolic/explore.h"

namespace logicov::solver {
namespace {

/// How often one flip is tried along one path, which may pass it in every round of a loop.
constexpr unsigned kTriesPerPath = 2;
constexpr std::size_t kMaxConditions = 400;

/// Groups the conditions of a path's prefix by the variables that they share.
class Slicer {
 public:
  Slicer(const Terms& terms, std::span<const Term> path)
      : terms_(terms), path_(path), groups_(terms.size()), seen_(terms.size()) {}

  /// `goal`, after those among the first `prefix` conditions that bear on it. `prefix` must not decrease.
  std::vector<Term> slice(Term goal, std::size_t prefix) {
    for (; joined_ < prefix; ++joined_) join(path_[joined_]);
    std::set<std::size_t> groups;
    for (const Term term : cone_of(terms_, std::array{goal})) {
      if (seen_[index_of(term)]) groups.insert(groups_.find_set(std::size_t{index_of(term)}));
    }
    std::set<Term> conditions{goal};
    for (const Term condition : path_.first(prefix)) {
      if (groups.contains(groups_.find_set(std::size_t{index_of(condition)}))) conditions.insert(condition);
    }
    return {conditions.begin(), conditions.end()};
  }

 private:
  void join(Term term) {
    if (terms_.value(term) || seen_[index_of(term)]) return;
    seen_[index_of(term)] = true;
    for (unsigned index = 0; index < terms_[term].arity(); ++index) {
      const Term operand = terms_[term].operand(index);
      join(operand);
      if (!terms_.value(operand))
        groups_.union_set(std::size_t{index_of(term)}, std::size_t{index_of(operand)});
    }
  }

  const Terms& terms_;
  std::span<const Term> path_;
  boost::disjoint_sets_with_storage<> groups_;
  std::vector<bool> seen_;
  std::size_t joined_ = 0;
};

}  // namespace

bool ConcolicSearch::is_wanted(const Flip& flip) const {
  return progress_.has_open_at(flip.probe) &&
         std::ranges::none_of(progress_.rows_of(flip.probe), [&](const Row& row) {
           return std::ranges::equal(flip.row, row, [](char wanted, char letter) {
             return wanted == kNoValue || wanted == letter;
           });
         });
}

Turn ConcolicSearch::follow(const Entry& entry, const Level& level, Work allowance) {
  Terms terms;
  Holes holes(corpus_.machine().program(), terms, entry.plan, level.may_force);
  const Trace trace = follow_plan(corpus_.machine().program(), terms, holes, 4 * level.bounds().steps);
  Slicer slicer(terms, trace.path);
  std::optional<Solver> solver;
  std::map<std::pair<ProbeId, Row>, unsigned> tries;
  const Work before = corpus_.steps();
  const auto work = [&] {
    return trace.work() + work_of(terms) + corpus_.steps() - before + (solver ? solver->work() : 0);
  };
  bool is_limited = trace.hit_bound;

  for (const Flip& flip : trace.flips) {
    if (work() > allowance || level.budget.is_spent()) return {work(), true};
    if (tries[{flip.probe, flip.row}] == kTriesPerPath || !is_wanted(flip)) continue;
    ++tries[{flip.probe, flip.row}];
    const auto solve = [&](const std::vector<Term>& conditions) {
      if (conditions.size() > kMaxConditions) return false;
      if (!solver) solver.emplace(terms);
      const Satisfiable answer = solver->check(conditions, level.query());
      is_limited |= answer == Satisfiable::unknown;
      if (answer != Satisfiable::yes) return false;
      corpus_.offer(plan_from_model(terms, holes, *solver, conditions), Corpus::Origin::solver,
                    step_limit_after(trace));
      return true;
    };
    // The path is often stricter than it need be, so the goal alone is worth a try.
    const std::vector<Term> conditions = slicer.slice(flip.condition, flip.prefix);
    if (!solve(conditions) && conditions.size() > 1) solve({flip.condition});
  }
  return {work(), is_limited};
}

Turn ConcolicSearch::follow_into(FunctionId function, const Level& level) {
  const Unit& unit = corpus_.machine().program().unit;
  Random& random = corpus_.random();
  Turn turn;
  for (unsigned misses = 0; turn.work < level.allowance() && misses < 32 && !level.budget.is_spent();) {
    const std::vector<std::size_t> open = progress_.open_in(function);
    if (open.empty()) break;
    const std::vector<EntryId>& near =
        corpus_.passing(approach_to(unit, progress_.requirements()[random.pick(open)].probe));
    const std::optional<EntryId> id = near.empty() ? std::nullopt : std::optional(random.pick_late(near));
    if (id && corpus_[*id].steps <= 4 * level.bounds().steps &&
        followed_.emplace(*id, level.round, level.may_force).second) {
      const Turn one = follow(corpus_[*id], level, level.allowance());
      turn = {turn.work + one.work, turn.is_limited || one.is_limited};
    } else {
      turn.is_limited |= id && corpus_[*id].steps > 4 * level.bounds().steps;
      ++misses;
    }
  }
  return turn;
}

}  // namespace logicov::solver
