#include <fmt/format.h>
#include <llvm/IR/IntrinsicInst.h>

#include "machine/environment/variadic_arguments.h"
#include "machine/ir/llvm_versions.h"
#include "machine/ir/mathematics.h"
#include "machine/ir/translate.h"

namespace logicov::machine {
namespace {

namespace id = llvm::Intrinsic;
using Registers = std::vector<Register>;

Register magnitude(Builder& builder, Register real) {
  const unsigned width = builder.width_of(real);
  return builder.compute(Op::bit_and, real, builder.number(sign_bit(width) - 1, width));
}

/// `llvm.is.fpclass`, on the encoding: each class is a range of magnitudes.
Register is_in_class(Builder& builder, Register real, const llvm::fltSemantics& format, unsigned classes) {
  const unsigned width = builder.width_of(real);
  const auto at_least = [&, size = magnitude(builder, real)](const llvm::APFloat& bound, unsigned plus = 0) {
    const llvm::APInt bits = bound.bitcastToAPInt().zext(kMaxWidth) + plus;
    const Word limit = Word{bits.extractBitsAsZExtValue(64, 64)} << 64U | bits.extractBitsAsZExtValue(64, 0);
    return builder.test(Op::unsigned_less_equal, builder.number(limit, width), size);
  };
  const Register is_negative = builder.test(Op::signed_less, real, builder.number(0, width));
  const auto wanted = [&](unsigned if_negative, unsigned if_positive) {
    return builder.select(is_negative, builder.number((classes & if_negative) != 0, 1),
                          builder.number((classes & if_positive) != 0, 1));
  };
  Register result = wanted(llvm::fcNegZero, llvm::fcPosZero);
  const auto from = [&](Register reached, unsigned if_negative, unsigned if_positive) {
    result = builder.select(reached, wanted(if_negative, if_positive), result);
  };
  from(at_least(llvm::APFloat::getSmallest(format)), llvm::fcNegSubnormal, llvm::fcPosSubnormal);
  from(at_least(llvm::APFloat::getSmallestNormalized(format)), llvm::fcNegNormal, llvm::fcPosNormal);
  from(at_least(llvm::APFloat::getInf(format)), llvm::fcNegInf, llvm::fcPosInf);
  from(at_least(llvm::APFloat::getInf(format), 1), llvm::fcSNan, llvm::fcSNan);
  from(at_least(llvm::APFloat::getQNaN(format)), llvm::fcQNan, llvm::fcQNan);
  return result;
}

/// The high or the low half of `high:low`, shifted by `amount`.
Register funnel_shift(Builder& builder, Register high, Register low, Register amount, bool leftward) {
  const Register width = builder.number(builder.width_of(high), builder.width_of(high));
  const Register near = builder.compute(Op::unsigned_remainder, amount, width);
  // The other half moves by the rest of the width, in two steps so that neither is by all of it.
  const Register one = builder.number(1, builder.width_of(high));
  const Register far = builder.compute(Op::subtract, builder.compute(Op::subtract, width, one), near);
  const auto shifted = [&](Op op, Register half, bool is_near) {
    return is_near ? builder.compute(op, half, near)
                   : builder.compute(op, builder.compute(op, half, one), far);
  };
  const Register upper = shifted(Op::shift_left, high, leftward);
  return builder.compute(Op::bit_or, upper, shifted(Op::logical_shift_right, low, !leftward));
}

/// `llvm.modf`: the fraction, which has the sign of `real` and is zero for an infinity, and the whole part.
Registers split_off_fraction(Builder& builder, Register real, const std::string& type_suffix) {
  const unsigned width = builder.width_of(real);
  const Register whole = builder.fresh(width);
  builder.call_library("trunc" + type_suffix, {real}, Registers{whole});
  const Register is_whole = builder.test(Op::real_equal, real, whole);
  const Register rest = builder.compute(Op::real_subtract, real, whole);
  const Register fraction = builder.select(is_whole, builder.number(0, width), rest);
  const Register sign = builder.compute(Op::bit_and, real, builder.number(sign_bit(width), width));
  return {builder.compute(Op::bit_or, fraction, sign), whole};
}

/// An intrinsic such as `llvm.floor.f32` is the library's function of that name.
Registers call_mathematics(Builder& builder, const llvm::IntrinsicInst& call, const Registers& arguments) {
  std::string name = id::getBaseName(call.getIntrinsicID()).drop_front(5).str();
  if (name == "maxnum" || name == "minnum") name = "f" + name.substr(0, 3);
  const llvm::Type* type = call.arg_empty() ? call.getType() : call.getArgOperand(0)->getType();
  const std::string suffix = type->isFloatTy() ? "f" : type->isX86_FP80Ty() ? "l" : "";
  if (name == "modf") return split_off_fraction(builder, arguments[0], suffix);
  const std::string symbol = name + suffix;
  if (math_function_named(symbol) == nullptr || call.getType()->isStructTy()) {
    throw Untranslatable{fmt::format("the builtin `{}`", name)};
  }
  const Registers results{builder.fresh(call.getType()->getPrimitiveSizeInBits())};
  builder.call_library(symbol, arguments, results);
  return results;
}

Registers results_of(Builder& builder, const llvm::IntrinsicInst& call) {
  Registers x;
  for (const llvm::Value* argument : call.args()) {
    if (argument->getType()->isSized()) x.push_back(builder.scalar(argument));
  }
  const unsigned width = x.empty() ? 0 : builder.width_of(x[0]);
  const auto with_flag = [&](Op op, Op flag) {
    return Registers{builder.compute(op, x[0], x[1]), builder.test(flag, x[0], x[1])};
  };
  const auto pick = [&](Op less, int first) {
    return builder.select(builder.test(less, x[0], x[1]), x[first], x[1 - first]);
  };
  const auto on_bytes = [&](const char* symbol, Register target, Register source, Register size) {
    if (const auto* block = llvm::dyn_cast<llvm::MemIntrinsic>(&call)) {
      refuse_fixed_address(builder, *block->getRawDest(), block->isVolatile());
      if (const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(block))
        refuse_fixed_address(builder, *copy->getRawSource(), block->isVolatile());
    }
    builder.call_library(symbol, {target, source, builder.convert(Op::resize, size, kPointerWidth)});
    return Registers{};
  };

  switch (call.getIntrinsicID()) {
    case id::sadd_with_overflow: return with_flag(Op::add, Op::signed_add_overflows);
    case id::ssub_with_overflow: return with_flag(Op::subtract, Op::signed_subtract_overflows);
    case id::smul_with_overflow: return with_flag(Op::multiply, Op::signed_multiply_overflows);
    case id::umul_with_overflow: return with_flag(Op::multiply, Op::unsigned_multiply_overflows);
    case id::usub_with_overflow: return with_flag(Op::subtract, Op::unsigned_less);
    case id::uadd_with_overflow: {
      const Register sum = builder.compute(Op::add, x[0], x[1]);
      return {sum, builder.test(Op::unsigned_less, sum, x[0])};
    }
    case id::ctpop: return {builder.convert(Op::count_ones, x[0], width)};
    case id::ctlz: return {builder.convert(Op::leading_zeros, x[0], width)};
    case id::cttz: return {builder.convert(Op::trailing_zeros, x[0], width)};
    case id::bswap: return {builder.convert(Op::swap_bytes, x[0], width)};
    case id::fshl: return {funnel_shift(builder, x[0], x[1], x[2], true)};
    case id::fshr: return {funnel_shift(builder, x[0], x[1], x[2], false)};
    case id::smin: return {pick(Op::signed_less, 0)};
    case id::smax: return {pick(Op::signed_less, 1)};
    case id::umin: return {pick(Op::unsigned_less, 0)};
    case id::umax: return {pick(Op::unsigned_less, 1)};
    case id::abs: {
      const Register zero = builder.number(0, width);
      const Register negated = builder.compute(Op::subtract, zero, x[0]);
      return {builder.select(builder.test(Op::signed_less, x[0], zero), negated, x[0])};
    }
    case id::fabs: return {magnitude(builder, x[0])};
    case id::copysign: {
      const Register sign = builder.compute(Op::bit_and, x[1], builder.number(sign_bit(width), width));
      return {builder.compute(Op::bit_or, magnitude(builder, x[0]), sign)};
    }
    case id::is_fpclass:
      return {is_in_class(builder, x[0], call.getArgOperand(0)->getType()->getFltSemantics(),
                          llvm::cast<llvm::ConstantInt>(call.getArgOperand(1))->getZExtValue())};
    case id::memcpy: return on_bytes("llvm.memcpy", x[0], x[1], x[2]);
    case id::memmove: return on_bytes("llvm.memmove", x[0], x[1], x[2]);
    case id::memset: return on_bytes("llvm.memset", x[0], x[1], x[2]);
    case id::vacopy:
      return on_bytes("llvm.memcpy", x[0], x[1],
                      builder.number(va_list_of(builder.target()).size, kPointerWidth));
    case id::vastart:
      if (va_list_of(builder.target()).size == 0) throw Untranslatable{"variable arguments on this target"};
      builder.call_library("llvm.va_start", x);
      return {};
    case id::expect:
    case id::threadlocal_address: return {x[0]};
    case id::is_constant: return {builder.chosen(builder.number(0, 1), "`__builtin_constant_p`")};
    case id::stacksave: return {builder.number(0, kPointerWidth)};
    case id::objectsize:
      return {builder.chosen(
          builder.number(llvm::cast<llvm::ConstantInt>(call.getArgOperand(1))->isOne() ? 0 : ~Word{0},
                         call.getType()->getIntegerBitWidth()),
          "`__builtin_object_size`")};
    case id::invariant_start: return {builder.number(0, kPointerWidth)};

    case id::lifetime_start:
    case id::lifetime_end:
      builder.emit({.code = Code::life,
                    .a = x[kLifetimeVariable],
                    .extra = call.getIntrinsicID() == id::lifetime_start});
      return {};
    case id::experimental_noalias_scope_decl:
    case id::stackrestore:
    case id::vaend:
    case id::assume:
    case id::prefetch: return {};
    default: return call_mathematics(builder, call, x);
  }
}

}  // namespace

void translate_intrinsic(Builder& builder, const llvm::IntrinsicInst& call) {
  builder.define(&call, results_of(builder, call));
}

}  // namespace logicov::machine
