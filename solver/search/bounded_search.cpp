#include "solver/search/bounded_search.h"

#include <algorithm>
#include <set>

#include "machine/plan/editing.h"
#include "solver/symbolic/explore.h"

namespace logicov::solver {
namespace {

/// The known rows of one set for which a partner is sought before both rows are sought together.
constexpr std::size_t kPartners = 3;

}  // namespace

Plan with_room(const Types& types, Plan plan, const Level& level) {
  const std::uint64_t room = level.bounds().rounds;
  for (std::size_t index = 0; index < plan.objects.size(); ++index) {
    const Object& object = plan.objects[index];
    const bool is_array = object.count > 1 || types[object.element].is_number();
    if (is_array && object.count < room) machine::resize_object(plan, types, index, room);
  }
  return plan;
}

Plan plan_from_model(const Terms& terms, const Holes& holes, Solver& solver,
                     std::span<const Term> conditions) {
  const std::vector<Term> cone = cone_of(terms, conditions);
  return holes.filled([&](Term hole) {
    return std::ranges::binary_search(cone, hole) ? std::optional(solver.value(hole)) : std::nullopt;
  });
}

BoundedSearch::BoundedSearch(Corpus& corpus, const FunctionIndex& function_index, const Progress& progress,
                             Plan shape, const Level& level)
    : corpus_(corpus),
      program_(corpus.machine().program()),
      progress_(progress),
      level_(level),
      functions_(function_index[shape.calls.back().function].reaches),
      holes_(program_, terms_, with_room(program_.unit.types, std::move(shape), level), level.may_force),
      trace_(explore_plan(program_, terms_, holes_, level.bounds())),
      goals_(program_.unit, terms_, trace_) {}

bool BoundedSearch::is_spent() const {
  return solver_.work() - fruitful_work_ > level_.allowance() || level_.budget.is_spent();
}

std::vector<std::size_t> BoundedSearch::open_requirements() {
  std::vector<std::size_t> open;
  for (const FunctionId function : functions_) {
    std::ranges::copy_if(progress_.open_in(function), std::back_inserter(open), [&](std::size_t index) {
      return !level_.budget.is_spent() && goals_.passes(progress_.requirements()[index].probe);
    });
  }
  return open;
}

/// Each row is a goal of its own, and rows are paired afterwards: fixing a pair first would lose a
/// feasible pair whenever the chosen one is infeasible.
std::vector<Term> BoundedSearch::single_goals() {
  std::vector<Term> goals;
  for (const std::size_t index : open_requirements()) {
    if (level_.budget.is_spent()) break;
    const Requirement& requirement = progress_.requirements()[index];
    for (std::size_t number = 0; number < requirement.ways.size(); ++number) {
      const Way& way = requirement.ways[number];
      for (std::size_t set = 0; set < way.sets.size(); ++set) {
        if (progress_.fitting(index, number, set).empty())
          goals.push_back(goals_.fits(requirement, way.sets[set]));
        if (!way.same_minors) continue;
        for (const std::size_t partner :
             progress_.fitting(index, number, 1 - set) | std::views::take(kPartners)) {
          goals.push_back(
              goals_.pairs_with(requirement, way, set, progress_.rows_of(requirement.probe)[partner]));
        }
      }
    }
  }
  return goals;
}

Satisfiable BoundedSearch::ask(std::span<const Term> conditions) {
  const Satisfiable answer = is_spent() ? Satisfiable::unknown : solver_.check(conditions, level_.query());
  is_limited_ |= answer == Satisfiable::unknown;
  return answer;
}

/// Asks that some goal holds, takes every goal that the answer meets, and repeats; one refusal
/// closes all the rest. Goals are asked for one by one once a joint question has been too hard.
void BoundedSearch::run_results(const std::function<std::vector<Term>()>& goals, Term premise) {
  std::set<Term> closed{Term::no};
  for (bool is_joint = true; !is_spent();) {
    std::vector<Term> open = goals();
    std::erase_if(open, [&](Term goal) { return closed.contains(goal); });
    if (open.empty()) return;
    if (!is_joint) open = {corpus_.random().pick(open)};
    Term any = Term::no;
    for (const Term goal : open) any = terms_.either(any, goal);

    const std::uint64_t work_before = solver_.work();
    std::array conditions{premise, any};
    Satisfiable answer = ask(conditions);
    const bool may_be_cut_off = answer == Satisfiable::no && premise != Term::yes && trace_.hit_bound;
    if ((answer == Satisfiable::unknown || may_be_cut_off) && open.size() > 1) {
      is_joint = false;
      continue;
    }
    // What comes after the goal is often most of the formula, and mostly goes well by itself.
    if ((answer == Satisfiable::unknown || may_be_cut_off) && premise != Term::yes) {
      conditions.front() = Term::yes;
      answer = ask(conditions);
    }
    const std::size_t closed_before = closed.size();
    for (const Term goal : open) {
      if (answer != Satisfiable::yes || solver_.value(goal) != 0) closed.insert(goal);
    }
    if (closed.size() == closed_before) closed.insert(open.front());
    if (answer != Satisfiable::yes) continue;
    const std::uint64_t discoveries = corpus_.discoveries();
    corpus_.offer(plan_from_model(terms_, holes_, solver_, conditions), Corpus::Origin::solver,
                  step_limit_after(trace_));
    if (corpus_.discoveries() > discoveries) fruitful_work_ += solver_.work() - work_before;
  }
  is_limited_ = true;
}

void BoundedSearch::meet_pairs() {
  std::optional<Holes> holes;
  std::optional<Trace> trace;
  std::optional<Goals> goals;
  for (const std::size_t index : open_requirements()) {
    const Requirement& requirement = progress_.requirements()[index];
    for (std::size_t number = 0; number < requirement.ways.size() && progress_.is_open(index) && !is_spent();
         ++number) {
      const Way& way = requirement.ways[number];
      if (!way.same_minors || progress_.fitting(index, number, 0).empty() ||
          progress_.fitting(index, number, 1).empty())
        continue;
      if (!goals) {
        holes.emplace(program_, terms_, holes_.plan(), level_.may_force);
        goals.emplace(program_.unit, terms_,
                      trace.emplace(explore_plan(program_, terms_, *holes, level_.bounds())));
      }
      const std::array conditions{trace_.is_clean, trace->is_clean,
                                  goals_.meets_with(requirement, way, *goals)};
      if (ask(conditions) != Satisfiable::yes) continue;
      for (const Holes* side : {&holes_, &*holes})
        corpus_.offer(plan_from_model(terms_, *side, solver_, conditions), Corpus::Origin::solver,
                      step_limit_after(trace_));
    }
  }
}

Turn BoundedSearch::meet_requirements() {
  const Work before = corpus_.steps();
  run_results([&] { return single_goals(); }, trace_.is_clean);
  meet_pairs();
  return {trace_.work() + work_of(terms_) + solver_.work() + corpus_.steps() - before,
          is_limited_ || trace_.hit_bound};
}

void BoundedSearch::find_faults() {
  run_results([&] { return single_goals(); }, Term::yes);
  run_results(
      [&] {
        std::set<std::pair<FunctionId, std::uint32_t>> known;
        for (const auto& [key, failure] : corpus_.failures())
          known.emplace(std::get<0>(key), std::get<1>(key));
        std::map<std::pair<FunctionId, std::uint32_t>, Term> by_line;
        for (const Hazard& hazard : trace_.hazards) {
          if (known.contains({hazard.function, hazard.line})) continue;
          Term& happens = by_line[{hazard.function, hazard.line}];
          happens = terms_.either(happens, hazard.happens);
        }
        const auto goals = std::views::values(by_line);
        return std::vector<Term>(goals.begin(), goals.end());
      },
      Term::yes);
}

}  // namespace logicov::solver
