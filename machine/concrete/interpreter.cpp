#include "machine/concrete/interpreter.h"
#include "machine/environment/variadic_arguments.h"

#include <algorithm>
#include <utility>

namespace logicov::machine {
namespace {

constexpr std::size_t kStackRegisters = 1U << 20U;

Events::Prefix row_in(const Datum& datum) {
  return static_cast<Events::Prefix>(datum.bits);
}

Events::Letter letter_of_datum(const Datum& value) {
  return value.bits != 0 ? Events::Letter::yes : Events::Letter::no;
}

FaultCause cause_of_failed(const Instruction& check) {
  if (check.is_pointer) return FaultCause::failed_null_check;
  if (check.undefined == Undefined::library_argument) return FaultCause::invalid_library_argument;
  return is_overflow(check.undefined) ? FaultCause::failed_overflow_check : FaultCause::failed_check;
}

/// Maps an operand to a number whose order is the one that the comparison uses.
Word rank_of(Operation operation, Word bits) {
  const Word sign = sign_bit(operation.from);
  if (is_real(operation.op)) return (bits & sign) != 0 ? ~bits & mask_of(operation.from) : bits | sign;
  return operation.op == Op::unsigned_less || operation.op == Op::unsigned_less_equal ? bits : bits ^ sign;
}

[[gnu::always_inline]] inline std::uint64_t distance_of(Operation operation, Word a, Word b) {
  if (operation.from > 64 || is_real(operation.op)) [[unlikely]] {
    const Word x = rank_of(operation, a);
    const Word y = rank_of(operation, b);
    return std::min<Word>(x < y ? y - x : x - y, Run::kFar);
  }
  const bool is_unsigned = operation.op == Op::unsigned_less || operation.op == Op::unsigned_less_equal;
  const std::uint64_t sign = std::uint64_t{is_unsigned ? 0U : 1U} << (operation.from - 1U);
  const std::uint64_t x = static_cast<std::uint64_t>(a) ^ sign;
  const std::uint64_t y = static_cast<std::uint64_t>(b) ^ sign;
  return x < y ? y - x : x - y;
}

}  // namespace

Interpreter::Interpreter(const Program& program, Events& events, Memory& memory, World& world, Run& run)
    : program_(program),
      events_(events),
      memory_(memory),
      world_(world),
      run_(run),
      stack_(std::make_unique_for_overwrite<Datum[]>(kStackRegisters)),
      monitors_(logic::monitors_of(program.unit)),
      traced_(2 * std::size_t{program.comparison_count}) {
  for (const Routine& routine : program.routines) {
    std::vector<Datum> constants;
    for (const Constant& constant : routine.constants)
      constants.push_back(Datum::of(constant, routine.widths[constants.size()]));
    constants_.add(std::move(constants));
  }
}

void Interpreter::reset(std::uint64_t step_limit, bool traces, Version version, const Variation& variation) {
  version_ = version;
  variation_ = variation;
  step_limit_ = step_limit;
  traces_ = traces;
  stack_top_ = stack_.get();
  jump_targets_.clear();
  extra_area_ = ObjectId::none;
  jump_.reset();
  traced_.clear();
  ++run_number_;
}

bool Interpreter::fail(FaultCause cause, std::string_view name) {
  memory_.fail(cause, name);
  return false;
}

bool Interpreter::depend_on(const Datum& value) {
  if (value.is_known()) return true;
  if ((value.marks & mark::kUninitialised) != 0) return fail(FaultCause::uninitialised_value);
  return fail(FaultCause::unspecified_value);
}

template <class Action>
std::optional<Fault> Interpreter::try_and_undo(Action action) {
  const std::vector<StubUse> stubs = run_.stubs;
  const std::uint32_t allocations = run_.allocations;
  const std::size_t locals = locals_.size();
  const std::uint64_t local_bytes = local_bytes_;
  memory_.begin_trial();
  in_trial_ = true;
  action();
  in_trial_ = false;
  memory_.undo_trial();
  locals_.resize(locals);
  local_bytes_ = local_bytes;
  jump_.reset();
  run_.ending = Ending::returns;
  run_.stubs = stubs;
  run_.allocations = allocations;
  return std::exchange(run_.fault, std::nullopt);
}

std::optional<bool> Interpreter::evaluate(RoutineId check, Data arguments) {
  std::optional<bool> holds;
  const std::optional<Fault> fault = try_and_undo([&] {
    if (call(check, arguments) && results_[0].is_known()) holds = results_[0].bits != 0;
  });
  // The plan may only lack an object that the condition looks at.
  if (fault && fault->kind() == FaultKind::outside_input) run_.fault = fault;
  return holds;
}

bool Interpreter::meets_assumption(const Routine& routine, Data arguments) {
  return evaluate(*routine.assumption, arguments.subspan(routine.hidden_parameters)) == true ||
         (!run_.fault && fail(FaultCause::assumption_broken));
}

bool Interpreter::keeps_contracts(const Routine& routine, Data arguments, std::optional<Data> results) {
  const Unit& unit = program_.unit;
  const bool is_called_by_unit = depth_ > (unit.is_called_through_adapters() ? 1 : 0);
  for (const auto& [index, check] : routine.contracts) {
    const ContractCheck& contract = unit.contracts[index];
    // An invariant may be broken while a call of the unit is under way.
    if (contract.is_on_return != results.has_value() || (contract.is_promise() && !version_.is_plain()) ||
        (contract.contract.kind == Contract::Kind::invariant && is_called_by_unit))
      continue;
    // Variable arguments are left out.
    const Routine& caller = program_.routines[check];
    const std::size_t count = caller.list(caller.parameters).size() - results.value_or(Data()).size();
    std::vector<Datum> operands(arguments.begin(), arguments.end());
    operands.resize(count, Datum::number(0));
    std::ranges::copy(results.value_or(Data()), std::back_inserter(operands));
    const std::optional<bool> holds = evaluate(check, operands);
    if (run_.fault) return false;
    // An object that has been freed has no invariant.
    if (holds.value_or(contract.contract.kind == Contract::Kind::invariant)) continue;
    if (holds && !contract.is_on_return && is_called_by_unit && version_.is_plain())
      return fail(FaultCause::broken_precondition,
                  contract.contract.condition);
    if (!holds || !contract.is_promise()) return fail(FaultCause::assumption_broken, contract.contract.condition);
    if (contract.probe) report(Events::start(*contract.probe));
    run_.fault = {.cause = FaultCause::broken_promise,
                  .name = contract.contract.condition,
                  .function = contract.subject,
                  .line = unit.functions[*contract.subject].location.line};
    return false;
  }
  return true;
}

bool Interpreter::call(RoutineId id, Data arguments) {
  id = program_.routine_in(version_, id);
  const Routine& routine = program_.routines[id];
  if (routine.contracts.empty() || in_trial_) [[likely]]
    return call_unchecked(id, arguments);
  const std::vector<std::uint8_t> widths = argument_widths_;
  if (!keeps_contracts(routine, arguments, std::nullopt)) return false;
  argument_widths_ = widths;
  if (!call_unchecked(id, arguments)) return false;
  // A call that throws promises nothing.
  if (program_.unwinding != ObjectId::none && memory_.peek(memory_[program_.unwinding].start, 8).bits != 0)
    return true;
  const Results results = results_;
  if (!keeps_contracts(routine, arguments, results)) return false;
  results_ = results;
  return true;
}

[[gnu::always_inline]] inline bool Interpreter::call_unchecked(RoutineId id, Data arguments) {
  const Routine& routine = program_.routines[id];
  results_.clear();
  switch (routine.kind) {
    case Routine::Kind::defined: break;
    case Routine::Kind::primitive: return call_primitive(routine, arguments);
    case Routine::Kind::stub: return world_.call_stub(*routine.function, arguments, results_);
    case Routine::Kind::missing: return fail(FaultCause::unsupported_construct, routine.obstacle);
  }
  // The room after the registers takes phis' values and calls' arguments on their way.
  if (depth_ == kMaxDepth ||
      stack_top_ + routine.widths.size() + routine.lists.size() > stack_.get() + kStackRegisters) {
    return fail(FaultCause::depth_limit);
  }
  const std::span<const Register> parameters = routine.list(routine.parameters);
  if (arguments.size() < parameters.size()) return fail(FaultCause::too_few_arguments);

  if (routine.assumption && !in_trial_ && !meets_assumption(routine, arguments)) return false;

  Frame frame{routine, stack_top_, ++serial_, {}, ticks_top_};
  if (routine.restricted != 0) watch_restricted(frame, arguments);
  stack_top_ += routine.widths.size();
  std::ranges::copy(constants_[id], frame.registers);
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    frame.registers[parameters[index]] = arguments[index];
    frame.registers[parameters[index]].bits &= mask_of(routine.widths[parameters[index]]);
  }
  const std::size_t first_local = locals_.size();
  run_.steps += routine.constants.size() / 4;
  ++depth_;
  const bool returned = (!routine.is_variadic ||
                         pass_variadic(frame, arguments.subspan(parameters.size()), argument_widths_)) &&
                        execute(frame, 0);
  --depth_;
  for (; locals_.size() > first_local; locals_.pop_back()) {
    local_bytes_ -= memory_[locals_.back()].size;
    memory_.release(locals_.back());
  }
  stack_top_ = frame.registers;
  ticks_top_ = frame.ticks;
  return returned;
}

bool Interpreter::pass_variadic(Frame& frame, Data arguments, std::span<const std::uint8_t> widths) {
  if (!new_local(Datum::number(VariadicLayout::size_for(arguments.size())), 16, frame.variadic)) return false;
  if (depth_ == 1) {
    extra_area_ = object_at(frame.variadic.bits);
    extra_offsets_.clear();
  }
  const Unit& unit = program_.unit;
  VariadicLayout layout(unit.target);
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const unsigned width = depth_ > 1                    ? widths[widths.size() - arguments.size() + index]
                           : index < extra_types_.size() ? unit.types[extra_types_[index]].width
                                                         : unit.target.pointer_width;
    const std::uint64_t offset = layout.place(width).offset;
    if (depth_ == 1) extra_offsets_.push_back(offset);
    const bool is_wide_pointer = depth_ == 1 && arguments[index].is_address();
    if (!write(frame.variadic, offset, width,
               is_wide_pointer ? memory_.narrow(arguments[index]) : arguments[index]))
      return false;
  }
  return true;
}

/// A test must pass each extra argument as the type that the function takes it for.
bool Interpreter::check_extra(const Datum& pointer, const Instruction& load) {
  const auto fits = [&](TypeId id) {
    const Type& type = program_.unit.types[id];
    return type.width == load.operation.width && (type.kind == TypeKind::pointer) == load.is_pointer &&
           (type.kind == TypeKind::floating) == load.is_real;
  };
  const std::uint64_t position =
      std::ranges::lower_bound(extra_offsets_, static_cast<std::uint64_t>(offset_in(pointer.bits))) -
      extra_offsets_.begin();
  if (extra_area_ == ObjectId::none || (position < extra_types_.size() && fits(extra_types_[position])))
    return true;
  const auto* wanted = std::ranges::find_if(kVariadicTypes, fits);
  if (wanted == kVariadicTypes.end()) return fail(FaultCause::variadic_argument_type);
  run_.fault = {
      FaultCause::missing_variadic_argument, {}, index_of(*wanted), static_cast<std::int64_t>(position)};
  return false;
}

bool Interpreter::new_local(const Datum& size, unsigned alignment, Datum& result) {
  if (!depend_on(size)) return false;
  if (size.bits > kMaxStackBytes - local_bytes_) return fail(FaultCause::stack_limit);
  const std::optional<ObjectId> object = memory_.allocate(size.bits, Memory::Kind::local, alignment);
  if (!object) return false;
  locals_.push_back(*object);
  local_bytes_ += size.bits;
  result = Datum::address(address_of(*object));
  return true;
}

[[gnu::always_inline]] inline std::uint32_t Interpreter::follow(Frame& frame, std::uint32_t edge) {
  const Routine& routine = frame.routine;
  ++run_.edges.touch(routine.first_edge + edge);
  const Block& target = routine.blocks[routine.edges[edge].target];
  const std::span<const Register> phis = routine.list(target.phis);
  const std::span<const Register> values = routine.list(routine.edges[edge].arguments);
  if (phis.size() == 1) {
    frame.registers[phis[0]] = frame.registers[values[0]];
  } else {
    for (std::size_t index = 0; index < phis.size(); ++index)
      stack_top_[index] = frame.registers[values[index]];
    for (std::size_t index = 0; index < phis.size(); ++index)
      frame.registers[phis[index]] = stack_top_[index];
  }
  return target.start;
}

[[gnu::always_inline]] inline void Interpreter::measure(const Instruction& instruction, Word a, Word b,
                                                        bool result) {
  const std::uint32_t site = 2 * instruction.extra + (result ? 1 : 0);
  std::uint64_t& nearest = run_.distances.touch(site);
  nearest = std::min({nearest, distance_of(instruction.operation, a, b), Run::kFar - 1});
  if (traces_) trace_comparison(instruction.operation, a, b, site);
}

[[gnu::always_inline]] inline void Interpreter::report(Events::Prefix row) {
  if (in_trial_) return;
  const std::optional<EventId> event = events_.finish(row);
  if (!event) return;
  if (index_of(*event) >= reported_in_.size()) reported_in_.resize(events_.size());
  if (std::exchange(reported_in_[index_of(*event)], run_number_) != run_number_)
    run_.events.push_back(*event);
}

[[gnu::always_inline]] inline bool Interpreter::move_pointer(const Datum& pointer, const Datum& index,
                                                             std::uint32_t scale, Datum& result) {
  const SignedWord distance = SignedWord{static_cast<std::int64_t>(index.bits)} * scale;
  const SignedWord offset = offset_in(pointer.bits) + distance;
  if (pointer.marks != mark::kAddress || index.marks != 0 || offset != static_cast<std::int32_t>(offset))
      [[unlikely]]
    return move_slowly(pointer, index, distance, result);
  result.bits = static_cast<std::uint64_t>(pointer.bits + distance);
  result.marks = mark::kAddress;
  return true;
}

bool Interpreter::execute(Frame& frame, std::uint32_t position) {
  const Routine& routine = frame.routine;
  Datum* const r = frame.registers;
  const Instruction* const code = routine.code.data();
  const Instruction* block = code + position;
  const Instruction* at = block;
  // Steps are counted, and their limit is checked, only where a block ends.
  const auto go = [&](std::uint32_t edge) __attribute__((always_inline)) {
    run_.steps += at - block + 1;
    if (run_.steps > step_limit_) return fail(FaultCause::step_limit);
    block = code + follow(frame, edge);
    at = block - 1;
    return true;
  };

  for (bool goes_on = true; goes_on;) {
    const Instruction& now = *at;
    switch (now.code) {
      case Code::compute:
      case Code::compare:
        if ((r[now.a].marks | r[now.b].marks) != 0) {
          r[now.result] =
              now.operation.from < kPointerWidth && (r[now.a].is_address() || r[now.b].is_address())
                  ? compute_with_narrow_address(now.operation, r[now.a], r[now.b])
                  : compute_marked(now.operation, r[now.a], r[now.b]);
          break;
        }
        r[now.result].bits = apply(now.operation, r[now.a].bits, r[now.b].bits);
        r[now.result].marks = 0;
        if (now.code == Code::compare) measure(now, r[now.a].bits, r[now.b].bits, r[now.result].bits != 0);
        break;
      case Code::select:
        goes_on = depend_on(r[now.a]);
        r[now.result] = r[now.a].bits != 0 ? r[now.b] : r[now.c];
        break;
      case Code::unset: r[now.result] = Datum::uninitialised(routine.widths[now.result]); break;
      case Code::offset:
        if (!now.is_pointer && r[now.a].bits == 0 && r[now.b].bits == 0 &&
            (r[now.a].marks | r[now.b].marks) == 0) {
          r[now.result] = r[now.a];
          break;
        }
        goes_on = move_pointer(r[now.a], r[now.b], now.extra, r[now.result]) &&
                  (now.alignment == 1 || memory_.is_aligned(r[now.a], now.alignment));
        break;
      case Code::local:
        goes_on = new_local(r[now.a], now.alignment, r[now.result]);
        // An adapter's locals are the arguments that a test builds.
        if (goes_on && depth_ == 1 && routine.function && program_.unit.functions[*routine.function].adapter)
          memory_[locals_.back()].is_argument = true;
        break;
      case Code::narrow: r[now.result] = memory_.narrow(r[now.a]); break;
      case Code::widen: r[now.result] = memory_.widen(r[now.a]); break;
      case Code::life: memory_.set_in_scope(object_at(r[now.a].bits), now.extra != 0); break;
      case Code::operand:
        run_.steps += at - block;
        block = at = code + pass_boundary(frame, now);
        break;
      case Code::load:
        if (object_at(r[now.a].bits) == extra_area_ && !check_extra(r[now.a], now)) [[unlikely]] {
          goes_on = false;
          break;
        }
        [[fallthrough]];
      case Code::store: {
        const unsigned width = now.operation.width;
        const auto place = memory_.locate(r[now.a], (width + 7) / 8, now.alignment, now.code == Code::store);
        if (!place || (now.extra != 0 && !check_restricted(frame, now))) {
          goes_on = false;
        } else if (now.code == Code::store) {
          memory_.store(*place, width, r[now.b]);
        } else {
          r[now.result] = memory_.load(r[now.a], *place, width, now.is_pointer);
        }
        break;
      }
      case Code::call:
        run_.steps += at - block;
        goes_on = execute_call(frame, now) || resume_after_jump(frame, at);
        block = at;
        break;
      case Code::check:
        if (now.is_tolerated) {
          run_.shifts_into_sign |= !in_trial_ && r[now.a].bits == r[now.b].bits;
          break;
        }
        if (now.undefined == Undefined::signed_overflow && version_.number != 0 && !version_.checks &&
            r[now.a].bits == r[now.b].bits) {
          run_.has_wrapped = true;
          break;
        }
        goes_on = depend_on(r[now.a]) &&
                  (r[now.a].bits != r[now.b].bits || fail(cause_of_failed(now), program_.texts[now.extra]));
        break;
      case Code::unsupported:
        goes_on = fail(now.has_fixed_address ? FaultCause::fixed_address : FaultCause::unsupported_construct,
                       program_.texts[now.extra]);
        break;

      case Code::enter: report(Events::start(static_cast<ProbeId>(now.extra))); break;
      case Code::begin:
        if (!in_trial_) r[now.c].bits = now.extra;
        break;
      case Code::clause:
        goes_on = depend_on(r[now.a]);
        r[now.result].bits = r[now.a].bits;
        r[now.result].marks = 0;
        if (goes_on && !in_trial_ && version_.is_plain()) {
          const auto probe = static_cast<ProbeId>(now.extra);
          report(events_.extend(Events::start(probe), 0, letter_of_datum(r[now.a])));
          r[now.c].bits = index_of(events_.extend(row_in(r[now.c]), program_.unit.probes[probe].clause,
                                                  letter_of_datum(r[now.a])));
        }
        break;
      case Code::decided:
        if (version_.is_plain()) report(row_in(r[now.c]));
        break;
      case Code::cases:
        goes_on = depend_on(r[now.a]);
        if (goes_on) report_case(program_.unit.switches[now.extra], r[now.a], routine.widths[now.a]);
        break;

      case Code::visit:
      case Code::access:
        if (!in_trial_ && version_.is_plain()) pass_point(frame, now);
        break;
      case Code::mark:
        goes_on = depend_on(r[now.a]);
        if (goes_on && r[now.a].bits != 0) report(Events::start(static_cast<ProbeId>(now.extra)));
        break;
      case Code::version:
        r[now.result] = Datum::number(now.extra != 0 ? version_.checks : version_.number);
        break;
      case Code::jump: goes_on = go(now.b); break;
      case Code::branch: goes_on = depend_on(r[now.a]) && go(r[now.a].bits != 0 ? now.b : now.b + 1); break;
      case Code::multiway: goes_on = depend_on(r[now.a]) && go(select_edge(frame, now)); break;
      case Code::copy:
        if (!in_trial_ && version_.is_plain()) try_copy(frame, now);
        goes_on = go(now.b + 1);
        break;
      case Code::copied: results_.assign(1, r[now.a]); return depend_on(r[now.a]);
      case Code::leave:
        run_.steps += at - block + 1;
        results_.clear();
        for (const Register value : routine.list(now.b)) results_.push_back(r[value]);
        return true;
      case Code::unreachable: goes_on = fail(FaultCause::unreachable_reached); break;
    }
    if (goes_on) ++at;
  }
  if (run_.fault && !run_.fault->function && routine.is_subject) {
    run_.fault->function = routine.function;
    run_.fault->line = at->line;
  }
  return false;
}

bool Interpreter::execute_call(Frame& frame, const Instruction& instruction) {
  const Routine& routine = frame.routine;
  const Datum& pointer = frame.registers[instruction.a];
  if (!depend_on(pointer)) return false;
  if (pointer.bits == 0) return fail(FaultCause::null_call);
  const std::optional<RoutineId> callee =
      pointer.is_address() ? program_.routine_at(pointer.bits) : std::nullopt;
  if (!callee && !pointer.is_address() && !program_.unit.target.is_host())
    return memory_.fail(FaultCause::unsupported_construct, "a call of code at a fixed address"), false;
  if (!callee) return fail(FaultCause::call_of_no_function);
  if (run_.steps > step_limit_) return fail(FaultCause::step_limit);

  Datum* const arguments = stack_top_;
  for (const Register argument : routine.list(instruction.b)) *stack_top_++ = frame.registers[argument];
  if (program_.routines[*callee].is_variadic) {
    argument_widths_.clear();
    for (const Register argument : routine.list(instruction.b))
      argument_widths_.push_back(routine.widths[argument]);
  }
  if (traces_ && program_.routines[*callee].is_pure) trace_texts({arguments, stack_top_});
  caller_ = &frame;
  call_site_ = &instruction;
  const bool returned = call(*callee, {arguments, stack_top_});
  if (!returned && routine.is_subject) name_library_function(program_.routines[*callee]);
  stack_top_ = arguments;
  if (!returned) return false;

  const std::span<const Register> results = routine.list(instruction.c);
  for (std::size_t index = 0; index < results.size(); ++index) {
    const unsigned width = routine.widths[results[index]];
    frame.registers[results[index]] = index < results_.size() ? results_[index] : Datum::uninitialised(width);
    frame.registers[results[index]].bits &= mask_of(width);
  }
  return true;
}

/// Tells a fault inside the library which function the user's code has called.
void Interpreter::name_library_function(const Routine& callee) {
  if (!run_.fault || run_.fault->function || !run_.fault->name.empty() ||
      callee.kind != Routine::Kind::defined)
    return;
  if (run_.fault->cause == FaultCause::invalid_library_argument ||
      run_.fault->cause == FaultCause::unmodelled_library_use)
    run_.fault->name = callee.title;
}

bool Interpreter::resume_after_jump(Frame& frame, const Instruction*& instruction) {
  if (!jump_ || jump_->serial != frame.serial || in_trial_) return false;
  instruction = &frame.routine.code[jump_->position];
  frame.registers[frame.routine.list(instruction->c)[0]] = jump_->value;
  jump_.reset();
  return true;
}

/// Gives the instruction after which the run goes on.
std::uint32_t Interpreter::pass_boundary(const Frame& frame, const Instruction& instruction) {
  std::vector<OperandGroup>& groups = run_.operand_groups;
  auto group = std::ranges::find(groups, instruction.c, &OperandGroup::number);
  if (group == groups.end()) {
    group = groups.insert(group, {instruction.c});
    if (frame.routine.is_subject)
      std::tie(group->function, group->line) = std::pair(frame.routine.function, instruction.line);
  }
  if (!in_trial_) group->unfinished += 1 - instruction.b;
  return std::ranges::count(variation_.reversed, instruction.c) != 0
             ? instruction.extra
             : &instruction - frame.routine.code.data();
}

void Interpreter::try_copy(Frame& frame, const Instruction& instruction) {
  Events::Letter letter = Events::Letter::no_value;
  const std::optional<Fault> fault = try_and_undo([&] {
    if (execute(frame, follow(frame, instruction.b))) letter = letter_of_datum(results_[0]);
  });
  if (fault && (!fault->is_undefined_behaviour() || fault->kind() == FaultKind::overflow))
    letter = Events::Letter::unknown;

  const ClauseIndex clause = program_.unit.probes[static_cast<ProbeId>(instruction.extra)].clause;
  Datum& row = frame.registers[instruction.c];
  row.bits = index_of(events_.extend(row_in(row), clause, letter));
}

std::uint32_t Interpreter::select_edge(const Frame& frame, const Instruction& instruction) {
  const Word value = frame.registers[instruction.a].bits;
  const std::span<const Edge> cases(&frame.routine.edges[instruction.b] + 1, instruction.c);
  if (traces_) trace_cases(frame, instruction);
  const auto edge = std::ranges::find(cases, value, &Edge::value);
  run_.steps += cases.size() / 8;
  return edge == cases.end() ? instruction.b : instruction.b + 1 + (edge - cases.begin());
}

void Interpreter::pass_point(Frame& frame, const Instruction& instruction) {
  const auto id = static_cast<PointId>(instruction.extra);
  const FlowPoint& point = program_.unit.points[id];
  const logic::Monitor& monitor = monitors_[point.function];
  if (monitor.local(id) == 0) {
    ticks_top_ = frame.ticks + monitor.state_size();
    ticks_.resize(std::max(ticks_.size(), ticks_top_));
    logic::Monitor::start(&ticks_[frame.ticks], ++now_);
  }
  // The access itself has been checked, unless it is the store of an update, which is still to come.
  const Memory::Extent* extent =
      instruction.code == Code::access ? memory_.find(frame.registers[instruction.a]) : nullptr;
  const auto offset = extent != nullptr ? static_cast<std::uint32_t>(frame.registers[instruction.a].bits) : 0;
  const auto size = extent != nullptr ? static_cast<unsigned>(frame.registers[instruction.b].bits) : 0;
  const bool is_placed = extent != nullptr && std::uint64_t{offset} + size <= extent->size;
  if (is_placed && point.kind == FlowPoint::Kind::definition)
    memory_.define(extent->start + offset, size, id);

  const auto carries = [&](PointId definition) {
    return instruction.code == Code::visit ||
           (is_placed && memory_.is_defined_by(extent->start + offset, size, definition));
  };
  monitor.match(&ticks_[frame.ticks], ++now_, id, carries,
                [&](ProbeId probe) { report(Events::start(probe)); });
  monitor.pass(&ticks_[frame.ticks], now_, id);
  run_.steps += monitor.branches_at(id).size() / 4;
}

void Interpreter::report_case(const Switch& statement, const Datum& value, unsigned width) {
  const auto label =
      std::ranges::find_if(statement.cases, [&, mask = mask_of(width)](const Switch::Case& option) {
        return ((value.bits - option.low) & mask) <= ((option.high - option.low) & mask);
      });
  report(Events::start(label == statement.cases.end() ? statement.otherwise : label->probe));
}

}  // namespace logicov::machine
