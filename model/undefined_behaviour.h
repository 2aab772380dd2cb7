// The closed list of undefined behaviours whose absence a proof may assume.
//
// Others, such as a misaligned access or an enumeration outside its range, keep a run from being a test. But
// real programs get past them, so a proof reckons with the runs that do.
#pragma once

#include <cstdint>
#include <string_view>

namespace logicov::inline model {

enum class Undefined : std::uint8_t {
  signed_overflow,
  float_conversion,
  division,
  shift,
  out_of_bounds,
  null_dereference,
  library_argument,
  unreachable,
  unlisted,  ///< Any other. No proof assumes its absence.
};

constexpr std::string_view name_of(Undefined behaviour) {
  switch (behaviour) {
    case Undefined::signed_overflow: return "signed overflow";
    case Undefined::float_conversion: return "overflow of a conversion to an integer";
    case Undefined::division: return "division by zero or its overflow";
    case Undefined::shift: return "shift count out of range";
    case Undefined::out_of_bounds: return "access out of bounds";
    case Undefined::null_dereference: return "null dereference";
    case Undefined::library_argument: return "invalid argument of a library function";
    case Undefined::unreachable: return "reaching `unreachable` or a missing `return`";
    case Undefined::unlisted: break;
  }
  return "other undefined behaviour";
}

/// A run in which the copy of a skipped clause overflows shows no row. With other undefined behaviour, which
/// an earlier clause guards against, the clause merely has no value.
constexpr bool is_overflow(Undefined behaviour) {
  return behaviour == Undefined::signed_overflow || behaviour == Undefined::float_conversion;
}

}  // namespace logicov::inline model
