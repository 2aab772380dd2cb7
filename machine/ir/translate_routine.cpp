#include "machine/ir/translate_routine.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>

#include <llvm/IR/DebugInfoMetadata.h>
#include "machine/ir/inlining.h"
#include "machine/ir/normalise.h"
#include "machine/ir/operand_groups.h"
#include "machine/ir/translate.h"
#include "model/probe_calls.h"

namespace logicov::machine {
namespace {

using llvm::BasicBlock;
using llvm::dyn_cast;

std::uint32_t number_in(const llvm::Value* constant) {
  return llvm::cast<llvm::ConstantInt>(constant)->getZExtValue();
}

constexpr std::uint32_t kNullArgumentCheck = 16;
constexpr std::uint32_t kNullResultCheck = 17;

/// `kind` is a position in Clang's `LIST_SANITIZER_CHECKS`.
const char* check_name(std::uint32_t kind) {
  switch (kind) {
    case 0:
    case 12:
    case 13:
    case 21: return "signed integer overflow";
    case 1: return "`unreachable` is reached";
    case 3: return "division by zero, or its overflow";
    case 5: return "a floating value does not fit the integer that it is converted to";
    case kBuiltinCheck: return "a bit-counting builtin is given zero, or `__builtin_assume` is false";
    case 10: return "a Boolean or an enumeration holds a value outside its range";
    case 11: return "a function ends without returning a value";
    case kNullArgumentCheck: return "a null pointer is passed where none may be";
    case kNullResultCheck: return "a null pointer is returned where none may be";
    case 18: return "an array index is out of bounds";
    case kPointerCheck: return "an unsigned index wraps around";
    case kShiftCheck: return "a shift count is out of range";
    case kObjectCheck: return "a null or misaligned pointer is dereferenced";
    case 24: return "the length of an array is not positive";
    default: return "undefined behaviour";
  }
}

Undefined behaviour_of_check(std::uint32_t kind) {
  switch (kind) {
    case 0:
    case 12:
    case 13:
    case 21: return Undefined::signed_overflow;
    case 1:
    case 11: return Undefined::unreachable;
    case 3: return Undefined::division;
    case 5: return Undefined::float_conversion;
    case 18: return Undefined::out_of_bounds;
    case kShiftCheck: return Undefined::shift;
    default: return Undefined::unlisted;
  }
}

void require_supported_types(const llvm::Instruction& instruction) {
  const auto require = [](const llvm::Type* type) {
    if (type->isIntegerTy() && type->getIntegerBitWidth() > kMaxWidth)
      throw Untranslatable{"an integer of more than 128 bits"};
    if (type->isFloatingPointTy() && !type->isFloatTy() && !type->isDoubleTy() && !type->isX86_FP80Ty()) {
      throw Untranslatable{"a floating type other than float, double and long double"};
    }
  };
  require(instruction.getType());
  for (const llvm::Value* operand : instruction.operands()) require(operand->getType());
}

class Translator {
 public:
  Translator(Program& program, Linkage& linkage, llvm::Function& function)
      : program_(program), builder_(program, linkage), function_(function), routine_(builder_.routine()) {}

  Routine translate() {
    routine_ = program_.routines[builder_.linkage().routine_of(function_)];
    routine_.returns_twice = calls_set_jump(function_);

    if (function_.hasFnAttribute(probe_calls::kNoProofAttribute))
      rule_out_proofs(function_.getFnAttribute(probe_calls::kNoProofAttribute).getValueAsString().str());
    if (routine_.returns_twice) rule_out_proofs("`setjmp`");
    for (const llvm::Argument& argument : function_.args()) {
      if (argument.hasNoAliasAttr() && !argument.hasStructRetAttr() && argument.getArgNo() < 31)
        routine_.restricted |= 1U << argument.getArgNo();
    }
    order_blocks();
    for (BlockIndex index = 0; index < order_.size(); ++index) {
      routine_.blocks[index].start = routine_.code.size();
      if (index == 0) enter();
      std::vector<Register> phis;
      for (const llvm::PHINode& phi : order_[index]->phis())
        llvm::append_range(phis, builder_.registers(&phi));
      routine_.blocks[index].phis = builder_.list(phis);
      for (const llvm::Instruction& instruction : *order_[index]) translate_or_refuse(instruction);
    }
    link_operands();
    routine_.first_edge = program_.edge_count;
    program_.edge_count += routine_.edges.size();
    return builder_.finish();
  }

 private:
  void rule_out_proofs(const std::string& construct) {
    routine_.is_inexact = true;
    if (routine_.obstacle.empty()) routine_.obstacle = construct;
  }

  /// Tells each boundary where a run in reverse order goes on.
  void link_operands() {
    for (const auto& [number, positions] : boundaries_) {
      const std::size_t last = positions.size() - 1;
      // An operand that never ends leaves no way to the later ones.
      const bool is_whole = std::ranges::count(positions, 0U) == 0;
      const std::uint32_t group = program_.operand_group_count++;
      for (std::size_t index = 0; index <= last; ++index) {
        if (positions[index] == 0) continue;
        Instruction& boundary = routine_.code[positions[index] - 1];
        boundary.b = index == 0 ? 0 : index == last ? 2 : 1;
        boundary.c = group;
        boundary.extra = positions[!is_whole    ? index
                                   : index == 0 ? last - 1
                                   : index == 1 ? last
                                                : index - 2] -
                         1;
      }
    }
  }

  void order_blocks() {
    const llvm::DominatorTree dominators(function_);
    const llvm::LoopInfo loops(dominators);
    // The blocks directly in each loop, and the headers of the loops directly in it.
    llvm::DenseMap<const llvm::Loop*, std::vector<const BasicBlock*>> members;
    for (const BasicBlock* block : llvm::ReversePostOrderTraversal<const llvm::Function*>(&function_)) {
      const llvm::Loop* loop = loops.getLoopFor(block);
      members[loops.isLoopHeader(block) ? loop->getParentLoop() : loop].push_back(block);
    }
    const auto append = [&](const auto& self, const llvm::Loop* loop) -> void {
      for (const BasicBlock* block : members.lookup(loop)) {
        const BlockIndex index = indices_[block] = order_.size();
        order_.push_back(block);
        routine_.blocks.emplace_back();
        if (!loops.isLoopHeader(block)) continue;
        self(self, loops.getLoopFor(block));
        routine_.blocks[index].loop_end = order_.size();
      }
    };
    append(append, nullptr);
  }

  /// Optimisers make use of `nonnull` and `returns_nonnull`, so a test must keep those promises.
  void check_not_null(const llvm::Value& pointer, std::uint32_t kind) {
    builder_.emit({.code = Code::check,
                   .is_pointer = true,
                   .a = builder_.scalar(&pointer),
                   .b = builder_.number(0, kPointerWidth),
                   .extra = builder_.linkage().text(check_name(kind))});
  }

  void enter() {
    const Unit& unit = program_.unit;
    if (routine_.is_subject) builder_.set_line(unit.functions[*routine_.function].location.line);
    std::vector<Register> parameters;
    for (const llvm::Argument& argument : function_.args()) {
      if (!argument.hasByValAttr()) {
        llvm::append_range(parameters, builder_.registers(&argument));
        continue;
      }
      parameters.push_back(builder_.fresh(kPointerWidth));
      const Register size =
          builder_.number(argument.getPassPointeeByValueCopySize(builder_.linkage().layout()), kPointerWidth);
      const Register copy = builder_.scalar(&argument);
      builder_.emit({.code = Code::local,
                     .alignment = 16,
                     .is_private = is_only_accessed(argument),
                     .result = copy,
                     .a = size});
      builder_.call_library("llvm.memcpy", {copy, parameters.back(), size});
    }
    routine_.parameters = builder_.list(parameters);
    for (const llvm::Argument& argument : function_.args()) {
      if (routine_.is_subject && argument.hasAttribute(llvm::Attribute::NonNull) &&
          argument.getDereferenceableBytes() == 0)
        check_not_null(argument, kNullArgumentCheck);
    }
    if (routine_.is_subject)
      builder_.emit({.code = Code::enter, .extra = index_of(unit.entry_of(*routine_.function))});
    if (function_.hasFnAttribute(probe_calls::kUnsupportedAttribute))
      builder_.emit({.code = Code::unsupported,
                     .c = builder_.list({}),
                     .extra = builder_.linkage().text(routine_.obstacle)});
  }

  void translate_or_refuse(const llvm::Instruction& instruction) {
    const llvm::DILocation* place = instruction.getDebugLoc();
    while (place != nullptr && place->getInlinedAt() != nullptr) place = place->getInlinedAt();
    if (place != nullptr && place->getLine() != 0) builder_.set_line(place->getLine());
    if (llvm::isa<llvm::PHINode>(instruction)) return;
    try {
      require_supported_types(instruction);
      if (instruction.isTerminator()) {
        end_block(instruction);
      } else if (const auto* call = dyn_cast<llvm::CallInst>(&instruction)) {
        translate_call(*call);
      } else if (!translate_memory(builder_, instruction)) {
        translate_arithmetic(builder_, instruction);
      }
    } catch (const Untranslatable& refusal) {
      builder_.emit({.code = Code::unsupported,
                     .has_fixed_address = refusal.has_fixed_address,
                     .c = builder_.list(builder_.registers(&instruction)),
                     .extra = builder_.linkage().text(refusal.construct)});
      if (!instruction.isTerminator()) return;
      // Its edges are lost, so nothing may be proved about what lies beyond.
      rule_out_proofs(refusal.construct);
      builder_.emit({.code = Code::unreachable});
    }
  }

  std::uint32_t edge(const BasicBlock* from, const BasicBlock* to, Word value = 0) {
    std::vector<Register> arguments;
    for (const llvm::PHINode& phi : to->phis()) {
      llvm::append_range(arguments, builder_.registers(phi.getIncomingValueForBlock(from)));
    }
    routine_.edges.push_back({value, indices_.lookup(to), builder_.list(arguments)});
    return routine_.edges.size() - 1;
  }

  void end_block(const llvm::Instruction& instruction) {
    const BasicBlock* block = instruction.getParent();
    if (const auto* branch = dyn_cast<llvm::BranchInst>(&instruction)) {
      Instruction result{.code = Code::jump, .b = edge(block, branch->getSuccessor(0))};
      if (branch->isConditional()) {
        edge(block, branch->getSuccessor(1));
        const auto* call = dyn_cast<llvm::CallInst>(branch->getCondition());
        if (call != nullptr && std::string_view(call->getCalledOperand()->getName()) == probe_calls::kCopy) {
          result = {.code = Code::copy,
                    .b = result.b,
                    .c = row_of(*call),
                    .extra = number_in(call->getArgOperand(0))};
        } else {
          result = {.code = Code::branch, .a = builder_.scalar(branch->getCondition()), .b = result.b};
        }
      }
      builder_.emit(result);
    } else if (const auto* selection = dyn_cast<llvm::SwitchInst>(&instruction)) {
      const std::uint32_t first = edge(block, selection->getDefaultDest());
      for (const auto& option : selection->cases()) {
        edge(block, option.getCaseSuccessor(),
             builder_.linkage().values_of(*option.getCaseValue())->at(0).bits);
      }
      builder_.emit({.code = Code::multiway,
                     .a = builder_.scalar(selection->getCondition()),
                     .b = first,
                     .c = selection->getNumCases()});
    } else if (const auto* leave = dyn_cast<llvm::ReturnInst>(&instruction)) {
      const llvm::Value* value = leave->getReturnValue();
      builder_.emit(
          {.code = Code::leave,
           .b = builder_.list(value != nullptr ? builder_.registers(value) : std::vector<Register>{})});
    } else if (llvm::isa<llvm::UnreachableInst>(instruction)) {
      builder_.emit({.code = Code::unreachable});
    } else {
      throw Untranslatable{llvm::isa<llvm::CallBrInst>(instruction) ? "inline assembly"
                                                                    : "exception handling"};
    }
  }

  /// The register that holds the row of the predicate that a probe call belongs to.
  Register row_of(const llvm::CallInst& call) {
    const PredicateId predicate =
        program_.unit.probes[static_cast<ProbeId>(number_in(call.getArgOperand(0)))].predicate;
    const auto [entry, is_new] = rows_.try_emplace(predicate);
    if (is_new) entry->second = builder_.fresh(32);
    return entry->second;
  }

  bool translate_marker(const llvm::CallInst& call, std::string_view name) {
    const auto argument = [&](unsigned index) { return builder_.scalar(call.getArgOperand(index)); };
    const auto number = [&](unsigned index) { return number_in(call.getArgOperand(index)); };
    if (name == probe_calls::kBegin) {
      builder_.emit({.code = Code::begin, .c = row_of(call), .extra = number(0)});
    } else if (name == probe_calls::kClause || name == probe_calls::kDecided) {
      builder_.emit({.code = name == probe_calls::kClause ? Code::clause : Code::decided,
                     .result = builder_.scalar(&call),
                     .a = argument(1),
                     .c = row_of(call),
                     .extra = number(0)});
    } else if (name == probe_calls::kCopied) {
      builder_.emit({.code = Code::copied, .a = argument(1)});
    } else if (name.starts_with(probe_calls::kSwitch)) {
      builder_.emit({.code = Code::cases, .a = argument(1), .extra = number(0)});
    } else if (name == probe_calls::kVisit) {
      builder_.emit({.code = Code::visit, .extra = number(0)});
    } else if (name == probe_calls::kAccess) {
      builder_.emit({.code = Code::access, .a = argument(1), .b = argument(2), .extra = number(0)});
    } else if (name == probe_calls::kMark) {
      builder_.emit({.code = Code::mark, .a = argument(1), .extra = number(0)});
    } else if (name == probe_calls::kVersion || name == probe_calls::kChecks) {
      builder_.emit(
          {.code = Code::version, .result = builder_.scalar(&call), .extra = name == probe_calls::kChecks});
    } else if (name == kCheckCall) {
      if (llvm::isa<llvm::ConstantInt>(call.getArgOperand(0)) &&
          call.getArgOperand(0) != call.getArgOperand(1))
        return true;
      builder_.emit({.code = Code::check,
                     .is_pointer = number(2) == kNullArgumentCheck,
                     .is_tolerated = number(2) == kShiftedValueCheck,
                     .undefined = behaviour_of_check(number(2)),
                     .a = argument(0),
                     .b = argument(1),
                     .extra = builder_.linkage().text(check_name(number(2)))});
    } else if (name == kObjectCall) {
      builder_.use_as_object(argument(0), number(1));
    } else if (name == "llvm.ubsantrap") {
      const Register one = builder_.number(1, 1);
      builder_.emit({.code = Code::check,
                     .undefined = behaviour_of_check(number(0)),
                     .a = one,
                     .b = one,
                     .extra = builder_.linkage().text(check_name(number(0)))});
    } else if (name.starts_with(kFailedAssertionCall)) {
      const Register one = builder_.number(1, 1);
      const std::string function = title_of(std::string(name.substr(kFailedAssertionCall.size())));
      builder_.emit({.code = Code::check,
                     .undefined = Undefined::library_argument,
                     .a = one,
                     .b = one,
                     .extra = builder_.linkage().text(function)});
    } else if (name == probe_calls::kUnsequenced) {
      const std::string what = "one operand changes a variable that another one uses, in no defined order";
      const Register one = builder_.number(1, 1);
      builder_.emit({.code = Code::check, .a = one, .b = one, .extra = builder_.linkage().text(what)});
      rule_out_proofs("operands that change and use one variable in no defined order");
    } else if (name == kBoundaryCall) {
      builder_.emit({.code = Code::operand});
      boundaries_.try_emplace(number(0), number(2) + 1).first->second[number(1)] = routine_.code.size();
    } else if (name.starts_with(kUnsetCall)) {
      for (const Register part : builder_.registers(&call))
        builder_.emit({.code = Code::unset, .result = part});
    } else {
      return name == probe_calls::kCopy;
    }
    return true;
  }

  void translate_call(const llvm::CallInst& call) {
    if (const auto* assembly = dyn_cast<llvm::InlineAsm>(call.getCalledOperand())) {
      const bool is_barrier =
          llvm::StringRef(assembly->getAsmString()).trim().empty() && call.getType()->isVoidTy() &&
          llvm::none_of(assembly->ParseConstraints(), [](const llvm::InlineAsm::ConstraintInfo& one) {
            return one.Type == llvm::InlineAsm::isOutput;
          });
      if (is_barrier) return builder_.call_library("__logicov_synchronise", {});
      throw Untranslatable{"inline assembly"};
    }
    const auto* function = dyn_cast<llvm::Function>(call.getCalledOperand());
    if (function != nullptr && translate_marker(call, function->getName())) return;
    if (const auto* intrinsic = dyn_cast<llvm::IntrinsicInst>(&call))
      return translate_intrinsic(builder_, *intrinsic);
    // Where a model gives up, the real function would go on.
    const auto primitive = function != nullptr ? primitive_named(function->getName()) : std::nullopt;
    routine_.is_inexact |= primitive == Primitive::inexact || primitive == Primitive::unsupported;

    std::vector<Register> arguments;
    for (unsigned index = 0; index < call.arg_size(); ++index) {
      if (index >= call.getFunctionType()->getNumParams() && call.isByValArgument(index)) {
        throw Untranslatable{"a large record as a variadic argument"};
      }
      llvm::append_range(arguments, builder_.registers(call.getArgOperand(index)));
      // Variable arguments go into memory as they are.
      if (index >= call.getFunctionType()->getNumParams() &&
          call.getArgOperand(index)->getType()->isPointerTy())
        arguments.back() = builder_.narrow(arguments.back());
    }
    const Register callee = builder_.scalar(call.getCalledOperand());
    builder_.call(callee, arguments, builder_.registers(&call));
    if (function != nullptr && function->isDeclaration() && call.hasRetAttr(llvm::Attribute::NonNull))
      check_not_null(call, kNullResultCheck);
  }

  Program& program_;
  Builder builder_;
  llvm::Function& function_;
  Routine& routine_;
  std::vector<const BasicBlock*> order_;
  llvm::DenseMap<const BasicBlock*, BlockIndex> indices_;
  std::map<PredicateId, Register> rows_;
  /// For each group of operands, one more than the position of each of its boundaries in the code.
  std::map<std::uint32_t, std::vector<std::uint32_t>> boundaries_;
};

}  // namespace

void translate_routine(Program& program, Linkage& linkage, llvm::Function& function) {
  Routine routine = Translator(program, linkage, function).translate();
  program.routines[linkage.routine_of(function)] = std::move(routine);
}

}  // namespace logicov::machine
