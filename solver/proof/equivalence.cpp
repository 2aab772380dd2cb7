#include "solver/proof/equivalence.h"

#include "solver/proof/absences.h"
#include "solver/symbolic/explore.h"
#include "solver/smt/arithmetic_laws.h"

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

std::array<Bounds, 2> Equivalence::bounds() const {
  return {{{0, level_.bounds().steps}, {level_.bounds().rounds, kTwinCost * level_.bounds().steps}}};
}

std::optional<Verdict> Equivalence::refute(Terms& terms, Solver& solver, const Premises& premises, Term goal,
                                           ReasonKind reason) {
  goal = with_laws_of_remainders(terms, goal);
  Absences absences(premises, solver, level_.query());
  std::vector<Term> conditions = absences.usable();
  conditions.push_back(goal);
  const Satisfiable answer = goal == Term::no ? Satisfiable::no : solver.check(conditions, level_.query());
  is_limited_ |= answer == Satisfiable::unknown;
  if (answer != Satisfiable::no) return std::nullopt;
  const std::vector<Term> needed = goal == Term::no ? std::vector<Term>{} : solver.conflict();
  if (!absences.are_sound(needed)) return std::nullopt;
  return Verdict{.status = Status::infeasible,
                 .reason = {reason},
                 .assumed_absent = absences.behaviours_among(needed),
                 .proof = writes_scripts_ ? solver.script(conditions) : ""};
}

std::map<ProbeId, Verdict> Equivalence::unreached(FunctionId function, const std::set<ProbeId>& sites) {
  std::map<ProbeId, Verdict> verdicts;
  for (const Bounds limits : bounds()) {
    if (verdicts.size() == sites.size()) break;
    Terms terms;
    Premises premises(terms);
    const OpenTrace open = explore_every_call(program_, terms, premises, function, limits, {.checks = true});
    Solver solver(terms);
    std::map<Term, std::optional<Verdict>> answers;
    for (const ProbeId site : sites) {
      if (verdicts.contains(site) || !open.trace.is_whole || level_.budget.is_spent()) continue;
      const auto [answer, is_new] =
          answers.try_emplace(terms.both(open.facts, passing(terms, open.trace, site)));
      if (is_new) answer->second = refute(terms, solver, premises, answer->first, ReasonKind::mutant_never_reached);
      if (answer->second) verdicts[site] = *answer->second;
    }
    if (!open.trace.hit_bound) break;
    is_limited_ |= limits.rounds != 0;
  }
  return verdicts;
}

std::optional<Verdict> Equivalence::never_infects(MutantId id) {
  const Mutant& mutant = program_.unit.mutants[id];
  if (!mutant.site.is_complete) return std::nullopt;
  for (const Bounds limits : bounds()) {
    Terms terms;
    Premises premises(terms);
    Term goal = Term::no;
    bool hit_bound = false;
    for (const Version version : {Version::of(id, true), Version{.checks = true}}) {
      if (version.number == 0 && !mutant.site.checks_original) continue;
      const OpenTrace open = explore_every_call(program_, terms, premises, mutant.function, limits, version);
      goal = terms.either(goal, open.trace.is_whole
                                    ? terms.both(open.facts, infection_in(terms, open.trace, mutant.site))
                                    : Term::yes);
      hit_bound |= open.trace.hit_bound;
    }
    Solver solver(terms);
    if (std::optional<Verdict> verdict = refute(terms, solver, premises, goal, ReasonKind::mutant_never_infects))
      return verdict;
    if (!hit_bound) return std::nullopt;
  }
  is_limited_ = true;
  return std::nullopt;
}

std::optional<Verdict> Equivalence::never_propagates(MutantId id) {
  Terms terms;
  Premises premises(terms);
  const Duel duel = duel_in_every_call(program_, terms, premises, level_.bounds(), id);
  Solver solver(terms);
  std::optional<Verdict> verdict =
      refute(terms, solver, premises, terms.either(duel.differs, duel.fails), ReasonKind::mutant_never_propagates);
  is_limited_ |= !verdict && duel.hit_bound;
  return verdict;
}

}  // namespace logicov::solver
