#include "solver/search/repair.h"

#include <algorithm>

#include "machine/environment/scan_format.h"
#include "machine/plan/editing.h"
#include "machine/plan/objects.h"
#include "machine/plan/slot.h"
#include "model/stubs.h"
#include "solver/search/hardware.h"

namespace logicov::solver {
namespace {

constexpr unsigned kMaxRepairs = 24;
constexpr std::uint32_t kMaxSpelledAnswers = 64;

bool grow(const Types& types, Plan& plan, const machine::Fault& fault) {
  const auto size = static_cast<std::int64_t>(types[plan.objects[fault.object].element].size);
  if (fault.size >= 0) {
    // Some room to spare saves repairs. The final tests are trimmed again.
    const std::uint64_t needed = (fault.size + size - 1) / size;
    return machine::resize_object(plan, types, fault.object, needed + needed / 2 + 2) ||
           machine::resize_object(plan, types, fault.object, needed);
  }
  const std::int64_t missing = (size - 1 - fault.size) / size;
  if (missing > 16 || !machine::shift_elements(plan, types, fault.object, 0, missing)) return false;
  for_each_value(plan, [&](Value& value) {
    if (value.kind == Value::Kind::object && value.target == fault.object && value.bits == 0)
      value.bits = missing * size;
  });
  return true;
}

/// Gives a call an object that an earlier one has made, or else has a new one made.
bool supply_object(const Unit& unit, Plan& plan, const machine::Slot& slot, Random& random) {
  const std::vector<Value> known = machine::objects_before(unit, plan, slot.owner, slot.index);
  if (!known.empty() && random.one_in(3)) {
    machine::set_value(unit, plan, slot, random.pick(known));
    return true;
  }
  std::vector<FunctionId> makers = machine::makers_for(unit, plan.calls[slot.owner].function, slot.index);
  std::erase_if(makers, [&](FunctionId maker) { return !can_add_mock(unit, plan, slot.owner, maker); });
  if (makers.empty() || plan.calls.size() >= machine::kMaxCalls) return false;
  const auto objects_needed = [&](FunctionId maker) {
    return std::pair(unit.functions[maker].is_static,
                     std::ranges::count_if(unit.functions[maker].parameters, [&](const Parameter& one) {
                       return points_to_class(unit.types, one.type);
                     }));
  };
  machine::insert_maker(plan, unit, slot.owner, slot.index,
                        std::ranges::min({random.pick(makers), random.pick(makers)}, {}, objects_needed));
  return true;
}

/// A stub that answers with a mirror of zeros gives no text.
bool supply_answer(const Unit& unit, Plan& plan, const machine::Run& run) {
  for (const machine::StubUse& use : run.stubs) {
    if (!unit.types[unit.result_of(use.stub)].is_mirror || plan.script_of(use.stub) != nullptr) continue;
    const Value mirror = machine::new_value(plan, unit, unit.result_of(use.stub));
    machine::answer_for(plan, use.stub, 0).result = mirror;
    return true;
  }
  return false;
}

bool fill_null(const machine::Program& program, Plan& plan, const machine::Run& run, Random& random) {
  const Unit& unit = program.unit;
  if (supply_answer(unit, plan, run)) return true;
  std::vector<machine::Slot> nulls = machine::slots_read(unit, plan, run);
  std::erase_if(nulls, [&](const machine::Slot& slot) {
    return (points_to_class(unit.types, slot.place.type) && slot.kind != machine::Slot::Kind::argument) ||
           unit.types[slot.place.type].kind != TypeKind::pointer ||
           !machine::value_in(program, plan, slot).is_zero();
  });
  if (nulls.empty()) return false;
  // What a call takes by reference cannot do without an object.
  const auto needed = std::ranges::find_if(nulls, [&](const machine::Slot& slot) {
    if (slot.kind != machine::Slot::Kind::argument) return false;
    const std::optional<Adapter>& adapter = unit.functions[plan.calls[slot.owner].function].adapter;
    return adapter && adapter->arguments[slot.index].is_reference;
  });
  // Otherwise the pointer that was read last is most often the one.
  const machine::Slot slot = needed != nulls.end() ? *needed
                             : random.one_in(3)    ? random.pick(nulls)
                                                   : nulls.back();
  if (points_to_class(unit.types, slot.place.type)) return supply_object(unit, plan, slot, random);
  machine::set_value(unit, plan, slot, machine::new_value(plan, unit, slot));
  return true;
}

/// An adapter has passed `nullptr` for a function, where another one passes a stub.
bool supply_function(const Unit& unit, Plan& plan) {
  const auto passes_null = [&](FunctionId id) {
    return unit.functions[id].adapter &&
           unit.functions[id].adapter->pattern.find("nullptr") != std::string::npos;
  };
  bool has_changed = false;
  for (std::size_t call = 0; call < plan.calls.size(); ++call) {
    if (!passes_null(plan.calls[call].function)) continue;
    const std::vector<FunctionId> siblings = machine::siblings_of(unit, plan.calls[call].function);
    const auto better = std::ranges::find_if_not(siblings, passes_null);
    if (better == siblings.end()) continue;
    machine::replace_callee(plan, unit, call, *better);
    has_changed = true;
  }
  return has_changed;
}

/// The plan has set another member of a union than the pointer that is read from it.
bool mend_union(const Unit& unit, Plan& plan, const machine::Run& run) {
  const std::vector<machine::Slot> slots = machine::slots_read(unit, plan, run);
  const auto wild = std::ranges::find_if(slots.rbegin(), slots.rend(), [&](const machine::Slot& slot) {
    return slot.kind == machine::Slot::Kind::content &&
           unit.types[slot.place.type].kind == TypeKind::pointer &&
           !points_to_class(unit.types, slot.place.type) &&
           std::ranges::any_of(plan.objects[slot.owner].cells, [&](const Cell& cell) {
             return cell.place.overlaps(slot.place) && cell.place != slot.place && !cell.value.is_zero() &&
                    unit.types[cell.place.type].is_number();
           });
  });
  if (wild != slots.rend()) machine::set_value(unit, plan, *wild, machine::new_value(plan, unit, *wild));
  return wild != slots.rend();
}

/// Code that computes with the address of its registers needs them at a fixed one.
bool fix_address(const machine::Program& program, Plan& plan, const machine::Run& run, Random& random) {
  if (program.unit.target.is_host()) return false;
  for (const machine::Slot& slot : machine::slots_read(program.unit, plan, run)) {
    if (!points_to_registers(program.unit.types, slot.place.type) ||
        machine::value_in(program, plan, slot).kind != Value::Kind::object)
      continue;
    machine::set_value(program.unit, plan, slot, any_fixed_address(program.unit.target, random));
    return true;
  }
  return false;
}

/// Pointers that the code orders or subtracts belong to one array. The upper array becomes the end of the
/// lower.
bool join_arrays(const Types& types, Plan& plan, const machine::Run& run, Random& random) {
  if (!run.ordered_inputs) return false;
  const std::uint32_t lower = run.ordered_inputs->first;
  const std::uint32_t upper = run.ordered_inputs->second;
  const TypeId element = plan.objects[lower].element;
  if (plan.objects[upper].element != element || flexible_member(types, element) != nullptr) return false;
  const std::uint64_t start =
      plan.objects[lower].count + (plan.objects[lower].count == 1 ? random.below(4) : 0);
  if (!machine::resize_object(plan, types, lower, start + plan.objects[upper].count)) return false;
  const std::uint64_t offset = start * types[element].size;
  for (Cell cell : std::exchange(plan.objects[upper].cells, {})) {
    cell.place.bit_offset += 8 * offset;
    plan.objects[lower].cells.push_back(cell);
  }
  for_each_value(plan, [&](Value& value) {
    if (value.kind == Value::Kind::object && value.target == upper)
      value = Value::object(lower, offset + value.bits);
  });
  return true;
}

bool add_argument(const Unit& unit, Plan& plan, const machine::Run& run) {
  constexpr std::size_t kMaxExtra = 16;
  const auto position = static_cast<std::size_t>(run.fault->size);
  const auto type = static_cast<TypeId>(run.fault->object);
  Call& call = plan.calls[run.calls_made - 1];
  if (position > call.extra_types.size() || position >= kMaxExtra) return false;
  call.arguments.resize(call.arguments.size() - call.extra_types.size() + position);
  call.extra_types.resize(position);
  call.extra_types.push_back(type);
  call.arguments.push_back(machine::new_value(plan, unit, type));
  return true;
}

bool drop_write(const Unit& unit, Plan& plan, const machine::Run& run) {
  const auto stub = static_cast<FunctionId>(run.fault->object);
  const std::uint32_t calls = std::ranges::find(run.stubs, stub, &machine::StubUse::stub)->calls;
  if (calls > kMaxSpelledAnswers) return false;
  // The answer after it is spelled out first, so that it keeps the write.
  machine::answer_for(plan, stub, calls);
  std::vector<Answer::Write>& writes = machine::answer_for(plan, stub, calls - 1).writes;
  const Answer::Write idle = writes.at(run.fault->size);
  std::erase_if(writes, [&](const Answer::Write& write) {
    const WriteKind kind = kind_of(unit, stub, idle);
    if (kind == WriteKind::scanned) return !write.global && write.parameter >= idle.parameter;
    return write.global == idle.global && write.parameter == idle.parameter &&
           (kind == WriteKind::passed || write.cell.place.bit_offset >= idle.cell.place.bit_offset);
  });
  return true;
}

bool correct_result(const Unit& unit, Plan& plan, const machine::Run& run) {
  const auto stub = static_cast<FunctionId>(run.fault->object);
  const auto use = std::ranges::find(run.stubs, stub, &machine::StubUse::stub);
  if (use == run.stubs.end()) return false;
  const std::size_t spelled = plan.script_of(stub) != nullptr ? plan.script_of(stub)->answers.size() : 1;
  machine::answer_for(plan, stub, std::min<std::size_t>(use->calls, spelled) - 1).result =
      allocates(unit.types, unit.functions[stub].type)
          ? Value{.kind = Value::Kind::block}
          : Value::number(static_cast<Word>(SignedWord{run.fault->size}) &
                          mask_of(unit.types[unit.result_of(stub)].width));
  return true;
}

bool add_writes(Answer& answer, std::uint32_t parameter, const std::vector<Place>& places) {
  std::set<Place> missing(places.begin(), places.end());
  for (const Answer::Write& write : answer.writes) {
    if (!write.global && write.parameter == parameter) missing.erase(write.cell.place);
  }
  for (const Place& place : missing) answer.writes.push_back({.parameter = parameter, .cell = {place}});
  return !missing.empty();
}

/// Every answer gets the one element that the pointer promises. If that is not enough, it is taken for a
/// buffer.
bool add_outputs(const Unit& unit, Plan& plan, const machine::StubUse& use, std::uint32_t parameter) {
  const std::vector<Place> places = outputs_of(unit, use.stub, parameter);
  if (places.empty()) return false;
  machine::answer_for(plan, use.stub, 0);
  bool has_added = false;
  for (Answer& answer : std::ranges::find(plan.scripts, use.stub, &Script::stub)->answers)
    has_added |= add_writes(answer, parameter, places);
  if (has_added || use.unset_bytes == 0 || use.unset_call >= kMaxSpelledAnswers) return has_added;
  const TypeId element =
      pointee_of(unit.types, unit.types[unit.functions[use.stub].type].parameters[parameter]);
  return unit.types[element].is_number() &&
         add_writes(machine::answer_for(plan, use.stub, use.unset_call), parameter,
                    places_in(unit.types, element, {0, use.unset_bytes}));
}

bool add_outputs(const Unit& unit, Plan& plan, const machine::Run& run) {
  for (const machine::StubUse& use : run.stubs | std::views::reverse) {
    if (add_scanned_values(unit, plan, use, use.scanned_count)) return true;
    for (std::uint32_t parameter = 0; parameter < 32; ++parameter) {
      if ((use.unset_outputs >> parameter & 1U) != 0 && add_outputs(unit, plan, use, parameter)) return true;
    }
  }
  return false;
}

}  // namespace

bool add_scanned_values(const Unit& unit, Plan& plan, const machine::StubUse& use, std::size_t count) {
  if (use.scanned_count == 0 || use.scanned_call >= kMaxSpelledAnswers) return false;
  // The input ends after this call, unless it went on already.
  machine::answer_for(plan, use.stub, use.scanned_call + 1);
  const auto assigned = static_cast<std::size_t>(std::ranges::count_if(
      machine::answer_for(plan, use.stub, use.scanned_call).writes,
      [&](const Answer::Write& write) { return kind_of(unit, use.stub, write) == WriteKind::scanned; }));
  const std::size_t named = unit.types[unit.functions[use.stub].type].parameters.size();
  for (std::size_t index = assigned; index < std::min<std::size_t>(assigned + count, use.scanned_count);
       ++index) {
    const auto type = static_cast<TypeId>(use.scanned[index]);
    Value value = Value::number(type == kCharType ? 'a' : 0);
    if (type == machine::kScannedText) {
      value = machine::new_value(plan, unit, type);
      machine::set_text(plan, unit, value.target, "a");
    }
    machine::answer_for(plan, use.stub, use.scanned_call)
        .writes.push_back({.parameter = static_cast<std::uint32_t>(named + index),
                           .cell = {{0, unit.types[type].width, type}, value}});
  }
  return true;
}

std::vector<Place> outputs_of(const Unit& unit, FunctionId stub, std::size_t parameter) {
  const TypeId pointer = unit.types[unit.functions[stub].type].parameters[parameter];
  const Type& type = unit.types[pointer];
  if (type.kind != TypeKind::pointer || type.target_is_const) return {};
  const TypeKind target = unit.types[type.target].kind;
  if (target == TypeKind::function || target == TypeKind::opaque || unit.types[type.target].is_class)
    return {};
  const TypeId element = pointee_of(unit.types, pointer);
  return places_in(unit.types, element,
                   {0, std::min<std::uint64_t>(unit.types[element].size, machine::kMaxOutputBytes)});
}

bool assign_outputs(const Unit& unit, Plan& plan, std::span<const machine::StubUse> uses) {
  bool has_added = false;
  for (const machine::StubUse& use : uses) {
    const StandIn* stand_in = unit.stand_in_for(use.stub);
    if (stand_in == nullptr || !stand_in->is_side_effect() || !stand_in->result ||
        plan.script_of(use.stub) != nullptr)
      continue;
    const TypeId optional = unit.result_of(use.stub);
    const Value mirror = machine::answer_for(plan, use.stub, 0).result =
        machine::new_value(plan, unit, optional);
    const TypeId is_present = unit.types[optional].fields.front().type;
    plan.objects[mirror.target].set({0, unit.types[is_present].width, is_present}, Value::number(1));
    has_added = true;
  }
  return has_added;
}

bool repair(const machine::Program& program, Plan& plan, const machine::Run& run, Random& random,
            const FunctionIndex* function_index) {
  switch (run.fault->kind()) {
    case FaultKind::limit:
      return run.fault->cause == FaultCause::step_limit && function_index != nullptr &&
             end_wait(*function_index, plan, run, random);
    case FaultKind::unspecified:
      return join_arrays(program.unit.types, plan, run, random) || fix_address(program, plan, run, random);
    case FaultKind::outside_input: return grow(program.unit.types, plan, *run.fault);
    case FaultKind::null_pointer:
      return (run.fault->cause == FaultCause::null_call && supply_function(program.unit, plan)) ||
             fill_null(program, plan, run, random);
    case FaultKind::uninitialised: return add_outputs(program.unit, plan, run);
    case FaultKind::extra_argument: return add_argument(program.unit, plan, run);
    case FaultKind::forbidden_result: return correct_result(program.unit, plan, run);
    case FaultKind::idle_write: return drop_write(program.unit, plan, run);
    case FaultKind::not_on_heap: plan.objects[run.fault->object].on_heap = true; return true;
    case FaultKind::unsupported:
      return run.fault->cause == FaultCause::wild_pointer && mend_union(program.unit, plan, run);
    default: return false;
  }
}

const machine::Run& run_repaired(machine::Machine& machine, Plan& plan, machine::RunOptions options,
                                 Random& random) {
  for (unsigned repairs = 0;; ++repairs) {
    const machine::Run& run = machine.run(plan, options);
    if (!run.fault || repairs == kMaxRepairs) return run;
    // A failed repair leaves the plan as it ran, but for answers that say nothing.
    if (!repair(machine.program(), plan, run, random)) return run;
  }
}

}  // namespace logicov::solver
