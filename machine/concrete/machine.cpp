#include "machine/concrete/machine.h"

#include <algorithm>

#include "machine/environment/signature.h"

namespace logicov::machine {

Machine::Machine(const Program& program)
    : program_(program),
      unit_(program.unit),
      events_(program.unit),
      run_{.edges = Sparse<std::uint32_t, 0>(program.edge_count),
           .distances = Sparse<std::uint64_t, Run::kFar>(2 * std::size_t{program.comparison_count})},
      memory_(program, run_),
      interpreter_(program, events_, memory_, *this, run_) {}

void Machine::clear(const Variation& variation) {
  run_.fault.reset();
  run_.ending = Ending::returns;
  run_.calls_made = 0;
  run_.gives_object.reset();
  run_.steps = 0;
  run_.events.clear();
  run_.edges.clear();
  run_.distances.clear();
  run_.reads.clear();
  run_.stubs.clear();
  run_.allocations = 0;
  run_.rounds = 0;
  run_.last_read.reset();
  run_.uses_hardware = false;
  effects_ = calls_ = {};
  operands_.clear();
  plain_writes_.clear();
  run_.comparisons.clear();
  run_.texts.clear();
  run_.ordered_inputs.reset();
  run_.operand_groups.clear();
  run_.uses_surroundings = false;
  run_.shifts_into_sign = false;
  run_.has_wrapped = false;
  run_.has_unfilled_outputs = false;
  run_.has_doubtful_answers = false;
  run_.touches_hidden_state = false;
  run_.over_aligned.assign(plan_->objects.size(), false);
  memory_.reset(variation.has_other_surroundings);
  objects_.clear();
  returned_.clear();
  observer_.reset();
}

const Run& Machine::run(const Plan& plan, RunOptions options) {
  run_once(plan, options, {});
  if (options.confirms && options.version.is_plain() && has_variations()) confirm(plan, options);
  return run_;
}

void Machine::run_once(const Plan& plan, RunOptions options, const Variation& variation) {
  plan_ = &plan;
  clear(variation);
  interpreter_.reset(options.step_limit + plan.wait_steps, options.traces, options.version, variation);
  interpreter_.trace_only(options.only_traced);
  if (options.observes) observer_.emplace(program_, memory_, plan, objects_);

  takes_notes_ = options.observes && options.takes_notes;
  notes_.clear();
  bool goes_on = build_objects();
  for (; goes_on && run_.calls_made < plan.calls.size(); ++run_.calls_made) {
    goes_on = make_call(plan.calls[run_.calls_made], run_.calls_made);
  }
  next_new_fails_ = false;
  if (!goes_on) refuse_while_answering();
  if (!goes_on && !run_.fault && run_.ending == Ending::returns) {
    memory_.fail(FaultCause::jump_to_returned_function);
  }
  if (!run_.fault && !unit_.abilities.expects_death &&
      (run_.ending == Ending::exits || run_.ending == Ending::aborts))
    memory_.fail(FaultCause::needs_death_test);
  if (observer_ && !run_.fault) {
    run_.expected = observer_->finish(run_, interpreter_.exit_status());
    run_.written_globals = observer_->written_globals();
    run_.expected.needs_hooks = run_.uses_hardware;
    if (asserts_effects()) {
      run_.expected.effects = drives_hardware_ || run_.uses_hardware ? effects_ : calls_;
      run_.expected.effects_in_copy = effects_;
    }
    if (options.other != nullptr) observer_->add_places(*options.other, run_.expected);
  }
  if (unit_.is_called_through_adapters() && !run_.fault) destroy_objects();
  constexpr std::uint64_t kStart = 150;
  work_ += run_.steps + (observer_ ? 4 : 1) * kStart;
  run_.leaks =
      observer_ && run_.ending != Ending::exits && run_.ending != Ending::aborts && has_live_blocks();
}

bool Machine::has_live_blocks() {
  if (unit_.tests_track_heap()) return false;
  // An adapter puts on the heap what a test holds in a variable.
  const auto is_variable = [&](ObjectId object) {
    for (std::size_t call = 0; call < returned_.size(); ++call) {
      if (object_at(returned_[call].bits) == object &&
          unit_.functions[plan_->calls[call].function].adapter->destroyer)
        return true;
    }
    return false;
  };
  for (std::size_t index = program_.statics.size(); index < memory_.object_count(); ++index) {
    const Memory::Extent& extent = memory_[static_cast<ObjectId>(index)];
    if (extent.kind == Memory::Kind::heap && extent.allocator != Allocator::runtime &&
        !is_variable(static_cast<ObjectId>(index)))
      return true;
  }
  return false;
}

bool Machine::go_on_with(RoutineId routine) {
  run_.fault.reset();
  return interpreter_.call(routine, {});
}

/// As the end of a test does. A mock counts its calls until then.
void Machine::destroy_objects() {
  const Ending ending = run_.ending;
  if (ending == Ending::exits || ending == Ending::aborts) return;
  for (std::size_t call = returned_.size(); call-- > 0;) {
    const std::optional<FunctionId> destroyer =
        unit_.functions[plan_->calls[call].function].adapter->destroyer;
    if (const Memory::Extent* variable = destroyer ? memory_.find(returned_[call]) : nullptr;
        variable != nullptr && variable->kind == Memory::Kind::dead) {
      memory_.fail(FaultCause::argument_freed);
      return;
    }
    if (!destroyer || interpreter_.call(*program_.routine_of[*destroyer], {&returned_[call], 1})) continue;
    if (!run_.fault) memory_.fail(FaultCause::destructor_ends_process);
    return;
  }
  if (!observer_) return;
  for (const StubUse& use : run_.stubs) {
    std::vector<StubLog>& logs = run_.expected.stubs;
    const auto log = std::ranges::find(logs, use.stub, &StubLog::stub);
    (log != logs.end() ? *log : logs.emplace_back(StubLog{use.stub})).calls_at_end = use.calls;
  }
}

/// A test declares a variable once, and a mock's script belongs to one object.
bool Machine::can_be_written(std::size_t call) const {
  const std::optional<Adapter>& adapter = unit_.functions[plan_->calls[call].function].adapter;
  if (!adapter) return true;
  const bool declares =
      !adapter->object_type.empty() || std::ranges::any_of(adapter->arguments, &Adapter::Argument::is_named);
  const Call& own = plan_->calls[call];
  for (std::size_t index = 0; index < own.arguments.size(); ++index) {
    const Value& argument = own.arguments[index];
    if (argument.kind == Value::Kind::result &&
        !can_pass_result(unit_, plan_->calls[argument.target].function, own.function, index))
      return false;
  }
  return !passes_foreign_handle(own) && (!declares || own.repeats == 1) &&
         (!own.fails_new || (own.repeats == 1 && adapter->object_type.empty())) &&
         can_add_mock(unit_, *plan_, call, own.function);
}

/// The code that Clang generates does not touch an object of an empty class, and so would not miss it.
bool Machine::lacks_object(const Call& call) const {
  const std::optional<Adapter>& adapter = unit_.functions[call.function].adapter;
  for (std::size_t index = 0; adapter && index < adapter->arguments.size(); ++index) {
    if (adapter->arguments[index].is_reference && datum_of(call.arguments[index]).bits == 0) return true;
  }
  return false;
}

bool Machine::passes_foreign_handle(const Call& call) const {
  const auto owner_type = [&](const Call& one) {
    return unit_.functions[one.function].parameters.front().type;
  };
  return std::ranges::any_of(call.arguments | std::views::drop(1), [&](const Value& argument) {
    if (argument.kind != Value::Kind::result) return false;
    const Call& giver = plan_->calls[argument.target];
    return unit_.types[unit_.types[unit_.result_of(giver.function)].target].is_handle &&
           !giver.arguments.empty() && owner_type(giver) == owner_type(call) &&
           points_to_class(unit_.types, owner_type(call)) &&
           datum_of(giver.arguments.front()).bits != datum_of(call.arguments.front()).bits;
  });
}

bool Machine::refuse_while_answering() {
  if (program_.answering == ObjectId::none || memory_.peek(memory_[program_.answering].start, 8).bits == 0)
    return false;
  // The plan may only lack a part of the answer.
  const bool is_repairable = run_.fault && (run_.fault->kind() == FaultKind::null_pointer ||
                                            run_.fault->kind() == FaultKind::outside_input);
  if (!is_repairable) run_.fault = {.cause = FaultCause::answer_has_effects};
  return true;
}

bool Machine::build_objects() {
  if (!program_.survives_start_up) {
    memory_.fail(FaultCause::initialiser_ends_process);
    if (!plan_->calls.empty()) blame_subject(plan_->calls.back().function);
    return false;
  }
  if (plan_->failing_allocation != 0 && !can_fail_allocations()) {
    memory_.fail(FaultCause::allocation_cannot_fail);
    return false;
  }
  for (const Object& object : plan_->objects) {
    const std::optional<ObjectId> id =
        object.global ? program_.object_of[*object.global]
                      : memory_.allocate(size_of(unit_.types, object), Memory::Kind::input,
                                         std::min(16U, unit_.types[object.element].alignment));
    if (!id) return false;
    if (!object.global) {
      memory_[*id].input = objects_.size();
      memory_[*id].on_heap = object.on_heap;
    }
    objects_.push_back(*id);
  }
  for (std::size_t index = 0; index < objects_.size(); ++index) {
    for (const Cell& cell : plan_->objects[index].cells) {
      if (cell.value.kind == Value::Kind::number)
        memory_.provide(objects_[index], cell.place, cell.value.bits);
      else
        memory_.poke(objects_[index], 0, cell.place, datum_of(cell.value), true);
    }
    run_.steps += 4 + plan_->objects[index].cells.size();
  }
  return true;
}

Datum Machine::datum_of(const Value& value) const {
  switch (value.kind) {
    case Value::Kind::object: return Datum::address(address_of(objects_[value.target]) + value.bits);
    case Value::Kind::function:
      return Datum::address(
          address_of(program_.routines[*program_.routine_of[static_cast<FunctionId>(value.target)]].object));
    case Value::Kind::result: return returned_.at(value.target);
    default: return Datum::number(value.bits);
  }
}

std::optional<ObjectId> Machine::hold(TypeId type, const Value& value) {
  if (value.kind == Value::Kind::object) return objects_[value.target];
  const std::optional<ObjectId> zeros = memory_.allocate(unit_.types[type].size, Memory::Kind::local, 16);
  if (zeros) memory_.fill(memory_[*zeros].start, memory_[*zeros].size, Datum::number(0));
  return zeros;
}

bool Machine::pass(TypeId type, const Passing& passing, const Value& value, std::vector<Datum>& registers) {
  if (unit_.types[type].is_scalar()) {
    for (const Passing::Piece& piece : passing.pieces) {
      registers.push_back(datum_of(value));
      if (unit_.types[type].kind != TypeKind::pointer)
        registers.back().bits = registers.back().bits >> (piece.offset * 8) & mask_of(piece.width);
    }
    return true;
  }
  if (!passing.by_address && passing.pieces.empty()) return true;
  std::optional<ObjectId> object = hold(type, value);
  // On other targets the function itself does not copy what it gets by address, and may change it.
  if (object && passing.by_address && !unit_.target.is_host()) {
    const ObjectId original = *object;
    object = hold(type, {});
    if (object)
      memory_.copy(memory_[*object].start, Datum::address(address_of(original)), memory_[original].start,
                   unit_.types[type].size);
  }
  if (!object) return false;
  if (passing.by_address) registers.push_back(Datum::address(address_of(*object)));
  for (const Passing::Piece& piece : passing.pieces) {
    const auto width = std::min<unsigned>(piece.width, (unit_.types[type].size - piece.offset) * 8);
    Datum part = memory_.load(Datum::address(address_of(*object) + piece.offset),
                              memory_[*object].start + piece.offset, width, false);
    if (unit_.target.is_big_endian) {
      part.bits <<= piece.width - width;
      part.unknown <<= piece.width - width;
    }
    registers.push_back(piece.is_pointer ? memory_.widen(part) : part);
  }
  return true;
}

bool Machine::invoke(FunctionId function, const Call& call, std::optional<ObjectId> result) {
  const Type& signature = unit_.types[unit_.functions[function].type];
  arguments_.clear();
  if (signature.result_passing.by_address) arguments_.push_back(Datum::address(address_of(result.value())));
  for (std::size_t index = 0; index < signature.parameters.size(); ++index) {
    if (!pass(signature.parameters[index], signature.parameter_passing[index], call.arguments[index],
              arguments_))
      return false;
  }
  for (const Value& extra : std::span(call.arguments).subspan(signature.parameters.size()))
    arguments_.push_back(datum_of(extra));
  interpreter_.expect_extra(call.extra_types);
  return interpreter_.call(*program_.routine_of[function], arguments_);
}

/// What keeps an adapter from building the arguments keeps tests from its subject.
void Machine::blame_subject(FunctionId called) {
  const FunctionId subject = unit_.subject_of(called);
  if (!run_.fault || run_.fault->function || run_.fault->kind() != FaultKind::unsupported ||
      !unit_.functions[subject].is_subject)
    return;
  run_.fault->function = subject;
  run_.fault->line = unit_.functions[subject].location.line;
}

bool Machine::make_call(const Call& call, std::size_t index) {
  const Function& function = unit_.functions[call.function];
  const Type& signature = unit_.types[function.type];
  const Type& type = unit_.types[signature.target];
  const std::optional<ObjectId> result = memory_.allocate(type.size + sizeof(Word), Memory::Kind::local, 16);
  if (!result) return false;
  if (!can_be_written(index)) {
    memory_.fail(FaultCause::unrepeatable_call);
    return false;
  }

  if (lacks_object(call)) {
    memory_.fail(FaultCause::null_dereference);
    return false;
  }

  next_new_fails_ = call.fails_new;
  for (std::uint32_t round = 0; round < call.repeats; ++round) {
    notes_.clear();
    run_.rounds = 0;
    if (!invoke(call.function, call, result)) {
      blame_subject(call.function);
      // A test can expect only its very last call to end the process.
      if (!run_.fault && round + 1 < call.repeats) memory_.fail(FaultCause::repeated_call_ends_process);
      // The adapter itself may have been the one to find no memory.
      if (!run_.fault && call.fails_new) memory_.fail(FaultCause::allocation_cannot_fail);
      return false;
    }
    run_.steps += 8;
  }

  if (next_new_fails_) {
    memory_.fail(FaultCause::allocation_cannot_fail);
    return false;
  }

  for (std::size_t piece = 0; piece < signature.result_passing.pieces.size(); ++piece) {
    const Passing::Piece& shape = signature.result_passing.pieces[piece];
    const Datum& part = interpreter_.results().at(piece);
    memory_.store(memory_[*result].start + shape.offset, shape.width,
                  shape.is_pointer ? memory_.narrow(part) : part);
  }
  returned_.push_back(type.is_scalar() ? memory_.peek(*result, 0, {0, type.width, signature.target})
                                       : Datum::number(0));
  if ((returned_.back().marks & mark::kUninitialised) != 0) {
    run_.fault = {.cause = FaultCause::uninitialised_result,
                  .function = unit_.subject_of(call.function),

                  .line = unit_.functions[unit_.subject_of(call.function)].location.line};
    return false;
  }
  if (index < run_.gives_object.size())
    run_.gives_object[index] =
        returned_.back().is_address() && points_to_class(unit_.types, signature.target);
  if (observer_) observer_->note_result(index, *result, std::move(notes_));
  return true;
}

/// Tests that include the unit allocate through `reallocarray`, so they cannot stand in for that.
bool Machine::can_fail_allocations() const {
  return !unit_.tests_see_its_declarations() ||
         std::ranges::count(unit_.functions, "reallocarray", &Function::symbol) == 0;
}

std::optional<bool> Machine::grant_new(Allocator allocator) {
  if (!next_new_fails_) return true;
  // The real library may use `new` where a model does not, and a test's framework does when it calls a stub.
  if (allocator == Allocator::runtime || !can_fail_allocations() || interpreter_.in_trial()) {
    memory_.fail(FaultCause::allocation_cannot_fail);
    return std::nullopt;
  }
  return next_new_fails_ = false;
}

bool Machine::grant_allocation() {
  return ++run_.allocations != plan_->failing_allocation;
}

}  // namespace logicov::machine
