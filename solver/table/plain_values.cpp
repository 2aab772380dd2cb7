#include "solver/table/plain_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "solver/smt/evaluate.h"

namespace logicov::solver {
namespace {

constexpr int kSmall = 12;

bool is_real(const Type& type) {
  return type.kind == TypeKind::floating;
}

long double number_of(const Type& type, Word bits) {
  if (is_real(type)) return to_real(bits, type.width);
  return static_cast<long double>(type.is_signed ? to_signed(bits, type.width)
                                                 : static_cast<SignedWord>(bits));
}

Word bits_of(const Type& type, long double number) {
  if (is_real(type)) return from_real(number, type.width);
  return std::fabs(number) < 0x1p64L
             ? static_cast<Word>(static_cast<SignedWord>(number)) & mask_of(type.width)
             : 0;
}

/// Less is plainer: what has a name or is printable, then what is short, then what is small and positive.
using Cost = std::tuple<bool, std::size_t, long double, bool>;

Cost cost_of(const Type& type, Word bits) {
  const long double number = number_of(type, bits);
  if (!std::isfinite(number)) return {true, std::isnan(number) ? 1 : 0, 0, std::signbit(number)};
  const bool is_odd =
      type.is_character()
          ? number < ' ' || number > '~'
          : !type.enumerators.empty() && std::ranges::count(type.enumerators, bits, &Enumerator::value) == 0;
  const std::size_t length = !is_real(type) ? 0
                             : type.width == 32
                                 ? fmt::formatted_size("{}", std::fabs(static_cast<float>(number)))
                                 : fmt::formatted_size("{}", std::fabs(static_cast<double>(number)));
  return {is_odd, length, std::fabs(number), std::signbit(number)};
}

std::set<long double> constants_of(const GroupTerms& group) {
  std::vector<Term> roots;
  roots.reserve(group.letters.size());
  for (const Letter& letter : group.letters) roots.push_back(letter.value);
  std::set<long double> constants;
  for (const Term term : cone_of(group.terms, roots)) {
    const TermNode& node = group.terms[term];
    const bool takes_reals = node.kind == TermNode::Kind::operation &&
                             node.operation.op >= machine::Op::real_equal &&
                             node.operation.op <= machine::Op::real_divide;
    for (unsigned index = 0; index < node.arity(); ++index) {
      const std::optional<Word> bits = group.terms.value(node.operand(index));
      if (!bits) continue;
      const unsigned width = group.terms.width(node.operand(index));
      const long double number =
          takes_reals ? to_real(*bits, width) : static_cast<long double>(to_signed(*bits, width));
      if (std::isfinite(number)) constants.insert(number);
    }
  }
  return constants;
}

std::vector<Word> plain_values_of(const Type& type, const std::set<long double>& constants) {
  std::set<Word> values{sign_bit(type.width), sign_bit(type.width) - 1};
  if (is_real(type)) values = {bits_of(type, INFINITY), bits_of(type, -INFINITY), bits_of(type, NAN)};
  for (const long double fraction : {0.1L, 0.25L, 0.5L, 1.5L})
    values.insert({bits_of(type, fraction), bits_of(type, -fraction)});
  // Half the range is where a sum of two like values starts to overflow.
  if (!is_real(type) && type.width > 2)
    values.insert({sign_bit(type.width - 1), sign_bit(type.width) | sign_bit(type.width - 1)});
  for (const Enumerator& enumerator : type.enumerators) values.insert(enumerator.value & mask_of(type.width));
  if (type.is_character()) values.insert({'a', 'A', '0', ' '});
  for (int small = -kSmall; small <= kSmall; ++small) values.insert(bits_of(type, small));
  std::optional<long double> before;
  for (const long double constant : constants) {
    for (const int step : {-1, 0, 1}) {
      values.insert({bits_of(type, constant + step), bits_of(type, std::trunc(constant) + step)});
    }
    values.insert(bits_of(type, -constant));
    if (before) values.insert(bits_of(type, (*before + constant) / 2));
    before = constant;
  }
  std::multimap<Cost, Word> by_cost;
  for (const Word bits : values) by_cost.emplace(cost_of(type, bits), bits);
  std::vector<Word> sorted;
  sorted.reserve(by_cost.size());
  for (const auto& [cost, bits] : by_cost) sorted.push_back(bits);
  return sorted;
}

}  // namespace

Choices plain_values(const GroupTerms& group) {
  const std::set<long double> constants = constants_of(group);
  Choices choices;
  for (const GroupTerms::Input& input : group.inputs)
    choices.push_back(plain_values_of(*input.type, constants));
  return choices;
}

std::size_t rank_among(std::span<const Word> choices, const Type& type, Word bits) {
  const auto cost = [&](Word choice) { return cost_of(type, choice); };
  return std::ranges::lower_bound(choices, cost(bits), {}, cost) - choices.begin();
}

}  // namespace logicov::solver
