#include "solver/proof/equivalence.h"

#include "solver/proof/absences.h"
#include "solver/smt/arithmetic_laws.h"
#include "solver/symbolic/explore.h"

namespace logicov::solver {
namespace {

Term passing(Terms& terms, const Trace& trace, ProbeId probe) {
  Term any = Term::no;
  for (const Passage& passage : trace.passages) {
    if (passage.probe == probe) any = terms.either(any, passage.reached);
  }
  return any;
}

}  // namespace

Term infection_in(Terms& terms, const Trace& trace, const MutationSite& site) {
  Term any = passing(terms, trace, site.infected);
  // A try that does not come to its comparison has met undefined behaviour.
  Term tried = Term::no;
  for (const Passage& passage : trace.passages) {
    if (passage.probe == site.tried) any = terms.either(any, std::exchange(tried, passage.reached));
    if (passage.probe == site.intact) tried = terms.both(tried, terms.negate(passage.reached));
  }
  return terms.either(any, tried);
}

std::vector<Equivalence::Method> Equivalence::methods() const {
  const Bounds at_once{0, level_.bounds().steps};
  std::vector<Method> methods{{at_once}, {{level_.bounds().rounds, kTwinCost * level_.bounds().steps}}};
  // Invariants are dear, since they must be found again for each mutant.
  if (level_.round % 2 == 1) methods.insert(methods.begin() + 1, {at_once, true});
  return methods;
}

std::optional<Verdict> Equivalence::refute(Refuter& refuter, Term goal, Term facts, ReasonKind reason) {
  std::optional<Verdict> verdict = refuter.refute(goal, facts, reason);
  work_ += refuter.work();
  is_limited_ |= refuter.was_limited();
  return verdict;
}

std::map<ProbeId, Verdict> Equivalence::unreached(FunctionId function, const std::set<ProbeId>& sites) {
  std::map<ProbeId, Verdict> verdicts;
  for (const auto& [bounds, guesses_invariants] : methods()) {
    if (verdicts.size() == sites.size() || level_.budget.is_spent()) break;
    Refuter refuter(level_, guesses_invariants, writes_scripts_);
    const OpenTrace open =
        explore_every_call(program_, refuter.terms, refuter.premises, function, bounds, {.checks = true});
    std::map<Term, std::optional<Verdict>> answers;
    for (const ProbeId site : sites) {
      if (verdicts.contains(site) || !open.trace.is_whole || level_.budget.is_spent()) continue;
      const auto [answer, is_new] = answers.try_emplace(passing(refuter.terms, open.trace, site));
      if (is_new)
        answer->second = refute(refuter, answer->first, open.facts, ReasonKind::mutant_never_reached);
      if (answer->second) verdicts[site] = *answer->second;
    }
    if (!open.trace.hit_bound) break;
    is_limited_ |= bounds.rounds != 0;
  }
  return verdicts;
}

std::optional<Verdict> Equivalence::never_infects(MutantId id) {
  const Mutant& mutant = program_.unit.mutants[id];
  if (!mutant.site.is_complete) return std::nullopt;
  for (const auto& [bounds, guesses_invariants] : methods()) {
    if (level_.budget.is_spent()) break;
    Refuter refuter(level_, guesses_invariants, writes_scripts_);
    Terms& terms = refuter.terms;
    Term goal = Term::no;
    Term facts = Term::yes;
    bool hit_bound = false;
    for (const Version version : {Version::of(id, true), Version{.checks = true}}) {
      if (version.number == 0 && !mutant.site.checks_original) continue;
      const OpenTrace open =
          explore_every_call(program_, terms, refuter.premises, mutant.function, bounds, version);
      goal =
          terms.either(goal, open.trace.is_whole ? infection_in(terms, open.trace, mutant.site) : Term::yes);
      facts = terms.both(facts, open.facts);
      hit_bound |= open.trace.hit_bound;
    }
    if (std::optional<Verdict> verdict = refute(refuter, goal, facts, ReasonKind::mutant_never_infects))
      return verdict;
    if (!hit_bound) return std::nullopt;
  }
  is_limited_ = true;
  return std::nullopt;
}

std::optional<Verdict> Equivalence::never_propagates(MutantId id) {
  for (const auto& [bounds, guesses_invariants] : methods()) {
    if (level_.budget.is_spent()) break;
    Refuter refuter(level_, guesses_invariants, writes_scripts_);
    const Duel duel =
        bounds.rounds == 0
            ? duel_in_lockstep(program_, refuter.terms, refuter.premises, bounds.steps, id)
            : duel_in_every_call(program_, refuter.terms, refuter.premises, level_.bounds(), id);
    const Term goal = refuter.terms.either(duel.differs, duel.fails);
    if (std::optional<Verdict> verdict =
            refute(refuter, goal, duel.facts, ReasonKind::mutant_never_propagates))
      return verdict;
    is_limited_ |= duel.hit_bound;
  }
  return std::nullopt;
}

}  // namespace logicov::solver
