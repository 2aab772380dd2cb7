#include "solver/proof/loop_invariants.h"

#include <algorithm>
#include <numeric>

#include "solver/smt/evaluate.h"

namespace logicov::solver {

Satisfiable LoopInvariants::check(Term goal, std::vector<Term> context) {
  for (const std::size_t index : kept_.value()) context.push_back(premises_.invariants[index].premise);
  context.push_back(goal);
  return solver_.check(context, level_.query());
}

Term LoopInvariants::breaks_any(std::span<const std::size_t> indices) {
  Term any = Term::no;
  for (const std::size_t index : indices) any = terms_.either(any, premises_.invariants[index].is_broken);
  return any;
}

bool LoopInvariants::drop_broken(Term question) {
  Valuation model(terms_);
  for (const Term term : cone_of(terms_, std::array{question})) {
    if (terms_[term].kind == TermNode::Kind::variable) model.assign(term, solver_.value(term));
  }
  return 0 != std::erase_if(kept_.value(), [&](std::size_t index) {
           return model(premises_.invariants[index].is_broken) != 0;
         });
}

void LoopInvariants::keep_inductive(const std::vector<Term>& context) {
  Indices& kept = kept_.emplace(premises_.invariants.size());
  std::iota(kept.begin(), kept.end(), 0);
  const Work end = solver_.work() + 2 * level_.allowance();
  // Those before `proved` hold if all do. A question that is too hard is asked about fewer at a time.
  for (std::size_t proved = 0, batch = kept.size(); proved < kept.size();) {
    if (solver_.work() > end || level_.budget.is_spent()) return kept.clear();
    batch = std::min(batch, kept.size() - proved);
    const Term question = breaks_any(std::span(kept).subspan(proved, batch));
    const Satisfiable answer = check(question, context);
    if (answer == Satisfiable::no) {
      proved += batch;
      batch *= 2;
    } else if (answer == Satisfiable::yes && drop_broken(question)) {
      proved = 0;
    } else if (batch > 1) {
      batch = (batch + 3) / 4;
    } else {
      kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(std::exchange(proved, 0)));
    }
  }
}

LoopInvariants::Induction LoopInvariants::refute(Term goal, Term facts, const std::vector<Term>& context) {
  std::vector<Term> assumed = context;
  assumed.push_back(facts);
  if (!kept_) keep_inductive(assumed);
  Induction induction;
  Indices needed;
  Term all_hold = Term::yes;
  for (Term question = goal; question != Term::no;) {
    induction.answer = check(question, assumed);
    if (induction.answer != Satisfiable::no) return {induction.answer};
    const std::size_t known = needed.size();
    for (const std::size_t index : kept_.value()) {
      const Premises::Invariant& invariant = premises_.invariants[index];
      if (std::ranges::count(solver_.conflict(), invariant.premise) == 0 ||
          std::ranges::count(needed, index) != 0)
        continue;
      needed.push_back(index);
      all_hold = terms_.both(all_hold, invariant.premise);
      induction.premises.push_back(invariant.premise);
      if (std::ranges::count(induction.loops, invariant.line, &Reason::line) == 0)
        induction.loops.push_back({.kind = ReasonKind::loop_invariant, .line = invariant.line});
    }
    question = breaks_any(std::span(needed).subspan(known));
  }
  induction.answer = Satisfiable::no;
  induction.goal = terms_.both(all_hold, terms_.either(goal, terms_.both(facts, breaks_any(needed))));
  return induction;
}

}  // namespace logicov::solver
