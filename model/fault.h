// Why a run of a plan cannot be a test. `emit/wording/faults.h` has the sentence for each cause.
#pragma once

#include <cstdint>
#include <string>

namespace logicov::inline model {

/// The groups of causes that the search treats alike.
enum class FaultKind : std::uint8_t {
  // Undefined behaviour. A better plan may avoid all but the first four.
  undefined,
  overflow,
  order,     ///< The result depends on the order in which operands are evaluated.
  lifetime,  ///< What is used or freed is dead, misaligned or not from the heap.
  null_pointer,
  uninitialised,
  contract,       ///< The code breaks what the user has promised of it, which counts as undefined.
  outside_input,  ///< An object of the plan is too small.
  not_on_heap,    ///< An object of the plan is freed.

  // The code is not at fault, but no test can check the run.
  unspecified,
  unsupported,
  limit,

  // The plan is at fault.
  assumption,
  forbidden_result,
  extra_argument,
  idle_write,
};

enum class FaultCause : std::uint8_t {
  failed_check,
  too_few_arguments,
  call_of_no_function,
  unreachable_reached,
  pointer_out_of_range,
  out_of_bounds,
  use_after_scope,
  write_to_constant,
  invalid_library_argument,
  overlapping_copy,
  mismatched_free,
  jump_to_returned_function,

  failed_overflow_check,
  overflow_in_library,
  operand_order,
  use_after_free,
  double_free,
  invalid_free,
  misaligned_access,
  restrict_violated,

  failed_null_check,
  null_dereference,
  null_call,

  uninitialised_value,
  uninitialised_address,
  uninitialised_result,

  outside_input,
  input_freed,
  input_resized,

  unspecified_value,
  unspecified_address,
  unspecified_alignment,
  depends_on_surroundings,

  unsupported_construct,
  fixed_address,
  wild_pointer,
  unmodelled_library_use,
  variadic_argument_type,
  unknown_initial_value,
  argument_kept,
  argument_freed,
  jump_out_of_test,
  initialiser_ends_process,
  needs_death_test,
  unfilled_stub_output,
  doubtful_stub_result,

  step_limit,
  depth_limit,
  stack_limit,
  memory_limit,
  globals_limit,
  digit_limit,

  assumption_broken,
  input_too_large,
  destructor_ends_process,
  allocation_cannot_fail,
  unrepeatable_call,
  answer_has_effects,
  repeated_call_ends_process,
  pure_stub_varies,
  unknown_block_size,
  freed_block_resized,

  forbidden_result,
  missing_variadic_argument,
  idle_write,

  broken_promise,
  broken_precondition,  ///< By a call that the unit makes.
};

constexpr FaultKind kind_of(FaultCause cause) {
  switch (cause) {
    case FaultCause::failed_check:
    case FaultCause::too_few_arguments:
    case FaultCause::call_of_no_function:
    case FaultCause::unreachable_reached:
    case FaultCause::pointer_out_of_range:
    case FaultCause::out_of_bounds:
    case FaultCause::use_after_scope:
    case FaultCause::write_to_constant:
    case FaultCause::invalid_library_argument:
    case FaultCause::overlapping_copy:
    case FaultCause::mismatched_free:
    case FaultCause::jump_to_returned_function: return FaultKind::undefined;
    case FaultCause::failed_overflow_check:
    case FaultCause::overflow_in_library: return FaultKind::overflow;
    case FaultCause::operand_order: return FaultKind::order;
    case FaultCause::use_after_free:
    case FaultCause::double_free:
    case FaultCause::invalid_free:
    case FaultCause::misaligned_access:
    case FaultCause::restrict_violated: return FaultKind::lifetime;
    case FaultCause::failed_null_check:
    case FaultCause::null_dereference:
    case FaultCause::null_call: return FaultKind::null_pointer;
    case FaultCause::uninitialised_value:
    case FaultCause::uninitialised_address:
    case FaultCause::uninitialised_result: return FaultKind::uninitialised;
    case FaultCause::broken_promise:
    case FaultCause::broken_precondition: return FaultKind::contract;
    case FaultCause::outside_input: return FaultKind::outside_input;
    case FaultCause::input_freed:
    case FaultCause::input_resized: return FaultKind::not_on_heap;
    case FaultCause::unspecified_value:
    case FaultCause::unspecified_address:
    case FaultCause::unspecified_alignment:
    case FaultCause::depends_on_surroundings: return FaultKind::unspecified;
    case FaultCause::unsupported_construct:
    case FaultCause::fixed_address:
    case FaultCause::wild_pointer:
    case FaultCause::unmodelled_library_use:
    case FaultCause::variadic_argument_type:
    case FaultCause::unknown_initial_value:
    case FaultCause::argument_kept:
    case FaultCause::argument_freed:
    case FaultCause::jump_out_of_test:
    case FaultCause::initialiser_ends_process:
    case FaultCause::needs_death_test:
    case FaultCause::unfilled_stub_output:
    case FaultCause::doubtful_stub_result: return FaultKind::unsupported;
    case FaultCause::step_limit:
    case FaultCause::depth_limit:
    case FaultCause::stack_limit:
    case FaultCause::memory_limit:
    case FaultCause::globals_limit:
    case FaultCause::digit_limit: return FaultKind::limit;
    case FaultCause::assumption_broken:
    case FaultCause::input_too_large:
    case FaultCause::destructor_ends_process:
    case FaultCause::allocation_cannot_fail:
    case FaultCause::unrepeatable_call:
    case FaultCause::answer_has_effects:
    case FaultCause::repeated_call_ends_process:
    case FaultCause::pure_stub_varies:
    case FaultCause::unknown_block_size:
    case FaultCause::freed_block_resized: return FaultKind::assumption;
    case FaultCause::forbidden_result: return FaultKind::forbidden_result;
    case FaultCause::missing_variadic_argument: return FaultKind::extra_argument;
    case FaultCause::idle_write: break;
  }
  return FaultKind::idle_write;
}

constexpr bool is_undefined_behaviour(FaultCause cause) {
  return kind_of(cause) <= FaultKind::not_on_heap;
}

/// A fault apart from the run that had it.
struct FaultDescription {
  FaultCause cause = FaultCause::failed_check;
  std::string name;  ///< Of the check, the construct or the library function, if the cause has one.

  friend auto operator<=>(const FaultDescription&, const FaultDescription&) = default;
};

}  // namespace logicov::inline model
