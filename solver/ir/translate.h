// The translation of single LLVM instructions. Each function may throw `Untranslatable`.
#pragma once

#include "solver/ir/builder.h"

namespace llvm {
class Instruction;
class IntrinsicInst;
}  // namespace llvm

namespace logicov {

/// Arithmetic, comparisons, conversions and the parts of aggregates.
void translate_arithmetic(Builder& builder, const llvm::Instruction& instruction);

/// Returns false if `instruction` has nothing to do with memory.
bool translate_memory(Builder& builder, const llvm::Instruction& instruction);

void translate_intrinsic(Builder& builder, const llvm::IntrinsicInst& call);

}  // namespace logicov
