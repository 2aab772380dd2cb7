#include "solver/proof/prover.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "solver/proof/absences.h"
#include "solver/proof/explanation.h"
#include "solver/proof/loop_invariants.h"
#include "solver/search/goals.h"
#include "solver/smt/arithmetic_laws.h"
#include "solver/symbolic/explore.h"

namespace logicov::solver {

/// The proofs about one function at one level.
class Prover::Attempt {
 public:
  Attempt(const Prover& prover, FunctionId function, const Level& level, Bounds bounds,
          bool guesses_invariants)
      : prover_(prover),
        unit_(prover.program_.unit),
        function_(function),
        level_(level),
        bounds_(bounds),
        first_(explore(guesses_invariants)),
        goals_(unit_, terms_, first_.trace) {}

  /// The verdict, or else what stands in its way.
  std::optional<Verdict> refute(std::size_t index, Record& record) {
    const Requirement& requirement = prover_.progress_.requirements()[index];
    Refutation refutation{.is_reached = goals_.passes(requirement.probe)};
    std::vector<Term> refuted;
    for (std::size_t way = 0; way < requirement.ways.size(); ++way) {
      const auto [answer, goal] = refute_way(index, way, refutation);
      if (answer != Satisfiable::no) {
        // What a coarser formula lacked says more than that a finer one was too hard.
        if (answer == Satisfiable::yes || record.obstacle.kind == ReasonKind::none)
          record = {!first_.trace.obstacle.empty() ||
                        (answer == Satisfiable::yes &&
                         (!first_.trace.hit_bound || causes_before(requirement.probe).empty())),
                    describe_obstacle(answer, requirement.probe)};
        return std::nullopt;
      }
      refuted.push_back(goal);
    }
    return verdict_for(requirement, refuted, std::move(refutation));
  }

  [[nodiscard]] bool is_spent() const {
    return solver_.work() - fruitful_work_ > level_.allowance() || level_.budget.is_spent();
  }

  [[nodiscard]] Work work() const { return first_.trace.work() + work_of(terms_) + solver_.work(); }

  [[nodiscard]] bool hit_bound() const { return first_.trace.hit_bound; }

 private:
  struct Answer {
    Satisfiable satisfiable = Satisfiable::unknown;
    std::vector<Term> premises;           ///< If not satisfiable, those that are needed for that.
    LoopInvariants::Induction induction;  ///< Its goal is the one that was refuted.
  };

  OpenTrace explore(bool guesses_invariants) {
    premises_.guesses_invariants = guesses_invariants;
    return explore_every_call(prover_.program_, terms_, premises_, function_, bounds_);
  }

  std::pair<Satisfiable, Term> refute_way(std::size_t index, std::size_t number, Refutation& refutation) {
    if (!first_.trace.is_whole) return {Satisfiable::unknown, Term::no};
    const Requirement& requirement = prover_.progress_.requirements()[index];
    const Way& way = requirement.ways[number];
    Satisfiable weakest = Satisfiable::yes;
    for (std::size_t set = 0; set < way.sets.size(); ++set) {
      if (!prover_.progress_.fitting(index, number, set).empty()) continue;
      const Term goal = terms_.both(first_.facts, goals_.fits(requirement, way.sets[set]));
      const Satisfiable answer = ask(goal).satisfiable;
      if (answer == Satisfiable::no) {
        refutation.missing.push_back(&way.sets[set]);
        return {answer, goal};
      }
      if (answer == Satisfiable::unknown) weakest = answer;
    }
    if (!way.same_minors || weakest == Satisfiable::unknown) return {weakest, Term::no};

    if (!second_) {
      second_ = explore(false);
      second_goals_.emplace(unit_, terms_, second_->trace);
    }
    const Term facts = terms_.both(first_.facts, second_->facts);
    const Term goal = terms_.both(facts, goals_.meets_with(requirement, way, *second_goals_));
    return {second_->trace.is_whole ? ask(goal).satisfiable : Satisfiable::unknown, goal};
  }

  Satisfiable check(Term goal, std::vector<Term> premises) {
    premises.push_back(goal);
    return solver_.check(premises, level_.query());
  }

  /// The most general ones first.
  [[nodiscard]] std::vector<Term> usable_premises() const {
    std::vector<Term> all = absences_.usable();
    all.insert(all.begin(), premises_.user_assumptions);
    for (const auto& [probe, premise] : premises_.clauses) all.push_back(premise);
    return all;
  }

  const Answer& ask(Term goal) {
    const auto [entry, is_new] = answers_.try_emplace(goal);
    Answer& answer = entry->second;
    if (!is_new) return answer;
    const std::uint64_t work_before = solver_.work();
    answer.induction.goal = goal;
    if (!premises_.invariants.empty()) {
      answer.induction =
          invariants_.refute(with_laws_of_remainders(terms_, goal), first_.facts, usable_premises());
      answer.satisfiable = answer.induction.answer;
      if (answer.satisfiable != Satisfiable::no) return answer;
    }
    const std::vector<Term> cone = cone_of(terms_, std::array{answer.induction.goal});
    goal = with_laws_of_remainders(terms_, answer.induction.goal);
    do {
      std::vector<Term> premises = usable_premises();
      std::erase_if(premises, [&](Term premise) { return !std::ranges::binary_search(cone, premise); });
      answer.satisfiable = check(goal, premises);
      if (answer.satisfiable != Satisfiable::no) return answer;
      answer.premises = fewest_premises(goal, premises);
    } while (!absences_.are_sound(answer.premises));
    // Only fruitless work counts against a function's share.
    fruitful_work_ += solver_.work() - work_before;
    return answer;
  }

  /// Called right after `all` have refuted `goal`.
  std::vector<Term> fewest_premises(Term goal, std::vector<Term> all) {
    constexpr unsigned kMaxTries = 16;
    std::vector<Term> needed;
    const auto keep_conflict = [&](const std::vector<Term>& from) {
      std::vector<Term> kept;
      std::ranges::copy_if(from, std::back_inserter(kept),
                           [&](Term one) { return std::ranges::count(solver_.conflict(), one) != 0; });
      needed = std::move(kept);
    };
    const auto without = [](std::vector<Term> from, const std::vector<Term>& premises) {
      std::erase_if(from, [&](Term one) { return std::ranges::count(premises, one) != 0; });
      return from;
    };
    const auto try_with = [&](const std::vector<Term>& from) {
      const bool holds = check(goal, from) == Satisfiable::no;
      if (holds) keep_conflict(from);
      return holds;
    };
    keep_conflict(all);
    // A general premise is named only if all the clauses together cannot do without it.
    for (const std::vector<Term>& general : {std::vector{premises_.user_assumptions}, absences_.usable()}) {
      if (without(needed, general) == needed || try_with(without(all, general))) all = without(all, general);
    }
    // Requirements that lie behind the same conflict share its explanation.
    for (const std::vector<Term>& known : explanations_ | std::views::reverse) {
      if (!std::ranges::all_of(known, [&](Term premise) { return std::ranges::count(needed, premise) != 0; }))
        continue;
      if (known.size() == needed.size() || check(goal, known) == Satisfiable::no) return known;
      break;
    }
    std::set<Term> tried{premises_.user_assumptions};
    for (unsigned tries = 0; tries < kMaxTries && needed.size() > 1; ++tries) {
      const auto next = std::ranges::find_if(needed, [&](Term premise) { return !tried.contains(premise); });
      if (next == needed.end()) break;
      tried.insert(*next);
      try_with(without(needed, {*next}));
    }
    if (!needed.empty()) explanations_.push_back(needed);
    return needed;
  }

  Verdict verdict_for(const Requirement& requirement, const std::vector<Term>& refuted,
                      Refutation refutation) {
    std::set<Term> needed;
    std::vector<Term> invariants;
    std::vector<Reason> loops;
    Term whole_goal = Term::no;
    for (const Term goal : refuted) {
      const LoopInvariants::Induction& induction = answers_[goal].induction;
      std::ranges::copy(induction.premises, std::back_inserter(invariants));
      std::ranges::copy(induction.loops, std::back_inserter(loops));
      whole_goal = terms_.either(whole_goal, induction.goal);
      needed.insert(answers_[goal].premises.begin(), answers_[goal].premises.end());
      refutation.goal = terms_.either(refutation.goal, goal);
    }
    refutation.premises.assign(needed.begin(), needed.end());
    Verdict verdict{.status = Status::infeasible,
                    .assumes_user = needed.contains(premises_.user_assumptions)};
    if (!requirement.ways.empty()) verdict.assumed_absent = absences_.behaviours_among(refutation.premises);
    std::ranges::copy(invariants, std::back_inserter(refutation.premises));
    const std::uint64_t work_before = solver_.work();
    ProofExplainer{unit_, prover_.progress_, premises_, terms_, goals_, solver_, first_.facts, level_.query()}
        .explain(requirement, refutation, verdict);
    fruitful_work_ += solver_.work() - work_before;
    verdict.reason.causes = std::move(loops);
    if (prover_.writes_scripts_) {
      std::vector<Term> conditions(needed.begin(), needed.end());
      conditions.push_back(whole_goal);
      verdict.proof = solver_.script(conditions);
    }
    return verdict;
  }

  /// What was approximated before the last passage of `probe`.
  [[nodiscard]] std::vector<Approximation> causes_before(ProbeId probe) const {
    const std::vector<Passage>& passages = first_.trace.passages;
    const auto last = static_cast<std::size_t>(
        passages.rend() - std::ranges::find(passages.rbegin(), passages.rend(), probe, &Passage::probe));
    std::vector<Approximation> causes = first_.trace.approximations;
    std::erase_if(causes,
                  [&](const Approximation& cause) { return last != 0 && cause.passages_before >= last; });
    return causes;
  }

  [[nodiscard]] Reason describe_obstacle(Satisfiable answer, ProbeId probe) const {
    constexpr std::size_t kMaxCauses = 3;
    if (!first_.trace.obstacle.empty()) return {ReasonKind::proof_ruled_out, first_.trace.obstacle};
    if (answer == Satisfiable::unknown) return {ReasonKind::proof_too_hard};
    if (const Premises::Absence* empty = absences_.first_empty())
      return {ReasonKind::proof_would_be_empty, std::string(name_of(empty->behaviour)), empty->line};
    const std::vector<Approximation> causes = causes_before(probe);
    Reason reason{causes.empty() ? ReasonKind::proof_has_counterexample : ReasonKind::proof_is_inexact};
    for (const Approximation& cause : causes | std::views::take(kMaxCauses))
      reason.causes.push_back(cause.what);
    return reason;
  }

  const Prover& prover_;
  const Unit& unit_;
  FunctionId function_;
  const Level& level_;
  Bounds bounds_;
  Terms terms_;
  Premises premises_{terms_};
  OpenTrace first_;
  Goals goals_;
  std::optional<OpenTrace> second_;
  std::optional<Goals> second_goals_;
  Solver solver_{terms_};
  Absences absences_{premises_, solver_, level_.query()};
  LoopInvariants invariants_{terms_, premises_, solver_, level_};
  std::map<Term, Answer> answers_;
  std::vector<std::vector<Term>> explanations_;
  std::uint64_t fruitful_work_ = 0;
};

/// The open requirements that a proof may yet settle, predicate by predicate.
std::vector<std::vector<std::size_t>> Prover::candidates(FunctionId function) {
  const Unit& unit = program_.unit;
  std::map<ProbeId, std::vector<std::size_t>> groups;
  for (const std::size_t index : progress_.open_in(function)) {
    const ProbeId probe = progress_.requirements()[index].probe;
    if (unit.letters_of(probe) != 0 && unit.predicates[unit.probes[probe].predicate].is_shared)
      records_[index] = {true, {ReasonKind::proof_of_shared_code}};
    if (records_[index].is_final || !unit.obstacle_at(probe).empty()) continue;
    const bool is_clause = unit.probes[probe].kind == ProbeKind::clause;
    std::vector<std::size_t>& group =
        groups[is_clause ? unit.predicates[unit.probes[probe].predicate].probe : probe];
    // What the solver learns about a clause helps with its predicate.
    group.insert(is_clause ? group.begin() : group.end(), index);
  }
  const auto lists = std::views::values(groups);
  return {lists.begin(), lists.end()};
}

Turn Prover::prove(FunctionId function, const Level& level) {
  Turn turn;
  // Forgetting a loop at once gives the smallest formula, and often all that a proof needs.
  const Bounds at_once{0, level.bounds().steps / 8};
  for (const auto& [bounds, guesses_invariants] :
       {std::pair(at_once, false), {level.bounds(), false}, {at_once, true}}) {
    // Higher limits seldom find more invariants.
    if (guesses_invariants && level.round % 2 == 1) continue;
    std::vector<std::vector<std::size_t>> groups = candidates(function);
    if (groups.empty() || level.budget.is_spent()) return {turn.work};
    Attempt attempt(*this, function, level, bounds, guesses_invariants);
    // Each round starts somewhere else, so that one hard requirement starves no other.
    std::ranges::rotate(
        groups, groups.begin() + static_cast<std::ptrdiff_t>(groups.size() * (level.round * 3 % 8) / 8));
    for (const std::vector<std::size_t>& group : groups) {
      for (bool has_proved = false; const std::size_t index : group) {
        if (attempt.is_spent() && !has_proved) break;
        std::optional<Verdict> verdict = attempt.refute(index, records_[index]);
        has_proved = verdict.has_value();
        if (verdict) progress_.settle(index, *std::move(verdict));
      }
    }
    turn.work += attempt.work();
    if (!attempt.hit_bound()) break;
  }
  return {turn.work, !candidates(function).empty()};
}

Reason Prover::obstacle(std::size_t requirement) const {
  const auto record = records_.find(requirement);
  const bool was_tried = record != records_.end() && record->second.obstacle.kind != ReasonKind::none;
  return was_tried ? record->second.obstacle : Reason{ReasonKind::proof_out_of_time};
}

}  // namespace logicov::solver
