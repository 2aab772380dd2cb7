// The part of the interpreter that checks `restrict`: what is written in a call and accessed through such a
// parameter may be accessed through nothing else in that call.
#include <bit>

#include "machine/concrete/interpreter.h"

namespace logicov::machine {

void Interpreter::watch_restricted(Frame& frame, Data arguments) {
  constexpr std::size_t kBitsForParameters = 31;
  for (std::size_t index = 0; index < std::min(arguments.size(), kBitsForParameters); ++index) {
    if ((frame.routine.restricted >> index & 1U) == 0 || !arguments[index].is_address()) continue;
    const ObjectId object = object_at(arguments[index].bits);
    const auto points_there = [&](const Datum& other) {
      return other.is_address() && object_at(other.bits) == object;
    };
    if (memory_[object].kind != Memory::Kind::global && std::ranges::count_if(arguments, points_there) == 1)
      continue;
    frame.byte_uses = std::make_unique<std::unordered_map<std::uint64_t, ByteUse>>();
    return;
  }
}

bool Interpreter::check_restricted(Frame& frame, const Instruction& access) {
  if (!frame.byte_uses || in_trial_) return true;
  const auto start = static_cast<std::uint64_t>(frame.registers[access.a].bits);
  for (std::uint64_t byte = 0; byte * 8 < access.operation.width; ++byte) {
    ByteUse& use = (*frame.byte_uses)[start + byte];
    use.bases |= access.extra;  // It has a bit for each pointer that the address may be based on.
    use.is_written |= access.code == Code::store;
    if (use.is_written && !std::has_single_bit(use.bases) && (use.bases & frame.routine.restricted) != 0)
      return fail(FaultCause::restrict_violated);
  }
  run_.steps += 4;
  return true;
}

}  // namespace logicov::machine
