// What LLVM 19 and LLVM 22 spell differently. No other file of the machine asks for the version.
#pragma once

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Value.h>

namespace logicov::machine {

#if LLVM_VERSION_MAJOR >= 22
/// The variable indices of an address, each with its scale, as `GEPOperator::collectOffset` gives them.
using ScaledIndices = llvm::SmallMapVector<llvm::Value*, llvm::APInt, 4>;
/// Which argument of `llvm.lifetime.start` and `llvm.lifetime.end` is the variable.
inline constexpr unsigned kLifetimeVariable = 0;
#else
using ScaledIndices = llvm::MapVector<llvm::Value*, llvm::APInt>;
inline constexpr unsigned kLifetimeVariable = 1;
#endif

}  // namespace logicov::machine
