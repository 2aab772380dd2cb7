// Clang marks where the scope of every local starts and ends. Only a local whose address escapes needs that.
#pragma once

namespace llvm {
class Function;
}

namespace logicov::machine {

/// Removes the other locals' markers, and the joins of control flow that exist only for the sake of markers.
void thin_out_scopes(llvm::Function& function);

}  // namespace logicov::machine
