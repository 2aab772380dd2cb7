// Some probes need what only the IR has, such as the address of a store. The tree gets a marker for each, and
// `resolve_markers` turns those into the calls of `model/probe_calls.h`.
#pragma once

#include <string_view>

#include "model/unit.h"

namespace llvm {
class Module;
}

namespace logicov::frontend {

namespace marker {

/// `(point)` and `(point, value)`: the point is passed.
inline constexpr std::string_view kAt = "__logicov_at";
inline constexpr std::string_view kAfter = "__logicov_after";
/// `(point, value)`: the point's variable has just been loaded.
inline constexpr std::string_view kLoaded = "__logicov_loaded";
/// `(point)`: the next store is this definition. The second also has a use, which is the point before.
inline constexpr std::string_view kStores = "__logicov_stores";
inline constexpr std::string_view kUpdates = "__logicov_updates";
/// `(probe, value)`: an operand of a comparison, whose three boundary clauses start at `probe`.
inline constexpr std::string_view kLeft = "__logicov_left";
inline constexpr std::string_view kRight = "__logicov_right";
inline constexpr std::string_view kUnsignedRight = "__logicov_unsigned_right";
/// `(mutant, count)`: whether one of these mutants is switched on.
inline constexpr std::string_view kIsOn = "__logicov_is_on";
/// `(mutant)`: whether the run checks its site.
inline constexpr std::string_view kIsChecked = "__logicov_is_checked";
/// `(probe)`: reports it.
inline constexpr std::string_view kReport = "__logicov_report";
/// `(mutant, value, value)`: reports whether its site is intact.
inline constexpr std::string_view kCompare = "__logicov_compare";

}  // namespace marker

void resolve_markers(const Unit& unit, llvm::Module& module);

}  // namespace logicov::frontend
