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
void freeze(Memory& memory, ObjectId object, const std::map<ObjectId, ObjectId>& renamed, Static& frozen) {
  const Memory::Extent& extent = memory[object];
  frozen.bytes.assign(extent.size, 0);
  frozen.addresses.clear();
  for (std::uint32_t at = 0; at < extent.size; ++at) {
    const Datum byte = memory.peek(extent.start + at, 8);
    frozen.bytes[at] = static_cast<std::uint8_t>(byte.bits);
    frozen.is_supported &=
        (byte.marks & mark::kUnspecified) == 0 || std::ranges::count(frozen.timestamp, at) != 0;
    if (!byte.is_address() || at + kPointerSize > extent.size) continue;
    auto address = static_cast<std::uint64_t>(memory.peek(extent.start + at, kPointerWidth).bits);
    const auto target = renamed.find(object_at(address));
    address = target != renamed.end() ? address_of(target->second) + offset_in(address) : 0;
    std::memcpy(&frozen.bytes[at], &address, kPointerSize);
    if (address != 0) frozen.addresses.push_back(at);
    at += kPointerSize - 1;
  }
}

}  // namespace

void start_up(Program& program) {
  if (program.initialisers.empty()) return;
  Machine machine(program);
  const Plan nothing;
  const Run& run = machine.run(nothing, {.step_limit = 50 * RunOptions::kMaxSteps});
  Memory& memory = machine.memory();
  Table<ObjectId, Static> statics = program.statics;
  for (const RoutineId step : steps_of(program)) {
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
    if (statics[id].is_block || memory[object].is_touched) freeze(memory, object, renamed, statics[id]);
  }
  program.statics = std::move(statics);
}

}  // namespace logicov::machine
