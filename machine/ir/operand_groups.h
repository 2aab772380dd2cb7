// Finds the operands whose order of evaluation can matter, among those that the frontend has marked.
#pragma once

#include <string_view>

namespace llvm {
class Instruction;
class Module;
}  // namespace llvm

namespace logicov::machine {

/// `void (i32 group, i32 position, i32 count)`: stands before each of a group's `count` operands and, with
/// `count` as its position, after the last. Groups are numbered within their function.
inline constexpr std::string_view kBoundaryCall = "__logicov_operand_boundary";

bool is_operand_boundary(const llvm::Instruction& instruction);

/// Replaces the frontend's markers by boundaries where one operand may write what another one reads or
/// writes, and removes the others.
void bound_operands(llvm::Module& module);

}  // namespace logicov::machine
