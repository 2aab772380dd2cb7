#include "measure/native_probes.h"

#include <fmt/format.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "frontend/linking.h"
#include "frontend/native.h"
#include "logic/graph/monitor.h"

#include "measure/slots.h"
#include "model/probe_calls.h"

namespace logicov::measure {

namespace embedded {
std::string_view monitor_step();
std::string_view bit_runtime();
std::string_view probe_runtime();
}  // namespace embedded

namespace {

using llvm::Value;

/// A predicate with up to this many rows gets a slot for each, which costs its run a sum and one test.
constexpr std::size_t kMaxSlotRows = 128;

/// What the functions of a module share: the `Unit` of `runtime.c`, and its slots.
class Slots : public SlotTable {
 public:
  static constexpr unsigned kVersionField = 8;

  Slots(const Unit& unit, llvm::Module& module, bool are_bits)
      : SlotTable(unit), unit_(unit), module_(module), are_bits_(are_bits) {
    llvm::IRBuilder<> types(module.getContext());
    std::vector<llvm::Type*> fields(7, types.getPtrTy());
    fields.resize(10, types.getInt32Ty());
    record_ = global(llvm::Constant::getNullValue(llvm::StructType::get(module.getContext(), fields)), false);
    seen_ = global(types.getInt8(0), false);
  }

  [[nodiscard]] llvm::GlobalVariable* record() const { return record_; }
  [[nodiscard]] llvm::GlobalVariable* seen() const { return seen_; }

  [[nodiscard]] bool are_bits() const { return are_bits_; }
  [[nodiscard]] llvm::IntegerType* int_type() const {
    return llvm::IntegerType::get(module_.getContext(), unit_.target.int_width);
  }

  /// Gives the record the shape of `logicov_bit_unit`.
  void describe_bits(Key id) {
    llvm::LLVMContext& context = module_.getContext();
    const std::size_t bytes = (size() / 8) + 1;
    llvm::GlobalVariable* bits = global(
        llvm::Constant::getNullValue(llvm::ArrayType::get(llvm::Type::getInt8Ty(context), bytes)), false);
    llvm::GlobalVariable* record = global(
        llvm::ConstantStruct::getAnon(
            {llvm::Constant::getNullValue(bits->getType()), bits, llvm::ConstantInt::get(int_type(), bytes),
             llvm::ConstantDataArray::get(context, llvm::ArrayRef<std::uint8_t>(bytes_of(id)))}),
        false);
    record_->replaceAllUsesWith(record);
    std::exchange(record_, record)->eraseFromParent();
    std::exchange(seen_, nullptr)->eraseFromParent();
  }

  llvm::GlobalVariable* global(llvm::Constant* value, bool is_constant = true) {
    return new llvm::GlobalVariable(module_, value->getType(), is_constant,
                                    llvm::GlobalValue::InternalLinkage, value, "logicov.data");
  }

  void describe(const TracedUnit& description) {
    llvm::LLVMContext& context = module_.getContext();
    llvm::IRBuilder<> builder(context);
    llvm::GlobalVariable* seen =
        global(llvm::Constant::getNullValue(llvm::ArrayType::get(builder.getInt8Ty(), size() + 1)), false);
    seen_->replaceAllUsesWith(seen);
    std::exchange(seen_, seen)->eraseFromParent();
    std::string mutants;
    for (const Key key : mutant_keys(unit_)) mutants += fmt::format("{:016x}", key);
    const auto text = [&](const std::string& bytes) {
      return global(llvm::ConstantDataArray::getString(context, bytes));
    };
    record_->setInitializer(llvm::ConstantStruct::getAnon(
        {llvm::Constant::getNullValue(builder.getPtrTy()), text(description.line()),
         text(fmt::format("E {:016x} ", description.id())), text(labels()),
         global(llvm::ConstantDataArray::get(context, offsets())), seen_, text(mutants),
         builder.getInt32(size()), builder.getInt32(0), builder.getInt32(0)}));

    // These come before the program's own initialisers, and after its finalisers.
    llvm::appendToGlobalCtors(module_, caller_of("logicov_start"), 1);
    llvm::appendToGlobalDtors(module_, caller_of("logicov_stop"), 1);
  }

 private:
  llvm::Function* caller_of(const char* name) {
    llvm::IRBuilder<> builder(module_.getContext());
    llvm::Function* function =
        llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), false),
                               llvm::GlobalValue::InternalLinkage, "logicov.call", module_);
    function->setDoesNotThrow();
    builder.SetInsertPoint(llvm::BasicBlock::Create(module_.getContext(), "", function));
    builder.CreateCall(module_.getOrInsertFunction(name, builder.getVoidTy(), builder.getPtrTy()), {record_});
    builder.CreateRetVoid();
    return function;
  }

  const Unit& unit_;
  llvm::Module& module_;
  bool are_bits_;
  llvm::GlobalVariable* record_;
  llvm::GlobalVariable* seen_;
};

/// Rewrites one function. Each predicate builds its row in a variable of the function's own.
class Rewriter {
 public:
  Rewriter(const Unit& unit, Slots& slots, llvm::Function& function, bool undoes_copies)
      : unit_(unit),
        slots_(slots),
        function_(function),
        undoes_copies_(undoes_copies),
        builder_(function.getContext()) {}

  /// `monitor` is null unless the function is `subject`'s.
  void rewrite(FunctionId subject, const logic::Monitor* monitor, bool watches_stores) {
    std::vector<llvm::Instruction*> instructions;
    for (llvm::Instruction& instruction : llvm::instructions(function_)) instructions.push_back(&instruction);
    builder_.SetInsertPointPastAllocas(&function_);
    const auto is_copy = [](const llvm::Instruction* one) {
      return llvm::isa<llvm::CallInst>(one) &&
             callee_of(*llvm::cast<llvm::CallInst>(one)) == probe_calls::kCopy;
    };
    if (!undoes_copies_ && llvm::any_of(instructions, is_copy)) {
      builder_.CreateStore(builder_.getFalse(), in_copy_ = variable(builder_.getInt1Ty()));
      const llvm::DominatorTree dominators(function_);
      const llvm::IRBuilderBase::InsertPointGuard guard(builder_);
      for (llvm::Instruction* copy : llvm::make_filter_range(instructions, is_copy))
        watch_overflows(*copy, dominators);
    }
    if (monitor != nullptr) start(subject, *monitor);

    for (llvm::Instruction* instruction : instructions) {
      builder_.SetInsertPoint(instruction);
      if (watches_stores) note_store(*instruction);
      auto* call = llvm::dyn_cast<llvm::CallInst>(instruction);
      if (Value* result = call != nullptr ? replacement_for(*call) : nullptr) {
        if (!call->use_empty()) call->replaceAllUsesWith(result);
        call->eraseFromParent();
      }
    }
    // Blocks are split last, since a variable must stand in the first one.
    for (const auto& [call, condition] : guarded_) {
      llvm::Instruction* end = llvm::SplitBlockAndInsertIfThen(
          condition, call, false, llvm::MDBuilder(function_.getContext()).createUnlikelyBranchWeights());
      call->moveBefore(*end->getParent(), end->getIterator());
    }
  }

 private:
  struct Rows {
    Value* variable = nullptr;  ///< The letters, or else the number of the row.
    std::uint32_t first_slot = 0;
    std::vector<std::uint32_t> steps;  ///< If rows are numbered: what each clause adds when it is true.
  };

  static std::string_view callee_of(const llvm::CallInst& call) {
    return llvm::GlobalValue::dropLLVMManglingEscape(call.getCalledOperand()->getName());
  }

  Value* variable(llvm::Type* type, std::size_t count = 1) {
    return llvm::IRBuilder<>(&function_.getEntryBlock().front())
        .CreateAlloca(llvm::ArrayType::get(type, count));
  }

  void start(FunctionId subject, const logic::Monitor& monitor) {
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(function_.getEntryBlock())) {
      auto* local = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
      if (local != nullptr && local->isStaticAlloca() && !local->comesBefore(&*builder_.GetInsertPoint()))
        local->moveBefore(function_.getEntryBlock(), function_.getEntryBlock().begin());
    }
    hit(builder_.getInt32(slots_.add(unit_.entry_of(subject))));
    if (unit_.functions[subject].graph.nodes.empty()) return;
    monitor_ = &monitor;
    // Lines and statements are single points, which need no memory of what came before.
    is_stateless_ = std::ranges::all_of(monitor.branches(),
                                        [](const logic::Monitor::Branch& branch) {
                                          return branch.parent == logic::Monitor::kRoot &&
                                                 branch.step == Watch::Step{branch.step.points};
                                        }) &&
                    unit_.variables.empty();
    if (is_stateless_) return;
    const std::vector<std::uint32_t> table =
        monitor.table(unit_, [&](ProbeId probe) { return slots_.add(probe); });
    table_ = slots_.global(llvm::ConstantDataArray::get(function_.getContext(), table));
    const std::size_t ticks = 1 + monitor.state_size();
    state_ = variable(builder_.getInt64Ty(), ticks);
    builder_.CreateMemSetInline(state_, llvm::Align(1), builder_.getInt8(0), builder_.getInt32(8 * ticks));
  }

  /// A run in which the copy of a skipped clause overflows shows no row.
  void watch_overflows(llvm::Instruction& copy, const llvm::DominatorTree& dominators) {
    const auto* branch = llvm::dyn_cast<llvm::BranchInst>(copy.getParent()->getTerminator());
    if (branch == nullptr || !branch->isConditional()) return;
    const auto probe =
        static_cast<ProbeId>(llvm::cast<llvm::ConstantInt>(copy.getOperand(0))->getZExtValue());
    llvm::SmallVector<llvm::BasicBlock*> blocks;
    dominators.getDescendants(branch->getSuccessor(0), blocks);
    for (llvm::BasicBlock* block : blocks) {
      for (llvm::Instruction& instruction : *block) {
        auto* arithmetic = llvm::dyn_cast<llvm::OverflowingBinaryOperator>(&instruction);
        if (arithmetic == nullptr || !arithmetic->hasNoSignedWrap() || instruction.isShift()) continue;
        Value*& flag = overflows_[unit_.probes[probe].predicate];
        if (flag == nullptr) flag = variable(builder_.getInt1Ty());
        builder_.SetInsertPoint(&instruction);
        const unsigned opcode = instruction.getOpcode();
        Value* checked = builder_.CreateBinaryIntrinsic(
            opcode == llvm::Instruction::Add   ? llvm::Intrinsic::sadd_with_overflow
            : opcode == llvm::Instruction::Sub ? llvm::Intrinsic::ssub_with_overflow
                                               : llvm::Intrinsic::smul_with_overflow,
            instruction.getOperand(0), instruction.getOperand(1));
        builder_.CreateStore(builder_.CreateOr(builder_.CreateLoad(builder_.getInt1Ty(), flag),
                                               builder_.CreateExtractValue(checked, 1)),
                             flag);
        instruction.setHasNoSignedWrap(false);
      }
    }
  }

  void note_store(llvm::Instruction& instruction) {
    if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
      const std::uint64_t size =
          function_.getParent()->getDataLayout().getTypeStoreSize(store->getValueOperand()->getType());
      call_runtime("logicov_overwrite", {store->getPointerOperand(), builder_.getInt64(size)});
    } else if (auto* block = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
      call_runtime("logicov_overwrite",
                   {block->getRawDest(), builder_.CreateZExt(block->getLength(), builder_.getInt64Ty())});
    }
  }

  Value* replacement_for(llvm::CallInst& call) {
    const std::string_view callee = callee_of(call);
    const auto index = [&] {
      return static_cast<std::uint32_t>(llvm::cast<llvm::ConstantInt>(call.getArgOperand(0))->getZExtValue());
    };
    const auto probe = [&] { return static_cast<ProbeId>(index()); };
    if (callee == probe_calls::kCopy) return try_copy(probe());
    if (callee == probe_calls::kVersion || callee == probe_calls::kChecks) {
      Value* version = builder_.CreateLoad(
          builder_.getInt32Ty(),
          builder_.CreateStructGEP(slots_.record()->getValueType(), slots_.record(), Slots::kVersionField));
      // The original's run checks, so that it tells which sites it reaches.
      return callee == probe_calls::kVersion ? version : builder_.CreateIsNull(version);
    }
    if (callee == probe_calls::kBegin) {
      if (Value* flag = overflows_[unit_.probes[probe()].predicate])
        builder_.CreateStore(builder_.getFalse(), flag);
      const Rows& rows = rows_of(probe());
      rows.steps.empty()
          ? builder_.CreateMemSetInline(rows.variable, llvm::Align(1), builder_.getInt8(kNoValue),
                                        builder_.getInt32(unit_.letters_of(probe())))
          : static_cast<Value*>(builder_.CreateStore(builder_.getInt32(rows.first_slot), rows.variable));
    } else if (callee == probe_calls::kClause) {
      add_letter(probe(), call.getArgOperand(1));
    } else if (callee == probe_calls::kDecided) {
      decide(probe());
    } else if (callee == probe_calls::kCopied) {
      end_copy(probe(), call.getArgOperand(1));
    } else if (callee.starts_with(probe_calls::kSwitch)) {
      report_case(unit_.switches[index()], call.getArgOperand(1));
    } else if (callee == probe_calls::kVisit && is_stateless_) {
      for (const std::uint32_t branch : monitor_->branches_at(static_cast<PointId>(index()))) {
        for (const ProbeId watch : monitor_->branches()[branch].probes)
          hit(builder_.getInt32(slots_.add(watch)));
      }
    } else if (callee == probe_calls::kVisit && monitor_ == nullptr) {
      // A copy of a subject's body, as Clang makes for OpenMP or a coroutine, is not followed.
    } else if (callee == probe_calls::kVisit || callee == probe_calls::kAccess) {
      const bool has_place = callee == probe_calls::kAccess;
      when(nullptr, [&] {
        return call_runtime(
            "logicov_pass",
            {slots_.record(), table_, state_,
             builder_.getInt32(monitor_->local(static_cast<PointId>(index()))),
             has_place ? call.getArgOperand(1) : llvm::Constant::getNullValue(builder_.getPtrTy()),
             has_place ? call.getArgOperand(2) : builder_.getInt32(0)});
      });
    } else if (callee == probe_calls::kMark) {
      // A site's first mark is the one that says it is reached.
      if (std::ranges::binary_search(unit_.mutants, probe(), {},
                                     [](const Mutant& mutant) { return mutant.site.reached; }))
        hit(builder_.getInt32(slots_.add(probe())));
    } else {
      return nullptr;
    }
    return call.arg_size() == 2 ? call.getArgOperand(1) : builder_.getFalse();
  }

  const Rows& rows_of(ProbeId probe) {
    const Predicate& predicate = unit_.predicates[unit_.probes[probe].predicate];
    const auto [entry, is_new] = rows_.try_emplace(predicate.probe);
    Rows& rows = entry->second;
    if (!is_new) return rows;
    if (const std::optional<NumberedRows> numbered =
            slots_.add_rows(predicate, slots_.are_bits() ? kMaxBitRows : kMaxSlotRows))
      return rows = {variable(builder_.getInt32Ty()), numbered->first, numbered->steps};
    return rows = {variable(builder_.getInt8Ty(), predicate.clauses.size()),
                   slots_.are_bits() ? 0 : slots_.add(predicate.probe, "")};
  }

  Value* letter_of(ProbeId probe) {
    return builder_.CreateConstGEP1_32(builder_.getInt8Ty(), rows_of(probe).variable,
                                       unit_.probes[probe].clause);
  }
  Value* letter_for(Value* truth) {
    return builder_.CreateSelect(truth, builder_.getInt8(kTrue), builder_.getInt8(kFalse));
  }

  void add_letter(ProbeId probe, Value* truth) {
    const Rows& rows = rows_of(probe);
    const Predicate& predicate = unit_.predicates[unit_.probes[probe].predicate];
    const ClauseIndex clause = unit_.probes[probe].clause;
    if (rows.steps.empty()) {
      Value* letter = letter_for(truth);
      if (in_copy_ != nullptr)
        letter = builder_.CreateSelect(builder_.CreateLoad(builder_.getInt1Ty(), in_copy_),
                                       builder_.CreateLoad(builder_.getInt8Ty(), letter_of(probe)), letter);
      builder_.CreateStore(letter, letter_of(probe));
    } else {
      Value* step = builder_.CreateSelect(truth, builder_.getInt32(rows.steps[clause]), builder_.getInt32(0));
      builder_.CreateStore(
          builder_.CreateAdd(builder_.CreateLoad(builder_.getInt32Ty(), rows.variable), step), rows.variable);
    }
    if (!needs_own_slots(predicate, clause) && !(slots_.are_bits() && rows.steps.empty())) return;
    const std::uint32_t if_true = slots_.add(probe, {kTrue});
    hit(builder_.CreateSelect(truth, builder_.getInt32(if_true),
                              builder_.getInt32(slots_.add(probe, {kFalse}))));
  }

  void decide(ProbeId probe) {
    const Rows& rows = rows_of(probe);
    if (!rows.steps.empty()) return hit(builder_.CreateLoad(builder_.getInt32Ty(), rows.variable));
    if (slots_.are_bits()) return;
    Value* const flag = overflows_[unit_.probes[probe].predicate];
    when(flag != nullptr ? builder_.CreateNot(builder_.CreateLoad(builder_.getInt1Ty(), flag)) : nullptr,
         [&] {
           return call_runtime("logicov_row", {slots_.record(), builder_.getInt32(rows.first_slot),
                                               rows.variable, builder_.getInt32(unit_.letters_of(probe))});
         });
  }

  Value* try_copy(ProbeId probe) {
    Value* letter = letter_of(probe);
    if (undoes_copies_) return call_runtime("logicov_try_copy", {letter}, builder_.getInt1Ty());
    Value* old = builder_.CreateLoad(builder_.getInt8Ty(), letter);
    Value* was_in_copy = builder_.CreateLoad(builder_.getInt1Ty(), in_copy_);
    Value* is_wanted = builder_.CreateAnd(builder_.CreateICmpEQ(old, builder_.getInt8(kNoValue)),
                                          builder_.CreateNot(was_in_copy));
    builder_.CreateStore(builder_.CreateSelect(is_wanted, builder_.getInt8(kUndecided), old), letter);
    if (!unit_.predicates[unit_.probes[probe].predicate].clauses[unit_.probes[probe].clause].is_harmless)
      return builder_.getFalse();
    builder_.CreateStore(builder_.CreateOr(is_wanted, was_in_copy), in_copy_);
    return is_wanted;
  }

  void end_copy(ProbeId probe, Value* truth) {
    if (undoes_copies_) {
      call_runtime("logicov_end_copy", {builder_.CreateZExt(truth, builder_.getInt32Ty())});
      return;
    }
    builder_.CreateStore(letter_for(builder_.CreateFreeze(truth)), letter_of(probe));
    builder_.CreateStore(builder_.getFalse(), in_copy_);
  }

  void report_case(const Switch& statement, Value* value) {
    const auto number = [&](Word bits) {
      const llvm::APInt wide(kMaxWidth,
                             {static_cast<std::uint64_t>(bits), static_cast<std::uint64_t>(bits >> 64U)});
      return builder_.getInt(wide.trunc(value->getType()->getIntegerBitWidth()));
    };
    // A switch of its own lets the optimiser join it with the real one.
    llvm::Function* chooser =
        llvm::Function::Create(llvm::FunctionType::get(builder_.getInt32Ty(), {value->getType()}, false),
                               llvm::GlobalValue::InternalLinkage, "logicov.case", function_.getParent());
    chooser->addFnAttr(llvm::Attribute::AlwaysInline);
    chooser->setDoesNotThrow();
    const auto add_block = [&] { return llvm::BasicBlock::Create(function_.getContext(), "", chooser); };
    llvm::IRBuilder<> entry(add_block());
    llvm::IRBuilder<> rest(add_block());
    llvm::SwitchInst* selection = entry.CreateSwitch(chooser->getArg(0), rest.GetInsertBlock());
    Value* slot = builder_.getInt32(slots_.add(statement.otherwise));
    for (const Switch::Case& label : statement.cases) {
      Value* own = builder_.getInt32(slots_.add(label.probe));
      if (label.low != label.high) {
        slot = rest.CreateSelect(rest.CreateICmpULE(rest.CreateSub(chooser->getArg(0), number(label.low)),
                                                    number(label.high - label.low)),
                                 own, slot);
        continue;
      }
      selection->addCase(number(label.low),
                         llvm::ReturnInst::Create(function_.getContext(), own, add_block())->getParent());
    }
    rest.CreateRet(slot);
    hit(builder_.CreateCall(chooser, {value}));
  }

  void hit(Value* slot) {
    if (slots_.are_bits()) {
      call_runtime("logicov_set_bit", {slots_.record(), builder_.CreateZExtOrTrunc(slot, slots_.int_type())});
      return;
    }
    // An atomic load would need a library on the smallest processors.
    Value* seen = builder_.CreateLoad(builder_.getInt8Ty(),
                                      builder_.CreateGEP(builder_.getInt8Ty(), slots_.seen(), slot), true);
    when(builder_.CreateIsNull(seen), [&] { return call_runtime("logicov_hit", {slots_.record(), slot}); });
  }

  /// The call is made only outside copies, and if `condition` holds or is null.
  void when(Value* condition, const std::function<llvm::CallInst*()>& make_call) {
    if (in_copy_ != nullptr) {
      Value* is_real = builder_.CreateNot(builder_.CreateLoad(builder_.getInt1Ty(), in_copy_));
      condition = condition != nullptr ? builder_.CreateAnd(condition, is_real) : is_real;
    }
    llvm::CallInst* call = make_call();
    if (condition != nullptr) guarded_.emplace_back(call, condition);
  }

  llvm::CallInst* call_runtime(const char* name, const std::vector<Value*>& arguments,
                               llvm::Type* result = nullptr) {
    std::vector<llvm::Type*> types;
    for (const Value* argument : arguments) types.push_back(argument->getType());
    llvm::CallInst* call = builder_.CreateCall(
        function_.getParent()->getOrInsertFunction(
            name, llvm::FunctionType::get(result != nullptr ? result : builder_.getVoidTy(), types, false)),
        arguments);
    call->setDoesNotThrow();
    return call;
  }

  const Unit& unit_;
  Slots& slots_;
  llvm::Function& function_;
  bool undoes_copies_;
  llvm::IRBuilder<> builder_;
  std::map<ProbeId, Rows> rows_;
  std::vector<std::pair<llvm::CallInst*, Value*>> guarded_;
  std::map<PredicateId, Value*> overflows_;  ///< The flag that says so, where a copy can overflow.
  Value* in_copy_ = nullptr;
  const logic::Monitor* monitor_ = nullptr;
  bool is_stateless_ = false;
  Value* table_ = nullptr;
  Value* state_ = nullptr;
};

void link_runtime(llvm::Module& module, std::vector<std::string> flags, bool uses_bits) {
  flags.insert(flags.end(), {"-O1", "-std=gnu11", "-fno-builtin", "-fno-stack-protector",
                             "-fno-unwind-tables", "-fno-asynchronous-unwind-tables", "-fPIC"});
  const frontend::Compiled runtime = frontend::compile_natively(
      {.file = "runtime.c",
       .text = uses_bits ? std::string(embedded::bit_runtime())
                         : std::string(embedded::monitor_step()).append(embedded::probe_runtime()),
       .flags = flags,
       .readings = {}},
      frontend::NativeScope::file);
  std::unique_ptr<llvm::Module> copy = frontend::copy_for(*runtime.module, module);
  copy->getModuleFlagsMetadata()->eraseFromParent();
  // A linker keeps one of the groups of a name, where it would keep all the bytes of weak variables.
  for (llvm::GlobalObject& object : copy->global_objects()) {
    if (object.hasWeakAnyLinkage()) object.setComdat(copy->getOrInsertComdat(object.getName()));
  }
  if (llvm::Linker::linkModules(module, std::move(copy),
                                uses_bits ? llvm::Linker::None : llvm::Linker::LinkOnlyNeeded))
    throw std::logic_error("the runtime cannot be linked");
}

}  // namespace

std::string with_description(llvm::Module& module, const TracedUnit& description) {
  llvm::Constant* line = llvm::ConstantDataArray::getString(module.getContext(), description.line());
  llvm::appendToCompilerUsed(
      module, new llvm::GlobalVariable(module, line->getType(), true, llvm::GlobalValue::InternalLinkage,
                                       line, "logicov.data"));
  return frontend::bitcode_of(module);
}

NativeCode with_native_probes(const frontend::Compiled& compiled, const NativeOptions& options) {
  const Unit& unit = compiled.unit;
  llvm::Module& module = *compiled.module;
  std::map<std::string, FunctionId> subjects;
  for (const FunctionId id : unit.functions.ids()) {
    if (unit.functions[id].is_subject) subjects.emplace(unit.functions[id].symbol, id);
  }
  std::vector<llvm::Function*> functions;
  for (llvm::Function& function : module) {
    if (!function.isDeclaration() && !function.hasFnAttribute(llvm::Attribute::Naked))
      functions.push_back(&function);
  }

  Slots slots(unit, module, options.uses_bits);
  const Table<FunctionId, logic::Monitor> monitors = logic::monitors_of(unit);
  for (llvm::Function* function : functions) {
    const auto subject = subjects.find(llvm::GlobalValue::dropLLVMManglingEscape(function->getName()).str());
    const bool is_subject = subject != subjects.end();
    Rewriter(unit, slots, *function, options.undoes_copies)
        .rewrite(is_subject ? subject->second : FunctionId{},
                 is_subject ? &monitors[subject->second] : nullptr, !unit.variables.empty());
  }
  const Key id = options.description.id();
  options.uses_bits ? slots.describe_bits(id) : slots.describe(options.description);
  link_runtime(module, options.runtime_flags, options.uses_bits);
  return {frontend::bitcode_of(module), options.uses_bits ? slots.line(id) : ""};
}

}  // namespace logicov::measure
