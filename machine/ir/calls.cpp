#include "machine/ir/calls.h"
#include "model/stubs.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace logicov::machine {
namespace {

bool may_call_back(const Unit& unit, FunctionId stub, const Routine& callee) {
  const std::vector<TypeId>& parameters = unit.types[unit.functions[stub].type].parameters;
  for (std::size_t index = 0; callee.is_subject && index < parameters.size(); ++index) {
    // The functions of a C++ unit have no types here.
    if (can_call_back(unit, stub, index) &&
        (unit.is_called_through_adapters() ||
         unit.functions[*callee.function].type == unit.types[parameters[index]].target))
      return true;
  }
  return false;
}

/// Whether the routine's own instructions write only its locals.
bool writes_only_locals(const Routine& routine) {
  if (routine.kind == Routine::Kind::primitive) {
    constexpr std::array kHarmless{
        Primitive::require,    Primitive::disjoint, Primitive::in_bounds, Primitive::inexact,
        Primitive::sign,       Primitive::exit,     Primitive::abort,     Primitive::require_in_range,
        Primitive::line_number};
    return std::ranges::find(kHarmless, routine.primitive) != kHarmless.end();
  }
  std::set<Register> locals;
  return routine.kind == Routine::Kind::defined &&
         std::ranges::all_of(routine.code, [&](const Instruction& instruction) {
           if (instruction.code == Code::local ||
               (instruction.code == Code::offset && locals.contains(instruction.a))) {
             locals.insert(instruction.result);
           }
           // A call through a pointer may reach code that we do not see.
           if (instruction.code == Code::call) return instruction.a < routine.constants.size();
           return instruction.code != Code::unsupported &&
                  (instruction.code != Code::store || locals.contains(instruction.a));
         });
}

}  // namespace

void analyse_calls(Program& program) {
  std::vector<RoutineId> addressed;
  std::ranges::copy_if(program.routines.ids(), std::back_inserter(addressed),
                       [&](RoutineId id) { return program.routines[id].is_addressed; });
  for (Routine& routine : program.routines) {
    std::set<RoutineId> callees;
    for (const Instruction& instruction : routine.code) {
      if (instruction.code != Code::call) continue;
      if (instruction.a >= routine.constants.size()) {
        callees.insert(addressed.begin(), addressed.end());
      } else if (const std::optional<RoutineId> callee =
                     program.routine_at(routine.constants[instruction.a].bits)) {
        callees.insert(*callee);
      }
    }
    if (routine.kind == Routine::Kind::stub) {
      std::ranges::copy_if(addressed, std::inserter(callees, callees.end()), [&](RoutineId id) {
        return may_call_back(program.unit, *routine.function, program.routines[id]);
      });
    }
    routine.callees.assign(callees.begin(), callees.end());
    routine.is_pure = writes_only_locals(routine);
    routine.preserves_memory = routine.is_pure && !program.statics[routine.object].is_weak &&
                               routine.obstacle.empty() &&
                               std::ranges::none_of(routine.code, &Instruction::is_volatile);
  }
  for (bool Routine::* property : {&Routine::is_pure, &Routine::preserves_memory}) {
    const auto has_it = [&](RoutineId id) { return program.routines[id].*property; };
    for (bool changed = true; std::exchange(changed, false);) {
      for (Routine& routine : program.routines) {
        if (!(routine.*property) || std::ranges::all_of(routine.callees, has_it)) continue;
        routine.*property = false;
        changed = true;
      }
    }
  }
}

std::vector<RoutineId> reachable_from(const Program& program, RoutineId start) {
  std::vector<RoutineId> reached{start};
  std::set<RoutineId> seen{start};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const RoutineId callee : program.routines[reached[next]].callees) {
      if (seen.insert(callee).second) reached.push_back(callee);
    }
  }
  return reached;
}

std::vector<FunctionId> stubs_of(const Program& program) {
  std::vector<FunctionId> stubs;
  for (const Routine& routine : program.routines) {
    if (routine.kind == Routine::Kind::stub && !program.unit.functions[*routine.function].is_callback)
      stubs.push_back(*routine.function);
  }
  return stubs;
}

}  // namespace logicov::machine
