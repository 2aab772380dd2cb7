#include "solver/mutants/hunter.h"

#include "solver/goals/finder.h"
#include "solver/plan/editing.h"
#include "solver/search/mutator.h"
#include "solver/search/repair.h"
#include "solver/symbolic/explore.h"

namespace logicov {
namespace {

constexpr unsigned kHuntRounds = 6;
constexpr std::size_t kMaxLeads = 6;
/// In the first round, for each open mutant: the known tests that it meets, and the steps for new ones.
constexpr unsigned kKnownTests = 12;
constexpr Work kChangeSteps = 60'000;

}  // namespace

Hunter::Hunter(Corpus& corpus, const Survey& survey, Progress& progress, bool writes_scripts)
    : corpus_(corpus),
      survey_(survey),
      progress_(progress),
      machine_(corpus.machine()),
      unit_(survey.unit()),
      writes_scripts_(writes_scripts) {
  std::map<MutantId, std::vector<std::size_t>> requirements;
  for (std::size_t index = 0; index < progress.requirements().size(); ++index) {
    const Probe& probe = unit_.probes[progress.requirements()[index].probe];
    if (probe.compares_runs()) requirements[probe.mutant].push_back(index);
  }
  for (auto& [mutant, own] : requirements)
    prey_[unit_.mutants[mutant].function].push_back({mutant, std::move(own)});
}

bool Hunter::is_open(const Prey& prey) const {
  return std::ranges::any_of(prey.requirements, [&](std::size_t index) { return progress_.is_open(index); });
}

std::size_t Hunter::open_count() const {
  std::size_t count = 0;
  for (const auto& [function, all] : prey_)
    count += std::ranges::count_if(all, [&](const Prey& prey) { return is_open(prey); });
  return count;
}

std::vector<Hunter::Prey*> Hunter::open_in(FunctionId function) {
  std::vector<Prey*> open;
  for (Prey& prey : prey_[function]) {
    if (is_open(prey)) open.push_back(&prey);
  }
  return open;
}

void Hunter::settle(Prey& prey, const Verdict& verdict, bool settles_infection) {
  for (const std::size_t index : prey.requirements) {
    if (progress_.is_open(index) &&
        (settles_infection || unit_.probes[progress_.requirements()[index].probe].kind == ProbeKind::kill))
      progress_.settle(index, verdict);
  }
}

Work Hunter::try_plan(Plan plan, const std::vector<Prey*>& all) {
  Arena arena(machine_, plan);
  std::vector<EventId> met;
  for (Prey* prey : all) {
    if (!is_open(*prey) || !arena.reaches(prey->mutant)) continue;
    ++prey->tries;
    // A mutant that leaves the state alone cannot fail the test.
    const bool infects = arena.infects(prey->mutant);
    if (infects && !std::exchange(prey->is_infected, true)) prey->leads.clear();
    if (infects == prey->is_infected) {
      if (prey->leads.size() < kMaxLeads) prey->leads.emplace_back();
      prey->leads[prey->leads.back().calls.empty() ? prey->leads.size() - 1
                                                   : 1 + corpus_.random().below(kMaxLeads - 1)] = plan;
    }
    for (const std::size_t index : prey->requirements) {
      const ProbeId probe = progress_.requirements()[index].probe;
      if (!infects || !progress_.is_open(index) ||
          (unit_.probes[probe].kind == ProbeKind::kill && !arena.kills(prey->mutant)))
        continue;
      progress_.add({probe, {}});
      met.push_back(machine_.event_at(probe));
    }
  }
  if (met.empty()) return arena.steps();
  for (const EventId event : machine_.run(plan).events) met.push_back(event);
  const Rank rank = survey_.rank_of(plan);
  trophies_.push_back({std::move(plan), rank, std::move(met)});
  return arena.steps();
}

/// The least contrived and the shortest tests come first.
void Hunter::try_corpus(FunctionId function, const Level& level) {
  std::vector<EntryId> entries = corpus_.passing(unit_.entry_of(function));
  std::erase_if(entries, [&](EntryId id) { return !corpus_[id].is_clean; });
  std::ranges::sort(entries, {}, [&](EntryId id) {
    return std::tuple(corpus_[id].rank, std::bit_width(corpus_[id].steps / 500), id);
  });
  for (std::size_t index = 0; index < entries.size() && !level.budget.is_spent(); ++index) {
    std::vector<Prey*> hungry = open_in(function);
    std::erase_if(hungry, [&](const Prey* prey) {
      return prey->next_entry != index || prey->tries >= level.scaled(kKnownTests);
    });
    if (!hungry.empty()) try_plan(corpus_[entries[index]].plan, hungry);
    for (Prey* prey : hungry) ++prey->next_entry;
  }
}

void Hunter::try_changes(FunctionId function, const Level& level) {
  Random& random = corpus_.random();
  std::vector<Prey*> open = open_in(function);
  std::erase_if(open, [](const Prey* prey) { return prey->leads.empty(); });
  for (Work work = 0; work < level.scaled(kChangeSteps) * open.size() && !level.budget.is_spent();) {
    Prey* const prey = random.pick(open);
    const Plan lead = random.pick(prey->leads);
    const Run& run = machine_.run(lead, {.traces = true});
    const Entry parent = entry_for(unit_, lead, survey_.rank_of(lead), run);
    Mutator mutator(corpus_, survey_, parent, parent.rank >= Rank::forced || level.round > 1);
    for (unsigned child = 0; child < 8 && is_open(*prey); ++child) {
      Plan plan = mutator.next();
      const Run& outcome = run_repaired(
          machine_, plan, {.step_limit = std::min(2 * parent.steps + 4000, RunOptions::kMaxSteps)}, random);
      work += outcome.steps + 500;
      if (outcome.fault || outcome.calls_made != plan.calls.size()) continue;
      tidy(plan);
      // What kills one mutant often kills its neighbours.
      work += try_plan(plan, {prey});
      if (!is_open(*prey)) work += try_plan(plan, open);
    }
    std::erase_if(open, [&](const Prey* one) { return !is_open(*one); });
  }
}

void Hunter::prove_unreached(FunctionId function, Equivalence& proofs) {
  std::set<ProbeId> sites;
  for (const Prey* prey : open_in(function)) {
    if (prey->leads.empty()) sites.insert(unit_.mutants[prey->mutant].site.reached);
  }
  const std::map<ProbeId, Verdict> verdicts = proofs.unreached(function, sites);
  for (Prey* prey : open_in(function)) {
    if (const auto verdict = verdicts.find(unit_.mutants[prey->mutant].site.reached);
        verdict != verdicts.end())
      settle(*prey, verdict->second, true);
  }
  proofs.was_limited();
}

/// Returns whether higher limits might find more.
bool Hunter::solve_for(Prey& prey, Plan shape, const Level& level) {
  const Program& program = machine_.program();
  const Mutant& mutant = unit_.mutants[prey.mutant];
  Terms terms;
  Holes holes(program, terms, with_room(unit_.types, std::move(shape), level), level.round > 1);
  Solver solver(terms);
  bool is_limited = false;
  const auto try_goal = [&](Term goal) {
    if (goal == Term::no || !is_open(prey)) return;
    const std::array conditions{goal};
    const Satisfiable answer = solver.check(conditions, level.query());
    is_limited |= answer == Satisfiable::unknown;
    if (answer != Satisfiable::yes) return;
    Plan plan = plan_from_model(terms, holes, solver, conditions);
    const Run& run = run_repaired(machine_, plan, {}, corpus_.random());
    if (run.fault || run.calls_made != plan.calls.size()) return;
    tidy(plan);
    try_plan(plan, open_in(mutant.function));
  };

  const Bounds checking{level.bounds().rounds, kTwinCost * level.bounds().steps};
  for (const Version version : {Version::of(prey.mutant, true), Version{.checks = true}}) {
    if (prey.is_infected || (version.number == 0 && !mutant.site.checks_original)) break;
    const Term is_clean = explore_plan(program, terms, holes, level.bounds()).is_clean;
    const Trace trace = explore_plan(program, terms, holes, checking, version);
    is_limited |= trace.hit_bound;
    try_goal(terms.both(is_clean, infection_in(terms, trace, mutant.site)));
  }
  if (!is_open(prey) || (!prey.is_infected && mutant.site.is_complete)) return is_limited;
  const Duel duel = duel_in_plan(program, terms, holes, level.bounds(), prey.mutant);
  try_goal(duel.differs);
  try_goal(duel.fails);
  return is_limited || duel.hit_bound;
}

void Hunter::pursue(Prey& prey, const Level& level, Equivalence& proofs) {
  if (!prey.is_infected) {
    if (const std::optional<Verdict> verdict = proofs.never_infects(prey.mutant))
      return settle(prey, *verdict, true);
  }
  if (const std::optional<Verdict> verdict = proofs.never_propagates(prey.mutant))
    settle(prey, *verdict, false);
  const std::vector<EntryId>& entering = corpus_.passing(unit_.entry_of(unit_.mutants[prey.mutant].function));
  bool is_limited = proofs.was_limited();
  if (!is_open(prey) || (prey.leads.empty() && entering.empty())) return;
  const Plan lead =
      prey.leads.empty() ? corpus_[entering.front()].plan : prey.leads[level.round % prey.leads.size()];
  is_limited |= solve_for(prey, lead, level);
  // A caller may hide the difference.
  const auto is_direct = [&](const Plan& plan) {
    return unit_.subject_of(plan.calls.back().function) == unit_.mutants[prey.mutant].function;
  };
  const auto direct = std::ranges::find_if(
      entering, [&](EntryId id) { return corpus_[id].is_clean && is_direct(corpus_[id].plan); });
  if (is_open(prey) && !is_direct(lead) && direct != entering.end())
    is_limited |= solve_for(prey, corpus_[*direct].plan, level);
  prey.is_hopeless = !is_limited && level.round > 1;
}

bool Hunter::hunt(const Budget& budget, const std::function<void()>& on_progress) {
  const auto functions = std::views::keys(prey_);
  for (Level level{.budget = budget}; level.round < kHuntRounds && open_count() != 0; ++level.round) {
    const std::size_t before = open_count();
    for (const FunctionId function : functions) try_corpus(function, level);
    Equivalence proofs(machine_.program(), level, writes_scripts_);
    for (const FunctionId function : functions) {
      if (!budget.is_spent()) prove_unreached(function, proofs);
      try_changes(function, level);
      on_progress();
    }
    // The functions take turns, so that a hard one starves no other.
    std::multimap<std::size_t, Prey*> turns;
    for (const FunctionId function : functions) {
      for (std::size_t turn = 0; Prey * prey : open_in(function)) turns.emplace(turn++, prey);
    }
    for (const auto& [turn, prey] : turns) {
      if (budget.is_spent()) return false;
      if (is_open(*prey) && !prey->is_hopeless) pursue(*prey, level, proofs);
      on_progress();
    }
    if (level.round > 2 && open_count() == before) break;
  }
  return !budget.is_spent();
}

void Hunter::explain(std::vector<Verdict>& verdicts) const {
  for (const auto& [function, all] : prey_) {
    for (const Prey& prey : all) {
      for (const std::size_t index : prey.requirements) {
        if (!progress_.is_open(index)) continue;
        verdicts[index].reason =
            prey.is_infected     ? "propagation: tests make the state differ, but nothing that they assert"
            : prey.leads.empty() ? "reachability: no test reaches it"
                                 : "necessity: tests reach it, but none makes the state differ";
      }
    }
  }
}

}  // namespace logicov
