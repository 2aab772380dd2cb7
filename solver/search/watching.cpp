#include "solver/search/watching.h"

namespace logicov::solver {
namespace {

bool has_point(const std::vector<PointId>& points, PointId point) {
  return std::ranges::find(points, point) != points.end();
}

bool share_point(const std::vector<PointId>& a, const std::vector<PointId>& b) {
  return std::ranges::find_first_of(a, b) != a.end();
}

Term meets_in_call(const Unit& unit, Terms& terms, std::span<const Visit> visits,
                   const std::vector<Watch::Step>& steps) {
  // For each step: the one before it has matched and nothing has spoiled that; and the last node is a fit
  // one.
  std::vector<Term> is_due(steps.size(), Term::no);
  std::vector<Term> follows(steps.size(), Term::no);
  is_due.front() = Term::yes;
  Term met = Term::no;
  for (const Visit& visit : visits) {
    // Skipped rounds may have done anything that their points allow.
    for (std::size_t index = 0; !visit.skipped.empty() && index < steps.size(); ++index) {
      if (share_point(steps[index].after, visit.skipped))
        follows[index] = terms.either(follows[index], visit.guard);
      if (index + 1 < steps.size() && share_point(steps[index].points, visit.skipped))
        is_due[index + 1] = terms.either(is_due[index + 1], terms.both(visit.guard, is_due[index]));
    }
    const bool is_node = unit.points[visit.point].kind == FlowPoint::Kind::node;
    for (std::size_t index = steps.size(); visit.skipped.empty() && index-- > 0;) {
      const Watch::Step& step = steps[index];
      if (is_due[index] != Term::no && has_point(step.points, visit.point)) {
        const Term matches = terms.both(
            visit.guard, terms.both(is_due[index], step.after.empty() ? Term::yes : follows[index]));
        Term& next = index + 1 < steps.size() ? is_due[index + 1] : met;
        next = terms.either(next, index + 1 < steps.size() ? matches : terms.both(matches, visit.is_clean));
      }
      if (is_due[index] != Term::no && ((step.is_next && is_node) || has_point(step.barred, visit.point)))
        is_due[index] = terms.both(is_due[index], terms.negate(visit.guard));
      if (is_node && !step.after.empty())
        follows[index] = terms.choose(visit.guard, has_point(step.after, visit.point) ? Term::yes : Term::no,
                                      follows[index]);
    }
  }
  return met;
}

}  // namespace

Term meets_watch(const Unit& unit, Terms& terms, const Trace& trace, const Watch& watch) {
  Term met = Term::no;
  for (const std::vector<Visit>& visits : trace.visits) {
    if (!watch.steps.empty() &&
        unit.points[visits.front().point].function == unit.probes[watch.probe].function)
      met = terms.either(met, meets_in_call(unit, terms, visits, watch.steps));
  }
  return met;
}

}  // namespace logicov::solver
