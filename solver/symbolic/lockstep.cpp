#include "solver/symbolic/lockstep.h"

#include <algorithm>

#include "solver/symbolic/symbolic_executor.h"

namespace logicov::solver {

Term Lockstep::memory_differs(const Meeting& meeting, const State& state) {
  if (&meeting.state.memory.changes() == &state.memory.changes()) return Term::no;
  Term any = Term::no;
  std::set<std::pair<Term, unsigned>> seen;
  for (const std::span places :
       {std::span(original_writes_).first(meeting.writes), std::span(mutant_writes_)}) {
    for (const auto& [address, access] : places) {
      if (!seen.emplace(address, access.size).second ||
          (meeting.label.first == machine::Code::leave && world_.is_local(address)))
        continue;
      const Term expected = world_.peek(meeting.state, address, access);
      any = terms_.either(any,
                          terms_.test(machine::Op::not_equal, expected, world_.peek(state, address, access)));
    }
  }
  return any;
}

bool Lockstep::meet(Label label, const State& state, std::span<const Term> operands) {
  if (!next_) {
    meetings_.push_back({label, state, {operands.begin(), operands.end()}, original_writes_.size()});
    return true;
  }
  const auto width_of = [&](Term term) { return terms_.width(term); };
  if (differs_ == Term::yes || *next_ == meetings_.size() || meetings_[*next_].label != label ||
      !std::ranges::equal(meetings_[*next_].operands, operands, {}, width_of, width_of)) {
    differs_ = Term::yes;
    return false;
  }
  const Meeting& meeting = meetings_[(*next_)++];
  Term any = memory_differs(meeting, state);
  for (std::size_t index = 0; index < operands.size(); ++index)
    any = terms_.either(any, terms_.test(machine::Op::not_equal, meeting.operands[index], operands[index]));
  const Term guard = recorder_.guards.term(meeting.state.guard);
  const Term other_guard = terms_.compute(machine::Op::bit_xor, guard, recorder_.guards.term(state.guard));
  differs_ = terms_.either(differs_, terms_.either(other_guard, terms_.both(guard, any)));
  return true;
}

void Lockstep::go_on(const State& state, std::vector<Term> results) {
  meetings_.back().state_after = state;
  meetings_.back().results = std::move(results);
}

bool Lockstep::resume(State& state, std::vector<Term>& results) {
  const Meeting& meeting = meetings_[next_.value() - 1];
  if (!meeting.state_after) return false;
  if (!std::ranges::equal(meeting.results, results,
                          [&](Term a, Term b) { return terms_.width(a) == terms_.width(b); })) {
    differs_ = Term::yes;
    return false;
  }
  state = *meeting.state_after;
  results = meeting.results;
  return true;
}

void Lockstep::access(const State& state, Term address, Access access, bool writes) {
  if (writes) (next_ ? mutant_writes_ : original_writes_).push_back({address, access});
  auto& alike = accesses_[{next_.value_or(meetings_.size()), access.size}];
  if (!next_) return static_cast<void>(alike.emplace_back(address, recorder_.guards.term(state.guard)));
  // Nothing is freed between two meetings, so the mutant may access what the original does between the same
  // two.
  Term is_valid = Term::no;
  for (const auto& [known, guard] : alike) {
    if (world_.is_local(address) && terms_.split_pointer(known).first != terms_.split_pointer(address).first)
      continue;
    is_valid = terms_.either(is_valid, terms_.both(guard, terms_.test(machine::Op::equal, known, address)));
  }
  world_.trust_access(address, access.size, is_valid);
}

void Lockstep::branch_on_unset(const State& state, Term condition) {
  if (!next_)
    unset_conditions_.insert(condition);
  else if (!unset_conditions_.contains(condition))
    give_up_at(state);
}

void Lockstep::give_up_at(const State& state) {
  differs_ = terms_.either(differs_, recorder_.guards.term(state.guard));
}

Term Lockstep::differs() {
  return next_ == meetings_.size() ? differs_ : Term::yes;
}

bool SymbolicExecutor::is_in_lockstep() const {
  return lockstep_ != nullptr && frames_.size() == 1 && !is_rehearsing_;
}

void SymbolicExecutor::call_in_lockstep(Lockstep& lockstep, State state, const machine::Routine& twin,
                                        std::span<const Term> arguments) {
  lockstep_ = &lockstep;
  if (const Results results = run(state, twin, arguments))
    lockstep.meet({machine::Code::leave, 0}, state, *results);
  lockstep_ = nullptr;
}

bool SymbolicExecutor::step_in_lockstep(Frame& frame, State& state, const machine::Instruction& now) {
  using machine::Code;
  std::span<const machine::Register> targets(&now.result, 1);
  std::vector<machine::Register> sources{now.a};
  switch (now.code) {
    case Code::store:
      sources.push_back(now.b);
      targets = {};
      [[fallthrough]];
    case Code::load:
      if (now.is_volatile || open_world_->is_shared_with_others(frame.registers[now.a], {})) break;
      lockstep_->access(state, frame.registers[now.a], access_of(now), now.code == Code::store);
      return step(frame, state, now);
    case Code::call:
      std::ranges::copy(frame.routine.list(now.b), std::back_inserter(sources));
      targets = frame.routine.list(now.c);
      break;
    case Code::local: break;
    case Code::operand: targets = {}; [[fallthrough]];
    case Code::unset: sources.clear(); break;
    case Code::unsupported:
      // Its operands are not known, so the mutant may have changed them.
      lockstep_->give_up_at(state);
      return false;
    default: return step(frame, state, now);
  }

  const auto values_in = [&](std::span<const machine::Register> registers) {
    std::vector<Term> values;
    for (const machine::Register one : registers) values.push_back(frame.registers[one]);
    return values;
  };
  if (!lockstep_->meet({now.code, 0}, state, values_in(sources))) return false;
  if (!lockstep_->is_at_mutant()) {
    if (!step(frame, state, now)) return false;
    lockstep_->go_on(state, values_in(targets));
    return true;
  }
  std::vector<Term> results;
  for (const machine::Register target : targets)
    results.push_back(terms_.constant(0, frame.routine.widths[target]));
  if (!lockstep_->resume(state, results)) return false;
  for (std::size_t index = 0; index < targets.size(); ++index)
    frame.registers[targets[index]] = results[index];
  return true;
}

}  // namespace logicov::solver
