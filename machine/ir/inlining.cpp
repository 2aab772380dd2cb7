#include "machine/ir/inlining.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <llvm/IR/IRBuilder.h>
#include <set>

#include "machine/ir/normalise.h"
#include "machine/ir/operand_groups.h"
#include "machine/ir/primitive.h"
#include "model/probe_calls.h"

namespace logicov::machine {
namespace {

constexpr unsigned kMaxInlined = 24;

class Inliner {
 public:
  explicit Inliner(const Unit& unit) {
    for (const Function& function : unit.functions) named_.insert(function.symbol);
    for (const ContractCheck& contract : unit.contracts)
      named_.insert(contract.symbols.begin(), contract.symbols.end());
  }

  void visit(llvm::Function& function) {
    if (function.isDeclaration() || !started_.insert(&function).second) return;
    simplify(function);
    std::vector<llvm::CallInst*> calls;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (call != nullptr && call->getCalledFunction() != nullptr) calls.push_back(call);
    }
    for (llvm::CallInst* call : calls) {
      llvm::Function& callee = *call->getCalledFunction();
      if (drop_noise(function, *call)) continue;
      visit(callee);
      llvm::InlineFunctionInfo unused;
      if (small_.contains(&callee))
        llvm::InlineFunction(*call, unused, false, nullptr, /*InsertLifetime=*/false);
    }
    shape_loops(function);
    if (is_small(function)) small_.insert(&function);
  }

  [[nodiscard]] bool is_spare(const llvm::Function& function) const {
    return small_.contains(&function) && function.use_empty();
  }

 private:
  /// The library's messages would pass for the unit's own constants, and its objects are checked where they
  /// are accessed.
  static bool drop_noise(llvm::Function& caller, llvm::CallInst& call) {
    const llvm::StringRef callee = call.getCalledFunction()->getName();
    if (callee.contains("__glibcxx_assert_fail")) {
      llvm::IRBuilder<> builder(&call);
      builder.CreateCall(caller.getParent()->getOrInsertFunction(
          std::string(kFailedAssertionCall) + caller.getName().str(), builder.getVoidTy()));
      call.eraseFromParent();
      return true;
    }
    if (std::string_view(callee) != kObjectCall || !caller.getName().starts_with("_Z") ||
        !is_standard_symbol(caller.getName()))
      return false;
    call.eraseFromParent();
    return true;
  }

  /// A local would live longer in the caller, and a mark of inexactness would spread to it.
  [[nodiscard]] bool is_small(const llvm::Function& function) const {
    const auto stays = [](const llvm::Instruction& instruction) {
      const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      const auto primitive =
          call != nullptr ? primitive_named(call->getCalledOperand()->getName()) : std::nullopt;
      return llvm::isa<llvm::AllocaInst>(instruction) || is_operand_boundary(instruction) ||

             primitive == Primitive::inexact || primitive == Primitive::unsupported;
    };
    return function.getInstructionCount() <= kMaxInlined && !function.isVarArg() &&
           !function.isInterposable() && !function.hasFnAttribute(probe_calls::kNoProofAttribute) &&
           !named_.contains(function.getName().str()) && !function.getName().starts_with("__cxx_global") &&
           llvm::none_of(llvm::instructions(function), stays) &&
           llvm::none_of(function.args(), [](const llvm::Argument& one) { return one.hasByValAttr(); });
  }

  std::set<std::string> named_;
  std::set<const llvm::Function*> started_;
  std::set<const llvm::Function*> small_;
};

}  // namespace

void normalise_with_inlining(const Unit& unit, llvm::Module& module) {
  Inliner inliner(unit);
  for (llvm::Function& function : module) inliner.visit(function);
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (inliner.is_spare(function) && function.isDiscardableIfUnused()) function.eraseFromParent();
  }
}

}  // namespace logicov::machine
