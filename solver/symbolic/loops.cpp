// The part of the executor that runs loops: round by round at first, and then in one round that stands for
// all.
#include <algorithm>

#include "solver/smt/evaluate.h"
#include "solver/smt/substitution.h"
#include "solver/symbolic/symbolic_executor.h"

namespace logicov::solver {
namespace {

constexpr std::size_t kMaxInvariants = 500;
constexpr std::size_t kMaxPlaces = 8;

}  // namespace

void SymbolicExecutor::run_loop(Frame& frame, machine::BlockIndex header) {
  std::optional<Term> last_guard;
  for (unsigned rounds = 0; frame.pending.contains(header);) {
    Arrival arrival = take(frame, header);
    // A round that every path takes as it took the last one is not counted.
    const Term guard = recorder_.guards.term(arrival.state.guard);
    if (std::exchange(last_guard, guard).value_or(guard) != guard) ++rounds;
    if (rounds < bounds_.rounds && steps() <= bounds_.steps && !is_rehearsing_) {
      run_round(frame, header, std::move(arrival));
      continue;
    }
    if (frame.routine.is_subject)
      recorder_.line = frame.routine.code[frame.routine.blocks[header].start].line;
    // Users know a library function, but not the helpers of its model.
    const auto named = std::find_if(frames_.rbegin(), frames_.rend(),
                                    [](const Frame* one) { return one->routine.function.has_value(); });
    const bool is_in_model =
        !frame.routine.function && named != frames_.rend() && !frame.routine.name.starts_with("_Z");
    recorder_.approximate(
        {ReasonKind::unbounded_loop,
         frame.routine.is_subject ? "" : (is_in_model ? (*named)->routine : frame.routine).title});
    recorder_.trace.hit_bound = true;
    if (is_cut_at(arrival.state)) continue;
    if (open_world_ != nullptr) {
      run_any_round(frame, header, std::move(arrival));
    } else {
      recorder_.require(arrival.state, Term::no);
    }
  }
}

void SymbolicExecutor::run_round(Frame& frame, machine::BlockIndex header, Arrival arrival) {
  run_block(frame, header, std::move(arrival));
  run_blocks(frame, header + 1, frame.routine.blocks[header].loop_end);
}

std::optional<SymbolicExecutor::Arrival> SymbolicExecutor::take_next_round(Frame& frame,
                                                                           machine::BlockIndex header) {
  return frame.pending.contains(header) ? std::optional(take(frame, header)) : std::nullopt;
}

void SymbolicExecutor::forget_values(Arrival& arrival) {
  for (Term& value : arrival.values) value = terms_.variable(terms_.width(value), terms_[value].is_doubtful);
}

std::vector<Term> SymbolicExecutor::values_of(const Rehearsal& rehearsal, const Arrival& arrival) {
  std::vector<Term> values = arrival.values;
  for (const OpenWorld::Load& place : rehearsal.places)
    values.push_back(open_world_->peek(arrival.state, place.address, place.access));
  return values;
}

SymbolicExecutor::Rehearsal SymbolicExecutor::rehearse(Frame& frame, machine::BlockIndex header,
                                                       const Arrival& first) {
  const auto begin = static_cast<Term>(terms_.size());
  const bool guesses = !is_rehearsing_ && !recorder_.in_copy && open_world_->premises().guesses_invariants &&
                       open_world_->premises().invariants.size() < kMaxInvariants;
  Arrival any = first;
  forget_values(any);
  auto pending = std::exchange(frame.pending, {});
  Arrivals leaving = std::exchange(frame.leaving, {});
  const Term overflowed = recorder_.overflows;
  const Term was_clean = recorder_.trace.is_clean;
  const bool was_rehearsing = std::exchange(is_rehearsing_, true);
  if (!was_rehearsing) rehearsed_.clear();
  if (guesses) open_world_->log_loads();
  Rehearsal rehearsal{open_world_->footprint_of(any.state, [&] { run_round(frame, header, any); })};
  const std::optional<Arrival> next = guesses ? take_next_round(frame, header) : std::nullopt;
  is_rehearsing_ = was_rehearsing;
  recorder_.overflows = overflowed;
  recorder_.trace.is_clean = was_clean;
  frame.pending = std::move(pending);
  frame.leaving = std::move(leaving);
  if (!guesses) return rehearsal;

  const auto end = static_cast<Term>(terms_.size());
  const auto is_new_variable = [&](Term term) {
    return term >= begin && terms_[term].kind == TermNode::Kind::variable;
  };
  for (const OpenWorld::Load& load : open_world_->take_loads()) {
    if (rehearsal.places.size() < kMaxPlaces && is_new_variable(load.value) &&
        std::ranges::count(rehearsal.places, load.address, &OpenWorld::Load::address) == 0 &&
        std::ranges::count(any.values, load.value) == 0 &&
        std::ranges::none_of(cone_of(terms_, std::array{load.address}), is_new_variable)) {
      rehearsal.places.push_back(load);
      any.values.push_back(load.value);
    }
  }
  if (!next) return rehearsal;
  const std::vector<Term> before = values_of(rehearsal, first);
  const std::vector<Term> after = values_of(rehearsal, *next);
  for (std::size_t index = 0; index < before.size(); ++index)
    rehearsal.variables.push_back({any.values[index], before[index], after[index]});
  rehearsal.guesses = guess_invariants(terms_, rehearsal.variables, begin, end);
  return rehearsal;
}

std::vector<Term> SymbolicExecutor::guesses_at(const Rehearsal& rehearsal, const Arrival& arrival) {
  if (rehearsal.guesses.empty()) return {};
  Substitution at_arrival(terms_);
  for (std::size_t index = 0; const Term value : values_of(rehearsal, arrival))
    at_arrival.replace(rehearsal.variables[index++].rehearsed, value);
  std::vector<Term> guesses;
  for (const Term guess : rehearsal.guesses) guesses.push_back(at_arrival(guess));
  return guesses;
}

/// One round that stands for all later ones: it starts with whatever the loop writes forgotten, and with only
/// the guessed invariants known.
void SymbolicExecutor::run_any_round(Frame& frame, machine::BlockIndex header, Arrival arrival) {
  if (is_in_lockstep() && !lockstep_->meet({machine::Code::jump, header}, arrival.state, arrival.values))
    return;
  if (is_in_lockstep() && lockstep_->is_at_mutant()) {
    if (lockstep_->resume(arrival.state, arrival.values)) run_round(frame, header, std::move(arrival));
    return end_round_in_lockstep(header, take_next_round(frame, header));
  }
  const std::uint32_t line = recorder_.line;
  const Rehearsal rehearsal = rehearse(frame, header, arrival);
  const std::vector<Term> at_first = guesses_at(rehearsal, arrival);
  const Term enters = at_first.empty() ? Term::no : recorder_.here(arrival.state);
  forget_values(arrival);
  open_world_->forget(arrival.state, rehearsal.written);

  std::vector<Premises::Invariant>& invariants = open_world_->premises().invariants;
  std::map<std::size_t, std::size_t> invariant_of;
  Term all_hold = Term::yes;
  for (std::size_t index = 0; const Term holds : guesses_at(rehearsal, arrival)) {
    if (at_first[index] != Term::no && holds != Term::yes) {
      invariant_of[index] = invariants.size();
      invariants.push_back({terms_.variable(1), line, terms_.both(enters, terms_.negate(at_first[index]))});
      all_hold = terms_.both(all_hold, terms_.implies(invariants.back().premise, holds));
    }
    ++index;
  }
  recorder_.require(arrival.state, all_hold);

  if (recorder_.in_copy) setting_.skip(arrival.state, true);
  if (notes_passages() && !rehearsed_.empty())
    recorder_.trace.visits[frame.visits].push_back({.guard = recorder_.guards.term(arrival.state.guard),
                                                    .skipped = {rehearsed_.begin(), rehearsed_.end()}});
  if (is_in_lockstep()) lockstep_->go_on(arrival.state, arrival.values);
  run_round(frame, header, std::move(arrival));

  if (invariant_of.empty() && !is_in_lockstep()) return static_cast<void>(frame.pending.erase(header));
  const std::optional<Arrival> next = take_next_round(frame, header);
  if (is_in_lockstep()) end_round_in_lockstep(header, next);
  if (!next) return;
  const std::vector<Term> at_next = guesses_at(rehearsal, *next);
  for (const auto& [guess, invariant] : invariant_of) {
    Term& is_broken = invariants[invariant].is_broken;
    is_broken =
        terms_.either(is_broken, terms_.both(recorder_.here(next->state), terms_.negate(at_next[guess])));
  }
}

void SymbolicExecutor::end_round_in_lockstep(machine::BlockIndex header, const std::optional<Arrival>& next) {
  if (next) lockstep_->meet({machine::Code::branch, header}, next->state, next->values);
}

}  // namespace logicov::solver
