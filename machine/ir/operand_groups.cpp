#include "machine/ir/operand_groups.h"

#include <map>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include "machine/ir/normalise.h"
#include "machine/ir/primitive.h"
#include "model/probe_calls.h"

namespace logicov::machine {
namespace {

std::string_view called_name(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  return call != nullptr ? std::string_view(call->getCalledOperand()->getName()) : "";
}

/// What code does to the memory that other code can see.
struct MemoryUse {
  bool reads = false;
  bool writes = false;

  void operator|=(MemoryUse other) {
    reads |= other.reads;
    writes |= other.writes;
  }
  friend bool operator==(MemoryUse, MemoryUse) = default;
};

class MemoryUses {
 public:
  explicit MemoryUses(const llvm::Module& module) {
    for (bool changed = true; std::exchange(changed, false);) {
      for (const llvm::Function& function : module) {
        MemoryUse use = of_function_.lookup(&function);
        if (use.reads && use.writes) continue;
        for (const llvm::Instruction& instruction : llvm::instructions(function))
          use |= of(instruction, false);
        changed |= std::exchange(of_function_[&function], use) != use;
      }
    }
  }

  /// If it `counts_locals`, those of the instruction's function whose address escapes are such memory too.
  [[nodiscard]] MemoryUse of(const llvm::Instruction& instruction, bool counts_locals) const {
    const auto is_seen = [&](const llvm::Value* pointer) {
      const llvm::Value* object = llvm::getUnderlyingObject(pointer);
      if (llvm::isa<llvm::AllocaInst>(object)) return counts_locals && escapes(*object);
      const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(object);
      return global == nullptr || !global->isConstant();
    };
    if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
      return {.reads = is_seen(load->getPointerOperand())};
    if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
      return {.writes = is_seen(store->getPointerOperand())};
    if (const auto* block = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
      const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(block);
      return {copy != nullptr && is_seen(copy->getRawSource()), is_seen(block->getRawDest())};
    }
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (call == nullptr) return {instruction.mayWriteToMemory(), instruction.mayWriteToMemory()};
    const llvm::Function* callee = call->getCalledFunction();
    if (callee == nullptr || callee->isInterposable()) return {true, true};
    if (!callee->isDeclaration()) return of_function_.lookup(callee);
    const std::optional<Primitive> primitive = primitive_named(callee->getName());
    const bool is_idle = primitive ? primitive != Primitive::allocate && primitive != Primitive::release &&
                                         primitive != Primitive::synchronise
                                   : callee->isIntrinsic() || is_probe(callee->getName());
    return {!is_idle, !is_idle};
  }

 private:
  bool escapes(const llvm::Value& local) const {
    const auto [entry, is_new] = escapes_.try_emplace(&local);
    if (is_new) entry->second = !is_only_accessed(local);
    return entry->second;
  }

  /// The stubs of C++ functions have the same prefix, and end in a number.
  static bool is_probe(llvm::StringRef name) {
    return name.starts_with("__logicov") && (name.contains(' ') || !llvm::isDigit(name.back()));
  }

  llvm::DenseMap<const llvm::Function*, MemoryUse> of_function_;
  mutable llvm::DenseMap<const llvm::Value*, bool> escapes_;
};

/// The start of each operand, in the order of their evaluation, and then the end of the last.
using Boundaries = std::vector<llvm::Instruction*>;

class GroupFinder {
 public:
  GroupFinder(llvm::Function& function, const MemoryUses& uses) : dominators_(function), uses_(uses) {}

  std::vector<Boundaries> find() {
    visit(*dominators_.getRootNode(), {});
    std::erase_if(groups_, [&](const Boundaries& group) { return !may_conflict(group); });
    return std::move(groups_);
  }

 private:
  static std::uint64_t argument_of(const llvm::Instruction& marker, unsigned index) {
    return llvm::cast<llvm::ConstantInt>(marker.getOperand(index))->getZExtValue();
  }

  /// Clang may generate an expression several times, so markers belong together only if they dominate each
  /// other.
  void visit(const llvm::DomTreeNode& node, std::map<std::uint64_t, Boundaries> open) {
    for (llvm::Instruction& instruction : *node.getBlock()) {
      const std::string_view name = called_name(instruction);
      if (name != probe_calls::kOperandStarts && name != probe_calls::kOperandEnds) continue;
      Boundaries& group = open[argument_of(instruction, 0)];
      if (name == probe_calls::kOperandStarts) {
        const auto is_same = [&](const llvm::Instruction* start) {
          return argument_of(*start, 1) == argument_of(instruction, 1);
        };
        if (llvm::any_of(group, is_same)) group.clear();
        group.push_back(&instruction);
      } else if (!group.empty() && group.size() == argument_of(*group.front(), 2)) {
        group.push_back(&instruction);
        groups_.push_back(std::move(group));
        open.erase(argument_of(instruction, 0));
      }
    }
    for (const llvm::DomTreeNode* child : node.children()) visit(*child, open);
  }

  /// The instructions that `start` dominates and `end` does not.
  static std::vector<const llvm::Instruction*> between(const llvm::Instruction& start,
                                                       const llvm::Instruction& end,
                                                       const llvm::DominatorTree& dominators) {
    std::vector<const llvm::Instruction*> found;
    for (std::vector open{&start}; !open.empty();) {
      const llvm::Instruction* at = open.back();
      const llvm::BasicBlock* block = at->getParent();
      open.pop_back();
      for (; at != nullptr && at != &end; at = at->getNextNode()) found.push_back(at);
      if (at == &end) continue;
      for (const llvm::DomTreeNode* child : dominators.getNode(block)->children())
        open.push_back(&child->getBlock()->front());
    }
    return found;
  }

  [[nodiscard]] bool may_conflict(const Boundaries& group) const {
    llvm::DenseSet<const llvm::Value*> earlier;
    MemoryUse before;
    bool conflicts = false;
    for (std::size_t index = 0; index + 1 < group.size(); ++index) {
      const std::vector<const llvm::Instruction*> operand =
          between(*group[index], *group[index + 1], dominators_);
      MemoryUse use;
      for (const llvm::Instruction* instruction : operand) {
        // Code that needs an earlier operand's value cannot be run before it.
        if (llvm::any_of(instruction->operands(),
                         [&](const llvm::Value* one) { return earlier.contains(one); }))
          return false;
        use |= uses_.of(*instruction, true);
      }
      earlier.insert(operand.begin(), operand.end());
      conflicts |= (use.writes && (before.reads || before.writes)) || (use.reads && before.writes);
      before |= use;
    }
    return conflicts;
  }

  llvm::DominatorTree dominators_;
  const MemoryUses& uses_;
  std::vector<Boundaries> groups_;
};

}  // namespace

bool is_operand_boundary(const llvm::Instruction& instruction) {
  return called_name(instruction) == kBoundaryCall;
}

void bound_operands(llvm::Module& module) {
  llvm::Function* const starts = module.getFunction(probe_calls::kOperandStarts);
  if (starts == nullptr) return;
  llvm::DenseSet<const llvm::Function*> marked;
  for (const llvm::User* call : starts->users())
    marked.insert(llvm::cast<llvm::Instruction>(call)->getFunction());

  const MemoryUses uses(module);
  const llvm::FunctionCallee boundary = module.getOrInsertFunction(
      kBoundaryCall, llvm::Type::getVoidTy(module.getContext()), llvm::Type::getInt32Ty(module.getContext()),
      llvm::Type::getInt32Ty(module.getContext()), llvm::Type::getInt32Ty(module.getContext()));
  for (llvm::Function& function : module) {
    if (!marked.contains(&function)) continue;
    for (const auto& [number, group] : llvm::enumerate(GroupFinder(function, uses).find())) {
      for (const auto& [position, marker] : llvm::enumerate(group)) {
        llvm::IRBuilder<> builder(marker);
        builder
            .CreateCall(boundary, {builder.getInt32(number), builder.getInt32(position),
                                   builder.getInt32(group.size() - 1)})
            ->setDoesNotThrow();
      }
    }
  }
  for (llvm::Function* marker : {starts, module.getFunction(probe_calls::kOperandEnds)}) {
    while (marker != nullptr && !marker->use_empty())
      llvm::cast<llvm::Instruction>(marker->user_back())->eraseFromParent();
  }
}

}  // namespace logicov::machine
