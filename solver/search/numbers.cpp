#include "solver/search/numbers.h"

#include <array>
#include <cmath>
#include <limits>

namespace logicov::solver {
namespace {

Word vary_integer(unsigned width, Word bits, const FunctionIndex::Facts& facts, Random& random) {
  const auto nudge = [&] { return static_cast<Word>(SignedWord{random.between(-1, 1)}); };
  const auto signed_of = [&](Word magnitude) { return random.one_in(2) ? magnitude : -magnitude; };
  const Word any = Word{random.next()} << 64U | random.next();
  switch (random.below(12)) {
    case 0: return random.below(3);
    case 1: return static_cast<Word>(SignedWord{random.between(-4, 16)});
    case 2:
    case 3: return facts.numbers.empty() ? nudge() : random.pick(facts.numbers) + nudge();
    case 4: return bits + signed_of(1);
    case 5: return bits + signed_of(1 + random.below(16));
    case 6: return bits + signed_of(any & mask_of(1 + random.below(width)));
    case 7: return bits ^ Word { 1 } << random.below(width);
    case 8: return signed_of(any & mask_of(1 + random.below(std::min(width, 12U))));
    case 9: return signed_of(any & mask_of(1 + random.below(width)));
    case 10:
      return (random.one_in(2) ? sign_bit(width) : signed_of(Word{1} << random.below(width))) + nudge();
    default:
      return random.one_in(2)   ? -bits
             : random.one_in(2) ? bits * 2
                                : static_cast<Word>(to_signed(bits, width) / 2);
  }
}

Word vary_real(unsigned width, Word bits, const FunctionIndex::Facts& facts, Random& random) {
  using Limits = std::numeric_limits<long double>;
  const long double real = to_real(bits, width);
  const long double sign = random.one_in(3) ? -1 : 1;
  const int max_exponent = width == 32 ? 150 : 1075;
  const auto other = [&]() -> long double {
    switch (random.below(9)) {
      case 0:
        return sign *
               random.pick(std::array{0.0L, 1.0L, 0.5L, 2.0L, Limits::infinity(), Limits::quiet_NaN()});
      case 1: return random.between(-8, 32);
      case 2: return facts.reals.empty() ? sign : random.pick(facts.reals) + random.between(-1, 1);
      case 3:
        return facts.numbers.empty()
                   ? sign
                   : static_cast<long double>(static_cast<SignedWord>(random.pick(facts.numbers)));
      case 4: return std::ldexp(sign, static_cast<int>(random.between(-max_exponent, max_exponent)));
      case 5: return real + std::ldexp(sign, static_cast<int>(random.between(-6, 10)));
      case 6: return std::ldexp(real, static_cast<int>(random.between(-4, 4)));
      case 7: return real * (1 + std::ldexp(sign, -static_cast<int>(random.below(54))));
      default: return random.one_in(2) ? -real : std::trunc(real);
    }
  };
  // Not every pattern of 80 bits is a number that a test could write.
  return width <= 64 && random.one_in(4) ? vary_integer(width, bits, facts, random)
                                         : from_real(other(), width);
}

}  // namespace

Word vary_number(const Type& type, unsigned width, Word bits, const FunctionIndex::Facts& facts,
                 Random& random) {
  if (type.kind == TypeKind::boolean) return bits ^ 1U;
  if (type.kind == TypeKind::floating) return vary_real(width, bits, facts, random) & mask_of(width);
  if (!type.enumerators.empty() && !random.one_in(8))
    return random.pick(type.enumerators).value & mask_of(width);
  if (type.is_character() && random.one_in(3)) return random.between(' ', '~');
  if (type.is_character() && !facts.numbers.empty() && random.one_in(2))
    return random.pick(facts.numbers) & mask_of(width);
  return vary_integer(width, bits, facts, random) & mask_of(width);
}

std::optional<Word> substitute(const Type& type, unsigned width, Word bits,
                               const machine::Comparison& comparison, Word from, Word to) {
  const bool is_real = type.kind == TypeKind::floating;
  if (comparison.is_real) {
    const long double own = is_real ? to_real(bits, width) : static_cast<long double>(to_signed(bits, width));
    const long double target = to_real(to, comparison.width);
    if (own != to_real(from, comparison.width)) return std::nullopt;
    if (is_real) return from_real(target, width);
    return std::fabs(target) < 1e18L ? std::optional(static_cast<Word>(static_cast<SignedWord>(target)))
                                     : std::nullopt;
  }
  if (width <= comparison.width) {
    const bool is_same =
        from == bits || from == (static_cast<Word>(to_signed(bits, width)) & mask_of(comparison.width));
    return is_same ? std::optional(to) : std::nullopt;
  }
  // Code that takes a wide value apart compares one word of it, often without its sign.
  for (unsigned shift = 0; width <= 64 && shift + comparison.width <= width; shift += comparison.width) {
    for (const Word mask : {mask_of(comparison.width), mask_of(comparison.width) >> 1U}) {
      if ((bits >> shift & mask) == from && (shift == 0 ? !is_real || from != 0 : is_real))
        return (bits & ~(mask << shift)) | (to & mask) << shift;
    }
  }
  return std::nullopt;
}

Word move_by_difference(const Type& type, unsigned width, Word bits, const machine::Comparison& comparison,
                        Word from, Word to, Random& random) {
  long double difference = comparison.is_real
                               ? to_real(to, comparison.width) - to_real(from, comparison.width)
                               : static_cast<long double>(to_signed(to - from, comparison.width));
  const bool is_reversed = random.one_in(3);
  if (type.kind == TypeKind::floating)
    return from_real(to_real(bits, width) + (is_reversed ? -difference : difference), width);
  if (!(std::fabs(difference) < 1e19L)) difference = 1;
  const auto step = static_cast<Word>(static_cast<SignedWord>(difference));
  return is_reversed ? bits - step : bits + step;
}

}  // namespace logicov::solver
