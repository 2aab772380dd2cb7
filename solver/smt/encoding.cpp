#include "solver/smt/encoding.h"

#include <fmt/format.h>

#include <stdexcept>

#include "solver/smt/range.h"

namespace logicov::solver {
namespace {

using Kind = TermNode::Kind;

z3::expr low_bits(const z3::expr& bits, unsigned width) {
  return width == bits.get_sort().bv_size() ? bits : bits.extract(width - 1, 0);
}

z3::expr sign_extended(const z3::expr& bits, unsigned width) {
  return width == bits.get_sort().bv_size() ? bits : z3::sext(bits, width - bits.get_sort().bv_size());
}

}  // namespace

z3::expr_vector Encoding::add(std::span<const Term> cone) {
  z3::expr_vector definitions(context_);
  for (const Term term : cone) {
    if (!has(term)) {
      const z3::expr encoded = encode(term);
      encoded_.emplace(term, encoded.is_bv() && terms_.width(term) == 1 ? encoded == number(1, 1) : encoded);
    }
    // Equality of reals in SMT-LIB leaves the bits of a NaN open, as the hardware may.
    if (const auto real = reals_.find(term); real != reals_.end()) {
      definitions.push_back(
          z3::to_expr(context_, Z3_mk_fpa_to_fp_bv(context_, bits(term), real->second.get_sort())) ==
          real->second);
    }
  }
  return definitions;
}

z3::expr Encoding::truth(Term term) const {
  return encoded_.at(term);
}

z3::expr Encoding::bits(Term term) const {
  const z3::expr& encoded = encoded_.at(term);
  return encoded.is_bool() ? z3::ite(encoded, number(1, 1), number(0, 1)) : encoded;
}

z3::expr Encoding::number(Word value, unsigned width) const {
  if (width <= 64) return context_.bv_val(static_cast<std::uint64_t>(value), width);
  return context_.bv_val(fmt::to_string(value).c_str(), width);
}

z3::expr Encoding::encode(Term term) {
  const TermNode& node = terms_[term];
  switch (node.kind) {
    case Kind::constant:
      return node.width() == 1 ? context_.bool_val(node.bits != 0) : number(node.bits, node.width());
    case Kind::variable: {
      const std::string name = fmt::format("v{}", index_of(term));
      return node.width() == 1 ? context_.bool_const(name.c_str())
                               : context_.bv_const(name.c_str(), node.width());
    }
    case Kind::choice: return z3::ite(truth(node.a), encoded_.at(node.b), encoded_.at(node.c));
    case Kind::joined: return z3::concat(bits(node.a), bits(node.b));
    case Kind::slice: return bits(node.a).extract(node.bits + node.width() - 1, node.bits);
    case Kind::pointer: return bits(node.a) + bits(node.b);
    case Kind::operation: break;
  }
  if (!machine::is_real(node.operation.op)) return encode_integer(node);
  return machine::is_comparison(node.operation.op) ? compare_reals(node) : encode_real(term);
}

z3::expr Encoding::encode_integer(const TermNode& node) const {
  const machine::Op op = node.operation.op;
  const unsigned from = node.operation.from;
  if (from == 1 && op == machine::Op::bit_and) return truth(node.a) && truth(node.b);
  if (from == 1 && op == machine::Op::bit_xor)
    return node.b == Term::yes ? !truth(node.a) : truth(node.a) != truth(node.b);
  const z3::expr a = bits(node.a);
  if (op == machine::Op::sign_extend) return sign_extended(a, node.width());
  if (machine::is_unary(op)) return encode_count(node);

  const z3::expr b = bits(node.b);
  const auto overflows = [&](const z3::expr& exact) {
    return exact != sign_extended(low_bits(exact, from), exact.get_sort().bv_size());
  };
  switch (op) {
    case machine::Op::unsigned_divide: return z3::udiv(a, b);
    case machine::Op::unsigned_remainder: return z3::urem(a, b);
    case machine::Op::shift_left: return z3::shl(a, b);
    case machine::Op::logical_shift_right: return z3::lshr(a, b);
    case machine::Op::arithmetic_shift_right: return z3::ashr(a, b);
    case machine::Op::bit_and: return a & b;
    case machine::Op::bit_or: return a | b;
    case machine::Op::bit_xor: return a ^ b;
    case machine::Op::unsigned_less: return z3::ult(a, b);
    case machine::Op::signed_add_overflows: return overflows(z3::sext(a, 1) + z3::sext(b, 1));
    case machine::Op::signed_subtract_overflows: return overflows(z3::sext(a, 1) - z3::sext(b, 1));
    case machine::Op::signed_multiply_overflows: return overflows(z3::sext(a, from) * z3::sext(b, from));
    case machine::Op::unsigned_multiply_overflows:
      return (z3::zext(a, from) * z3::zext(b, from)).extract(2 * from - 1, from) != number(0, from);
    default: return encode_narrowed(node);
  }
}

/// C promotes everything to `int`, but these operations need no more bits than their values have.
z3::expr Encoding::encode_narrowed(const TermNode& node) const {
  const machine::Op op = node.operation.op;
  unsigned width = std::max(signed_width(terms_[node.a].range), signed_width(terms_[node.b].range));
  if (op == machine::Op::add || op == machine::Op::subtract || op == machine::Op::multiply)
    width = signed_width(node.range);
  if (op == machine::Op::signed_divide) ++width;
  width = std::min<unsigned>(width, node.operation.from);
  const z3::expr a = low_bits(bits(node.a), width);
  const z3::expr b = low_bits(bits(node.b), width);
  switch (op) {
    case machine::Op::equal: return a == b;
    case machine::Op::signed_less: return a < b;
    case machine::Op::add: return sign_extended(a + b, node.width());
    case machine::Op::subtract: return sign_extended(a - b, node.width());
    case machine::Op::multiply: return sign_extended(a * b, node.width());
    case machine::Op::signed_divide: return sign_extended(a / b, node.width());
    case machine::Op::signed_remainder: return sign_extended(z3::srem(a, b), node.width());
    default: throw std::logic_error("a term holds an operation that should have been rewritten");
  }
}

z3::expr Encoding::encode_count(const TermNode& node) const {
  const unsigned width = node.width();
  const z3::expr a = bits(node.a);
  const machine::Op op = node.operation.op;
  if (op == machine::Op::swap_bytes) {
    z3::expr_vector bytes(context_);
    for (unsigned bit = 0; bit < width; bit += 8) bytes.push_back(a.extract(bit + 7, bit));
    return z3::concat(bytes);
  }
  // An expression is never assigned over another: Z3 4.8 leaks on a move, which makes its end slow.
  z3::expr_vector steps(context_);
  steps.push_back(number(op == machine::Op::count_ones ? 0 : width, width));
  for (unsigned index = 0; index < width; ++index) {
    const unsigned bit = op == machine::Op::trailing_zeros ? width - 1 - index : index;
    const z3::expr if_set =
        op == machine::Op::count_ones ? steps.back() + number(1, width) : number(width - 1 - index, width);
    steps.push_back(z3::ite(a.extract(bit, bit) == number(1, 1), if_set, steps.back()));
  }
  return steps.back();
}

/// Done on the bits, so that code which only compares reals needs no floating-point theory.
z3::expr Encoding::compare_reals(const TermNode& node) const {
  const unsigned width = node.operation.from;
  const auto magnitude = [&](Term term) { return bits(term) & number(sign_bit(width) - 1, width); };
  const auto rank = [&](Term term) {
    return z3::ite(bits(term) < number(0, width), -magnitude(term), magnitude(term));
  };
  const z3::expr infinity = number(from_real(std::numeric_limits<long double>::infinity(), width), width);
  const z3::expr ordered = z3::ule(magnitude(node.a), infinity) && z3::ule(magnitude(node.b), infinity);
  switch (node.operation.op) {
    case machine::Op::real_equal: return ordered && rank(node.a) == rank(node.b);
    case machine::Op::real_less: return ordered && rank(node.a) < rank(node.b);
    case machine::Op::real_less_equal: return ordered && rank(node.a) <= rank(node.b);
    default: return !ordered;
  }
}

z3::sort Encoding::real_sort(unsigned width) const {
  return width == 32 ? context_.fpa_sort(8, 24) : context_.fpa_sort(11, 53);
}

z3::expr Encoding::real(Term term) const {
  if (const auto known = reals_.find(term); known != reals_.end()) return known->second;
  return z3::to_expr(context_, Z3_mk_fpa_to_fp_bv(context_, bits(term), real_sort(terms_.width(term))));
}

z3::expr Encoding::encode_real(Term term) {
  const TermNode& node = terms_[term];
  const unsigned width = node.width();
  const auto wrap = [&](Z3_ast ast) { return z3::to_expr(context_, ast); };
  if (node.is(machine::Op::real_to_signed) || node.is(machine::Op::real_to_unsigned)) {
    const z3::expr toward_zero = wrap(Z3_mk_fpa_rtz(context_));
    return wrap((node.is(machine::Op::real_to_signed) ? Z3_mk_fpa_to_sbv : Z3_mk_fpa_to_ubv)(
        context_, toward_zero, real(node.a), width));
  }
  const z3::expr nearest = wrap(Z3_mk_fpa_rne(context_));
  const auto result = [&] {
    const auto binary = [&](auto make) { return wrap(make(context_, nearest, real(node.a), real(node.b))); };
    switch (node.operation.op) {
      case machine::Op::real_add: return binary(Z3_mk_fpa_add);
      case machine::Op::real_subtract: return binary(Z3_mk_fpa_sub);
      case machine::Op::real_multiply: return binary(Z3_mk_fpa_mul);
      case machine::Op::real_divide: return binary(Z3_mk_fpa_div);
      case machine::Op::real_to_real:
        return wrap(Z3_mk_fpa_to_fp_float(context_, nearest, real(node.a), real_sort(width)));
      case machine::Op::signed_to_real:
        return wrap(Z3_mk_fpa_to_fp_signed(context_, nearest, bits(node.a), real_sort(width)));
      default: return wrap(Z3_mk_fpa_to_fp_unsigned(context_, nearest, bits(node.a), real_sort(width)));
    }
  };
  reals_.emplace(term, result());
  return context_.bv_const(fmt::format("r{}", index_of(term)).c_str(), width);
}

}  // namespace logicov::solver
