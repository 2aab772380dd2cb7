#pragma once

#include <llvm/ADT/APInt.h>

#include "model/word.h"

namespace logicov::frontend {

/// The low 128 bits of `value`.
inline Word bits_of(const llvm::APInt& value) {
  const llvm::APInt wide = value.zextOrTrunc(kMaxWidth);
  return Word{wide.getRawData()[1]} << 64U | wide.getRawData()[0];
}

}  // namespace logicov::frontend
