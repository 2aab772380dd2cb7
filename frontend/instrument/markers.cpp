#include "frontend/instrument/markers.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include "model/probe_calls.h"

namespace logicov::frontend {
namespace {

/// The load that `value` comes from through conversions and the shifts of a bit-field.
llvm::LoadInst* load_behind(llvm::Value* value) {
  while (llvm::isa<llvm::CastInst, llvm::BinaryOperator>(value))
    value = llvm::cast<llvm::User>(value)->getOperand(0);
  return llvm::dyn_cast<llvm::LoadInst>(value);
}

/// Only sanitizers' checks branch on the way, and they go on at their first successor.
llvm::StoreInst* store_after(llvm::Instruction* at) {
  while (at != nullptr && !llvm::isa<llvm::StoreInst>(at)) {
    at = !at->isTerminator()           ? at->getNextNode()
         : at->getNumSuccessors() != 0 ? &at->getSuccessor(0)->front()
                                       : nullptr;
  }
  return llvm::cast_or_null<llvm::StoreInst>(at);
}

/// No pointer can reach such a variable, so its definitions are all that change it.
bool is_only_named(const llvm::Value* place) {
  return llvm::isa<llvm::AllocaInst>(place) && llvm::all_of(place->users(), [&](const llvm::User* user) {
           const auto* store = llvm::dyn_cast<llvm::StoreInst>(user);
           const auto* instruction = llvm::cast<llvm::Instruction>(user);
           return llvm::isa<llvm::LoadInst>(user) || instruction->isLifetimeStartOrEnd() ||
                  (store != nullptr && store->getValueOperand() != place);
         });
}

class Resolver {
 public:
  /// `subject` is empty for code that has no requirements, such as a second body of a constructor.
  Resolver(const Unit& unit, llvm::Function& function, std::optional<FunctionId> subject)
      : unit_(unit), function_(function), subject_(subject), builder_(function.getContext()) {}

  void resolve() {
    std::vector<llvm::CallInst*> calls;
    for (llvm::Instruction& instruction : llvm::instructions(function_)) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (call != nullptr && call->getCalledOperand()->getName().starts_with("__logicov"))
        calls.push_back(call);
    }
    for (llvm::CallInst* call : calls) {
      builder_.SetInsertPoint(call);
      if (llvm::Value* result = replacement_for(*call)) {
        call->replaceAllUsesWith(result);
        call->eraseFromParent();
      }
    }
    if (subject_ && !unit_.functions[*subject_].graph.nodes.empty())
      add_ends(unit_.functions[*subject_].graph);
  }

 private:
  void add_ends(const FlowGraph& graph) {
    builder_.SetInsertPointPastAllocas(&function_);
    visit(index_of(graph.nodes.front().point));
    for (llvm::BasicBlock& block : function_) {
      if (!llvm::isa<llvm::ReturnInst>(block.getTerminator()) ||
          block.getTerminatingMustTailCall() != nullptr)
        continue;
      builder_.SetInsertPoint(block.getTerminator());
      visit(index_of(graph.nodes.back().point));
    }
  }

  llvm::Value* replacement_for(llvm::CallInst& call) {
    const std::string_view name = call.getCalledOperand()->getName().split(' ').first;
    const auto number = [&](unsigned index) {
      return static_cast<std::uint32_t>(
          llvm::cast<llvm::ConstantInt>(call.getArgOperand(index))->getZExtValue());
    };
    if (name == marker::kIsOn || name == marker::kIsChecked) {
      // Instances of a template may share a statement, which then has the markers of them all.
      if (unit_.mutants[static_cast<MutantId>(number(0))].function != subject_) return builder_.getFalse();
      const bool asks_checks = name == marker::kIsChecked;
      llvm::Value* version = asks_checks ? emit(probe_calls::kChecks, builder_.getInt1Ty(), {})
                                         : emit(probe_calls::kVersion, builder_.getInt32Ty(), {});
      llvm::cast<llvm::Instruction>(version)->setMetadata(
          probe_calls::kMutantMetadata,
          llvm::MDNode::get(call.getContext(), llvm::ConstantAsMetadata::get(builder_.getInt32(number(0)))));
      if (asks_checks) return version;
      return builder_.CreateICmpULT(builder_.CreateSub(version, builder_.getInt32(number(0) + 1)),
                                    builder_.getInt32(number(1)));
    }
    if (name == marker::kAt || name == marker::kAfter) {
      visit(number(0));
    } else if (name == marker::kLoaded) {
      access(number(0), load_behind(call.getArgOperand(1)));
    } else if (name == marker::kStores || name == marker::kUpdates) {
      define(number(0), store_after(&call), name == marker::kUpdates);
    } else if (name == marker::kLeft) {
      lefts_[number(0)] = call.getArgOperand(1);
    } else if (name == marker::kRight || name == marker::kUnsignedRight) {
      add_boundaries(number(0), call.getArgOperand(1), name == marker::kRight);
    } else if (name == marker::kReport) {
      mark(static_cast<ProbeId>(number(0)), builder_.getTrue());
    } else if (name == marker::kCompare) {
      const MutationSite& site = unit_.mutants[static_cast<MutantId>(number(0))].site;
      llvm::Value* is_same =
          builder_.CreateICmpEQ(bits_of(call.getArgOperand(1)), bits_of(call.getArgOperand(2)));
      mark(site.intact, is_same);
      mark(site.infected, builder_.CreateNot(is_same));
    } else {
      return nullptr;
    }
    return call.arg_size() == 2 ? call.getArgOperand(1) : builder_.getFalse();
  }

  llvm::Value* emit(std::string_view name, llvm::Type* result, const std::vector<llvm::Value*>& arguments) {
    std::vector<llvm::Type*> types;
    for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
    llvm::CallInst* call = builder_.CreateCall(
        function_.getParent()->getOrInsertFunction(name, llvm::FunctionType::get(result, types, false)),
        arguments);
    call->setDoesNotThrow();
    return call;
  }

  void mark(ProbeId probe, llvm::Value* reports) {
    emit(probe_calls::kMark, builder_.getVoidTy(), {builder_.getInt32(index_of(probe)), reports});
  }

  [[nodiscard]] bool is_own(std::uint32_t point) const {
    return unit_.points[static_cast<PointId>(point)].function == subject_;
  }

  void visit(std::uint32_t point) {
    if (is_own(point)) emit(probe_calls::kVisit, builder_.getVoidTy(), {builder_.getInt32(point)});
  }

  void access(std::uint32_t point, llvm::Instruction* instruction) {
    llvm::Value* place = instruction != nullptr ? llvm::getLoadStorePointerOperand(instruction) : nullptr;
    if (place == nullptr || is_only_named(place) || !is_own(point)) return visit(point);
    const std::uint64_t size =
        function_.getParent()->getDataLayout().getTypeStoreSize(llvm::getLoadStoreType(instruction));
    emit(probe_calls::kAccess, builder_.getVoidTy(),
         {builder_.getInt32(point), place, builder_.getInt32(size)});
  }

  void define(std::uint32_t point, llvm::StoreInst* store, bool is_update) {
    if (store != nullptr) builder_.SetInsertPoint(store);
    if (is_update) access(point - 1, store);
    if (store != nullptr) builder_.SetInsertPoint(store->getNextNode());
    access(point, store);
  }

  llvm::Value* bits_of(llvm::Value* value) {
    return value->getType()->isFloatingPointTy()
               ? builder_.CreateBitCast(value, builder_.getIntNTy(value->getType()->getPrimitiveSizeInBits()))
               : value;
  }

  /// Neighbouring floating values get neighbouring ranks, and the two zeros one.
  llvm::Value* rank_of(llvm::Value* real) {
    llvm::Value* bits = bits_of(real);
    llvm::Value* size =
        builder_.CreateAnd(bits, llvm::APInt::getSignedMaxValue(bits->getType()->getIntegerBitWidth()));
    return builder_.CreateSelect(builder_.CreateIsNeg(bits), builder_.CreateNeg(size), size);
  }

  /// The value nearest to a constant `limit`, below or above it, that `operand` can have if it was converted
  /// from a type with fewer values. In `f < 0.1`, no `float` is the `double` next to 0.1.
  static llvm::Constant* adjacent_to(llvm::Value* limit, llvm::Value* operand, bool is_below) {
    const auto* constant = llvm::dyn_cast<llvm::ConstantFP>(limit);
    if (constant == nullptr || !llvm::isa<llvm::FPExtInst, llvm::SIToFPInst, llvm::UIToFPInst>(operand))
      return nullptr;
    const auto direction = is_below ? llvm::APFloat::rmTowardNegative : llvm::APFloat::rmTowardPositive;
    const llvm::Type* original = llvm::cast<llvm::CastInst>(operand)->getSrcTy();
    llvm::APFloat value = constant->getValueAPF();
    value.next(is_below);
    if (original->isIntegerTy()) {
      value.roundToIntegral(direction);
    } else {
      bool is_rounded = false;
      value.convert(original->getFltSemantics(), direction, &is_rounded);
      value.convert(limit->getType()->getFltSemantics(), direction, &is_rounded);
    }
    return llvm::ConstantFP::get(limit->getType(), value);
  }

  void add_boundaries(std::uint32_t first, llvm::Value* right, bool is_signed) {
    llvm::Value* left = lefts_.at(first);
    const bool is_real = right->getType()->isFloatingPointTy();
    const auto is_just_below = [&](llvm::Value* low, llvm::Value* high) {
      llvm::Value* is_less = is_real     ? builder_.CreateFCmpOLT(low, high)
                             : is_signed ? builder_.CreateICmpSLT(low, high)
                                         : builder_.CreateICmpULT(low, high);
      if (llvm::Constant* below = adjacent_to(high, low, true))
        return builder_.CreateAnd(is_less, builder_.CreateFCmpOEQ(low, below));
      if (llvm::Constant* above = adjacent_to(low, high, false))
        return builder_.CreateAnd(is_less, builder_.CreateFCmpOEQ(high, above));
      llvm::Value* from = is_real ? rank_of(low) : low;
      llvm::Value* next = builder_.CreateAdd(from, llvm::ConstantInt::get(from->getType(), 1));
      return builder_.CreateAnd(is_less, builder_.CreateICmpEQ(next, is_real ? rank_of(high) : high));
    };
    const std::array sides{is_just_below(left, right),
                           is_real ? builder_.CreateFCmpOEQ(left, right) : builder_.CreateICmpEQ(left, right),
                           is_just_below(right, left)};
    for (llvm::Value* side : sides)
      emit(probe_calls::kClause, builder_.getInt1Ty(), {builder_.getInt32(first++), side});
  }

  const Unit& unit_;
  llvm::Function& function_;
  std::optional<FunctionId> subject_;
  llvm::IRBuilder<> builder_;
  std::map<std::uint32_t, llvm::Value*> lefts_;
};

}  // namespace

void resolve_markers(const Unit& unit, llvm::Module& module) {
  std::map<std::string, FunctionId, std::less<>> subjects;
  for (const FunctionId id : unit.functions.ids()) {
    if (unit.functions[id].is_subject) subjects.emplace(unit.functions[id].symbol, id);
  }
  for (llvm::Function& function : module) {
    const auto subject =
        subjects.find(std::string_view(llvm::GlobalValue::dropLLVMManglingEscape(function.getName())));
    if (!function.isDeclaration())
      Resolver(unit, function, subject != subjects.end() ? std::optional(subject->second) : std::nullopt)
          .resolve();
  }
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (function.isDeclaration() && function.use_empty() && function.getName().starts_with("__logicov") &&
        function.getName().contains(' '))
      function.eraseFromParent();
  }
}

}  // namespace logicov::frontend
