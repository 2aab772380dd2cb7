#include <fmt/format.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

#include "machine/ir/translate.h"

namespace logicov::machine {
namespace {

using llvm::CmpInst;
using llvm::dyn_cast;
using Llvm = llvm::Instruction;

std::optional<Op> op_of(unsigned opcode) {
  switch (opcode) {
    case Llvm::Add: return Op::add;
    case Llvm::Sub: return Op::subtract;
    case Llvm::Mul: return Op::multiply;
    case Llvm::UDiv: return Op::unsigned_divide;
    case Llvm::SDiv: return Op::signed_divide;
    case Llvm::URem: return Op::unsigned_remainder;
    case Llvm::SRem: return Op::signed_remainder;
    case Llvm::Shl: return Op::shift_left;
    case Llvm::LShr: return Op::logical_shift_right;
    case Llvm::AShr: return Op::arithmetic_shift_right;
    case Llvm::And: return Op::bit_and;
    case Llvm::Or: return Op::bit_or;
    case Llvm::Xor: return Op::bit_xor;
    case Llvm::FAdd: return Op::real_add;
    case Llvm::FSub: return Op::real_subtract;
    case Llvm::FMul: return Op::real_multiply;
    case Llvm::FDiv: return Op::real_divide;
    case Llvm::FPExt:
    case Llvm::FPTrunc: return Op::real_to_real;
    case Llvm::FPToSI: return Op::real_to_signed;
    case Llvm::FPToUI: return Op::real_to_unsigned;
    case Llvm::SIToFP: return Op::signed_to_real;
    case Llvm::UIToFP: return Op::unsigned_to_real;
    case Llvm::SExt: return Op::sign_extend;
    case Llvm::ZExt:
    case Llvm::Trunc:
    case Llvm::PtrToInt:
    case Llvm::IntToPtr:
    case Llvm::BitCast:
    case Llvm::AddrSpaceCast:
    case Llvm::Freeze: return Op::resize;
    default: return std::nullopt;
  }
}

Register compare(Builder& builder, CmpInst::Predicate predicate, Register a, Register b) {
  switch (predicate) {
    case CmpInst::ICMP_EQ: return builder.test(Op::equal, a, b);
    case CmpInst::ICMP_NE: return builder.test(Op::not_equal, a, b);
    case CmpInst::ICMP_ULT: return builder.test(Op::unsigned_less, a, b);
    case CmpInst::ICMP_ULE: return builder.test(Op::unsigned_less_equal, a, b);
    case CmpInst::ICMP_SLT: return builder.test(Op::signed_less, a, b);
    case CmpInst::ICMP_SLE: return builder.test(Op::signed_less_equal, a, b);
    case CmpInst::FCMP_OEQ: return builder.test(Op::real_equal, a, b);
    case CmpInst::FCMP_OLT: return builder.test(Op::real_less, a, b);
    case CmpInst::FCMP_OLE: return builder.test(Op::real_less_equal, a, b);
    case CmpInst::FCMP_UNO: return builder.test(Op::real_unordered, a, b);
    case CmpInst::FCMP_FALSE: return builder.number(0, 1);
    case CmpInst::FCMP_ONE: {
      const Register less = builder.test(Op::real_less, a, b);
      return builder.compute(Op::bit_or, less, builder.test(Op::real_less, b, a));
    }
    case CmpInst::ICMP_UGT:
    case CmpInst::ICMP_UGE:
    case CmpInst::ICMP_SGT:
    case CmpInst::ICMP_SGE:
    case CmpInst::FCMP_OGT:
    case CmpInst::FCMP_OGE: return compare(builder, CmpInst::getSwappedPredicate(predicate), b, a);
    default: return builder.negate(compare(builder, CmpInst::getInversePredicate(predicate), a, b));
  }
}

/// Where the element that `indices` name starts among the parts of an aggregate.
std::ptrdiff_t first_part(const Linkage& linkage, llvm::Type* type, llvm::ArrayRef<unsigned> indices) {
  std::size_t first = 0;
  for (const unsigned index : indices) {
    for (unsigned before = 0; before < index; ++before) {
      first += linkage.parts_of(llvm::ExtractValueInst::getIndexedType(type, before)).size();
    }
    type = llvm::ExtractValueInst::getIndexedType(type, index);
  }
  return static_cast<std::ptrdiff_t>(first);
}

/// GCC fuses a product with a later sum by default, also across statements.
bool is_product(const llvm::Value* value, unsigned depth = 0) {
  const auto* instruction = dyn_cast<Llvm>(value);
  if (instruction == nullptr || depth > 3) return false;
  if (instruction->getOpcode() != Llvm::FNeg && !llvm::isa<llvm::PHINode>(instruction))
    return instruction->getOpcode() == Llvm::FMul;
  return llvm::any_of(instruction->operands(),
                      [&](const llvm::Value* one) { return is_product(one, depth + 1); });
}

std::vector<Register> result_of(Builder& builder, const Llvm& instruction) {
  const auto operand = [&](unsigned index) { return builder.scalar(instruction.getOperand(index)); };
  const std::vector<Part> parts = builder.linkage().parts_of(instruction.getType());
  if (const auto* extract = dyn_cast<llvm::ExtractValueInst>(&instruction)) {
    const std::vector<Register> whole = builder.registers(extract->getAggregateOperand());
    const auto first =
        whole.begin() +
        first_part(builder.linkage(), extract->getAggregateOperand()->getType(), extract->getIndices());
    return {first, first + std::ssize(parts)};
  }
  if (const auto* insert = dyn_cast<llvm::InsertValueInst>(&instruction)) {
    std::vector<Register> whole = builder.registers(insert->getAggregateOperand());
    llvm::copy(builder.registers(insert->getInsertedValueOperand()),
               whole.begin() + first_part(builder.linkage(), insert->getType(), insert->getIndices()));
    return whole;
  }
  if (const auto* comparison = dyn_cast<CmpInst>(&instruction)) {
    const Register left = operand(0);
    const Register right = operand(1);
    std::vector<Instruction>& code = builder.routine().code;
    const std::size_t first = code.size();
    const Register result = compare(builder, comparison->getPredicate(), left, right);
    if (builder.target().has_narrow_pointers() && comparison->getOperand(0)->getType()->isPointerTy())
      code[first].is_pointer = true;
    return {result};
  }
  if (instruction.getType()->isVectorTy()) throw Untranslatable{"vector arithmetic"};
  if (llvm::isa<llvm::SelectInst>(instruction)) return {builder.select(operand(0), operand(1), operand(2))};

  const std::optional<Op> op = op_of(instruction.getOpcode());
  if (parts.size() != 1 || (!op && instruction.getOpcode() != Llvm::FNeg)) {
    throw Untranslatable{fmt::format("the LLVM instruction `{}`", instruction.getOpcodeName())};
  }
  const unsigned width = parts[0].width;
  if (!op) return {builder.compute(Op::bit_xor, operand(0), builder.number(sign_bit(width), width))};
  const auto resized = [&](Register value, unsigned to) {
    return builder.width_of(value) == to ? value : builder.convert(Op::resize, value, to);
  };
  if (llvm::isa<llvm::PtrToIntInst>(instruction)) return {resized(builder.narrow(operand(0)), width)};
  if (llvm::isa<llvm::IntToPtrInst>(instruction))
    return {builder.widen(resized(operand(0), builder.target().pointer_width))};
  if (*op == Op::resize) return {resized(operand(0), width)};
  if ((*op == Op::real_add || *op == Op::real_subtract) &&
      (is_product(instruction.getOperand(0)) || is_product(instruction.getOperand(1))))
    return {builder.chosen(builder.compute(*op, operand(0), operand(1)),
                           "a multiplication and an addition that a compiler may fuse")};
  return {is_unary(*op) ? builder.convert(*op, operand(0), width)
                        : builder.compute(*op, operand(0), operand(1))};
}

}  // namespace

void translate_arithmetic(Builder& builder, const Llvm& instruction) {
  builder.define(&instruction, result_of(builder, instruction));
}

}  // namespace logicov::machine
