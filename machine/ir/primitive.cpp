#include "machine/ir/primitive.h"

#include <algorithm>
#include <array>
#include <utility>

#include "machine/ir/mathematics.h"
#include "model/hardware.h"
#include "model/probe_calls.h"

namespace logicov::machine {

std::optional<Primitive> primitive_named(std::string_view symbol) {
  using Entry = std::pair<std::string_view, Primitive>;
  constexpr auto kPrimitives = std::to_array<Entry>({
      {"llvm.memcpy", Primitive::copy_bytes},
      {"llvm.memmove", Primitive::move_bytes},
      {"llvm.memset", Primitive::fill_bytes},
      {"llvm.va_start", Primitive::start_variadic},
      {"__logicov_allocate", Primitive::allocate},
      {"__logicov_allocate_surely", Primitive::allocate_surely},
      {"__logicov_release", Primitive::release},
      {"__logicov_size_of", Primitive::size_of},
      {"__logicov_exit", Primitive::exit},
      {"__logicov_abort", Primitive::abort},
      {"__logicov_require", Primitive::require},
      {"__logicov_require_in_range", Primitive::require_in_range},
      {"__logicov_synchronise", Primitive::synchronise},
      {"__logicov_takes_alternative", Primitive::takes_alternative},
      {"__logicov_new", Primitive::allocate_surely},
      {"__logicov_delete", Primitive::release},
      {"__logicov_disjoint", Primitive::disjoint},
      {"__logicov_in_bounds", Primitive::in_bounds},
      {"__logicov_unsupported", Primitive::unsupported},
      {"__logicov_inexact", Primitive::inexact},
      {"__logicov_sign", Primitive::sign},
      {"__logicov_parse_real", Primitive::parse_real},
      {"__logicov_format_real", Primitive::format_real},
      {probe_calls::kObserving, Primitive::observing},
      {probe_calls::kNote, Primitive::note},
      {probe_calls::kThrew, Primitive::threw},
      {probe_calls::kLineNumber, Primitive::line_number},
      {hooks::kTakesScript, Primitive::takes_script},
      {hooks::kWrites, Primitive::writes_register},
      {hooks::kOperand, Primitive::assembly_operand},
      {hooks::kAssembly, Primitive::assembly},
      {hooks::kRound, Primitive::round},
      {"setjmp", Primitive::set_jump},
      {"_setjmp", Primitive::set_jump},
      {"__sigsetjmp", Primitive::set_jump},
      {"longjmp", Primitive::long_jump},
      {"_longjmp", Primitive::long_jump},
      {"siglongjmp", Primitive::long_jump},
  });
  if (const auto* entry = std::ranges::find(kPrimitives, symbol, &Entry::first); entry != kPrimitives.end()) {
    return entry->second;
  }
  if (math_function_named(symbol) != nullptr) return Primitive::mathematics;
  return std::nullopt;
}

}  // namespace logicov::machine
