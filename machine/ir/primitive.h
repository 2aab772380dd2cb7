// The routines that the executors carry out themselves: LLVM's memory intrinsics, what
// `libc/primitives.h` offers to the library models, `setjmp`, `math.h`, and what adapters call.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace logicov::machine {

enum class Primitive : std::uint8_t {
  copy_bytes,
  move_bytes,
  fill_bytes,
  allocate,
  allocate_surely,
  release,
  size_of,
  exit,
  abort,
  require,
  disjoint,
  in_bounds,
  unsupported,
  inexact,
  sign,
  parse_real,
  format_real,
  start_variadic,
  set_jump,
  long_jump,
  mathematics,
  observing,
  note,
  threw,
  require_in_range,
  synchronise,
  takes_alternative,
  line_number,
  // The hooks of `model/hardware.h`.
  takes_script,
  writes_register,
  assembly_operand,
  assembly,
  round,
};

std::optional<Primitive> primitive_named(std::string_view symbol);

}  // namespace logicov::machine
