// The part of the executor that answers probes.
#include "solver/symbolic/symbolic_executor.h"

namespace logicov::solver {

void SymbolicExecutor::note(const State& state, ProbeId probe, std::vector<Letter> letters) {
  if (!notes_passages() || guide_ != nullptr) return;
  Trace& trace = recorder_.trace;
  trace.steps += letters.size();
  trace.passages.push_back(
      {probe, terms_.both(trace.is_clean, recorder_.guards.term(state.guard)), std::move(letters)});
}

void SymbolicExecutor::note_visit(Frame& frame, const State& state, PointId point) {
  if (is_rehearsing_ && frames_.size() == 1 && chain_.empty()) rehearsed_.insert(point);
  if (!notes_passages() || guide_ != nullptr) return;
  std::vector<std::vector<Visit>>& visits = recorder_.trace.visits;
  if (point == program_.unit.functions[*frame.routine.function].graph.nodes.front().point) {
    frame.visits = visits.size();
    visits.emplace_back();
  }
  visits[frame.visits].push_back({point, recorder_.guards.term(state.guard), recorder_.trace.is_clean});
}

/// A clause that repeats gets its letter from whichever occurrence has a value.
void SymbolicExecutor::add_letter(Frame& frame, const machine::Instruction& now, Letter letter) {
  Letter& known = frame.rows[now.c][program_.unit.probes[static_cast<ProbeId>(now.extra)].clause];
  known.value =
      known.has_value == Term::no ? letter.value : terms_.choose(known.has_value, known.value, letter.value);
  known.has_value = terms_.either(known.has_value, letter.has_value);
}

void SymbolicExecutor::note_clause(Frame& frame, const State& state, const machine::Instruction& now) {
  const auto probe = static_cast<ProbeId>(now.extra);
  const Term value = frame.registers[now.result] = setting_.clause_value(probe, frame.registers[now.a]);
  if (!notes_passages()) return;
  note(state, probe, {{Term::yes, value}});
  add_letter(frame, now, {recorder_.guards.term(state.guard), value});
  if (guide_ == nullptr || terms_.value(value)) return;

  const Probe& clause = program_.unit.probes[probe];
  const bool other = (*guide_)(value) == 0;
  Row row;
  for (const Letter& letter : frame.rows[now.c])
    row += letter.has_value == Term::no ? kNoValue : letter_of((*guide_)(letter.value) != 0);
  row[clause.clause] = letter_of(other);
  Trace& trace = recorder_.trace;
  trace.flips.push_back({program_.unit.predicates[clause.predicate].probe, std::move(row),
                         terms_.is(value, other), trace.path.size()});
}

void SymbolicExecutor::note_cases(const State& state, const Switch& statement, Term value) {
  if (!notes_passages()) return;
  const auto select = [&](ProbeId probe, Term condition) {
    if (condition == Term::no) return;
    note({recorder_.guards.extend(state.guard, condition)}, probe, {});
    if (guide_ != nullptr && (*guide_)(condition) == 0)
      recorder_.trace.flips.push_back({probe, {}, condition, recorder_.trace.path.size()});
  };
  Term is_none = Term::yes;
  for (const Switch::Case& label : statement.cases) {
    const Term span = terms_.constant(label.high - label.low, terms_.width(value));
    const Term is_this = label.low == label.high ? terms_.equals(value, label.low)
                                                 : terms_.test(machine::Op::unsigned_less_equal,
                                                               terms_.plus(value, -label.low), span);
    select(label.probe, is_this);
    is_none = terms_.both(is_none, terms_.negate(is_this));
  }
  select(statement.otherwise, is_none);
}

void SymbolicExecutor::run_copy(Frame& frame, const State& state, const machine::Instruction& now) {
  auto pending = std::exchange(frame.pending, {});
  Arrivals leaving = std::exchange(frame.leaving, {});
  const Term was_clean = std::exchange(recorder_.trace.is_clean, Term::yes);
  recorder_.in_copy = true;
  const Term overflowed = std::exchange(recorder_.overflows, Term::no);
  follow(frame, state, now.b, Term::yes);
  run_blocks(frame, 0, frame.routine.blocks.size());
  recorder_.in_copy = false;
  Term& overflows = frame.overflows[now.c];
  overflows = terms_.either(overflows, std::exchange(recorder_.overflows, overflowed));

  if (!frame.leaving.empty()) {
    const Arrival end = merge(std::move(frame.leaving));
    Term has_value = terms_.both(recorder_.guards.term(end.state.guard), recorder_.trace.is_clean);
    if (terms_[end.values[0]].is_doubtful) has_value = terms_.both(has_value, terms_.variable(1));
    add_letter(frame, now,
               {has_value, setting_.clause_value(static_cast<ProbeId>(now.extra), end.values[0])});
  }
  recorder_.trace.is_clean = was_clean;
  frame.leaving = std::move(leaving);
  frame.pending = std::move(pending);
}

}  // namespace logicov::solver
