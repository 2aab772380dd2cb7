#include "solver/proof/refuter.h"

#include "solver/smt/arithmetic_laws.h"

namespace logicov::solver {

std::optional<Verdict> Refuter::refute(Term goal, Term facts, ReasonKind reason) {
  if (goal == Term::yes) return std::nullopt;
  goal = with_laws_of_remainders(terms, terms.both(facts, goal));
  const auto is_no = [&](Satisfiable answer) {
    was_limited_ |= answer == Satisfiable::unknown;
    return answer == Satisfiable::no;
  };
  std::vector<Term> conditions = absences_.usable();
  Verdict verdict{.status = Status::infeasible, .reason = {reason}};
  if (!premises.invariants.empty() && goal != Term::no) {
    LoopInvariants::Induction induction = invariants_.refute(goal, facts, conditions);
    if (!is_no(induction.answer)) return std::nullopt;
    goal = induction.goal;
    verdict.reason.causes = std::move(induction.loops);
  }
  conditions.push_back(goal);
  if (goal != Term::no && !is_no(solver_.check(conditions, level_.query()))) return std::nullopt;
  const std::vector<Term> needed = goal == Term::no ? std::vector<Term>{} : solver_.conflict();
  if (!absences_.are_sound(needed)) return std::nullopt;
  verdict.assumed_absent = absences_.behaviours_among(needed);
  if (writes_scripts_) verdict.proof = solver_.script(conditions);
  return verdict;
}

}  // namespace logicov::solver
