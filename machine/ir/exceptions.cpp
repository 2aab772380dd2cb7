#include "machine/ir/exceptions.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include "machine/ir/primitive.h"
#include "model/probe_calls.h"

namespace logicov::machine {
namespace {

using llvm::BasicBlock;
using llvm::dyn_cast;

constexpr llvm::StringLiteral kFlying = "__logicov_flying";
constexpr llvm::StringLiteral kSelect = "__logicov_select";

class Lowering {
 public:
  explicit Lowering(llvm::Module& module)
      : module_(module),
        builder_(module.getContext()),
        flag_(module.getNamedGlobal(kUnwindingFlag)),
        flying_(module.getNamedGlobal(kFlying)) {}

  void run() {
    // Nothing else can name these, so no store through an unknown pointer changes them.
    for (llvm::GlobalVariable* state : {flag_, flying_})
      state->setLinkage(llvm::GlobalValue::InternalLinkage);
    find_throwers();
    for (llvm::Function& function : module_) {
      if (!function.isDeclaration()) lower(function);
    }
  }

 private:
  [[nodiscard]] bool may_throw(const llvm::CallBase& call) const {
    if (call.getAttributes().hasFnAttr(llvm::Attribute::NoUnwind) || call.isInlineAsm()) return false;
    const llvm::Function* callee = call.getCalledFunction();
    if (callee == nullptr) return true;
    return callee->isDeclaration() ? !callee->doesNotThrow() && !primitive_named(callee->getName())
                                   : throwers_.contains(callee);
  }

  void find_throwers() {
    throwers_ = {module_.getFunction("__cxa_throw"), module_.getFunction("__cxa_rethrow")};
    const auto lets_escape = [&](const llvm::Instruction& instruction) {
      const auto* call = dyn_cast<llvm::CallInst>(&instruction);
      return llvm::isa<llvm::ResumeInst>(instruction) || (call != nullptr && may_throw(*call));
    };
    for (std::size_t known = 0; std::exchange(known, throwers_.size()) != throwers_.size();) {
      for (const llvm::Function& function : module_) {
        if (!throwers_.contains(&function) && llvm::any_of(llvm::instructions(function), lets_escape))
          throwers_.insert(&function);
      }
    }
  }

  /// The blocks in which the copy of a skipped clause is evaluated.
  static llvm::DenseSet<const BasicBlock*> copies_in(llvm::Function& function) {
    llvm::DenseSet<const BasicBlock*> blocks;
    std::optional<llvm::DominatorTree> dominators;
    for (BasicBlock& block : function) {
      const auto* branch = dyn_cast<llvm::BranchInst>(block.getTerminator());
      const auto* call = branch != nullptr && branch->isConditional()
                             ? dyn_cast<llvm::CallInst>(branch->getCondition())
                             : nullptr;
      if (call == nullptr || std::string_view(call->getCalledOperand()->getName()) != probe_calls::kCopy)
        continue;
      if (!dominators) dominators.emplace(function);
      llvm::SmallVector<BasicBlock*> below;
      dominators->getDescendants(branch->getSuccessor(0), below);
      blocks.insert(below.begin(), below.end());
    }
    return blocks;
  }

  void lower(llvm::Function& function) {
    const llvm::DenseSet<const BasicBlock*> copies = copies_in(function);
    std::vector<std::pair<llvm::Instruction*, bool>> work;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (llvm::isa<llvm::CallBase, llvm::LandingPadInst, llvm::ResumeInst>(instruction))
        work.emplace_back(&instruction, copies.contains(instruction.getParent()));
    }
    BasicBlock* const leave = BasicBlock::Create(function.getContext(), "", &function);
    llvm::ReturnInst::Create(
        function.getContext(),
        function.getReturnType()->isVoidTy() ? nullptr : llvm::UndefValue::get(function.getReturnType()),
        leave);
    // A copy that throws has no value.
    BasicBlock* const nowhere = BasicBlock::Create(function.getContext(), "", &function);
    new llvm::UnreachableInst(function.getContext(), nowhere);

    for (const auto& [instruction, is_in_copy] : work) {
      builder_.SetInsertPoint(instruction);
      if (auto* pad = dyn_cast<llvm::LandingPadInst>(instruction)) {
        land(*pad);
      } else if (auto* call = dyn_cast<llvm::CallBase>(instruction)) {
        lower_call(*call, leave, is_in_copy ? nowhere : nullptr);
      } else {
        builder_.CreateStore(builder_.CreateExtractValue(instruction->getOperand(0), 0), flying_);
        builder_.CreateStore(builder_.getInt8(1), flag_);
        builder_.CreateBr(leave);
        instruction->eraseFromParent();
      }
    }
    function.setPersonalityFn(nullptr);
  }

  llvm::Value* number_of(llvm::Value* type) {
    return builder_.getInt32(numbers_.try_emplace(type, numbers_.size() + 1).first->second);
  }

  void land(llvm::LandingPadInst& pad) {
    builder_.CreateStore(builder_.getInt8(0), flag_);
    llvm::Value* chosen = builder_.getInt32(0);
    for (unsigned index = 0; index < pad.getNumClauses(); ++index) {
      if (pad.isCatch(index))
        chosen = builder_.CreateCall(module_.getFunction(kSelect),
                                     {chosen, pad.getClause(index), number_of(pad.getClause(index))});
    }
    llvm::Value* object = builder_.CreateLoad(builder_.getPtrTy(), flying_);
    llvm::Value* half = builder_.CreateInsertValue(llvm::UndefValue::get(pad.getType()), object, 0);
    pad.replaceAllUsesWith(builder_.CreateInsertValue(half, chosen, 1));
    pad.eraseFromParent();
  }

  /// An exception goes to `instead`, if that is given, and otherwise to the call's landing pad or to `leave`.
  void lower_call(llvm::CallBase& call, BasicBlock* leave, BasicBlock* instead) {
    if (call.getIntrinsicID() == llvm::Intrinsic::eh_typeid_for) {
      call.replaceAllUsesWith(number_of(call.getArgOperand(0)));
      call.eraseFromParent();
      return;
    }
    const bool throws = may_throw(call);
    BasicBlock* const block = call.getParent();
    BasicBlock* next = nullptr;
    BasicBlock* target = instead != nullptr ? instead : leave;
    if (auto* invoke = dyn_cast<llvm::InvokeInst>(&call)) {
      llvm::CallInst* plain = builder_.CreateCall(call.getFunctionType(), call.getCalledOperand(),
                                                  llvm::SmallVector<llvm::Value*>(call.args()));
      plain->setAttributes(call.getAttributes());
      call.replaceAllUsesWith(plain);
      next = invoke->getNormalDest();
      if (throws && instead == nullptr) {
        target = invoke->getUnwindDest();
      } else {
        invoke->getUnwindDest()->removePredecessor(block);
      }
    } else if (throws) {
      next = block->splitBasicBlock(call.getNextNode());
    } else {
      return;
    }
    block->getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(block);
    if (throws) {
      builder_.CreateCondBr(
          builder_.CreateTrunc(builder_.CreateLoad(builder_.getInt8Ty(), flag_), builder_.getInt1Ty()),
          target, next);
    } else {
      builder_.CreateBr(next);
    }
  }

  llvm::Module& module_;
  llvm::IRBuilder<> builder_;
  llvm::GlobalVariable* flag_;
  llvm::GlobalVariable* flying_;
  llvm::DenseSet<const llvm::Function*> throwers_;
  llvm::DenseMap<llvm::Value*, unsigned> numbers_;
};

}  // namespace

void require_unwinding(llvm::Module& module) {
  llvm::IRBuilder<> types(module.getContext());
  module.getOrInsertGlobal(kUnwindingFlag, types.getInt8Ty());
  module.getOrInsertGlobal(kFlying, types.getPtrTy());
  module.getOrInsertFunction(kSelect, types.getInt32Ty(), types.getInt32Ty(), types.getPtrTy(),
                             types.getInt32Ty());
}

void lower_exceptions(llvm::Module& module) {
  Lowering(module).run();
}

}  // namespace logicov::machine
