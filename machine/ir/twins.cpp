#include "machine/ir/twins.h"

#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include "model/probe_calls.h"

namespace logicov::machine {
namespace {

bool reads_version(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return call != nullptr && llvm::is_contained({probe_calls::kVersion, probe_calls::kChecks},
                                               std::string_view(call->getCalledOperand()->getName()));
}

/// Only what depends on the version is folded, since a wider folding would make use of undefined behaviour.
void fix_version(llvm::Function& function) {
  std::vector<std::pair<llvm::WeakVH, llvm::Value*>> known;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (reads_version(instruction))
      known.emplace_back(&instruction, llvm::Constant::getNullValue(instruction.getType()));
  }
  for (const auto& [call, zero] : known) {
    std::vector<llvm::User*> users(call->user_begin(), call->user_end());
    call->replaceAllUsesWith(zero);
    llvm::cast<llvm::Instruction>(call)->eraseFromParent();
    for (llvm::User* difference : users) {
      // The number is only ever tested for lying in a range that starts above zero.
      if (!llvm::isa<llvm::BinaryOperator>(difference) || !zero->getType()->isIntegerTy(32)) continue;
      auto* test = llvm::cast<llvm::Instruction>(difference->user_back());
      test->replaceAllUsesWith(llvm::ConstantInt::getFalse(function.getContext()));
      llvm::RecursivelyDeleteTriviallyDeadInstructions(test);
    }
  }
  for (llvm::BasicBlock& block : function) {
    const auto* branch = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator());
    if (branch != nullptr && branch->isConditional() && llvm::isa<llvm::ConstantInt>(branch->getCondition()))
      llvm::ConstantFoldTerminator(&block);
  }
  llvm::EliminateUnreachableBlocks(function);
}

}  // namespace

void make_twins(llvm::Module& module) {
  std::vector<llvm::Function*> originals;
  for (llvm::Function& function : module) {
    if (llvm::any_of(llvm::instructions(function), reads_version)) originals.push_back(&function);
  }
  for (llvm::Function* original : originals) {
    llvm::ValueToValueMapTy values;
    llvm::Function* twin = llvm::CloneFunction(original, values);
    twin->setName(original->getName() + kTwinSuffix);
    twin->setLinkage(llvm::GlobalValue::ExternalLinkage);
    fix_version(*original);
  }
}

}  // namespace logicov::machine
