#include "emit/wording/faults.h"

#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/core/demangle.hpp>

namespace logicov::emit {
namespace {

std::string function_called(const FaultDescription& fault) {
  if (fault.name.empty()) return "a library function";
  return '`' +
         boost::replace_first_copy(boost::erase_all_copy(fault.name, "__cxx11::"), "basic_string", "string") +
         '`';
}

std::string invalid_argument_text(const FaultDescription& fault) {
  const std::string function = function_called(fault);
  const auto is_any = [&](auto... names) { return (function.ends_with(names) || ...); };
  if (is_any("::operator[]`")) return function + " gets an index past the end";
  if (is_any("::front`", "::back`", "::top`", "::pop`", "::pop_back`", "::pop_front`"))
    return function + " is called on an empty container";
  const bool is_wrapper =
      function.find("ptional") != std::string::npos || function.find("_ptr") != std::string::npos;
  if (is_wrapper && is_any("::operator*`", "::operator->`", "::_M_get`"))
    return "an empty `std::optional` or smart pointer is dereferenced";
  return function + " is called with an argument that it does not allow";
}

}  // namespace

std::string fault_text(const FaultDescription& fault) {
  switch (fault.cause) {
    case FaultCause::too_few_arguments: return "a function is called with too few arguments";
    case FaultCause::call_of_no_function: return "a pointer that points to no function is called";
    case FaultCause::unreachable_reached:
      return "the run reaches `unreachable`, or the end of a function that must return a value";
    case FaultCause::pointer_out_of_range: return "a pointer is moved far outside its object";
    case FaultCause::out_of_bounds: return "an array or object is accessed out of bounds";
    case FaultCause::use_after_scope: return "a local or a temporary is used after the end of its scope";
    case FaultCause::write_to_constant: return "a constant is written";
    case FaultCause::invalid_library_argument: return invalid_argument_text(fault);
    case FaultCause::overlapping_copy: return "the source and the destination of a copy overlap";
    case FaultCause::mismatched_free:
      return "memory is freed with the wrong one of `free`, `delete` and `delete[]`";
    case FaultCause::jump_to_returned_function: return "`longjmp` goes to a function that has returned";
    case FaultCause::overflow_in_library: return "signed integer overflow";
    case FaultCause::operand_order:
      return "the result depends on the order in which operands are evaluated, which each compiler chooses";
    case FaultCause::use_after_free: return "an object is used after it was freed or its lifetime ended";
    case FaultCause::double_free: return "memory is freed twice";
    case FaultCause::invalid_free: return "memory that was not allocated is freed";
    case FaultCause::misaligned_access: return "an access is misaligned";
    case FaultCause::restrict_violated:
      return "an object behind a `restrict` parameter is written, and also accessed through another pointer";
    case FaultCause::null_dereference: return "a null pointer is dereferenced";
    case FaultCause::null_call: return "a null function pointer is called";
    case FaultCause::uninitialised_value: return "an uninitialised value is used";
    case FaultCause::uninitialised_address: return "an uninitialised pointer or index is used";
    case FaultCause::uninitialised_result: return "an uninitialised value is returned";
    case FaultCause::outside_input:
      return "an array or object that the caller provides is accessed out of bounds";
    case FaultCause::input_freed: return "memory that was not allocated is freed";
    case FaultCause::input_resized: return "memory that was not allocated is resized";
    case FaultCause::unspecified_value:
      return "the run depends on an object's address, or on a library result that the standard leaves open";
    case FaultCause::unspecified_address:
      return "a pointer is computed from the addresses of different objects";
    case FaultCause::unspecified_alignment:
      return "an access needs more alignment than its object is sure to have";
    case FaultCause::depends_on_surroundings:
      return "the run depends on the text of `__FILE__` or on how `qsort` works";
    case FaultCause::wild_pointer: return "an access to an address that was made from a number";
    case FaultCause::unmodelled_library_use:
      return "a use of " + function_called(fault) + " that has no model";
    case FaultCause::variadic_argument_type: return "a variadic argument of this type";
    case FaultCause::unknown_initial_value:
      return "the variable `" +
             (fault.name.starts_with("_Z") ? boost::core::demangle(fault.name.c_str()) : fault.name) +
             "`, whose initial value is not known";
    case FaultCause::argument_kept: return "an argument whose address is kept after the call returns";
    case FaultCause::argument_freed: return "an argument that the C++ code frees";
    case FaultCause::jump_out_of_test: return "a `longjmp` to a `setjmp` outside the test";
    case FaultCause::initialiser_ends_process:
      return "a global's initialiser that ends the process when stubs return zero";
    case FaultCause::needs_death_test: return "the end of the process";
    case FaultCause::unfilled_stub_output: return "a use of memory that a stub would have to fill";
    case FaultCause::doubtful_stub_result:
      return "undefined behaviour after a stubbed library function gave a result that the real one may never "
             "give";
    case FaultCause::step_limit: return "the run does not end within 2,000,000 steps";
    case FaultCause::depth_limit: return "calls nest more than 2,000 deep";
    case FaultCause::stack_limit: return "the run needs more than 2 MiB of stack";
    case FaultCause::memory_limit: return "the run needs more than 64 MiB of memory";
    case FaultCause::globals_limit: return "the globals need more than 64 MiB of memory";
    case FaultCause::digit_limit: return "a number is printed with more than 999 digits";
    case FaultCause::assumption_broken:
      return fault.name.empty() ? "an assumption does not hold"
                                : "the contract `" + fault.name + "` does not hold";
    case FaultCause::broken_precondition:
      return "the called function requires `" + fault.name + "`, which is false here";
    case FaultCause::input_too_large: return "an input would have to be larger than 2 GiB";
    case FaultCause::destructor_ends_process: return "a destructor ends the process";
    case FaultCause::allocation_cannot_fail: return "a test cannot make this allocation fail";
    case FaultCause::unrepeatable_call: return "a test cannot repeat this call";
    case FaultCause::answer_has_effects: return "making a stub's answer calls another stub, or fails";
    case FaultCause::repeated_call_ends_process: return "a repeated call ends the process early";
    case FaultCause::pure_stub_varies:
      return "a stub that is declared `pure` or `const` must always give one result";
    case FaultCause::unknown_block_size: return "a stub cannot tell how large a block to give";
    case FaultCause::freed_block_resized: return "a stub resizes memory that was freed";
    case FaultCause::forbidden_result: return "a stub gives a result that the standard forbids";
    case FaultCause::missing_variadic_argument: return "a variadic argument is missing";
    case FaultCause::idle_write: return "a stub has nowhere to write";
    case FaultCause::broken_promise:
      return "the contract promises `" + fault.name + "`, which is false on return";
    case FaultCause::failed_check:
    case FaultCause::failed_overflow_check:
    case FaultCause::failed_null_check:
    case FaultCause::unsupported_construct:
    case FaultCause::fixed_address: break;
  }
  return fault.name;
}

}  // namespace logicov::emit
