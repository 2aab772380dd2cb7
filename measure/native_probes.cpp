#include "measure/native_probes.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include <map>

#include "model/probe_calls.h"
#include "model/row.h"

namespace logicov {
namespace {

/// Rewrites one function. Each predicate builds its row in a variable of the function's own.
class Rewriter {
 public:
  Rewriter(const Unit& unit, llvm::Function& function)
      : unit_(unit), function_(function), builder_(function.getContext()) {}

  void rewrite() {
    std::vector<llvm::CallInst*> calls;
    for (llvm::Instruction& instruction : llvm::instructions(function_)) {
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) calls.push_back(call);
    }
    for (llvm::CallInst* call : calls) {
      builder_.SetInsertPoint(call);
      if (llvm::Value* result = replacement_for(*call)) {
        call->replaceAllUsesWith(result);
        call->eraseFromParent();
      }
    }
  }

  void report_entry(ProbeId probe) {
    builder_.SetInsertPointPastAllocas(&function_);
    report(builder_.getInt32(index_of(probe)), no_row(), 0);
  }

 private:
  llvm::Value* replacement_for(llvm::CallInst& call) {
    const std::string_view callee = call.getCalledOperand()->getName();
    const auto index = [&] { return llvm::cast<llvm::ConstantInt>(call.getArgOperand(0))->getZExtValue(); };
    const auto probe = [&] { return static_cast<ProbeId>(index()); };
    if (callee == probe_calls::kBegin) {
      builder_.CreateMemSet(row_of(probe()), builder_.getInt8(kNoValue), unit_.letters_of(probe()), {});
      return builder_.getFalse();
    }
    if (callee == probe_calls::kCopy)
      return call_runtime("logicov_try_copy", builder_.getInt1Ty(), {letter_of(probe())});
    if (callee == probe_calls::kClause) {
      llvm::Value* letter = letter_of(probe());
      builder_.CreateStore(
          builder_.CreateSelect(call.getArgOperand(1), builder_.getInt8(kTrue), builder_.getInt8(kFalse)),
          letter);
      report(call.getArgOperand(0), letter, 1);
    } else if (callee == probe_calls::kDecided) {
      report(call.getArgOperand(0), row_of(probe()), unit_.letters_of(probe()));
    } else if (callee == probe_calls::kCopied) {
      call_runtime("logicov_end_copy", builder_.getVoidTy(),
                   {builder_.CreateZExt(call.getArgOperand(1), builder_.getInt32Ty())});
    } else if (callee.starts_with(probe_calls::kSwitch)) {
      report_case(unit_.switches[index()], call.getArgOperand(1));
    } else {
      return nullptr;
    }
    return call.getArgOperand(1);
  }

  void report_case(const Switch& statement, llvm::Value* value) {
    const auto number = [&](Word bits) {
      const llvm::APInt wide(kMaxWidth,
                             {static_cast<std::uint64_t>(bits), static_cast<std::uint64_t>(bits >> 64U)});
      return builder_.getInt(wide.trunc(value->getType()->getIntegerBitWidth()));
    };
    llvm::Value* probe = builder_.getInt32(index_of(statement.otherwise));
    for (const Switch::Case& label : statement.cases) {
      llvm::Value* is_this = builder_.CreateICmpULE(builder_.CreateSub(value, number(label.low)),
                                                    number(label.high - label.low));
      probe = builder_.CreateSelect(is_this, builder_.getInt32(index_of(label.probe)), probe);
    }
    report(probe, no_row(), 0);
  }

  llvm::Value* row_of(ProbeId probe) {
    const PredicateId predicate = unit_.probes[probe].predicate;
    llvm::Value*& row = rows_[predicate];
    if (row == nullptr) {
      row = llvm::IRBuilder<>(&function_.getEntryBlock().front())
                .CreateAlloca(builder_.getInt8Ty(),
                              builder_.getInt32(unit_.predicates[predicate].clauses.size()));
    }
    return row;
  }

  llvm::Value* letter_of(ProbeId probe) {
    return builder_.CreateConstGEP1_32(builder_.getInt8Ty(), row_of(probe), unit_.probes[probe].clause);
  }
  llvm::Value* no_row() { return builder_.CreateGlobalString(""); }

  void report(llvm::Value* probe, llvm::Value* row, std::size_t length) {
    call_runtime("logicov_report", builder_.getVoidTy(), {probe, row, builder_.getInt32(length)});
  }

  llvm::Value* call_runtime(const char* name, llvm::Type* result,
                            const std::vector<llvm::Value*>& arguments) {
    std::vector<llvm::Type*> types;
    types.reserve(arguments.size());
    for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
    return builder_.CreateCall(
        function_.getParent()->getOrInsertFunction(name, llvm::FunctionType::get(result, types, false)),
        arguments);
  }

  const Unit& unit_;
  llvm::Function& function_;
  llvm::IRBuilder<> builder_;
  std::map<PredicateId, llvm::Value*> rows_;
};

}  // namespace

std::string with_native_probes(const Compiled& compiled) {
  const Unit& unit = compiled.unit;
  for (llvm::Function& function : *compiled.module) {
    const llvm::StringRef symbol = llvm::GlobalValue::dropLLVMManglingEscape(function.getName());
    const auto subject = std::ranges::find_if(
        unit.functions, [&](const Function& one) { return one.is_subject && one.symbol == symbol; });
    if (subject == unit.functions.end()) continue;
    Rewriter rewriter(unit, function);
    rewriter.rewrite();
    rewriter.report_entry(unit.entry_of(static_cast<FunctionId>(subject - unit.functions.begin())));
  }
  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(*compiled.module, stream);
  return bitcode;
}

}  // namespace logicov
