#include "solver/suite/differences.h"

#include <cmath>
#include <cstring>

namespace logicov::solver {
namespace {

/// GoogleTest takes values within four units in the last place for equal.
bool are_far_apart(Word a, Word b, unsigned width) {
  const long double x = to_real(a, width);
  const long double y = to_real(b, width);
  if (std::isnan(x) || std::isnan(y) || width > 64)
    return std::isnan(x) != std::isnan(y) || (!std::isnan(x) && x != y);
  const auto rank = [&](Word bits) {
    return (bits & sign_bit(width)) != 0 ? -static_cast<SignedWord>(bits & ~sign_bit(width))
                                         : static_cast<SignedWord>(bits);
  };
  return rank(a) - rank(b) > 4 || rank(b) - rank(a) > 4;
}

bool contradicts(const Unit& unit, const Observation& expected, const Observation& seen) {
  using enum Value::Kind;
  const Value& a = expected.value;
  const Value& b = seen.value;
  const unsigned width = expected.place.width;
  const TypeKind type = unit.types[expected.place.type].kind;
  if (type == TypeKind::pointer) {
    if (a.is_zero() || b.is_zero()) return a.is_zero() != b.is_zero();
    return a.kind == b.kind && (a != b || expected.text != seen.text);
  }
  if (a.kind == number && b.kind == number)
    return type == TypeKind::floating ? are_far_apart(a.bits, b.bits, width) : a.bits != b.bits;
  const auto sign = [&](const Value& value) {
    return value.kind == number ? to_signed(value.bits, width) <=> 0
                                : (value.kind == negative ? -1 : 1) <=> 0;
  };
  return sign(a) != sign(b);
}

bool has_reals(const Unit& unit, FormId id) {
  const Form& form = unit.forms[id];
  return (form.kind == Form::Kind::plain && unit.types[form.mirror].kind == TypeKind::floating) ||
         std::ranges::any_of(form.parts, [&](FormId part) { return has_reals(unit, part); });
}

bool notes_differ(const Unit& unit, const Adapter& adapter, const std::vector<Note>& a,
                  const std::vector<Note>& b) {
  const bool may_be_real = (adapter.result && has_reals(unit, *adapter.result)) ||
                           std::ranges::any_of(adapter.arguments, [&](const Adapter::Argument& one) {
                             return one.may_change && has_reals(unit, *one.form);
                           });
  for (std::size_t index = 0;
       index < std::min<std::size_t>({a.size(), b.size(), kAssertedParts}) && a[index] && b[index]; ++index) {
    if (a[index] == b[index]) continue;
    const std::size_t size = a[index]->size();
    if (!may_be_real || size != b[index]->size() || (size != 4 && size != 8))
      return size != 16 || !may_be_real;
    std::array<Word, 2> bits{};
    std::memcpy(bits.data(), a[index]->data(), size);
    std::memcpy(&bits[1], b[index]->data(), size);
    return are_far_apart(bits[0], bits[1], size * 8);
  }
  return false;
}

/// As the tests' own comparison does, this takes a value that is no plain number for any.
bool tells_effects_apart(const EffectLog& expected, const EffectLog& seen) {
  const auto agree = [](const std::optional<std::uint64_t>& a, const std::optional<std::uint64_t>& b) {
    return !a || !b || a == b;
  };
  const auto matches = [&](const Operand& a, const Operand& b) {
    if (a.kind == Operand::Kind::any || a.kind != b.kind) return true;
    if (a.kind == Operand::Kind::real)
      return std::fabs(to_real(a.bits, 64) - to_real(b.bits, 64)) <= 1e-9 * std::fabs(to_real(a.bits, 64));
    return a.bits == b.bits && a.text == b.text && std::ranges::equal(a.parts, b.parts, agree);
  };
  const auto are_alike = [&](const Effect* a, const Effect* b) {
    const auto [left, right] = std::ranges::mismatch(a->operands, b->operands, matches);
    return a->stub == b->stub && agree(a->address, b->address) &&
           (left == a->operands.end() || right == b->operands.end());
  };
  const std::vector<const Effect*> wanted = expected.one_by_one();
  const std::vector<const Effect*> given = seen.one_by_one();
  const auto [left, right] = std::ranges::mismatch(wanted, given, are_alike);
  return wanted.size() + expected.more != given.size() + seen.more ||
         (left != wanted.end() && right != given.end());
}

bool tells_stubs_apart(const Unit& unit, std::vector<StubLog>& expected, const std::vector<StubLog>& seen) {
  const auto is_mock = [&](FunctionId stub) {
    return unit.stand_in_for(stub) != nullptr && !unit.stand_in_for(stub)->mock.empty();
  };
  for (const StubLog& log : expected) {
    const auto found = std::ranges::find(seen, log.stub, &StubLog::stub);
    const StubLog other = found != seen.end() ? *found : StubLog{};
    if (log.calls != other.calls && (log.calls != 0 || log.is_decisive) &&
        (!is_mock(log.stub) || log.calls_at_end != other.calls_at_end))
      return true;
    for (const StubLog::Argument& argument : log.arguments) {
      const auto differs = [&](const StubLog::Argument& one) {
        return one.call == argument.call && one.parameter == argument.parameter &&
               contradicts(unit, argument.observed, one.observed);
      };
      if (!is_mock(log.stub) && std::ranges::any_of(other.arguments, differs)) return true;
    }
  }
  // A callback that a test does not pass has no stub there, but then no mutant can call it.
  const auto added = std::ranges::find_if(seen, [&](const StubLog& log) {
    return log.calls != 0 && std::ranges::count(expected, log.stub, &StubLog::stub) == 0;
  });
  if (added != seen.end()) expected.push_back({.stub = added->stub, .is_decisive = true});
  return added != seen.end();
}

}  // namespace

const Observation* mark_difference(const Unit& unit, std::vector<Observation>& expected,
                                   const std::vector<Observation>& seen) {
  for (Observation& one : expected) {
    const auto other = std::ranges::lower_bound(seen, one.place, {}, &Observation::place);
    if (other == seen.end() || other->place != one.place || !contradicts(unit, one, *other)) continue;
    one.is_decisive = true;
    return &one;
  }
  return nullptr;
}

bool tells_calls_apart(const Unit& unit, Test& test, const Expectations& seen) {
  Expectations& expected = test.expected;
  for (std::size_t call = 0; call < std::min(expected.results.size(), seen.results.size()); ++call) {
    CallResult& result = expected.results[call];
    const std::optional<Adapter>& adapter = unit.functions[test.plan.calls[call].function].adapter;
    if (adapter && notes_differ(unit, *adapter, result.notes, seen.results[call].notes)) return true;
    if (adapter && !adapter->object_type.empty()) continue;
    if (mark_difference(unit, result.returned, seen.results[call].returned) != nullptr) return true;
    if (!is_result_used(test.plan, call) &&
        mark_difference(unit, result.pointee, seen.results[call].pointee) != nullptr)
      return true;
  }
  const bool has_other_effects =
      expected.effects && seen.effects && tells_effects_apart(*expected.effects, *seen.effects);
  if (expected.ending == Ending::exits || expected.ending == Ending::aborts)
    return has_other_effects ||
           (expected.ending == Ending::exits && expected.exit_status != seen.exit_status);
  if (expected.error_number.value_or(0) != 0 && seen.error_number &&
      seen.error_number != expected.error_number)
    return true;
  return tells_stubs_apart(unit, expected.stubs, seen.stubs) || has_other_effects;
}

}  // namespace logicov::solver
