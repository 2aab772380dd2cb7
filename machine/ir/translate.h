// The translation of single LLVM instructions. Each function may throw `Untranslatable`.
#pragma once

#include "machine/ir/builder.h"

namespace llvm {
class Instruction;
class IntrinsicInst;
class Value;
}  // namespace llvm

namespace logicov::machine {

/// Arithmetic, comparisons, conversions and the parts of aggregates.
void translate_arithmetic(Builder& builder, const llvm::Instruction& instruction);

/// Throws if `pointer` is a constant number, unless it is null on a machine where that is sure to crash.
void refuse_fixed_address(Builder& builder, const llvm::Value& pointer, bool is_volatile);

/// The bit by which `Instruction::extra` says that an access is to a global.
inline constexpr std::uint32_t kBasedOnGlobal = 1U << 31U;

/// Returns false if `instruction` has nothing to do with memory.
bool translate_memory(Builder& builder, const llvm::Instruction& instruction);

void translate_intrinsic(Builder& builder, const llvm::IntrinsicInst& call);

}  // namespace logicov::machine
