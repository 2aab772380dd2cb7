#include "model/test.h"

#include "model/unit.h"

#include <algorithm>

namespace logicov::inline model {

bool asserts_something(const Unit& unit, const Test& test) {
  const Expectations& expected = test.expected;
  for (std::size_t call = 0; call < expected.results.size(); ++call) {
    const std::optional<Adapter>& adapter = unit.functions[test.plan.calls[call].function].adapter;
    const CallResult& result = expected.results[call];
    if (!result.notes.empty() || (!result.returned.empty() && (!adapter || adapter->object_type.empty())))
      return true;
  }
  return expected.ending != Ending::returns || expected.effects || !expected.stubs.empty() ||
         expected.error_number.value_or(0) != 0 ||
         !std::ranges::all_of(expected.contents, &std::vector<Observation>::empty);
}

std::string outcome_of(const Test& test) {
  const Expectations& expected = test.expected;
  std::string text;
  const auto put = [&](auto number) { text += std::to_string(static_cast<std::uint64_t>(number)) + ' '; };
  const auto put_all = [&](const std::vector<Observation>& observations) {
    for (const Observation& seen : observations) {
      put(seen.place.bit_offset);
      put(seen.value.kind);
      put(seen.value.bits);
      put(seen.value.bits >> 64U);
      text += seen.text;
    }
  };
  put(expected.ending);
  put(expected.exit_status);
  put(expected.error_number.value_or(0));
  for (std::size_t call = test.plan.calls.size() - 1 - test.checks; call < expected.results.size(); ++call) {
    put_all(expected.results[call].returned);
    put_all(expected.results[call].pointee);
    for (const Note& note : expected.results[call].notes) text += note.value_or("") + ',';
  }
  for (std::size_t object = 0; object < expected.contents.size(); ++object) {
    if (expected.contents[object].empty()) continue;
    put(test.plan.objects[object].global.value_or(GlobalId{}));
    put_all(expected.contents[object]);
  }
  for (const StubLog& log : expected.stubs) {
    put(log.stub);
    put(log.calls_at_end);
    for (const StubLog::Argument& argument : log.arguments) put_all({argument.observed});
  }
  for (const Effect& effect : expected.effects.value_or(EffectLog{}).listed) {
    put(effect.stub);
    put(effect.times);
    for (const Operand& operand : effect.operands) {
      put(operand.bits);
      text += operand.text;
      for (const std::optional<std::uint64_t>& part : operand.parts) put(part.value_or(0));
    }
  }
  return text;
}

}  // namespace logicov::inline model
