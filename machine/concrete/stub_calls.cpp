// The part of the machine that answers a call of a stub from the plan's script.
#include <algorithm>
#include <utility>

#include "machine/concrete/machine.h"
#include "machine/environment/signature.h"
#include "model/block_size.h"
#include "model/stubs.h"

namespace logicov::machine {

bool Machine::call_stub(FunctionId stub, Data arguments, Results& results) {
  if (refuse_while_answering() || (next_new_fails_ && !grant_new(Allocator::runtime))) return false;
  StubUse* const use = &use_of(stub);
  if (unit_.functions[stub].hardware == Hardware::assembly) run_.last_read = stub;
  const std::uint32_t number = use->calls++;
  const Type& signature = unit_.types[unit_.functions[stub].type];
  if (arguments.size() < first_register(signature, signature.parameters.size())) {
    memory_.fail(FaultCause::too_few_arguments);
    return false;
  }
  if (observer_ && !interpreter_.in_trial()) {
    observer_->note_stub_call(stub, number, arguments);
    log_call(stub, arguments);
  }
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
    memory_.fail(FaultCause::pure_stub_varies);
    return false;
  }
  for (std::size_t index = 0; index < answer.writes.size(); ++index) {
    if (kind_of(unit_, stub, answer.writes[index]) != WriteKind::stored ||
        apply_write(answer.writes[index], signature, arguments))
      continue;
    // The stub would be at fault, not the unit.
    if (run_.fault->kind() != FaultKind::outside_input)
      run_.fault = {FaultCause::idle_write, {}, index_of(stub), static_cast<std::int64_t>(index)};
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
  if (signature.is_variadic && variable_arguments_of(unit_, stub) == VariableArguments::scanned) {
    const std::optional<std::size_t> count = scan(stub, answer, arguments);
    if (!count) return false;
    if (*count != 0) return results.push_back(Datum::number(*count)), true;
  }
  if (const Function& function = unit_.functions[stub];
      function.is_library && signature.is_variadic && function.name.ends_with("scanf") &&
      std::cmp_greater(static_cast<std::int64_t>(to_signed(answer.result.bits, unit_.target.int_width)),
                       arguments.size() - first_register(signature, signature.parameters.size()))) {
    run_.fault = {FaultCause::forbidden_result, {}, index_of(stub), 0};
    return false;
  }
  note_unfilled_outputs(signature, arguments);

  const bool has_unruled_result =
      !routine.results && !signature.is_variadic && unit_.types[signature.target].kind != TypeKind::nothing;
  const bool has_unruled_outputs =
      !(routine.results && routine.results->bound) &&
      std::ranges::any_of(answer.writes, [](const Answer::Write& write) { return !write.global; });
  run_.has_doubtful_answers |=
      unit_.functions[stub].is_library && (has_unruled_result || has_unruled_outputs);
  if (!answer.writes.empty() && !call_back(stub, answer, arguments)) return false;
  results.clear();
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

bool Machine::call_back(FunctionId stub, const Answer& answer, Data arguments) {
  const Type& own = unit_.types[unit_.functions[stub].type];
  for (const CallBack& call : calls_back_in(unit_, stub, answer)) {
    const Datum& pointer = arguments[first_register(own, call.parameter)];
    const std::optional<RoutineId> callee =
        pointer.is_address() ? program_.routine_at(pointer.bits) : std::nullopt;
    if (!callee) {
      run_.fault = {FaultCause::idle_write, {}, index_of(stub), static_cast<std::int64_t>(call.first_write)};
      return false;
    }
    const Type& signature = unit_.types[call.signature];
    std::vector<Datum> registers;
    for (std::size_t index = 0; const auto& [value, forwarded] : call.arguments) {
      if (forwarded) {
        registers.push_back(arguments[first_register(own, *forwarded)]);
      } else {
        pass(signature.parameters[index], signature.parameter_passing[index], value, registers);
      }
      ++index;
    }
    if (!interpreter_.call(*callee, registers)) return false;
    // An exception leaves the stub too.
    if (program_.unwinding != ObjectId::none && memory_.peek(memory_[program_.unwinding].start, 8).bits != 0)
      break;
  }
  return true;
}

void Machine::note_unfilled_outputs(const Type& signature, Data arguments) {
  const unsigned size = unit_.target.pointer_size();
  const auto note = [&](const Datum& pointer) {
    run_.has_unfilled_outputs =
        run_.has_unfilled_outputs || memory_.unset_bytes(memory_.widen(pointer), ~0U) != 0;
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
    for (std::int64_t at = start; at >= 0 && at + size <= extent->size && at < start + kMaxOutputBytes;
         at += size)
      note(memory_.peek(extent->start + at, size * 8));
  }
  std::ranges::for_each(arguments.subspan(first_register(signature, signature.parameters.size())), note);
}

bool Machine::allows_result(const Routine& stub, const Value& result, Data arguments) {
  const ResultRule& rule = *stub.results;
  const auto refuse = [&](std::int64_t better) {
    run_.fault = {FaultCause::forbidden_result, {}, index_of(*stub.function), better};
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
    const auto place = memory_.locate(arguments[0], unit_.target.pointer_size(), 1, false);
    const Memory::Extent* line =
        place ? memory_.find(memory_.widen(memory_.peek(*place, unit_.target.pointer_width))) : nullptr;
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
  std::vector<std::size_t> sizes;
  Datum old = Datum::number(0);
  for (std::size_t index = 0; index < signature.parameters.size(); ++index) {
    const Type& type = unit_.types[signature.parameters[index]];
    if (!type.may_be_size() && !is_void_pointer(unit_.types, signature.parameters[index])) continue;
    const Datum& argument = arguments[first_register(signature, index)];
    if (!argument.is_known() || (type.may_be_size() && argument.is_address())) {
      memory_.fail(FaultCause::unknown_block_size);
      return false;
    }
    if (type.may_be_size()) {
      sizes.push_back(argument.bits & mask_of(type.width));
    } else {
      old = argument;
    }
  }
  const std::size_t size = block_size(sizes, static_cast<std::size_t>(old.bits));
  const std::optional<ObjectId> block = memory_.allocate(size, Memory::Kind::heap, block_alignment(sizes));
  if (!block) return false;
  memory_.fill(memory_[*block].start, size, Datum::number(0));
  results.push_back(Datum::address(address_of(*block)));

  const Memory::Extent* extent = memory_.find(old);
  if (extent == nullptr || offset_in(old.bits) != 0) return true;
  // The test program has some of the plan's objects on the heap in any case, and may reuse a freed address.
  if (extent->kind == Memory::Kind::dead || (extent->kind == Memory::Kind::input && !extent->on_heap)) {
    const bool is_dead = extent->kind == Memory::Kind::dead;
    memory_.fail(is_dead ? FaultCause::freed_block_resized : FaultCause::input_resized);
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
