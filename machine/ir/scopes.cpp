#include "machine/ir/scopes.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include "machine/ir/llvm_versions.h"
#include "machine/ir/normalise.h"

namespace logicov::machine {
namespace {

/// To leave a scope, Clang stores the number of the destination in `slot`, and jumps to a block that ends the
/// scope and switches on that number. This gives where such a block goes, or null if it is any other.
llvm::BasicBlock* exit_of(llvm::BasicBlock& block, const llvm::Value& slot, const llvm::ConstantInt& number) {
  llvm::Instruction* at = &block.front();
  while (at->isLifetimeStartOrEnd()) at = at->getNextNode();
  if (auto* jump = llvm::dyn_cast<llvm::BranchInst>(at))
    return jump->isUnconditional() ? jump->getSuccessor(0) : nullptr;
  const auto* load = llvm::dyn_cast<llvm::LoadInst>(at);
  auto* selection = llvm::dyn_cast_or_null<llvm::SwitchInst>(at->getNextNode());
  if (load == nullptr || load->getPointerOperand() != &slot || !load->hasOneUse() || selection == nullptr ||
      selection->getCondition() != load || load->getType() != number.getType())
    return nullptr;
  return selection->findCaseValue(&number)->getCaseSuccessor();
}

void jump_past_clean_ups(llvm::BasicBlock& block) {
  auto* jump = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator());
  const auto* store = llvm::dyn_cast_or_null<llvm::StoreInst>(block.getTerminator()->getPrevNode());
  if (jump == nullptr || jump->isConditional() || store == nullptr || store->isVolatile()) return;
  const auto* number = llvm::dyn_cast<llvm::ConstantInt>(store->getValueOperand());
  if (number == nullptr || !llvm::isa<llvm::AllocaInst>(store->getPointerOperand())) return;

  llvm::SmallPtrSet<const llvm::BasicBlock*, 8> passed;
  while (passed.insert(jump->getSuccessor(0)).second) {
    llvm::BasicBlock* const next = exit_of(*jump->getSuccessor(0), *store->getPointerOperand(), *number);
    if (next == nullptr || !next->phis().empty()) return;
    for (const llvm::Instruction& instruction : *jump->getSuccessor(0)) {
      if (instruction.isLifetimeStartOrEnd()) instruction.clone()->insertBefore(jump->getIterator());
    }
    jump->setSuccessor(0, next);
  }
}

}  // namespace

void thin_out_scopes(llvm::Function& function) {
  llvm::DenseMap<const llvm::Value*, bool> is_private;
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (!instruction.isLifetimeStartOrEnd()) continue;
    const auto [entry, is_new] = is_private.try_emplace(instruction.getOperand(kLifetimeVariable));
    if (is_new) entry->second = is_only_accessed(*entry->first);
    if (entry->second) instruction.eraseFromParent();
  }
  if (is_private.empty()) return;
  for (llvm::BasicBlock& block : function) jump_past_clean_ups(block);
}

}  // namespace logicov::machine
