#include "machine/ir/normalise.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Pass.h>
#include <llvm/Transforms/Utils.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "machine/ir/primitive.h"
#include "machine/ir/scopes.h"
#include "model/hardware.h"
#include "model/probe_calls.h"

namespace logicov::machine {
namespace {

using llvm::dyn_cast;
using namespace llvm::PatternMatch;

llvm::StringRef callee_of(const llvm::Instruction& instruction) {
  const auto* call = dyn_cast<llvm::CallInst>(&instruction);
  return call != nullptr ? call->getCalledOperand()->getName() : "";
}

/// The comparison of a moved pointer with its base, which Clang makes where the index is unsigned.
llvm::ICmpInst* order_test_in(llvm::Value* condition) {
  llvm::Value* left = nullptr;
  llvm::Value* right = nullptr;
  if (match(condition, m_And(m_Value(left), m_Value(right)))) {
    llvm::ICmpInst* test = order_test_in(left);
    return test != nullptr ? test : order_test_in(right);
  }
  auto* test = dyn_cast<llvm::ICmpInst>(condition);
  return test != nullptr && test->isUnsigned() ? test : nullptr;
}

/// Clang's check of pointer arithmetic computes with addresses, which the executors lack. They check all of
/// it themselves but that an unsigned index does not wrap around, so only that is kept.
llvm::Value* index_is_sound(llvm::IRBuilder<>& builder, llvm::Value* condition) {
  llvm::ICmpInst* test = order_test_in(condition);
  llvm::Value* offset = nullptr;
  if (test == nullptr || !match(test->getOperand(0), m_Add(m_Value(), m_Value(offset))))
    return builder.getTrue();
  match(offset,
        m_ExtractValue<0>(m_Intrinsic<llvm::Intrinsic::smul_with_overflow>(m_Constant(), m_Value(offset))));
  if (llvm::isa<llvm::ZExtInst>(offset) || match(offset, m_Neg(m_ZExt(m_Value())))) return builder.getTrue();
  llvm::Value* zero = llvm::Constant::getNullValue(offset->getType());
  return test->getPredicate() == llvm::ICmpInst::ICMP_UGE ? builder.CreateICmpSGE(offset, zero)
                                                          : builder.CreateICmpSLE(offset, zero);
}

/// Clang checks that a pointer is aligned and not null wherever it is used as an object's. The executors do
/// that for loads and stores; other uses get a marker. Returns whether `condition` was such a check.
bool mark_object_use(llvm::IRBuilder<>& builder, llvm::Value* condition, const llvm::Instruction& use) {
  llvm::Value* pointer = nullptr;
  std::uint64_t mask = 0;
  const auto is_aligned = m_ICmp(m_And(m_PtrToInt(m_Value(pointer)), m_ConstantInt(mask)), m_Zero());
  if (!match(condition, m_CombineOr(is_aligned, m_And(m_Value(), is_aligned))) &&
      !(match(condition, m_ICmp(m_Value(pointer), m_Zero())) && pointer->getType()->isPointerTy())) {
    return false;
  }
  if (llvm::getLoadStorePointerOperand(&use) == pointer) return true;
  llvm::Module& module = *builder.GetInsertBlock()->getModule();
  builder.CreateCall(
      module.getOrInsertFunction(kObjectCall, builder.getVoidTy(), pointer->getType(), builder.getInt64Ty()),
      {pointer, builder.getInt64(mask + 1)});
  return true;
}

llvm::FunctionCallee check_function(llvm::IRBuilder<>& builder) {
  return builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      kCheckCall, builder.getVoidTy(), builder.getInt1Ty(), builder.getInt1Ty(), builder.getInt8Ty());
}

/// Clang checks the count of a signed left shift and, in a block of its own, the value. This makes the second
/// a check apart, and gives the condition of the first.
llvm::Value* split_shift_check(llvm::IRBuilder<>& builder, llvm::Value* condition) {
  llvm::Value* count_is_valid = builder.getTrue();
  llvm::Value* rest = condition;
  if (llvm::Value* left = nullptr; match(condition, m_And(m_Value(left), m_Value(rest))))
    count_is_valid = left;
  auto* join = dyn_cast<llvm::PHINode>(rest);
  if (join == nullptr) return condition;
  llvm::Instruction* const fork = join->getIncomingBlock(0)->getTerminator();
  fork->setOperand(0, builder.getTrue());
  builder.CreateCall(check_function(builder),
                     {join, builder.getFalse(), builder.getInt8(kShiftedValueCheck)});
  llvm::ConstantFoldTerminator(fork->getParent());
  return count_is_valid;
}

void turn_traps_into_checks(llvm::Function& function) {
  for (llvm::BasicBlock& block : function) {
    auto* branch = dyn_cast<llvm::BranchInst>(block.getTerminator());
    if (branch == nullptr || !branch->isConditional()) continue;
    const llvm::Instruction& trap = branch->getSuccessor(1)->front();
    if (callee_of(trap) != "llvm.ubsantrap") continue;

    llvm::IRBuilder<> builder(branch);
    const llvm::WeakVH whole(branch->getCondition());
    if (match(trap.getOperand(0), m_SpecificInt(kPointerCheck))) {
      branch->setCondition(index_is_sound(builder, whole));
    } else if (match(trap.getOperand(0), m_SpecificInt(kShiftCheck))) {
      branch->setCondition(split_shift_check(builder, whole));
    } else if (match(trap.getOperand(0), m_SpecificInt(kObjectCheck)) &&
               (llvm::isa<llvm::Constant>(whole) ||
                mark_object_use(builder, whole, branch->getSuccessor(0)->front()))) {
      // To form an address from a constant, as `&((T *)0)->m` does, is no access.
      branch->setCondition(builder.getTrue());
    }
    if (whole != nullptr) llvm::RecursivelyDeleteTriviallyDeadInstructions(whole);
    llvm::Value* condition = branch->getCondition();
    const bool is_negated = match(condition, m_Not(m_Value(condition)));

    if (!match(branch->getCondition(), m_One()))
      builder.CreateCall(check_function(builder), {is_negated ? condition : branch->getCondition(),
                                                   builder.getInt1(is_negated), trap.getOperand(0)});
    builder.CreateBr(branch->getSuccessor(0));
    branch->eraseFromParent();
  }
}

/// To break `__builtin_assume` is undefined, but Clang 19 does not check it.
void check_assumptions(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    llvm::Value* condition = nullptr;
    if (!match(&instruction, m_Intrinsic<llvm::Intrinsic::assume>(m_Value(condition))) ||
        match(condition, m_One()))
      continue;
    llvm::IRBuilder<> builder(&instruction);
    builder.CreateCall(check_function(builder),
                       {condition, builder.getFalse(), builder.getInt8(kBuiltinCheck)});
  }
}

/// Clang leaves `va_arg` to the back end only where the list is a pointer and arguments have no padding.
void lower_variadic_reads(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    auto* read = dyn_cast<llvm::VAArgInst>(&instruction);
    if (read == nullptr) continue;
    llvm::IRBuilder<> builder(read);
    llvm::Value* next = builder.CreateLoad(builder.getPtrTy(), read->getPointerOperand());
    builder.CreateStore(builder.CreateConstGEP1_32(read->getType(), next, 1), read->getPointerOperand());
    read->replaceAllUsesWith(builder.CreateAlignedLoad(read->getType(), next, llvm::Align(1)));
    read->eraseFromParent();
  }
}

void end_blocks_at_copies(llvm::Function& function) {
  std::vector<llvm::Instruction*> ends;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (std::string_view(callee_of(instruction)) == probe_calls::kCopied) ends.push_back(&instruction);
  }
  for (llvm::Instruction* end : ends) llvm::changeToUnreachable(end->getNextNode());
}

void promote_variables(llvm::Function& function) {
  std::vector<llvm::AllocaInst*> variables;
  for (llvm::Instruction& instruction : function.getEntryBlock()) {
    auto* variable = dyn_cast<llvm::AllocaInst>(&instruction);
    if (variable != nullptr && !variable->isArrayAllocation() && llvm::isAllocaPromotable(variable))
      variables.push_back(variable);
  }
  // Without a first store, LLVM would give a read of an unset variable whatever value suits it.
  for (llvm::AllocaInst* variable : variables) {
    std::string name(kUnsetCall);
    llvm::raw_string_ostream(name) << *variable->getAllocatedType();
    llvm::IRBuilder<> builder(variable->getNextNode());
    builder.CreateStore(
        builder.CreateCall(function.getParent()->getOrInsertFunction(name, variable->getAllocatedType())),
        variable);
  }
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg(variables, dominators);
}

/// Drops the conversions between `i1` and `int` that probes bring, and what is then unused.
void tidy(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    const std::string_view callee = callee_of(instruction);
    llvm::Value* same = nullptr;
    if (callee == probe_calls::kDecided || callee.starts_with(probe_calls::kSwitch)) {
      if (instruction.getType() == instruction.getOperand(1)->getType())
        instruction.replaceAllUsesWith(instruction.getOperand(1));
    } else if (match(&instruction,
                     m_SpecificICmp(llvm::ICmpInst::ICMP_NE, m_ZExt(m_Value(same)), m_Zero())) &&
               same->getType() == instruction.getType()) {
      instruction.replaceAllUsesWith(same);
    }
  }
  for (llvm::BasicBlock& block : llvm::reverse(function)) {
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::reverse(block))) {
      const bool is_harmless =
          llvm::isa<llvm::CastInst, llvm::CmpInst, llvm::BinaryOperator, llvm::PHINode>(instruction) ||
          callee_of(instruction).starts_with(kUnsetCall);
      if (is_harmless && instruction.use_empty()) instruction.eraseFromParent();
    }
  }
}

void make_reducible(llvm::Function& function) {
  const llvm::DominatorTree dominators(function);
  const llvm::LoopInfo loops(dominators);
  llvm::ReversePostOrderTraversal<const llvm::Function*> order(&function);
  if (!llvm::containsIrreducibleCFG<const llvm::BasicBlock*>(order, loops)) return;
  const auto is_plain = [](const llvm::BasicBlock& block) {
    return !llvm::isa<llvm::IndirectBrInst, llvm::CallBrInst, llvm::InvokeInst>(block.getTerminator());
  };
  if (!llvm::all_of(function, is_plain)) return;
  llvm::legacy::FunctionPassManager passes(function.getParent());
  passes.add(llvm::createLowerSwitchPass());
  passes.add(llvm::createFixIrreduciblePass());
  passes.doInitialization();
  passes.run(function);
}

/// A computed `goto` becomes a switch over small numbers that stand for the labels' addresses.
void lower_computed_gotos(llvm::Function& function) {
  for (llvm::BasicBlock& block : function) {
    auto* jump = dyn_cast<llvm::IndirectBrInst>(block.getTerminator());
    if (jump == nullptr) continue;
    llvm::BasicBlock* nowhere = llvm::BasicBlock::Create(function.getContext(), "", &function);
    llvm::IRBuilder<>(nowhere).CreateUnreachable();
    llvm::IRBuilder<> builder(jump);
    llvm::SwitchInst* selection =
        builder.CreateSwitch(builder.CreatePtrToInt(jump->getAddress(), builder.getInt64Ty()), nowhere);
    for (llvm::BasicBlock* target : jump->successors()) {
      llvm::ConstantInt* number = builder.getInt64(selection->getNumCases() + 1);
      selection->addCase(number, target);
      llvm::BlockAddress::get(target)->replaceAllUsesWith(
          llvm::ConstantExpr::getIntToPtr(number, builder.getPtrTy()));
    }
    jump->eraseFromParent();
  }
}

}  // namespace

void normalise(llvm::Function& function) {
  simplify(function);
  shape_loops(function);
}

void simplify(llvm::Function& function) {
  lower_computed_gotos(function);
  lower_variadic_reads(function);
  turn_traps_into_checks(function);
  check_assumptions(function);
  end_blocks_at_copies(function);
  thin_out_scopes(function);
  llvm::EliminateUnreachableBlocks(function);
  // After `longjmp`, variables have the values that they had last, as they do in an unoptimised build.
  if (!calls_set_jump(function)) promote_variables(function);
  tidy(function);
}

void shape_loops(llvm::Function& function) {
  llvm::EliminateUnreachableBlocks(function);
  for (llvm::BasicBlock& block : llvm::make_early_inc_range(function))
    llvm::MergeBlockIntoPredecessor(&block);
  make_reducible(function);

  const llvm::DominatorTree dominators(function);
  const llvm::LoopInfo loops(dominators);
  for (llvm::Loop* loop : loops) llvm::formLCSSARecursively(*loop, dominators, &loops, nullptr);
}

bool calls_set_jump(const llvm::Function& function) {
  return llvm::any_of(llvm::instructions(function), [](const llvm::Instruction& instruction) {
    return primitive_named(callee_of(instruction)) == Primitive::set_jump;
  });
}

bool is_only_accessed(const llvm::Value& address) {
  return llvm::all_of(address.uses(), [](const llvm::Use& use) {
    const llvm::User* user = use.getUser();
    if (llvm::isa<llvm::GEPOperator>(user)) return is_only_accessed(*user);
    if (llvm::isa<llvm::StoreInst>(user))
      return use.getOperandNo() == llvm::StoreInst::getPointerOperandIndex();
    const auto* instruction = dyn_cast<llvm::Instruction>(user);
    return llvm::isa<llvm::LoadInst, llvm::MemIntrinsic>(user) ||
           (instruction != nullptr && instruction->isLifetimeStartOrEnd()) ||
           (instruction != nullptr &&
            llvm::is_contained({kObjectCall, probe_calls::kAccess, hooks::kTakesScript, hooks::kWrites},
                               std::string_view(callee_of(*instruction))));
  });
}

}  // namespace logicov::machine
