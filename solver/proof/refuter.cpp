#include "solver/proof/refuter.h"

#include "solver/smt/arithmetic_laws.h"

namespace logicov::solver {

std::optional<Verdict> Refuter::refute(Term goal, Term facts, ReasonKind reason) {
  if (goal == Term::yes) return std::nullopt;
  goal = terms.both(facts, goal);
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
  const auto refutes = [&](Term question) {
    std::vector<Term> all = conditions;
    all.push_back(question);
    return is_no(solver_.check(all, level_.query()));
  };
  if (goal != Term::no) {
    const Term coarse = without_hard_arithmetic(terms, goal);
    const bool is_exact = coarse == goal;
    goal = with_laws_of_remainders(terms, goal);
    // The exact question is so much dearer that it waits for a higher level.
    was_limited_ |= !is_exact;
    if (!refutes(coarse) && (is_exact || level_.round == 0 || !refutes(goal))) return std::nullopt;
  }
  conditions.push_back(goal);
  const std::vector<Term> needed = goal == Term::no ? std::vector<Term>{} : solver_.conflict();
  if (!absences_.are_sound(needed)) return std::nullopt;
  verdict.assumed_absent = absences_.behaviours_among(needed);
  if (writes_scripts_) verdict.proof = solver_.script(conditions);
  return verdict;
}

}  // namespace logicov::solver
