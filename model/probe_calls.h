// The functions that the frontend calls from the code that it probes, and that the executor answers.
#pragma once

#include <string_view>

namespace logicov::inline model::probe_calls {

/// `int (int probe)`: the evaluation of a predicate starts.
inline constexpr std::string_view kBegin = "__logicov_begin";
/// `bool (int probe, bool value)`: a clause was evaluated. Returns `value`.
inline constexpr std::string_view kClause = "__logicov_clause";
/// `bool (int probe, bool value)`: a predicate was decided. Returns `value`.
inline constexpr std::string_view kDecided = "__logicov_decided";
/// `bool (int probe)`: returns true to run the copy of a skipped clause, and then, with all that the
/// copy did undone, returns a second time with false.
inline constexpr std::string_view kCopy = "__logicov_copy";
/// `bool (int probe, bool value)`: ends a copy. Never returns.
inline constexpr std::string_view kCopied = "__logicov_copied";
/// `T (int index, T value)`, with a suffix for each `T`: a switch selects on `value`. Returns it.
inline constexpr std::string_view kSwitch = "__logicov_switch";

/// `void (int point)`: a point of a flow graph is passed.
inline constexpr std::string_view kVisit = "__logicov_visit";
/// `void (int point, void* place, int size)`: the same for a definition or a use of something in memory.
inline constexpr std::string_view kAccess = "__logicov_access";
/// `void (int probe, bool reports)`
inline constexpr std::string_view kMark = "__logicov_mark";
/// `int ()` and `bool ()`: the two parts of the run's `Version`.
inline constexpr std::string_view kVersion = "__logicov_version";
inline constexpr std::string_view kChecks = "__logicov_checks";

/// `bool ()`: whether results are wanted, which they are only once a test has been chosen.
inline constexpr std::string_view kObserving = "__logicov_observing";

/// `void (const void* bytes, size_t size)`: a part of a result.
inline constexpr std::string_view kNote = "__logicov_note";

/// `void (int type)`: an exception has left the call. Never returns.
inline constexpr std::string_view kThrew = "__logicov_threw";

/// `void (int group, int operand, int count)` and `void (int group)`: these stand around each of `count`
/// operands that a compiler may evaluate in any order.
inline constexpr std::string_view kOperandStarts = "__logicov_operand_starts";
inline constexpr std::string_view kOperandEnds = "__logicov_operand_ends";
/// `void (int)`: one operand of what comes next changes a variable that another one uses.
inline constexpr std::string_view kUnsequenced = "__logicov_unsequenced";
/// `int (int line)`: stands for `__LINE__`.
inline constexpr std::string_view kLineNumber = "__logicov_line_number";

/// Named metadata. Its strings are the bitcode of the library models, compiled for the unit's target.
inline constexpr std::string_view kTargetModels = "logicov.models";

// Attributes of LLVM functions. The value of each names a construct.

/// No proof may look inside the function.
inline constexpr std::string_view kNoProofAttribute = "logicov-no-proof";
/// Nor may a test run it.
inline constexpr std::string_view kUnsupportedAttribute = "logicov-unsupported";

/// An attribute of the LLVM variable for a `const` static local that is no pointer.
inline constexpr std::string_view kConstantLocalAttribute = "logicov-constant-local";

/// On a call of `kVersion` or `kChecks`: one of the mutants that the call switches.
inline constexpr std::string_view kMutantMetadata = "logicov.mutant";

}  // namespace logicov::inline model::probe_calls
