#include "machine/concrete/interpreter.h"
#include "machine/environment/variadic_arguments.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <utility>

namespace logicov::machine {

Interpreter::Interpreter(const Program& program, Events& events, Memory& memory, World& world, Run& run)
    : program_(program),
      events_(events),
      memory_(memory),
      world_(world),
      run_(run),
      decoded_(program.routines.size()),
      low_stack_(std::make_unique_for_overwrite<Registers::Low[]>(kStackRegisters)),
      rest_stack_(std::make_unique_for_overwrite<Registers::Rest[]>(kStackRegisters)),
      monitors_(logic::monitors_of(program.unit)),
      traced_(2 * std::size_t{program.comparison_count}) {}

void Interpreter::reset(std::uint64_t step_limit, bool traces, Version version, const Variation& variation) {
  version_ = version;
  variation_ = variation;
  step_limit_ = step_limit;
  traces_ = traces;
  stack_top_ = 0;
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
      return fail(FaultCause::broken_precondition, contract.contract.condition);
    if (!holds || !contract.is_promise())
      return fail(FaultCause::assumption_broken, contract.contract.condition);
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

  const std::span<const Register> parameters = routine.list(routine.parameters);
  if (arguments.size() < parameters.size()) return fail(FaultCause::too_few_arguments);

  if (routine.assumption && !in_trial_ && !meets_assumption(routine, arguments)) return false;

  return run_routine(id, arguments);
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

bool Interpreter::stop_at(const Frame& frame, std::uint32_t position) {
  if (run_.fault && !run_.fault->function && frame.routine.is_subject) {
    run_.fault->function = frame.routine.function;
    run_.fault->line = frame.routine.code[position].line;
  }
  return false;
}

bool Interpreter::call_generally(Frame& frame, const Instruction& instruction) {
  const Routine& routine = frame.routine;
  const Datum pointer = frame.registers[instruction.a];
  if (!depend_on(pointer)) return false;
  if (pointer.bits == 0) return fail(FaultCause::null_call);
  const std::optional<RoutineId> callee =
      pointer.is_address() ? program_.routine_at(pointer.bits) : std::nullopt;
  if (!callee && !pointer.is_address() && !program_.unit.target.is_host())
    return memory_.fail(FaultCause::unsupported_construct, "a call of code at a fixed address"), false;
  if (!callee) return fail(FaultCause::call_of_no_function);
  if (run_.steps > step_limit_) return fail(FaultCause::step_limit);

  const std::span<const Register> passed = routine.list(instruction.b);
  boost::container::small_vector<Datum, 6> arguments(passed.size(), boost::container::default_init);
  for (std::size_t index = 0; index < passed.size(); ++index)
    frame.registers.read(passed[index], arguments[index]);
  if (program_.routines[*callee].is_variadic) {
    argument_widths_.clear();
    for (const Register argument : routine.list(instruction.b))
      argument_widths_.push_back(routine.widths[argument]);
  }
  if (traces_ && program_.routines[*callee].is_pure) trace_texts({arguments.data(), arguments.size()});
  caller_ = &frame;
  call_site_ = &instruction;
  const bool returned = call(*callee, {arguments.data(), arguments.size()});
  if (!returned && routine.is_subject) name_library_function(program_.routines[*callee]);

  if (!returned) return false;

  const std::span<const Register> results = routine.list(instruction.c);
  for (std::size_t index = 0; index < results.size(); ++index) {
    const unsigned width = routine.widths[results[index]];
    frame.registers.set(results[index],
                        index < results_.size() ? results_[index] : Datum::uninitialised(width), width);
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

bool Interpreter::resume_after_jump(Frame& frame, std::uint32_t& position) {
  if (!jump_ || jump_->serial != frame.serial || in_trial_) return false;
  position = jump_->position;
  frame.registers.set(frame.routine.list(frame.routine.code[position].c)[0], jump_->value);
  jump_.reset();
  return true;
}

void Interpreter::try_copy(Frame& frame, const Instruction& instruction) {
  Events::Letter letter = Events::Letter::no_value;
  const std::optional<Fault> fault = try_and_undo([&] {
    if (execute(frame, follow(frame.decoded, frame.registers, instruction.b, true)))
      letter = Events::letter_for(results_[0].bits != 0);
  });
  if (fault && (!fault->is_undefined_behaviour() || fault->kind() == FaultKind::overflow))
    letter = Events::Letter::unknown;

  const ClauseIndex clause = program_.unit.probes[static_cast<ProbeId>(instruction.extra)].clause;
  std::uint64_t& row = frame.registers.low[instruction.c].bits;
  row = index_of(events_.extend(static_cast<Events::Prefix>(row), clause, letter));
}

}  // namespace logicov::machine
