#include "solver/symbolic/symbolic_executor.h"
#include "machine/environment/variadic_arguments.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include "solver/symbolic/tables.h"

namespace logicov::solver {
namespace {

constexpr std::size_t kMaxDepth = 400;
/// A proof stops unrolling and inlining at its bound, and gives up at this multiple of it.
constexpr std::uint64_t kProofOverrun = 8;

}  // namespace

Access SymbolicExecutor::access_of(const machine::Instruction& instruction) {
  const unsigned size = (instruction.operation.width + 7) / 8;
  return {size, instruction.alignment >= size && std::has_single_bit(size), instruction.is_pointer,
          instruction.is_volatile, instruction.may_be_at_zero};
}

bool SymbolicExecutor::is_on_chain() const {
  return frames_.size() <= chain_.size() &&
         std::ranges::equal(frames_, chain_.first(frames_.size()), {},
                            [](const Frame* frame) { return &frame->routine; });
}

std::uint64_t SymbolicExecutor::steps() const {
  return recorder_.trace.steps + setting_.history().work() / 8;
}

bool SymbolicExecutor::notes_passages() const {
  if (recorder_.in_copy || is_rehearsing_ || lockstep_ != nullptr) return false;
  return open_world_ == nullptr ||
         (chain_.empty() ? frames_.size() == 1 : frames_.size() == chain_.size() && is_on_chain());
}

bool SymbolicExecutor::is_cut_at(const State& state) {
  Trace& trace = recorder_.trace;
  if (is_exact_)
    trace.is_cut =
        terms_.either(trace.is_cut, terms_.both(trace.is_clean, recorder_.guards.term(state.guard)));
  return is_exact_;
}

SymbolicExecutor::Results SymbolicExecutor::skip(State& state, bool is_pure, Setting::Widths results,
                                                 const Reason& what) {
  recorder_.approximate(what);
  if (is_cut_at(state) || !setting_.skip(state, is_pure)) return std::nullopt;
  std::vector<Term> values;
  for (const unsigned width : results) values.push_back(terms_.variable(width));
  return values;
}

SymbolicExecutor::Results SymbolicExecutor::call(State& state, machine::RoutineId id,
                                                 std::span<const Term> arguments, Setting::Widths results) {
  const machine::Routine& routine = program_.routines[program_.routine_in(version_, id)];
  if (routine.contracts.empty() || recorder_.in_copy || is_exact_)
    return call_unchecked(state, routine, arguments, results);
  apply_contracts(state, routine, arguments, std::nullopt);
  const Results values = call_unchecked(state, routine, arguments, results);
  if (values) apply_contracts(state, routine, arguments, values);
  return values;
}

SymbolicExecutor::Results SymbolicExecutor::call_unchecked(State& state, const machine::Routine& routine,
                                                           std::span<const Term> arguments,
                                                           Setting::Widths results) {
  if (routine.kind != machine::Routine::Kind::defined && is_cut_at(state)) return std::nullopt;
  const bool is_unfit_for_proof = open_world_ != nullptr && routine.is_inexact;
  if (routine.kind == machine::Routine::Kind::primitive && !is_unfit_for_proof)
    return call_primitive(state, routine, arguments, results);
  if (routine.kind == machine::Routine::Kind::stub) {
    std::vector<Term> values = setting_.call_stub(state, *routine.function, arguments, results);
    if (routine.results && values.size() == 1) bound_result(state, routine, arguments, values[0]);
    // It may still throw, and its caller looks for that.
    const bool ends = program_.unit.functions[*routine.function].never_returns &&
                      !(program_.unit.rules().has_exceptions && open_world_ != nullptr);
    return ends ? std::nullopt : Results(std::move(values));
  }
  const bool must_run = frames_.empty() || (frames_.size() < chain_.size() && is_on_chain() &&
                                            chain_[frames_.size()] == &routine);
  if (routine.kind == machine::Routine::Kind::missing || is_unfit_for_proof ||
      arguments.size() < routine.list(routine.parameters).size()) {
    if (must_run) {
      recorder_.trace.is_whole = false;
      recorder_.trace.obstacle = routine.obstacle;
    }
    return skip(state, routine.preserves_memory, results, {ReasonKind::unseen_call, routine.title});
  }

  unsigned levels = 0;
  for (std::size_t depth = 0; depth < frames_.size(); ++depth) {
    if (&frames_[depth]->routine == &routine && entry_guards_[depth] != state.guard) ++levels;
  }
  if (!must_run && (levels > bounds_.rounds || frames_.size() > kMaxDepth || steps() > bounds_.steps)) {
    recorder_.trace.hit_bound = true;
    return skip(state, routine.preserves_memory, results,
                levels > 0 ? Reason{ReasonKind::unmodelled_construct,
                                    fmt::format("deeper recursion of `{}`", routine.title)}
                           : Reason{ReasonKind::unseen_call, routine.title});
  }
  // A proof is about one call, and loses nothing by ignoring what is assumed of the calls that it makes.
  if (routine.assumption && !recorder_.in_copy && !is_exact_ && (open_world_ == nullptr || frames_.empty()))
    setting_.assume(state,
                    gives(state, *routine.assumption, arguments.subspan(routine.hidden_parameters), true));
  return run(state, routine, arguments);
}

void SymbolicExecutor::bound_result(const State& state, const machine::Routine& stub,
                                    std::span<const Term> arguments, Term result) {
  const machine::ResultRule& rule = *stub.results;
  if (rule.is_block || rule.fills_text || (open_world_ != nullptr && !rule.is_guaranteed)) return;
  const Type& type = program_.unit.types[program_.unit.result_of(*stub.function)];
  const auto number = [&](SignedWord value) { return terms_.constant(static_cast<Word>(value), kMaxWidth); };
  const Term wide = type.is_signed ? terms_.apply({machine::Op::sign_extend, kMaxWidth,
                                                   static_cast<std::uint8_t>(terms_.width(result))},
                                                  result, result)
                                   : terms_.resize(result, kMaxWidth);
  Term is_allowed = terms_.both(terms_.test(machine::Op::signed_less_equal, number(rule.least), wide),
                                terms_.test(machine::Op::signed_less_equal, wide, number(rule.most)));
  if (rule.bound && *rule.bound < arguments.size())
    is_allowed = terms_.both(is_allowed, terms_.test(machine::Op::signed_less_equal, wide,
                                                     terms_.resize(arguments[*rule.bound], kMaxWidth)));
  recorder_.require(state, is_allowed);
}

bool SymbolicExecutor::synchronise(State& state, const Reason& what) {
  if (open_world_ == nullptr) return true;
  recorder_.approximate(what);
  if (is_cut_at(state)) return false;
  open_world_->synchronise(state);
  return true;
}

SymbolicExecutor::Results SymbolicExecutor::run(State& state, const machine::Routine& routine,
                                                std::span<const Term> arguments) {
  Frame frame{routine, std::vector<Term>(routine.widths.size())};
  for (machine::Register index = 0; index < routine.constants.size(); ++index) {
    const machine::Constant& constant = routine.constants[index];
    const unsigned width = routine.widths[index];
    frame.registers[index] = constant.is_address ? setting_.address(constant.bits)
                             : constant.is_unset ? setting_.unset(width)
                                                 : terms_.constant(constant.bits, width);
  }
  const std::span<const machine::Register> parameters = routine.list(routine.parameters);
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    frame.registers[parameters[index]] = terms_.resize(arguments[index], routine.widths[parameters[index]]);
  }
  if (routine.is_variadic)
    frame.variadic = lay_out_variadic(state, frame, arguments.subspan(parameters.size()));
  recorder_.trace.steps += routine.constants.size();

  frames_.push_back(&frame);
  recorder_.site.emplace_back();
  entry_guards_.push_back(state.guard);
  frame.pending[0].push_back({state});
  run_blocks(frame, 0, routine.blocks.size());
  frames_.pop_back();
  recorder_.site.pop_back();
  entry_guards_.pop_back();
  if (frame.leaving.empty()) return std::nullopt;

  Arrival merged = merge(std::move(frame.leaving));
  state = std::move(merged.state);
  for (const Term local : frame.locals) setting_.end_local(state, local);
  return std::move(merged.values);
}

/// The first call of a proof may have any arguments at all.
Term SymbolicExecutor::lay_out_variadic(State& state, Frame& frame, std::span<const Term> arguments) {
  if (open_world_ != nullptr && frames_.empty()) return terms_.variable(machine::kPointerWidth);
  const Term area = setting_.new_local(
      state, terms_.constant(machine::VariadicLayout::size_for(arguments.size()), machine::kPointerWidth),
      false);
  frame.locals.push_back(area);
  machine::VariadicLayout layout(program_.unit.target);
  for (const Term argument : arguments) {
    const auto [offset, slot] = layout.place(terms_.width(argument));
    store(state, terms_.pointer(area, terms_.constant(offset, machine::kPointerWidth)),
          {slot, std::has_single_bit(slot) && offset % slot == 0}, argument);
  }
  return area;
}

SymbolicExecutor::Arrival SymbolicExecutor::merge(Arrivals arrivals) {
  // Paths that split last arrive last, so merging from the back undoes the splits in order.
  Arrival merged = std::move(arrivals.back());
  for (std::size_t index = arrivals.size() - 1; index-- > 0;) {
    const Arrival& other = arrivals[index];
    const auto [guard, is_other] = recorder_.guards.join(other.state.guard, merged.state.guard);
    merged.state = {guard, setting_.history().merge(is_other, other.state.memory, merged.state.memory)};
    for (std::size_t value = 0; value < merged.values.size(); ++value) {
      merged.values[value] = terms_.choose(is_other, other.values[value], merged.values[value]);
    }
    recorder_.trace.steps += 1 + merged.values.size();
  }
  return merged;
}

SymbolicExecutor::Arrival SymbolicExecutor::take(Frame& frame, machine::BlockIndex block) {
  return merge(std::move(frame.pending.extract(block).mapped()));
}

void SymbolicExecutor::run_blocks(Frame& frame, machine::BlockIndex begin, machine::BlockIndex end) {
  for (auto next = frame.pending.lower_bound(begin); next != frame.pending.end() && next->first < end;
       next = frame.pending.lower_bound(begin)) {
    const machine::BlockIndex block = next->first;
    if (frame.routine.blocks[block].loop_end != 0) {
      run_loop(frame, block);
    } else {
      run_block(frame, block, take(frame, block));
    }
  }
}

void SymbolicExecutor::run_block(Frame& frame, machine::BlockIndex block, Arrival arrival) {
  if (steps() > bounds_.steps * (open_world_ != nullptr ? kProofOverrun : 2)) {
    recorder_.trace.hit_bound = true;
    recorder_.trace.is_whole = false;
    recorder_.require(arrival.state, Term::no);
    return;
  }
  const machine::Routine& routine = frame.routine;
  const std::span<const machine::Register> phis = routine.list(routine.blocks[block].phis);
  for (std::size_t index = 0; index < phis.size(); ++index)
    frame.registers[phis[index]] = arrival.values[index];
  for (const machine::Instruction* now = &routine.code[routine.blocks[block].start];; ++now) {
    ++recorder_.trace.steps;
    recorder_.site.back() = now;
    if (routine.is_subject) {
      recorder_.function = routine.function;
      recorder_.line = now->line;
    }
    if (now->code >= machine::Code::jump) return end_block(frame, std::move(arrival.state), *now);
    if (!(is_in_lockstep() ? step_in_lockstep(frame, arrival.state, *now) : step(frame, arrival.state, *now)))
      return;
  }
}

Term SymbolicExecutor::compute(machine::Operation operation, Term a, Term b) {
  const bool from_integer =
      operation.op == machine::Op::signed_to_real || operation.op == machine::Op::unsigned_to_real;
  const bool to_integer =
      operation.op == machine::Op::real_to_signed || operation.op == machine::Op::real_to_unsigned;
  const bool is_long_double = machine::is_real(operation.op) && ((!from_integer && operation.from > 64) ||
                                                                 (!to_integer && operation.width > 64));
  if (!is_long_double || (terms_.value(a) && terms_.value(b))) {
    const Term result = terms_.apply(operation, a, b);
    return open_world_ != nullptr ? open_world_->unless_undefined(is_defined(operation, a, b), result)
                                  : result;
  }
  recorder_.approximate({ReasonKind::unmodelled_construct, "`long double` arithmetic"});
  return setting_.opaque(operation.width, std::array{a, b},
                         [&](std::span<const Word> x) { return machine::apply(operation, x[0], x[1]); });
}

/// To a proof, only the bits that the target has count.
Term SymbolicExecutor::compare_pointers(machine::Operation operation, Term a, Term b) {
  if (open_world_ == nullptr) return terms_.apply(operation, a, b);
  const Term left = setting_.narrow(a);
  return terms_.test(operation.op, left, setting_.narrow(b));
}

void SymbolicExecutor::store(State& state, Term address, Access access, Term value) {
  setting_.store(state, address, access,
                 in_byte_order(terms_, program_.unit.target, terms_.resize(value, access.size * 8)));
}

/// Where this fails, machines differ in the result.
Term SymbolicExecutor::is_defined(machine::Operation operation, Term a, Term b) {
  switch (operation.op) {
    case machine::Op::unsigned_divide:
    case machine::Op::signed_divide:
    case machine::Op::unsigned_remainder:
    case machine::Op::signed_remainder: return terms_.negate(terms_.equals(b, 0));
    case machine::Op::shift_left:
    case machine::Op::logical_shift_right:
    case machine::Op::arithmetic_shift_right:

      return terms_.test(machine::Op::unsigned_less, b, terms_.constant(operation.from, operation.from));
    case machine::Op::leading_zeros:
    case machine::Op::trailing_zeros: return terms_.negate(terms_.equals(a, 0));
    case machine::Op::real_to_signed:
    case machine::Op::real_to_unsigned: {
      if (!terms_.value(a)) return Term::yes;
      const long double real = std::trunc(to_real(*terms_.value(a), operation.from));
      const bool is_signed = operation.op == machine::Op::real_to_signed;
      const long double end = std::ldexp(1.0L, operation.width - (is_signed ? 1 : 0));
      return real < end && real >= (is_signed ? -end : 0) ? Term::yes : Term::no;
    }
    default: return Term::yes;
  }
}

void SymbolicExecutor::check(const State& state, const machine::Instruction& now, Term holds) {
  if (now.is_tolerated) {
    Term& is_portable = recorder_.trace.is_portable;
    if (!recorder_.in_copy && open_world_ == nullptr)
      is_portable = terms_.both(is_portable, terms_.implies(recorder_.guards.term(state.guard), holds));
  } else if (now.undefined == Undefined::unreachable && open_world_ != nullptr && !recorder_.in_copy) {
    open_world_->end_as_unreachable();
  } else {
    setting_.check(state, holds, now.undefined);
  }
}

bool SymbolicExecutor::step(Frame& frame, State& state, const machine::Instruction& now) {
  std::vector<Term>& r = frame.registers;
  if (now.is_volatile && is_cut_at(state)) return false;
  switch (now.code) {
    case machine::Code::compute:
    case machine::Code::compare:
      if (now.is_chosen && open_world_ != nullptr && !open_world_->is_literal()) {
        recorder_.approximate({ReasonKind::unmodelled_construct, program_.texts[now.extra]});
        r[now.result] = terms_.variable(now.operation.width);
      } else if (now.is_pointer) {
        r[now.result] = compare_pointers(now.operation, r[now.a], r[now.b]);
      } else {
        r[now.result] = compute(now.operation, r[now.a], r[now.b]);
      }
      break;
    case machine::Code::life: break;
    case machine::Code::narrow: r[now.result] = setting_.narrow(r[now.a]); break;
    case machine::Code::widen: r[now.result] = setting_.widen(r[now.a]); break;
    case machine::Code::operand: return synchronise(state, {ReasonKind::unordered_operands});
    case machine::Code::select: r[now.result] = terms_.choose(r[now.a], r[now.b], r[now.c]); break;
    case machine::Code::unset: r[now.result] = setting_.unset(frame.routine.widths[now.result]); break;
    case machine::Code::offset:
      r[now.result] =
          terms_.pointer(r[now.a], terms_.compute(machine::Op::multiply, r[now.b],
                                                  terms_.constant(now.extra, machine::kPointerWidth)));
      if (recorder_.in_copy) {
        const Term stays = now.is_pointer ? Term::no : terms_.equals(r[now.b], 0);
        setting_.check(state, terms_.either(stays, terms_.negate(terms_.equals(r[now.a], 0))),
                       Undefined::null_dereference);
      }
      break;
    case machine::Code::local:
      frame.locals.push_back(r[now.result] = setting_.new_local(state, r[now.a], now.is_private));
      break;
    case machine::Code::load:
      r[now.result] = terms_.resize(
          in_byte_order(terms_, program_.unit.target, setting_.load(state, r[now.a], access_of(now))),
          now.operation.width);
      break;
    case machine::Code::store: store(state, r[now.a], access_of(now), r[now.b]); break;
    case machine::Code::call:
    case machine::Code::unsupported: return call_from(frame, state, now);
    case machine::Code::check:
      check(state, now, terms_.test(machine::Op::not_equal, r[now.a], r[now.b]));
      break;
    case machine::Code::enter: note(state, static_cast<ProbeId>(now.extra), {}); break;
    case machine::Code::begin:
      if (recorder_.in_copy) break;
      frame.rows[now.c].assign(program_.unit.letters_of(static_cast<ProbeId>(now.extra)), {});
      frame.overflows[now.c] = Term::no;
      break;
    case machine::Code::clause: note_clause(frame, state, now); break;
    case machine::Code::decided:
      note({recorder_.guards.extend(state.guard, terms_.negate(frame.overflows[now.c]))},
           static_cast<ProbeId>(now.extra), frame.rows[now.c]);
      break;
    case machine::Code::cases: note_cases(state, program_.unit.switches[now.extra], r[now.a]); break;
    case machine::Code::visit:
    case machine::Code::access: note_visit(frame, state, static_cast<PointId>(now.extra)); break;
    case machine::Code::mark:
      note({recorder_.guards.extend(state.guard, r[now.a])}, static_cast<ProbeId>(now.extra), {});
      break;
    case machine::Code::version:
      r[now.result] =
          now.extra != 0 ? terms_.constant(version_.checks, 1) : terms_.constant(version_.number, 32);
      break;
    default: throw std::logic_error("a block ends in its middle");
  }
  return true;
}

bool SymbolicExecutor::call_from(Frame& frame, State& state, const machine::Instruction& now) {
  const std::span<const machine::Register> targets = frame.routine.list(now.c);
  std::vector<unsigned> widths;
  for (const machine::Register target : targets) widths.push_back(frame.routine.widths[target]);

  Results results;
  if (now.code == machine::Code::unsupported) {
    results = skip(state, false, widths, {ReasonKind::unmodelled_construct, program_.texts[now.extra]});
  } else {
    std::vector<Term> arguments;
    for (const machine::Register argument : frame.routine.list(now.b))
      arguments.push_back(frame.registers[argument]);
    results = call_through(state, frame.registers[now.a], arguments, widths);
  }
  for (std::size_t index = 0; results && index < targets.size(); ++index)
    frame.registers[targets[index]] = (*results)[index];
  return results.has_value();
}

SymbolicExecutor::Results SymbolicExecutor::call_through(State& state, Term pointer,
                                                         std::span<const Term> arguments,
                                                         Setting::Widths widths) {
  const TermNode choice = terms_[pointer];
  if (guide_ == nullptr && choice.kind == TermNode::Kind::choice && choice.constant_leaves != 0) {
    Arrivals arrivals;
    for (const bool side : {true, false}) {
      State one{recorder_.guards.extend(state.guard, terms_.is(choice.a, side)), state.memory};
      if (Results results = call_through(one, side ? choice.b : choice.c, arguments, widths))
        arrivals.push_back({one, *std::move(results)});
    }
    if (arrivals.empty()) return std::nullopt;
    Arrival merged = merge(std::move(arrivals));
    state = std::move(merged.state);
    return std::move(merged.values);
  }
  const std::optional<machine::RoutineId> callee = setting_.routine_at(pointer);
  Results results = callee ? call(state, *callee, arguments, widths)
                           : skip(state, false, widths, {ReasonKind::unseen_call});
  if (!results) return results;
  for (std::size_t index = results->size(); index < widths.size(); ++index)
    results->push_back(setting_.unset(widths[index]));
  results->resize(widths.size());
  for (std::size_t index = 0; index < widths.size(); ++index)
    (*results)[index] = terms_.resize((*results)[index], widths[index]);
  return results;
}

void SymbolicExecutor::follow(Frame& frame, State state, std::uint32_t edge, Term condition) {
  // To branch on a variable that the mutant leaves unset is undefined.
  if (condition == Term::no || (!version_.is_plain() && terms_[condition].is_doubtful && is_cut_at(state)))
    return;
  if (terms_[condition].is_doubtful && is_in_lockstep()) lockstep_->branch_on_unset(state, condition);
  if (guide_ == nullptr) {
    state.guard = recorder_.guards.extend(state.guard, condition);
    if (recorder_.guards.term(state.guard) == Term::no) return;
  } else if (condition != Term::yes) {
    if ((*guide_)(condition) == 0) return;
    recorder_.trace.path.push_back(condition);
  }
  Arrival arrival{std::move(state)};
  for (const machine::Register value : frame.routine.list(frame.routine.edges[edge].arguments))
    arrival.values.push_back(frame.registers[value]);
  frame.pending[frame.routine.edges[edge].target].push_back(std::move(arrival));
}

void SymbolicExecutor::end_block(Frame& frame, State state, const machine::Instruction& now) {
  const std::vector<Term>& r = frame.registers;
  switch (now.code) {
    case machine::Code::jump: return follow(frame, std::move(state), now.b, Term::yes);
    case machine::Code::branch:
      follow(frame, state, now.b, r[now.a]);
      return follow(frame, std::move(state), now.b + 1, terms_.negate(r[now.a]));
    case machine::Code::multiway: {
      Term is_none = Term::yes;
      for (std::uint32_t edge = now.b + 1; edge <= now.b + now.c; ++edge) {
        const Term is_this = terms_.equals(r[now.a], frame.routine.edges[edge].value);
        follow(frame, state, edge, is_this);
        is_none = terms_.both(is_none, terms_.negate(is_this));
      }
      return follow(frame, std::move(state), now.b, is_none);
    }
    case machine::Code::copy:
      if (notes_passages() && guide_ == nullptr && version_.is_plain() && !is_exact_)
        run_copy(frame, state, now);
      return follow(frame, std::move(state), now.b + 1, Term::yes);
    case machine::Code::leave: {
      Arrival& arrival = frame.leaving.emplace_back(Arrival{std::move(state)});
      for (const machine::Register value : frame.routine.list(now.b)) arrival.values.push_back(r[value]);
      return;
    }
    case machine::Code::copied: frame.leaving.push_back({std::move(state), {r[now.a]}}); return;
    default: return setting_.check(state, Term::no, Undefined::unlisted);
  }
}

}  // namespace logicov::solver
