#pragma once

#include <string_view>

namespace llvm {
class Function;
class Value;
}  // namespace llvm

namespace logicov::machine {

/// `void (i1 condition, i1 bad, i8 kind)`: stands for a branch to the sanitizer's trap.
inline constexpr std::string_view kCheckCall = "__logicov_check";
/// Some values of `kind`, which is a position in Clang's `LIST_SANITIZER_CHECKS`.
inline constexpr unsigned kBuiltinCheck = 8;
inline constexpr unsigned kPointerCheck = 19;
inline constexpr unsigned kShiftCheck = 20;
inline constexpr unsigned kObjectCheck = 22;
/// This one is ours: a signed left shift of a negative value, or into the sign bit.
inline constexpr unsigned kShiftedValueCheck = 100;
/// `void (ptr pointer, i64 alignment)`: the pointer is used as that of an object with this alignment.
inline constexpr std::string_view kObjectCall = "__logicov_object";
/// `T ()`, with a suffix for each `T`: the value of a variable that nothing has set.
inline constexpr std::string_view kUnsetCall = "__logicov_unset";

/// Moves variables into registers and brings loops into the form that `Program` promises.
/// Nothing here optimises, since an optimiser would make use of undefined behaviour.
void normalise(llvm::Function& function);

/// The two halves of that.
void simplify(llvm::Function& function);
void shape_loops(llvm::Function& function);

bool calls_set_jump(const llvm::Function& function);

/// Whether `address` and what is computed from it are only ever loaded from and stored to.
bool is_only_accessed(const llvm::Value& address);

}  // namespace logicov::machine
