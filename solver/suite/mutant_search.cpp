#include "solver/suite/mutant_search.h"

#include "machine/plan/editing.h"
#include "model/conventions.h"
#include "solver/search/bounded_search.h"
#include "solver/search/mutator.h"
#include "solver/search/repair.h"
#include "solver/smt/solver.h"
#include "solver/suite/mutant_runner.h"
#include "solver/suite/telling_values.h"
#include "solver/symbolic/explore.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include <set>

namespace logicov::solver {
namespace {

constexpr unsigned kMutantRounds = 9;
constexpr std::size_t kMaxLeads = 8;
/// The work of each method in the first round, for each open mutant.
constexpr Work kExploringSteps = 6'000;
constexpr Work kKnownTestSteps = 25'000;
constexpr Work kChangeSteps = 25'000;
constexpr unsigned kChildrenPerLead = 8;
/// From this round on, tests may set hidden state and call static functions.
constexpr unsigned kForcingRound = 2;
/// Z3 takes as long for one mutant as hundreds of plans do, so it waits until this round.
constexpr unsigned kSolvingRound = 2;
constexpr Work kSolverAllowance = 10'000'000;
/// From this round on, one that settles nothing ends the search.
constexpr unsigned kLastIdleRound = kForcingRound + 3;

/// A few of the entries that show all that they all do.
std::vector<EntryId> varied_entries(const Corpus& corpus, std::vector<EntryId> entries) {
  std::ranges::sort(entries, {}, [&](EntryId id) {
    return std::tuple(corpus[id].rank, std::bit_width(corpus[id].steps / 2000),
                      -std::ssize(corpus[id].events), id);
  });
  std::set<machine::EventId> shown;
  std::erase_if(entries, [&](EntryId id) {
    const std::size_t before = shown.size();
    shown.insert(corpus[id].events.begin(), corpus[id].events.end());
    return shown.size() == before;
  });
  return entries;
}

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
  const machine::Program& program = machine_.program();
  for (auto& [id, own] : requirements) {
    const Mutant& mutant = unit_.mutants[id];
    LiveMutant& live = live_[mutant.function].emplace_back(LiveMutant{id, std::move(own)});
    for (const machine::Instruction& instruction :
         program.routines[*program.routine_of[mutant.function]].code) {
      if (instruction.code != machine::Code::compare || instruction.line != mutant.location.line) continue;
      for (const std::uint32_t result : {0, 1})
        live.distances[2 * instruction.extra + result] = machine::Run::kFar;
    }
  }
}

bool MutantSearch::is_open(const LiveMutant& live) const {
  return std::ranges::any_of(live.requirements, [&](std::size_t index) { return progress_.is_open(index); });
}

bool MutantSearch::is_spent(const Level& level) const {
  return machine_.work() - work_before_ > effort_.work || level.budget.is_spent();
}

std::size_t MutantSearch::open_count() const {
  std::size_t count = 0;
  for (const auto& [function, all] : live_)
    count += std::ranges::count_if(all, [&](const LiveMutant& live) { return is_open(live); });
  return count;
}

MutantSearch::LiveMutants MutantSearch::open_in(FunctionId function) {
  LiveMutants open;
  for (LiveMutant& live : live_[function]) {
    if (is_open(live)) open.push_back(&live);
  }
  return open;
}

void MutantSearch::settle(LiveMutant& live, const Verdict& verdict, bool settles_infection) {
  for (const std::size_t index : live.requirements) {
    if (progress_.is_open(index) &&
        (settles_infection || unit_.probes[progress_.requirements()[index].probe].kind == ProbeKind::kill))
      progress_.settle(index, verdict);
  }
}

/// The first lead stays, since it is the plainest.
void MutantSearch::add_lead(LiveMutant& live, const Plan& plan, bool infects) {
  if (infects && !std::exchange(live.is_infected, true)) live.leads.clear();
  if (infects != live.is_infected) return;
  if (live.leads.size() == kMaxLeads)
    live.leads.erase(live.leads.begin() + 1 +
                     static_cast<std::ptrdiff_t>(corpus_.random().below(kMaxLeads - 1)));
  live.leads.push_back(plan);
}

std::vector<machine::EventId> MutantSearch::events_met_by(const Plan& plan, const LiveMutants& all) {
  MutantRunner runner(machine_, plan);
  std::vector<machine::EventId> met;
  for (LiveMutant* live : all) {
    if (!is_open(*live) || (all.size() > 1 && !runner.reaches(live->mutant))) continue;
    if (budget_.is_spent()) break;

    const std::optional<Kill> kill = runner.kills(live->mutant);
    if (kill == Kill::undefined && !live->undefined_with) live->undefined_with = plan;
    const bool infects = kill || runner.infects(live->mutant);
    if (kill.value_or(Kill::undefined) == Kill::undefined && runner.reaches(live->mutant))
      add_lead(*live, plan, infects);
    for (const std::size_t index : live->requirements) {
      const ProbeId probe = progress_.requirements()[index].probe;
      const bool is_met = unit_.probes[probe].kind == ProbeKind::kill
                              ? kill && kill != Kill::undefined
                              : infects && runner.infects(live->mutant);
      if (!is_met || !progress_.is_open(index)) continue;
      progress_.add({probe, {}});
      met.push_back(machine_.event_at(probe));
    }
  }
  return met;
}

std::vector<machine::EventId> MutantSearch::try_on_all(const Plan& plan) {
  LiveMutants open;
  for (const FunctionId function : std::views::keys(live_))
    std::ranges::copy(open_in(function), std::back_inserter(open));
  return events_met_by(plan, open);
}

void MutantSearch::keep(Plan plan, std::vector<machine::EventId> met) {
  const machine::Run& run = machine_.run(plan);
  met.insert(met.end(), run.events.begin(), run.events.end());
  const Rank rank = function_index_.rank_of(plan);
  killing_tests_.push_back({std::move(plan), rank, std::move(met), run.ends_abruptly()});
}

void MutantSearch::try_plan(const Plan& plan, const LiveMutants& first) {
  std::vector<machine::EventId> met = events_met_by(plan, first);
  if (met.empty()) return;
  std::ranges::copy(try_on_all(plan), std::back_inserter(met));
  keep(plan, std::move(met));
}

void MutantSearch::try_plan(const Plan& plan) {
  if (std::vector<machine::EventId> met = try_on_all(plan); !met.empty()) keep(plan, std::move(met));
}

bool MutantSearch::can_follow(Plan& plan, const Entry& lead, bool may_be_long) {
  constexpr std::uint64_t kMaxSteps = machine::RunOptions::kMaxSteps;
  const machine::Run& run = run_repaired(
      machine_, plan, {.step_limit = may_be_long ? kMaxSteps : std::min(2 * lead.steps + 4000, kMaxSteps)},
      corpus_.random());
  if (run.fault || run.calls_made != plan.calls.size()) return false;
  machine::tidy(plan);
  return effort_.settles_all ||
         (!run.shifts_into_sign && (!run.ends_abruptly() || lead.ends_abruptly) && plan.wait_steps == 0 &&
          (!run.uses_hardware || unit_.drives_hardware() || lead.uses_hardware) &&
          function_index_.rank_of(plan) <= std::max(lead.rank, Rank::sequence) &&
          unusual_inputs(unit_, plan).size() <= unusual_inputs(unit_, lead.plan).size());
}

bool MutantSearch::comes_nearer(LiveMutant& live, const machine::Run& run) {
  bool is_nearer = false;
  for (auto& [site, distance] : live.distances) {
    is_nearer |= run.distances[site] < distance;
    distance = std::min(distance, run.distances[site]);
  }
  return is_nearer;
}

bool MutantSearch::is_on_new_boundary(LiveMutant& live, const machine::Run& run) {
  return std::ranges::any_of(std::views::keys(live.distances), [&](std::uint32_t site) {
    return run.distances[site] <= 1 && live.long_runs.emplace(site, run.distances[site]).second;
  });
}

void MutantSearch::explore(FunctionId function, const Level& level) {
  const std::size_t open = open_in(function).size();
  for (const FunctionId entry : function_index_[function].reached_by) {
    if (open != 0 && level.may_force && entry == function && seeded_.insert(entry).second)
      fuzzer_.seed(entry);
  }
  fuzzer_.explore(function, level.scaled(kExploringSteps) * open, level);
}

/// The least contrived and the shortest tests come first.
void MutantSearch::try_corpus(FunctionId function, const Level& level) {
  std::set<EntryId>& tried = tried_[function];
  std::vector<EntryId> entries = corpus_.passing(unit_.entry_of(function));
  std::erase_if(entries, [&](EntryId id) {
    const Entry& entry = corpus_[id];
    return !entry.is_clean || tried.contains(id) ||
           (entry.rank >= Rank::forced && !level.may_force && level.round != 0);
  });
  if (level.round == 0) entries = varied_entries(corpus_, entries);
  if (level.round != 0) corpus_.random().shuffle(entries);

  if (level.round != 0) entries.resize(std::min<std::size_t>(entries.size(), level.scaled(40)));
  std::ranges::sort(entries, {}, [&](EntryId id) {
    return std::tuple(corpus_[id].rank, std::bit_width(corpus_[id].steps / 500), id);
  });
  const Work end = machine_.work() + level.scaled(kKnownTestSteps) * open_in(function).size();
  for (const EntryId id : entries) {
    const LiveMutants open = open_in(function);
    if (open.empty() || (level.round != 0 && machine_.work() > end) || is_spent(level)) break;
    tried.insert(id);
    const Entry plain{.rank = std::min(corpus_[id].rank, Rank::direct), .steps = corpus_[id].steps};
    if (Plan plan = corpus_[id].plan; effort_.settles_all || can_follow(plan, plain)) try_plan(plan, open);
  }
}

void MutantSearch::try_changes_of(LiveMutant& live, const LiveMutants& open, const Level& level) {
  Random& random = corpus_.random();
  const Plan lead = random.one_in(2) ? random.pick_late(live.leads) : random.pick(live.leads);
  Entry parent = entry_for(unit_, lead, function_index_.rank_of(lead), machine_.run(lead, {.traces = true}));
  comes_nearer(live, machine_.last_run());
  const auto is_elsewhere = [&](const machine::Comparison& one) {
    return one.edge || !live.distances.contains(one.site);
  };
  if (!std::ranges::all_of(parent.comparisons, is_elsewhere) && random.one_in(live.is_infected ? 4 : 2))
    std::erase_if(parent.comparisons, is_elsewhere);
  const bool may_force = parent.rank >= Rank::forced || level.may_force;
  if (may_force) parent.rank = std::max(parent.rank, Rank::forced);
  Mutator mutator(corpus_, function_index_, parent, may_force);
  for (unsigned child = 0; child < kChildrenPerLead && is_open(live); ++child) {
    const bool is_rich = child == 0 && random.one_in(2);
    Plan plan =
        is_rich ? with_telling_values(corpus_, function_index_, parent, random.below(4)) : mutator.next();
    if (plan == lead) continue;
    if (!can_follow(plan, parent)) {
      // A boundary may guard a long loop.
      const std::optional<machine::Fault>& fault = machine_.last_run().fault;
      if (effort_.settles_all && fault && fault->cause == FaultCause::step_limit &&
          is_on_new_boundary(live, machine_.last_run()) && can_follow(plan, parent, true))
        try_plan(plan, open);
      continue;
    }
    const bool is_nearer = comes_nearer(live, machine_.last_run());
    if (is_rich) {
      try_plan(plan, open);
      continue;
    }
    // One run tells whether the plan is worth a closer look.
    const MutationSite& site = unit_.mutants[live.mutant].site;
    const machine::Run& run = machine_.run(
        plan, {.step_limit = kTwinCost * (2 * parent.steps + 4000),
               .version = site.checks_original ? Version{.checks = true} : Version::of(live.mutant, true)});
    const auto shows = [&](ProbeId mark) {
      return std::ranges::count(run.events, machine_.event_at(mark)) != 0;
    };
    if (run.fault || shows(site.infected) || (shows(site.reached) && !site.is_complete)) {
      try_plan(plan, {&live});
    } else if (shows(site.reached) && (is_nearer || random.one_in(16))) {
      add_lead(live, plan, false);
    }
  }
}

void MutantSearch::try_changes(FunctionId function, const Level& level) {
  LiveMutants open = open_in(function);
  std::erase_if(open, [](const LiveMutant* live) { return live->leads.empty(); });
  const Work start = machine_.work();
  while (machine_.work() - start < level.scaled(kChangeSteps) * open.size() && !is_spent(level)) {
    try_changes_of(*corpus_.random().pick(open), open, level);
    std::erase_if(open, [&](const LiveMutant* one) { return !is_open(*one); });
  }
}

void MutantSearch::prove_unreached(FunctionId function, Equivalence& proofs) {
  std::set<ProbeId> sites;
  for (const LiveMutant* live : open_in(function)) {
    if (live->leads.empty()) sites.insert(unit_.mutants[live->mutant].site.reached);
  }
  const std::map<ProbeId, Verdict> verdicts = proofs.unreached(function, sites);
  for (LiveMutant* live : open_in(function)) {
    if (const auto verdict = verdicts.find(unit_.mutants[live->mutant].site.reached);
        verdict != verdicts.end())
      settle(*live, verdict->second, true);
  }
  proofs.was_limited();
}

/// Returns whether higher limits might find more.
bool MutantSearch::solve_for(LiveMutant& live, const Plan& shape, const Level& level) {
  const machine::Program& program = machine_.program();
  const Mutant& mutant = unit_.mutants[live.mutant];
  const Entry lead = entry_for(unit_, shape, function_index_.rank_of(shape), machine_.run(shape));
  Terms terms;
  Holes holes(program, terms, with_room(unit_.types, shape, level), effort_.settles_all && level.round > 0);
  Solver solver(terms);
  bool is_limited = false;
  const auto try_goal = [&](Term goal) {
    if (goal == Term::no || !is_open(live)) return;
    const std::array conditions{goal};
    const Satisfiable answer = solver.check(conditions, level.query());
    is_limited |= answer == Satisfiable::unknown;
    if (answer != Satisfiable::yes) return;
    if (Plan plan = plan_from_model(terms, holes, solver, conditions); can_follow(plan, lead))
      try_plan(plan, {&live});
  };

  const Bounds checking{level.bounds().rounds, kTwinCost * level.bounds().steps};
  for (const Version version : {Version::of(live.mutant, true), Version{.checks = true}}) {
    if (live.is_infected || (version.number == 0 && !mutant.site.checks_original)) break;
    const Term is_clean = explore_plan(program, terms, holes, level.bounds()).is_clean;
    const Trace trace = explore_plan(program, terms, holes, checking, version);
    is_limited |= trace.hit_bound;
    solver_work_ += trace.work();
    try_goal(terms.both(is_clean, infection_in(terms, trace, mutant.site)));
  }
  if (is_open(live) && (live.is_infected || !mutant.site.is_complete)) {
    const Duel duel = duel_in_plan(program, terms, holes, level.bounds(), live.mutant);
    try_goal(duel.differs);
    if (effort_.settles_all && !live.undefined_with) try_goal(duel.fails);
    is_limited |= duel.hit_bound;
    solver_work_ += duel.work;
  }
  solver_work_ += work_of(terms) + solver.work();
  return is_limited;
}

bool MutantSearch::try_proofs(LiveMutant& live, const Level& level) {
  if (live.undefined_with) return false;
  Equivalence proofs(machine_.program(), level, writes_scripts_);
  if (const std::optional<Verdict> verdict =
          live.is_infected ? std::nullopt : proofs.never_infects(live.mutant))
    settle(live, *verdict, true);
  else if (const std::optional<Verdict> same_results = proofs.never_propagates(live.mutant))
    settle(live, *same_results, false);
  solver_work_ += proofs.work();
  return proofs.was_limited();
}

bool MutantSearch::try_solving(LiveMutant& live, const Level& level) {
  const FunctionId function = unit_.mutants[live.mutant].function;
  const std::vector<EntryId>& entering = corpus_.passing(unit_.entry_of(function));
  if (live.leads.empty() && (entering.empty() || !effort_.settles_all)) return true;
  const Plan lead =
      live.leads.empty() ? corpus_[entering.front()].plan : live.leads[level.round % live.leads.size()];
  bool is_limited = solve_for(live, lead, level);
  // A caller may hide the difference.
  const auto is_direct = [&](const Plan& plan) {
    return unit_.subject_of(plan.calls.back().function) == function;
  };
  const auto direct = std::ranges::find_if(
      entering, [&](EntryId id) { return corpus_[id].is_clean && is_direct(corpus_[id].plan); });
  if (is_open(live) && !is_direct(lead) && direct != entering.end())
    is_limited |= solve_for(live, corpus_[*direct].plan, level);
  return is_limited || (level.round <= 1 && effort_.settles_all);
}

void MutantSearch::give_turns(Turns LiveMutant::* turns,
                              bool (MutantSearch::*method)(LiveMutant&, const Level&), const Level& level,
                              const Budget& part, Work allowance) {
  // Those that have had fewest turns go first. The functions take turns, so that a hard one starves no other.
  std::multimap<std::tuple<unsigned, bool, std::size_t>, LiveMutant*> order;
  for (const FunctionId function : std::views::keys(live_)) {
    for (std::size_t turn = 0; LiveMutant * live : open_in(function))
      order.emplace(std::tuple((live->*turns).count, live->is_infected, turn++), live);
  }
  Work in_vain = 0;
  for (const auto& [key, live] : order) {
    if (is_spent({.budget = part}) || in_vain > allowance || solver_work_ > effort_.work) return;
    Turns& own = live->*turns;
    if (!is_open(*live) || own.is_hopeless) continue;
    const Work before = solver_work_;
    own.is_hopeless = !(this->*method)(*live, {own.count++, false, level.budget});
    // A success makes up for a few failures.
    in_vain =
        is_open(*live) ? in_vain + solver_work_ - before : in_vain - std::min(in_vain, kSolverAllowance / 2);
  }
}

void MutantSearch::run_round(const Level& level, const std::function<void()>& on_progress) {
  const auto functions = std::views::keys(live_);
  const std::size_t open_before = open_count();
  const Work work_before = machine_.work();
  for (const FunctionId function : functions) {
    if (level.round != 0 && !is_spent(level)) explore(function, level);
    try_corpus(function, level);
  }
  for (const FunctionId function : functions) {
    try_changes(function, level);
    on_progress();
  }
  if (level.round < kSolvingRound) return;
  // While changed plans still kill mutants, Z3 may waste about as much time as they take.
  const bool is_fruitful = level.round < kLastIdleRound || open_count() < open_before;
  const Work allowance = effort_.settles_all && is_fruitful && level.round + 1 < kMutantRounds
                             ? kSolverAllowance + (machine_.work() - work_before) / 8
                             : std::numeric_limits<Work>::max();
  const Level solving{level.round - kSolvingRound, false, level.budget};
  Equivalence proofs(machine_.program(), solving, writes_scripts_);
  for (const FunctionId function : functions) {
    if (effort_.settles_all && !is_spent(level)) prove_unreached(function, proofs);
  }
  if (effort_.settles_all)
    give_turns(&LiveMutant::proving, &MutantSearch::try_proofs, level, level.budget.first_part(1, 2),
               allowance);
  on_progress();
  give_turns(&LiveMutant::solving, &MutantSearch::try_solving, level,
             level.budget.first_part(1, effort_.settles_all ? 4 : 2), allowance / 2);
  on_progress();
}

bool MutantSearch::search(const Budget& budget, MutantEffort effort,
                          const std::function<void()>& on_progress) {
  effort_ = effort;
  budget_ = budget;
  work_before_ = machine_.work();
  for (Level level{.budget = budget}; level.round < kMutantRounds && open_count() != 0 && !is_spent(level);
       ++level.round) {
    const std::size_t before = open_count();
    // A C++ test that needs the source itself changes how the whole suite is built.
    level.may_force =
        level.round >= kForcingRound && (effort.settles_all || !unit_.is_called_through_adapters());
    run_round(level, on_progress);
    if (level.round >= (effort.settles_all ? kLastIdleRound : kForcingRound + 1) && open_count() == before)
      break;
  }
  std::map<Plan, std::vector<machine::EventId>> last_resorts;
  for (const FunctionId function : std::views::keys(live_)) {
    for (const LiveMutant* live : open_in(function)) {
      for (const std::size_t index : live->requirements) {
        if (!live->undefined_with || !progress_.is_open(index)) continue;
        const ProbeId probe = progress_.requirements()[index].probe;
        if (unit_.probes[probe].kind != ProbeKind::kill) continue;
        progress_.add({probe, {}});
        last_resorts[*live->undefined_with].push_back(machine_.event_at(probe));
      }
    }
  }
  for (auto& [plan, met] : last_resorts) keep(plan, std::move(met));
  return !budget.is_spent();
}

void MutantSearch::explain(std::vector<Verdict>& verdicts) const {
  for (const auto& [function, all] : live_) {
    for (const LiveMutant& live : all) {
      for (const std::size_t index : live.requirements) {
        if (!progress_.is_open(index)) continue;
        verdicts[index].reason = {live.is_infected     ? ReasonKind::mutant_not_propagated
                                  : live.leads.empty() ? ReasonKind::mutant_not_reached
                                                       : ReasonKind::mutant_not_infected};
      }
    }
  }
}

}  // namespace logicov::solver
