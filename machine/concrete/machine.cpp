#include "machine/concrete/machine.h"

#include <algorithm>
#include <bit>

#include "machine/ir/signature.h"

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
  run_.steps = 0;
  run_.events.clear();
  run_.edges.clear();
  run_.distances.clear();
  run_.reads.clear();
  run_.stubs.clear();
  run_.allocations = 0;
  run_.comparisons.clear();
  run_.texts.clear();
  run_.operand_groups.clear();
  run_.uses_surroundings = false;
  run_.shifts_into_sign = false;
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
  interpreter_.reset(options.step_limit, options.traces, options.version, variation);
  if (options.observes) observer_.emplace(program_, memory_, plan, objects_);

  takes_notes_ = options.observes && options.takes_notes;
  notes_.clear();
  bool goes_on = build_objects();
  for (; goes_on && run_.calls_made < plan.calls.size(); ++run_.calls_made) {
    goes_on = make_call(plan.calls[run_.calls_made], run_.calls_made);
  }
  if (!goes_on && !run_.fault && run_.ending == Ending::returns) {
    memory_.fail(Fault::Kind::undefined, "`longjmp` goes to a function that has returned");
  }
  if (!run_.fault && !unit_.allows_death && (run_.ending == Ending::exits || run_.ending == Ending::aborts))
    memory_.fail(Fault::Kind::unsupported, "the process ends, and Catch2 has no death tests");
  if (observer_ && !run_.fault) {
    run_.expected = observer_->finish(run_, interpreter_.exit_status());
    run_.written_globals = observer_->written_globals();
    if (options.other != nullptr) observer_->add_places(*options.other, run_.expected);
  }
  if (unit_.is_cpp && !run_.fault) destroy_objects();
  run_.leaks =
      observer_ && (run_.ending == Ending::returns || run_.ending == Ending::throws) && has_live_blocks();
}

/// The support header of a C suite frees what is left.
bool Machine::has_live_blocks() {
  for (std::size_t index = program_.statics.size(); unit_.is_cpp && index < memory_.object_count(); ++index) {
    const Memory::Extent& extent = memory_[static_cast<ObjectId>(index)];
    if (extent.kind == Memory::Kind::heap && extent.allocator != Allocator::runtime) return true;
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
    if (!destroyer || interpreter_.call(*program_.routine_of[*destroyer], {&returned_[call], 1})) continue;
    if (!run_.fault) memory_.fail(Fault::Kind::assumption, "a destructor ends the process");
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
  const auto has_same_mock = [&](const Call& other) {
    return unit_.functions[other.function].adapter->mock == adapter->mock;
  };
  return (!declares || plan_->calls[call].repeats == 1) &&
         (adapter->mock.empty() || std::ranges::none_of(std::span(plan_->calls).first(call), has_same_mock));
}

bool Machine::build_objects() {
  if (!program_.survives_start_up) {
    memory_.fail(Fault::Kind::unsupported,
                 "an initialiser that ends the process before any test, when its stubs return zero");
    if (!plan_->calls.empty()) blame_subject(plan_->calls.back().function);
    return false;
  }
  if (plan_->failing_allocation != 0 && !can_fail_allocations()) {
    memory_.fail(Fault::Kind::assumption, "a test cannot make this allocation fail");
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
    for (const Cell& cell : plan_->objects[index].cells)
      memory_.poke(objects_[index], 0, cell.place, datum_of(cell.value), true);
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
      registers.back().bits = registers.back().bits >> (piece.offset * 8) & mask_of(piece.width);
    }
    return true;
  }
  if (!passing.by_address && passing.pieces.empty()) return true;
  const std::optional<ObjectId> object = hold(type, value);
  if (!object) return false;
  if (passing.by_address) registers.push_back(Datum::address(address_of(*object)));
  for (const Passing::Piece& piece : passing.pieces) {
    const auto width = std::min<unsigned>(piece.width, (unit_.types[type].size - piece.offset) * 8);
    registers.push_back(memory_.load(Datum::address(address_of(*object) + piece.offset),
                                     memory_[*object].start + piece.offset, width, false));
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
  if (!run_.fault || run_.fault->function || run_.fault->kind != Fault::Kind::unsupported ||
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
    memory_.fail(Fault::Kind::assumption, "a test cannot repeat this call");
    return false;
  }

  for (std::uint32_t round = 0; round < call.repeats; ++round) {
    notes_.clear();
    if (!invoke(call.function, call, result)) {
      blame_subject(call.function);
      // A test can expect only its very last call to end the process.
      if (!run_.fault && round + 1 < call.repeats)
        memory_.fail(Fault::Kind::assumption, "a repeated call ends the process early");
      return false;
    }
    run_.steps += 8;
  }

  for (std::size_t piece = 0; piece < signature.result_passing.pieces.size(); ++piece) {
    const Passing::Piece& shape = signature.result_passing.pieces[piece];
    memory_.store(memory_[*result].start + shape.offset, shape.width, interpreter_.results().at(piece));
  }
  returned_.push_back(type.is_scalar() ? memory_.peek(memory_[*result].start, type.width) : Datum::number(0));
  if ((returned_.back().marks & mark::kUninitialised) != 0) {
    run_.fault = {.kind = Fault::Kind::uninitialised,
                  .what = "an uninitialised value is returned",
                  .function = unit_.subject_of(call.function),

                  .line = unit_.functions[unit_.subject_of(call.function)].location.line};
    return false;
  }
  if (observer_) observer_->note_result(index, *result, std::move(notes_));
  return true;
}

/// Tests of C++ allocate through `reallocarray`, so they cannot stand in for that.
bool Machine::can_fail_allocations() const {
  return !unit_.is_cpp || std::ranges::count(unit_.functions, "reallocarray", &Function::symbol) == 0;
}

bool Machine::grant_allocation() {
  return ++run_.allocations != plan_->failing_allocation;
}

bool Machine::call_stub(FunctionId stub, Data arguments, Results& results) {
  auto use = std::ranges::find(run_.stubs, stub, &StubUse::stub);
  if (use == run_.stubs.end()) use = run_.stubs.insert(use, {stub});
  const std::uint32_t number = use->calls++;
  const Type& signature = unit_.types[unit_.functions[stub].type];
  if (arguments.size() < first_register(signature, signature.parameters.size())) {
    memory_.fail(Fault::Kind::undefined, "a function gets too few arguments");
    return false;
  }
  if (observer_ && !interpreter_.in_trial()) observer_->note_stub_call(stub, number, arguments);
  run_.steps += 8;

  const Script* script = plan_->script_of(stub);
  const Answer silence;
  const Answer& answer = script != nullptr
                             ? script->answers[std::min<std::size_t>(number, script->answers.size() - 1)]
                             : silence;
  const Routine& routine = program_.routines[*program_.routine_of[stub]];
  // A compiler may merge or drop the calls of such a function.
  if (unit_.functions[stub].is_pure &&
      (!answer.writes.empty() || (script != nullptr && answer != script->answers.front()))) {
    memory_.fail(Fault::Kind::assumption,
                 "a stub that is declared `pure` or `const` must always give one result");
    return false;
  }
  for (std::size_t index = 0; index < answer.writes.size(); ++index) {
    if (apply_write(answer.writes[index], signature, arguments)) continue;
    // The stub would be at fault, not the unit.
    if (run_.fault->kind != Fault::Kind::outside_input)
      run_.fault = {Fault::Kind::idle_write, "a stub has nowhere to write", index_of(stub),
                    static_cast<std::int64_t>(index)};
    return false;
  }
  for (std::size_t index = 0; index < std::min<std::size_t>(signature.parameters.size(), 32); ++index) {
    const Type& type = unit_.types[signature.parameters[index]];
    if (type.kind != TypeKind::pointer || type.target_is_const) continue;
    const Type& element = unit_.types[pointee_of(unit_.types, signature.parameters[index])];
    const std::uint32_t unset = memory_.unset_bytes(
        arguments[first_register(signature, index)],
        element.is_number() ? kMaxOutputBytes : std::min<std::uint64_t>(element.size, kMaxOutputBytes));
    if (unset == 0) continue;
    use->unset_outputs |= 1U << index;
    if (unset > element.size) std::tie(use->unset_call, use->unset_bytes) = std::pair(number, unset);
  }
  note_unfilled_outputs(signature, arguments);
  const bool has_unruled_result =
      !routine.results && !signature.is_variadic && unit_.types[signature.target].kind != TypeKind::nothing;
  const bool has_unruled_outputs =
      !(routine.results && routine.results->bound) &&
      std::ranges::any_of(answer.writes, [](const Answer::Write& write) { return !write.global; });
  run_.has_doubtful_answers |=
      unit_.functions[stub].is_library && (has_unruled_result || has_unruled_outputs);
  if (unit_.functions[stub].never_returns) {
    run_.ending = Ending::aborts;
    return false;
  }
  if (routine.results && !allows_result(routine, answer.result, arguments)) return false;
  if (answer.result.kind == Value::Kind::block) return give_block(signature, arguments, results);
  if (!pass(signature.target, signature.result_passing, answer.result, results)) return false;
  if (!signature.result_passing.by_address) return true;

  const Datum source = results.back();
  results.clear();
  const std::uint64_t size = unit_.types[signature.target].size;
  const auto to = memory_.locate(arguments[0], size, 1, true);
  if (to) memory_.copy(*to, source, memory_.find(source)->start, size);
  return to.has_value();
}

void Machine::note_unfilled_outputs(const Type& signature, Data arguments) {
  const auto note = [&](const Datum& pointer) {
    run_.has_unfilled_outputs = run_.has_unfilled_outputs || memory_.unset_bytes(pointer, ~0U) != 0;
  };
  for (std::size_t index = 0; index < signature.parameters.size(); ++index) {
    const Type& type = unit_.types[signature.parameters[index]];
    if (!type.is_scalar()) continue;
    const Datum& argument = arguments[first_register(signature, index)];
    if (!type.target_is_const) note(argument);
    // A descriptor, such as an `iovec`, may point to the buffer.
    const Memory::Extent* extent = memory_.find(argument);
    if (extent == nullptr || extent->kind >= Memory::Kind::dead ||
        unit_.types[type.target].kind != TypeKind::record)
      continue;
    const std::int64_t start = offset_in(argument.bits);
    for (std::int64_t at = start;
         at >= 0 && at + kPointerSize <= extent->size && at < start + kMaxOutputBytes; at += kPointerSize)
      note(memory_.peek(extent->start + at, kPointerWidth));
  }
  std::ranges::for_each(arguments.subspan(first_register(signature, signature.parameters.size())), note);
}

bool Machine::allows_result(const Routine& stub, const Value& result, Data arguments) {
  const ResultRule& rule = *stub.results;
  const auto refuse = [&](std::int64_t better) {
    run_.fault = {Fault::Kind::forbidden_result, "a stub gives a result that the standard forbids",
                  index_of(*stub.function), better};
    return false;
  };
  if (rule.is_block) return result.is_zero() || result.kind == Value::Kind::block || refuse(0);
  if (rule.fills_text) {
    const Memory::Extent* extent = arguments.size() >= 2 ? memory_.find(arguments[0]) : nullptr;
    if (result.is_zero() || extent == nullptr) return true;
    const std::uint64_t start = offset_in(arguments[0].bits);
    for (std::uint64_t at = start; at < std::min<Word>(start + arguments[1].bits, extent->size); ++at) {
      if (const Datum byte = memory_.peek(extent->start + at, 8); byte.bits == 0 || !byte.is_known())
        return true;
    }
    return refuse(0);
  }
  const Type& type = unit_.types[unit_.result_of(*stub.function)];
  if (type.kind != TypeKind::integer) return true;
  if (rule.gives_line && to_signed(result.bits, type.width) >= 0) {
    const auto place = memory_.locate(arguments[0], kPointerSize, 1, false);
    const Memory::Extent* line = place ? memory_.find(memory_.peek(*place, kPointerWidth)) : nullptr;
    if (line == nullptr || result.bits == 0 || result.bits >= line->size) return refuse(-1);
  }
  const SignedWord value =
      type.is_signed ? to_signed(result.bits, type.width) : static_cast<SignedWord>(result.bits);
  SignedWord most = rule.most;
  if (rule.bound && *rule.bound < arguments.size())
    most = std::min(most, static_cast<SignedWord>(arguments[*rule.bound].bits));
  return (value >= rule.least && value <= most) ||
         refuse(static_cast<std::int64_t>(value > most ? most : rule.least));
}

bool Machine::give_block(const Type& signature, Data arguments, Results& results) {
  std::vector<std::uint64_t> sizes{0};
  Datum old = Datum::number(0);
  for (std::size_t index = 0; index < signature.parameters.size(); ++index) {
    const Type& type = unit_.types[signature.parameters[index]];
    if (!type.may_be_size() && !is_void_pointer(unit_.types, signature.parameters[index])) continue;
    const Datum& argument = arguments[first_register(signature, index)];
    if (!argument.is_known() || (type.may_be_size() && argument.is_address())) {
      memory_.fail(Fault::Kind::assumption, "a stub cannot tell how large a block to give");
      return false;
    }
    if (type.may_be_size()) {
      sizes.push_back(argument.bits & mask_of(type.width));
    } else {
      old = argument;
    }
  }
  if (old.bits == 0 && sizes.size() == 3) sizes[0] = sizes[1] * sizes[2];
  const std::uint64_t size = std::ranges::max(sizes);
  // The first of two may be an alignment, as that of `aligned_alloc` is.
  constexpr std::uint64_t kMaxAlignment = 4096;
  const bool may_align = sizes.size() == 3 && std::has_single_bit(sizes[1]) && sizes[1] <= kMaxAlignment;
  const std::optional<ObjectId> block =
      memory_.allocate(size, Memory::Kind::heap, std::max<std::uint64_t>(may_align ? sizes[1] : 0, 16));
  if (!block) return false;
  memory_.fill(memory_[*block].start, size, Datum::number(0));
  results.push_back(Datum::address(address_of(*block)));

  const Memory::Extent* extent = memory_.find(old);
  if (extent == nullptr || offset_in(old.bits) != 0) return true;
  // The test program has some of the plan's objects on the heap in any case, and may reuse a freed address.
  if (extent->kind == Memory::Kind::dead || (extent->kind == Memory::Kind::input && !extent->on_heap)) {
    const bool is_dead = extent->kind == Memory::Kind::dead;
    memory_.fail(is_dead ? Fault::Kind::assumption : Fault::Kind::not_on_heap,
                 "what is resized was not allocated");
    run_.fault->object = extent->input.value_or(0);
    return false;
  }
  if (extent->on_heap)
    memory_.copy(memory_[*block].start, old, extent->start, std::min<std::uint64_t>(size, extent->size));
  return true;
}

bool Machine::apply_write(const Answer::Write& write, const Type& signature, Data arguments) {
  const Datum base = write.global ? Datum::address(address_of(program_.object_of[*write.global]))
                                  : arguments[first_register(signature, write.parameter)];
  const Place& place = write.cell.place;
  const unsigned alignment =
      write.global ? 1
                   : unit_.types[pointee_of(unit_.types, signature.parameters[write.parameter])].alignment;
  if (!memory_.locate(base, place.end_byte(), std::min(alignment, 16U), true)) return false;
  memory_.poke(object_at(base.bits), offset_in(base.bits), place, datum_of(write.cell.value), false);
  return true;
}

}  // namespace logicov::machine
