#include "machine/plan/slot.h"

#include <algorithm>
#include <cstring>

#include "machine/plan/editing.h"

namespace logicov::machine {
namespace {

/// Of one bulk read, and of one stub's calls.
constexpr std::uint64_t kMaxBytesPerRead = 256;
constexpr std::uint32_t kMaxAnswers = 24;

Value initial_value(const Unit& unit, const Static& object, const Place& place) {
  Word bits = 0;
  if (place.first_byte() < object.bytes.size()) {
    std::memcpy(&bits, &object.bytes[place.first_byte()],
                std::min(sizeof bits, object.bytes.size() - place.first_byte()));
  }
  if (object.addresses.contains(place.first_byte())) return {.kind = Value::Kind::address};
  if (unit.target.is_big_endian) bits = reversed_bytes(bits, place.end_byte() - place.first_byte());
  return Value::number(bits >> shift_of(unit.types, place, unit.target.is_big_endian) & mask_of(place.width));
}

void add_arguments(const Unit& unit, const Plan& plan, std::size_t calls, std::vector<Slot>& slots) {
  for (std::size_t call = 0; call < calls; ++call) {
    for (std::size_t index = 0; index < plan.calls[call].arguments.size(); ++index) {
      slots.push_back(Slot::argument(unit, plan, call, index));
    }
  }
}

void add_answers(const Unit& unit, const Plan& plan, FunctionId stub, std::size_t count,
                 std::vector<Slot>& slots) {
  const Script* script = plan.script_of(stub);
  for (std::size_t answer = 0; answer < count; ++answer) {
    slots.push_back(Slot::result(unit, stub, answer));
    if (script == nullptr || answer >= script->answers.size()) continue;
    for (std::size_t write = 0; write < script->answers[answer].writes.size(); ++write) {
      slots.push_back(Slot::written(stub, answer, write, script->answers[answer].writes[write].cell.place));
    }
  }
}

std::vector<Slot> only_scalars(const Unit& unit, std::vector<Slot> slots) {
  std::erase_if(slots, [&](const Slot& slot) { return !unit.types[slot.place.type].is_scalar(); });
  return slots;
}

Slot slot_in(const std::optional<GlobalId>& global, std::uint32_t object, const Place& place) {
  return {.kind = global ? Slot::Kind::global : Slot::Kind::content,
          .owner = global ? index_of(*global) : object,
          .place = place};
}

}  // namespace

Slot Slot::argument(const Unit& unit, const Plan& plan, std::size_t call, std::size_t index) {
  const std::vector<Parameter>& parameters = unit.functions[plan.calls[call].function].parameters;
  const TypeId type = index < parameters.size() ? parameters[index].type
                                                : plan.calls[call].extra_types[index - parameters.size()];
  return {Kind::argument,
          static_cast<std::uint32_t>(call),
          static_cast<std::uint32_t>(index),
          0,
          {0, unit.types[type].width, type}};
}

Slot Slot::result(const Unit& unit, FunctionId stub, std::size_t answer) {
  const TypeId type = unit.result_of(stub);
  return {
      Kind::result, index_of(stub), static_cast<std::uint32_t>(answer), 0, {0, unit.types[type].width, type}};
}

Slot Slot::written(FunctionId stub, std::size_t answer, std::size_t write, const Place& place) {
  return {Kind::write, index_of(stub), static_cast<std::uint32_t>(answer), static_cast<std::uint32_t>(write),
          place};
}

Value value_in(const Program& program, const Plan& plan, const Slot& slot) {
  if (slot.kind == Slot::Kind::argument) return plan.calls[slot.owner].arguments[slot.index];
  if (slot.kind == Slot::Kind::content) {
    const Cell* cell = plan.objects[slot.owner].find(slot.place);
    return cell != nullptr ? cell->value : Value{};
  }
  if (slot.kind == Slot::Kind::global) {
    const auto global = static_cast<GlobalId>(slot.owner);
    const std::optional<std::size_t> object = plan.object_of(global);
    const Cell* cell = object ? plan.objects[*object].find(slot.place) : nullptr;
    return cell != nullptr
               ? cell->value
               : initial_value(program.unit, program.statics[program.object_of[global]], slot.place);
  }
  const Script* script = plan.script_of(static_cast<FunctionId>(slot.owner));
  if (script == nullptr) return {};
  const Answer& answer = script->answers[std::min<std::size_t>(slot.index, script->answers.size() - 1)];
  return slot.kind == Slot::Kind::result ? answer.result : answer.writes[slot.write].cell.value;
}

void set_value(const Unit& unit, Plan& plan, const Slot& slot, Value value) {
  if (value.kind == Value::Kind::number) value.bits &= mask_of(slot.place.width);
  switch (slot.kind) {
    case Slot::Kind::argument: plan.calls[slot.owner].arguments[slot.index] = value; break;
    case Slot::Kind::content: plan.objects[slot.owner].set(slot.place, value); break;
    case Slot::Kind::global: {
      const std::size_t object = object_for(plan, unit, static_cast<GlobalId>(slot.owner));
      plan.objects[object].set(slot.place, value);
      break;
    }
    case Slot::Kind::result:
      answer_for(plan, static_cast<FunctionId>(slot.owner), slot.index).result = value;
      break;
    case Slot::Kind::write:
      answer_for(plan, static_cast<FunctionId>(slot.owner), slot.index).writes[slot.write].cell.value = value;
      break;
  }
}

std::vector<Slot> slots_read(const Unit& unit, const Plan& plan, const Run& run) {
  std::vector<Slot> slots;
  add_arguments(unit, plan, run.calls_made, slots);
  for (const StubUse& use : run.stubs)
    add_answers(unit, plan, use.stub, std::min(use.calls, kMaxAnswers), slots);
  for (std::uint32_t number = 1; number <= run.reads.size(); ++number) {
    const InputRead& read = run.reads[number - 1];
    const TypeId element = read.global ? unit.globals[*read.global].type : plan.objects[read.object].element;
    ByteRange range = read.range;
    range.end = std::min(range.end, range.begin + kMaxBytesPerRead);
    for (const Place& place : places_in(unit.types, element, range))
      slots.emplace_back(slot_in(read.global, read.object, place)).read = number;
  }
  return only_scalars(unit, std::move(slots));
}

std::vector<Slot> slots_set(const Unit& unit, const Plan& plan) {
  std::vector<Slot> slots;
  add_arguments(unit, plan, plan.calls.size(), slots);
  for (const Script& script : plan.scripts)
    add_answers(unit, plan, script.stub, script.answers.size(), slots);
  for (std::uint32_t object = 0; object < plan.objects.size(); ++object) {
    for (const Cell& cell : plan.objects[object].cells)
      slots.push_back(slot_in(plan.objects[object].global, object, cell.place));
  }
  return only_scalars(unit, std::move(slots));
}

}  // namespace logicov::machine
