#include "solver/suite/mutant_search.h"

#include "machine/plan/editing.h"
#include "solver/search/bounded_search.h"
#include "solver/search/mutator.h"
#include "solver/search/repair.h"
#include "solver/symbolic/explore.h"

namespace logicov::solver {
namespace {

constexpr unsigned kMutantRounds = 6;
constexpr std::size_t kMaxLeads = 6;
/// In the first round, for each open mutant: the known tests that it meets, and the steps for new ones.
constexpr unsigned kKnownTests = 12;
constexpr Work kChangeSteps = 60'000;

}  // namespace

MutantSearch::MutantSearch(Corpus& corpus, const FunctionIndex& function_index, Progress& progress,
                           bool writes_scripts)
    : corpus_(corpus),
      function_index_(function_index),
      progress_(progress),
      machine_(corpus.machine()),
      unit_(function_index.unit()),
      writes_scripts_(writes_scripts) {
  std::map<MutantId, std::vector<std::size_t>> requirements;
  for (std::size_t index = 0; index < progress.requirements().size(); ++index) {
    const Probe& probe = unit_.probes[progress.requirements()[index].probe];
    if (probe.compares_runs()) requirements[probe.mutant].push_back(index);
  }
  for (auto& [mutant, own] : requirements)
    live_mutant_[unit_.mutants[mutant].function].push_back({mutant, std::move(own)});
}

bool MutantSearch::is_open(const LiveMutant& live_mutant) const {
  return std::ranges::any_of(live_mutant.requirements,
                             [&](std::size_t index) { return progress_.is_open(index); });
}

std::size_t MutantSearch::open_count() const {
  std::size_t count = 0;
  for (const auto& [function, all] : live_mutant_)
    count += std::ranges::count_if(all, [&](const LiveMutant& live_mutant) { return is_open(live_mutant); });
  return count;
}

std::vector<MutantSearch::LiveMutant*> MutantSearch::open_in(FunctionId function) {
  std::vector<LiveMutant*> open;
  for (LiveMutant& live_mutant : live_mutant_[function]) {
    if (is_open(live_mutant)) open.push_back(&live_mutant);
  }
  return open;
}

void MutantSearch::settle(LiveMutant& live_mutant, const Verdict& verdict, bool settles_infection) {
  for (const std::size_t index : live_mutant.requirements) {
    if (progress_.is_open(index) &&
        (settles_infection || unit_.probes[progress_.requirements()[index].probe].kind == ProbeKind::kill))
      progress_.settle(index, verdict);
  }
}

Work MutantSearch::try_plan(Plan plan, const std::vector<LiveMutant*>& all) {
  MutantRunner runner(machine_, plan);
  std::vector<machine::EventId> met;
  for (LiveMutant* live_mutant : all) {
    if (!is_open(*live_mutant) || !runner.reaches(live_mutant->mutant)) continue;
    ++live_mutant->tries;
    // A mutant that leaves the state alone cannot fail the test.
    const bool infects = runner.infects(live_mutant->mutant);
    if (infects && !std::exchange(live_mutant->is_infected, true)) live_mutant->leads.clear();
    if (infects == live_mutant->is_infected) {
      if (live_mutant->leads.size() < kMaxLeads) live_mutant->leads.emplace_back();
      live_mutant
          ->leads[live_mutant->leads.back().calls.empty() ? live_mutant->leads.size() - 1
                                                          : 1 + corpus_.random().below(kMaxLeads - 1)] = plan;
    }
    for (const std::size_t index : live_mutant->requirements) {
      const ProbeId probe = progress_.requirements()[index].probe;
      if (!infects || !progress_.is_open(index) ||
          (unit_.probes[probe].kind == ProbeKind::kill && !runner.kills(live_mutant->mutant)))
        continue;
      progress_.add({probe, {}});
      met.push_back(machine_.event_at(probe));
    }
  }
  if (met.empty()) return runner.steps();
  for (const machine::EventId event : machine_.run(plan).events) met.push_back(event);
  const Rank rank = function_index_.rank_of(plan);
  killing_tests_.push_back({std::move(plan), rank, std::move(met)});
  return runner.steps();
}

/// The least contrived and the shortest tests come first.
void MutantSearch::try_corpus(FunctionId function, const Level& level) {
  std::vector<EntryId> entries = corpus_.passing(unit_.entry_of(function));
  std::erase_if(entries, [&](EntryId id) { return !corpus_[id].is_clean; });
  std::ranges::sort(entries, {}, [&](EntryId id) {
    return std::tuple(corpus_[id].rank, std::bit_width(corpus_[id].steps / 500), id);
  });
  for (std::size_t index = 0; index < entries.size() && !level.budget.is_spent(); ++index) {
    std::vector<LiveMutant*> hungry = open_in(function);
    std::erase_if(hungry, [&](const LiveMutant* live_mutant) {
      return live_mutant->next_entry != index || live_mutant->tries >= level.scaled(kKnownTests);
    });
    if (!hungry.empty()) try_plan(corpus_[entries[index]].plan, hungry);
    for (LiveMutant* live_mutant : hungry) ++live_mutant->next_entry;
  }
}

void MutantSearch::try_changes(FunctionId function, const Level& level) {
  Random& random = corpus_.random();
  std::vector<LiveMutant*> open = open_in(function);
  std::erase_if(open, [](const LiveMutant* live_mutant) { return live_mutant->leads.empty(); });
  for (Work work = 0; work < level.scaled(kChangeSteps) * open.size() && !level.budget.is_spent();) {
    LiveMutant* const live_mutant = random.pick(open);
    const Plan lead = random.pick(live_mutant->leads);
    const machine::Run& run = machine_.run(lead, {.traces = true});
    const Entry parent = entry_for(unit_, lead, function_index_.rank_of(lead), run);
    Mutator mutator(corpus_, function_index_, parent, parent.rank >= Rank::forced || level.round > 1);
    for (unsigned child = 0; child < 8 && is_open(*live_mutant); ++child) {
      Plan plan = mutator.next();
      const machine::Run& outcome = run_repaired(
          machine_, plan, {.step_limit = std::min(2 * parent.steps + 4000, machine::RunOptions::kMaxSteps)},
          random);
      work += outcome.steps + 500;
      if (outcome.fault || outcome.calls_made != plan.calls.size()) continue;
      machine::tidy(plan);
      // What kills one mutant often kills its neighbours.
      work += try_plan(plan, {live_mutant});
      if (!is_open(*live_mutant)) work += try_plan(plan, open);
    }
    std::erase_if(open, [&](const LiveMutant* one) { return !is_open(*one); });
  }
}

void MutantSearch::prove_unreached(FunctionId function, Equivalence& proofs) {
  std::set<ProbeId> sites;
  for (const LiveMutant* live_mutant : open_in(function)) {
    if (live_mutant->leads.empty()) sites.insert(unit_.mutants[live_mutant->mutant].site.reached);
  }
  const std::map<ProbeId, Verdict> verdicts = proofs.unreached(function, sites);
  for (LiveMutant* live_mutant : open_in(function)) {
    if (const auto verdict = verdicts.find(unit_.mutants[live_mutant->mutant].site.reached);
        verdict != verdicts.end())
      settle(*live_mutant, verdict->second, true);
  }
  proofs.was_limited();
}

/// Returns whether higher limits might find more.
bool MutantSearch::solve_for(LiveMutant& live_mutant, Plan shape, const Level& level) {
  const machine::Program& program = machine_.program();
  const Mutant& mutant = unit_.mutants[live_mutant.mutant];
  Terms terms;
  Holes holes(program, terms, with_room(unit_.types, std::move(shape), level), level.round > 1);
  Solver solver(terms);
  bool is_limited = false;
  const auto try_goal = [&](Term goal) {
    if (goal == Term::no || !is_open(live_mutant)) return;
    const std::array conditions{goal};
    const Satisfiable answer = solver.check(conditions, level.query());
    is_limited |= answer == Satisfiable::unknown;
    if (answer != Satisfiable::yes) return;
    Plan plan = plan_from_model(terms, holes, solver, conditions);
    const machine::Run& run = run_repaired(machine_, plan, {}, corpus_.random());
    if (run.fault || run.calls_made != plan.calls.size()) return;
    machine::tidy(plan);
    try_plan(plan, open_in(mutant.function));
  };

  const Bounds checking{level.bounds().rounds, kTwinCost * level.bounds().steps};
  for (const Version version : {Version::of(live_mutant.mutant, true), Version{.checks = true}}) {
    if (live_mutant.is_infected || (version.number == 0 && !mutant.site.checks_original)) break;
    const Term is_clean = explore_plan(program, terms, holes, level.bounds()).is_clean;
    const Trace trace = explore_plan(program, terms, holes, checking, version);
    is_limited |= trace.hit_bound;
    try_goal(terms.both(is_clean, infection_in(terms, trace, mutant.site)));
  }
  if (!is_open(live_mutant) || (!live_mutant.is_infected && mutant.site.is_complete)) return is_limited;
  const Duel duel = duel_in_plan(program, terms, holes, level.bounds(), live_mutant.mutant);
  try_goal(duel.differs);
  try_goal(duel.fails);
  return is_limited || duel.hit_bound;
}

void MutantSearch::pursue(LiveMutant& live_mutant, const Level& level, Equivalence& proofs) {
  if (!live_mutant.is_infected) {
    if (const std::optional<Verdict> verdict = proofs.never_infects(live_mutant.mutant))
      return settle(live_mutant, *verdict, true);
  }
  if (const std::optional<Verdict> verdict = proofs.never_propagates(live_mutant.mutant))
    settle(live_mutant, *verdict, false);
  const std::vector<EntryId>& entering =
      corpus_.passing(unit_.entry_of(unit_.mutants[live_mutant.mutant].function));
  bool is_limited = proofs.was_limited();
  if (!is_open(live_mutant) || (live_mutant.leads.empty() && entering.empty())) return;
  const Plan lead = live_mutant.leads.empty() ? corpus_[entering.front()].plan
                                              : live_mutant.leads[level.round % live_mutant.leads.size()];
  is_limited |= solve_for(live_mutant, lead, level);
  // A caller may hide the difference.
  const auto is_direct = [&](const Plan& plan) {
    return unit_.subject_of(plan.calls.back().function) == unit_.mutants[live_mutant.mutant].function;
  };
  const auto direct = std::ranges::find_if(
      entering, [&](EntryId id) { return corpus_[id].is_clean && is_direct(corpus_[id].plan); });
  if (is_open(live_mutant) && !is_direct(lead) && direct != entering.end())
    is_limited |= solve_for(live_mutant, corpus_[*direct].plan, level);
  live_mutant.is_hopeless = !is_limited && level.round > 1;
}

bool MutantSearch::search(const Budget& budget, const std::function<void()>& on_progress) {
  const auto functions = std::views::keys(live_mutant_);
  for (Level level{.budget = budget}; level.round < kMutantRounds && open_count() != 0; ++level.round) {
    const std::size_t before = open_count();
    for (const FunctionId function : functions) try_corpus(function, level);
    Equivalence proofs(machine_.program(), level, writes_scripts_);
    for (const FunctionId function : functions) {
      if (!budget.is_spent()) prove_unreached(function, proofs);
      try_changes(function, level);
      on_progress();
    }
    // The functions take turns, so that a hard one starves no other.
    std::multimap<std::size_t, LiveMutant*> turns;
    for (const FunctionId function : functions) {
      for (std::size_t turn = 0; LiveMutant * live_mutant : open_in(function))
        turns.emplace(turn++, live_mutant);
    }
    for (const auto& [turn, live_mutant] : turns) {
      if (budget.is_spent()) return false;
      if (is_open(*live_mutant) && !live_mutant->is_hopeless) pursue(*live_mutant, level, proofs);
      on_progress();
    }
    if (level.round > 2 && open_count() == before) break;
  }
  return !budget.is_spent();
}

void MutantSearch::explain(std::vector<Verdict>& verdicts) const {
  for (const auto& [function, all] : live_mutant_) {
    for (const LiveMutant& live_mutant : all) {
      for (const std::size_t index : live_mutant.requirements) {
        if (!progress_.is_open(index)) continue;
        verdicts[index].reason = {live_mutant.is_infected     ? ReasonKind::mutant_not_propagated
                                  : live_mutant.leads.empty() ? ReasonKind::mutant_not_reached
                                                              : ReasonKind::mutant_not_infected};
      }
    }
  }
}

}  // namespace logicov::solver
