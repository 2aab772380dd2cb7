#include "solver/search/corpus.h"

#include <algorithm>
#include <bit>
#include <set>

#include "machine/plan/editing.h"
#include "solver/search/blame.h"
#include "solver/search/repair.h"
#include "solver/search/shortening.h"

namespace logicov::solver {
namespace {

constexpr std::size_t kMaxSpoiled = 20'000;
constexpr std::uint64_t kShortenedSteps = 50'000;
/// What it costs to make and to judge a plan, in steps of the executor.
constexpr std::uint64_t kOverhead = 150;
constexpr std::size_t kUsualArguments = 8;
constexpr std::uint64_t kOverheadOfArgument = 6;

std::size_t bucket_of(std::uint32_t count) {
  return count <= 4 ? count - 1 : std::min<std::size_t>(std::bit_width(count - 1) + 1, 7);
}

}  // namespace

Entry entry_for(const Unit& unit, Plan plan, Rank rank, const machine::Run& run) {
  std::vector<machine::Slot> slots = machine::slots_read(unit, plan, run);
  return {std::move(plan),  rank,      !run.fault, run.steps,       run.events,          std::move(slots),
          run.comparisons,  run.texts, run.stubs,  run.allocations, run.ends_abruptly(), run.gives_object,
          run.uses_hardware};
}

Corpus::Corpus(machine::Machine& machine, const FunctionIndex& function_index, Progress& progress)
    : machine_(machine),
      function_index_(function_index),
      progress_(progress),
      passing_(machine.program().unit.probes.size()),
      calling_(machine.program().unit.functions.size()),
      edges_(machine.program().edge_count),
      own_edges_(machine.program().edge_count),
      sites_(2 * std::size_t{machine.program().comparison_count}) {
  for (auto& buckets : edges_) buckets.fill(kNever);
  const machine::Program& program = machine.program();
  is_counted_.resize(program.edge_count, true);
  is_incidental_.resize(program.comparison_count);
  for (const machine::Routine& routine : program.routines) {
    if (routine.is_subject || !program.unit.rules().has_compiled_runtime) continue;
    std::fill_n(is_counted_.begin() + routine.first_edge, routine.edges.size(), false);
    if (!is_standard_symbol(routine.name) && routine.name.find("__logicov") == std::string::npos) continue;
    for (const machine::Instruction& instruction : routine.code) {
      if (instruction.code == machine::Code::compare) is_incidental_[instruction.extra] = true;
    }
  }
}

bool Corpus::offer_in_place(Plan& plan, Origin origin, std::uint64_t step_limit) {
  plan.wait_steps = origin == Origin::long_wait ? plan.wait_steps : 0;
  const std::uint64_t first_limit = step_limit;
  const bool is_deliberate = origin != Origin::mutation;
  // Each object of a class that a call lacks takes one more repair.
  const unsigned usual_repairs = machine_.program().unit.is_called_through_adapters() ? 8 : 5;
  bool is_trimmed = is_deliberate;
  bool is_worth_shortening = false;
  for (unsigned repairs_left = is_deliberate ? 24 : usual_repairs;; --repairs_left) {
    const machine::Run& run = this->run(plan, {.step_limit = step_limit, .confirms = false});
    if (machine_.has_variations() && improves_event(run, grade_of(function_index_.rank_of(plan), run))) {
      const std::uint64_t before = machine_.work();
      machine_.run(plan, {.step_limit = step_limit});
      steps_ += machine_.work() - before;
    }
    const bool is_clean = !run.fault;
    if (plan.wait_steps == 0 && long_waits_.is_worth_trying(machine_.program().unit.target, run, steps_)) {
      offer_with_wait(plan);
      ++repairs_left;  // That has overwritten the run.
      continue;
    }
    if (run.steps > machine::RunOptions::kMaxSteps) {
      endless_steps_ += run.steps;
      is_worth_shortening = true;
      step_limit = first_limit;
    }
    if (!is_clean && run.steps > step_limit && run.steps <= machine::RunOptions::kMaxSteps &&
        step_limit < machine::RunOptions::kMaxSteps && 4 * endless_steps_ <= steps_ &&
        (run.rounds <= 1 || machine_.program().unit.target.is_host()) && shows_new_event(run)) {
      // It was only stopped to save time, and has shown that it is worth more.
      step_limit = machine::RunOptions::kMaxSteps;
      ++repairs_left;
      continue;
    }
    if (run.steps > step_limit + plan.wait_steps && plan.wait_steps != 0) return false;
    if (run.fault) {
      note_failure(plan, run, function_index_.rank_of(plan), false);
      if (repairs_left > 0 && repair(machine_.program(), plan, run, random_, &function_index_)) continue;
      if (is_worth_shortening && repairs_left > 0 && run.fault->cause == FaultCause::step_limit) {
        note_failure(plan, run, function_index_.rank_of(plan), true);
        step_limit = std::min(first_limit + kShortenedSteps, machine::RunOptions::kMaxSteps / 8);
        if (shorten(machine_.program(), plan, run, random_)) continue;
      }
      // To fail further on in a block is progress too, though no edge shows it.
      if (run.fault->function && fault_lines_.emplace(*run.fault->function, run.fault->line).second)
        origin = Origin::seed;
      if ((repairs_left == 0 || run.fault->kind() >= FaultKind::assumption) && origin != Origin::seed)
        return false;
      if (repairs_left > 0) note_failure(plan, run, function_index_.rank_of(plan), true);
    }

    // The calls after the one that ended the process, or failed, never ran.
    const bool is_cut = run.calls_made < plan.calls.size();
    plan.calls.resize(std::max<std::size_t>(run.calls_made, 1));
    const Rank rank = function_index_.rank_of(plan);
    if (is_cut && run.calls_made != 0 && machine_.has_variations()) {
      ++repairs_left;  // The shorter plan has another rank, and may need to be confirmed.
      continue;
    }
    const bool is_pioneer = is_clean && is_pioneering(run);
    if (is_pioneer && plan.calls.size() > 2 && !std::exchange(is_trimmed, true)) {
      drop_idle_calls(plan, run, step_limit);
      ++repairs_left;  // That has overwritten the run.
      continue;
    }
    const Grade grade = is_clean ? grade_of(rank, run) : kFailed;
    const bool has_own_edges = is_clean && note_own_edges(run, plan.calls.back().function);
    const bool has_edges = note_edges(run, grade) || has_own_edges;
    const bool has_events = note_events(run, grade, is_deliberate);
    if (note_distances(run) || has_edges || has_events || origin == Origin::seed) {
      keep(plan, rank, step_limit, is_pioneer);
      // An output shows nothing new until it has the right value, so no mutation that merely adds one is
      // kept.
      if (Plan assigning = is_pioneer ? entries_.back().plan : Plan{};
          is_pioneer && assign_outputs(machine_.program().unit, assigning, entries_.back().stubs))
        offer(std::move(assigning), Origin::seed, step_limit);
    }
    return is_clean;
  }
}

const machine::Run& Corpus::run(const Plan& plan, const machine::RunOptions& options) {
  const machine::Run& result = machine_.run(plan, options);
  steps_ += result.steps + kOverhead;
  if (const std::size_t count = plan.calls.back().arguments.size(); count > kUsualArguments)
    steps_ += kOverheadOfArgument * (count - kUsualArguments);
  return result;
}

bool Corpus::is_pioneering(const machine::Run& run) const {
  const auto is_unseen = [&](machine::EventId id) {
    return (index_of(id) >= events_.size() || events_[index_of(id)] == kNever) &&
           progress_.wants(machine_.events()[id]);
  };
  return !std::ranges::all_of(run.edges.touched(), [&](std::uint32_t edge) { return has_taken(edge); }) ||
         std::ranges::any_of(run.events, is_unseen);
}

void Corpus::drop_idle_calls(Plan& plan, const machine::Run& run, std::uint64_t step_limit) {
  events_.resize(machine_.events().size(), kNever);
  std::vector<std::uint32_t> edges;
  std::ranges::copy_if(run.edges.touched(), std::back_inserter(edges),
                       [&](std::uint32_t edge) { return !has_taken(edge); });
  std::vector<machine::EventId> events;
  std::ranges::copy_if(run.events, std::back_inserter(events),
                       [&](machine::EventId id) { return events_[index_of(id)] == kNever; });
  const Rank rank = function_index_.rank_of(plan);
  for (std::size_t call = plan.calls.size(); call-- > 0 && plan.calls.size() > 1;) {
    if (is_result_used(plan, call)) continue;
    Plan shorter = plan;
    machine::remove_call(shorter, machine_.program().unit, call);
    const machine::Run& next = this->run(shorter, {.step_limit = step_limit, .confirms = false});
    if (!next.fault && next.calls_made == shorter.calls.size() && function_index_.rank_of(shorter) <= rank &&
        std::ranges::none_of(edges, [&](std::uint32_t edge) { return next.edges[edge] == 0; }) &&
        std::ranges::all_of(events,
                            [&](machine::EventId id) { return std::ranges::count(next.events, id) != 0; }))
      plan = std::move(shorter);
  }
}

void Corpus::offer_with_wait(Plan plan) {
  plan.wait_steps = long_waits_.steps_to_end(machine_, plan);
  if (plan.wait_steps != 0) offer(std::move(plan), Origin::long_wait, 0);
}

bool Corpus::improves_event(const machine::Run& run, Grade grade) {
  events_.resize(machine_.events().size(), kNever);
  return std::ranges::any_of(run.events, [&](machine::EventId id) { return grade < events_[index_of(id)]; });
}

bool Corpus::shows_new_event(const machine::Run& run) {
  events_.resize(machine_.events().size(), kNever);
  const std::size_t before = retried_.size();
  for (const machine::EventId id : run.events) {
    if (events_[index_of(id)] == kNever && progress_.has_open_at(machine_.events()[id].probe) &&
        before < kMaxSpoiled)
      retried_.insert(id);
  }
  return retried_.size() > before;
}

bool Corpus::note_edges(const machine::Run& run, Grade grade) {
  bool is_new = false;
  for (const std::uint32_t edge : run.edges.touched()) {
    // A failing run is a stepping stone only where it goes somewhere new at all.
    Grade& best = edges_[edge][grade == kFailed || !is_counted_[edge] ? 0 : bucket_of(run.edges[edge])];
    if (grade >= best) continue;
    discoveries_ += std::ranges::min(edges_[edge]) >= kFailed ? 1 : 0;
    best = grade;
    is_new = true;
  }
  return is_new;
}

/// A function that callers have been through is explored afresh by tests that call it themselves, since
/// those are free in their arguments.
bool Corpus::note_own_edges(const machine::Run& run, FunctionId called) {
  const machine::Program& program = machine_.program();
  const machine::Routine& routine = program.routines[*program.routine_of[program.unit.subject_of(called)]];
  bool is_new = false;
  for (const std::uint32_t edge : run.edges.touched()) {
    if (edge - routine.first_edge >= routine.edges.size()) continue;
    const auto bucket = static_cast<std::uint8_t>(1U << bucket_of(run.edges[edge]));
    is_new |= (own_edges_[edge] & bucket) == 0;
    own_edges_[edge] |= bucket;
  }
  return is_new;
}

bool Corpus::note_distances(const machine::Run& run) {
  bool is_new = false;
  for (const std::uint32_t number : run.distances.touched()) {
    Site& site = sites_[number];
    if ((sites_[number ^ 1U].is_clean && site.is_clean) || is_incidental(number)) continue;
    const std::uint64_t distance = run.distances[number];
    // Small gains on a long way would flood the corpus.
    const bool is_nearer = distance < site.distance - site.distance / 16;
    if (run.fault ? is_nearer && !site.is_clean && site.distance == machine::Run::kFar
                  : is_nearer || !site.is_clean) {
      site = {distance, static_cast<EntryId>(entries_.size()), !run.fault};
      is_new = true;
    }
  }
  return is_new;
}

bool Corpus::note_events(const machine::Run& run, Grade grade, bool is_deliberate) {
  if (grade == kFailed) return false;
  events_.resize(machine_.events().size(), kNever);
  bool is_new = false;
  for (const machine::EventId id : run.events) {
    Grade& best = events_[index_of(id)];
    if (grade >= best) continue;
    if (best == kNever) {
      const Event& event = machine_.events()[id];
      if (!is_deliberate && !progress_.wants(event)) continue;
      progress_.add(event);
      spoiled_.erase(id);
      ++discoveries_;
    }
    best = grade;
    is_new = true;
  }
  return is_new;
}

void Corpus::note_failure(const Plan& plan, const machine::Run& run, Rank rank, bool is_final) {
  machine::Fault fault = *run.fault;
  if (fault.kind() >= FaultKind::assumption) return;
  if (fault.kind() == FaultKind::uninitialised && run.has_unfilled_outputs) {
    fault.cause = FaultCause::unfilled_stub_output;
    fault.name = {};
  } else if (fault.kind() <= FaultKind::overflow && run.has_doubtful_answers) {
    fault.cause = FaultCause::doubtful_stub_result;
    fault.name = {};
  }
  const Unit& unit = machine_.program().unit;
  const auto is_callers = [&] { return is_callers_fault(unit, plan, fault); };
  // A run that was only stopped to save time says nothing about the code.
  const bool is_cut = fault.cause == FaultCause::step_limit && run.steps <= machine::RunOptions::kMaxSteps &&
                      unit.is_called_through_adapters();
  if (is_cut) return;
  if (is_final && fault.function && !is_callers()) {
    const FailureKey key{*fault.function, fault.line, fault.cause, fault.name};
    const auto known = failures_.find(key);
    if (known == failures_.end() || rank < known->second.rank) failures_[key] = {fault, plan, rank};
  }
  events_.resize(machine_.events().size(), kNever);
  for (const machine::EventId id : run.events) {
    if (events_[index_of(id)] != kNever || spoiled_.size() >= kMaxSpoiled) continue;
    // A cause that the plan can do nothing about says more than one that it can.
    const auto known = spoiled_.find(id);
    if (known == spoiled_.end() || (is_final && ((known->second.fault.kind() == FaultKind::outside_input &&
                                                  fault.kind() != FaultKind::outside_input) ||
                                                 (known->second.is_callers && !is_callers())))) {
      spoiled_[id] = {fault, plan, rank, unit.is_called_through_adapters() && (!is_final || is_callers())};
    }
  }
}

void Corpus::keep(Plan plan, Rank rank, std::uint64_t step_limit, bool is_pioneer) {
  machine::tidy(plan);
  const machine::Run& run = machine_.run(plan, {.step_limit = step_limit, .traces = true});
  const auto id = static_cast<EntryId>(entries_.size());
  entries_.push_back(entry_for(machine_.program().unit, std::move(plan), rank, run));
  steps_ += run.steps + 8 * entries_.back().slots.size();
  calling_[entries_.back().focus()].push_back(id);
  if (is_pioneer) pioneers_.push_back(id);
  const std::vector<Call>& calls = entries_.back().plan.calls;
  for (std::size_t call = 0; is_pioneer && !run.ends_abruptly() && rank < Rank::direct && call < calls.size();
       ++call) {
    std::vector<EntryId>& making = making_[machine_.program().unit.result_of(calls[call].function)];
    if (run.gives_object[call] && (making.empty() || making.back() != id)) making.push_back(id);
  }
  for (const machine::EventId event : run.events) {
    std::vector<EntryId>& passing = passing_[machine_.events()[event].probe];
    if (passing.empty() || passing.back() != id) passing.push_back(id);
  }
}

std::optional<EntryId> Corpus::nearest(std::uint32_t comparison) {
  const Site& when_false = sites_[2 * std::size_t{comparison}];
  const Site& when_true = sites_[2 * std::size_t{comparison} + 1];
  if (when_false.is_clean && when_true.is_clean) return std::nullopt;
  const Site& site = random_.one_in(2) ? when_true : when_false;
  const Site& chosen = site.distance != machine::Run::kFar ? site
                       : &site == &when_true               ? when_false
                                                           : when_true;
  return chosen.distance != machine::Run::kFar ? std::optional(chosen.entry) : std::nullopt;
}

}  // namespace logicov::solver
