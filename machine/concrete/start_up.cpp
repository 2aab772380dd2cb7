#include "machine/concrete/start_up.h"

#include "machine/concrete/machine.h"

namespace logicov::machine {
namespace {

/// Clang calls one function for each global from one for the whole unit.
std::vector<RoutineId> steps_of(const Program& program) {
  std::vector<RoutineId> steps;
  for (const RoutineId id : program.initialisers) {
    const Routine& routine = program.routines[id];
    if (!routine.name.starts_with("_GLOBAL__")) steps.push_back(id);
    for (const Instruction& instruction : routine.code) {
      if (instruction.code == Code::call && routine.name.starts_with("_GLOBAL__"))
        steps.push_back(program.routine_at(routine.constants.at(instruction.a).bits).value());
    }
  }
  return steps;
}

/// Copies the bytes of `object`. `renamed` gives the static that each live object becomes.
void freeze(Program& program, Memory& memory, ObjectId object, const std::map<ObjectId, ObjectId>& renamed,
            Static& frozen) {
  const Memory::Extent& extent = memory[object];
  frozen.bytes.assign(extent.size, 0);
  frozen.addresses.clear();
  for (std::uint32_t at = 0; at < extent.size; ++at) {
    const Datum byte = memory.peek(extent.start + at, 8);
    frozen.bytes[at] = static_cast<std::uint8_t>(byte.bits);
    frozen.is_supported &=
        (byte.marks & mark::kUnspecified) == 0 || std::ranges::count(frozen.timestamp, at) != 0;
    const Target& target = program.unit.target;
    if (!byte.is_address() || at + target.pointer_size() > extent.size) continue;
    const Word address = memory.widen(memory.peek(extent.start + at, target.pointer_width)).bits;
    if (const auto live = renamed.find(object_at(address)); live != renamed.end()) {
      frozen.is_supported &= program.set_initial_address(
          frozen, at, address_of(live->second) + offset_in(address), memory[live->first].size);
    } else {
      set_initial(target, frozen, at, 0, target.pointer_size());
    }
    at += target.pointer_size() - 1;
  }
}

/// Runs `steps`, and makes what they leave the state that each test starts from.
void run_and_keep(Program& program, const std::vector<RoutineId>& steps) {
  if (steps.empty()) return;
  Machine machine(program);
  const Plan nothing;
  const Run& run = machine.run(nothing, {.step_limit = 50 * RunOptions::kMaxSteps});
  Memory& memory = machine.memory();
  Table<ObjectId, Static> statics = program.statics;
  for (const RoutineId step : steps) {
    const bool has_returned = machine.go_on_with(step);
    const Memory::Position flag = memory[program.unwinding].start;
    const bool has_thrown = program.unwinding != ObjectId::none && memory.peek(flag, 8).bits != 0;
    if (has_returned && !has_thrown) continue;
    if (has_thrown) memory.store(flag, 8, Datum::number(0));
    program.survives_start_up &= run.ending == Ending::returns;
    for (const Constant& constant : program.routines[step].constants) {
      const ObjectId object = constant.is_address ? object_at(constant.bits) : ObjectId::none;
      if (statics[object].is_hidden || (statics[object].global && !statics[object].is_constant))
        statics[object].is_supported = false;
    }
  }

  std::map<ObjectId, ObjectId> renamed;
  for (std::uint32_t index = 0; index < memory.object_count(); ++index) {
    const auto id = static_cast<ObjectId>(index);
    if (index < program.statics.size()) {
      renamed[id] = id;
    } else if (memory[id].kind == Memory::Kind::heap) {
      renamed[id] = statics.add({.size = memory[id].size,
                                 .alignment = 16,
                                 .allocator = memory[id].allocator,
                                 .is_hidden = true,
                                 .is_block = true});
    }
  }
  for (const auto& [object, id] : renamed) {
    if (statics[id].is_block || memory[object].is_touched)
      freeze(program, memory, object, renamed, statics[id]);
  }
  program.statics = std::move(statics);
}

/// The functions that only construct a constant on their first call, and return it. No test can tell when
/// that happens, and doing it in every run may take most of the search's time.
std::vector<RoutineId> constant_accessors(const Program& program) {
  const auto is_guard = [&](const Constant& constant) {
    return constant.is_address && program.statics[object_at(constant.bits)].is_set_once;
  };
  std::vector<RoutineId> accessors;
  std::ranges::copy_if(program.routines.ids(), std::back_inserter(accessors), [&](RoutineId id) {
    const Routine& routine = program.routines[id];
    return routine.kind == Routine::Kind::defined && !routine.is_subject && !routine.function &&
           routine.list(routine.parameters).empty() && std::ranges::any_of(routine.constants, is_guard);
  });
  if (accessors.empty()) return {};
  Machine machine(program);
  const Plan nothing;
  std::erase_if(accessors, [&](RoutineId id) {
    const Run& run = machine.run(nothing);
    if (!machine.go_on_with(id) || !run.events.empty() || !run.stubs.empty() || run.allocations != 0)
      return true;
    return std::ranges::any_of(program.statics.ids(), [&](ObjectId object) {
      const Static& variable = program.statics[object];
      if (object != ObjectId::none && object == program.unwinding)
        return machine.memory().peek(machine.memory()[object].start, 8).bits != 0;
      return machine.memory()[object].is_touched && !variable.is_constant && !variable.is_set_once;
    });
  });
  return accessors;
}

}  // namespace

void start_up(Program& program) {
  run_and_keep(program, steps_of(program));
  // The first `new` of a real run may be in such a function.
  if (program.survives_start_up && !program.unit.handles_failed_new)
    run_and_keep(program, constant_accessors(program));
}

}  // namespace logicov::machine
