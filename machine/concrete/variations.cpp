// The part of the machine that runs a plan again as another compiler, build or library would, and keeps only
// what the runs agree on.
#include <algorithm>
#include <set>

#include "machine/concrete/machine.h"

namespace logicov::machine {
namespace {

bool is_same(const Observation& a, const Observation& b) {
  return a.place == b.place && a.value == b.value && a.text == b.text;
}

/// Takes out of one run's expectations what another's do not share.
class Agreement {
 public:
  /// Returns false if the two differ in something that a test cannot leave out.
  bool narrow(Expectations& expected, const Expectations& other, bool counts_calls) {
    if (expected.ending != other.ending || expected.exit_status != other.exit_status ||
        expected.results.size() != other.results.size())
      return false;
    for (std::size_t call = 0; call < expected.results.size(); ++call) {
      narrow(expected.results[call].returned, other.results[call].returned);
      narrow(expected.results[call].pointee, other.results[call].pointee);
      if (!narrow(expected.results[call].notes, other.results[call].notes)) return false;
    }
    for (std::size_t object = 0; object < expected.contents.size(); ++object)
      narrow(expected.contents[object], other.contents[object]);
    if (expected.error_number != other.error_number) {
      expected.error_number.reset();
      differs_ = true;
    }
    // Operands may call stubs in any order, and the calls are then only counted.
    expected.needs_hooks |= other.needs_hooks;
    if (expected.effects_in_copy != other.effects_in_copy)
      expected.effects = expected.effects_in_copy = std::nullopt;
    const std::size_t dropped =
        std::erase_if(expected.stubs, [&](StubLog& log) { return !narrow(log, other.stubs); });
    differs_ |= dropped != 0;
    return dropped == 0 || !counts_calls;
  }

  /// In more than the arguments of stubs.
  [[nodiscard]] bool differs() const { return differs_; }

 private:
  void narrow(std::vector<Observation>& seen, const std::vector<Observation>& other) {
    std::set<TypeId> texts;
    differs_ |= 0 != std::erase_if(seen, [&](const Observation& one) {
                  const auto match = std::ranges::lower_bound(other, one.place, {}, &Observation::place);
                  if (match != other.end() && is_same(one, *match)) return false;
                  if (one.place.width == 8) texts.insert(one.place.type);
                  return true;
                });
    // Where two texts differ, their other characters are equal only by chance.
    std::erase_if(seen, [&](const Observation& one) { return texts.contains(one.place.type); });
  }

  bool narrow(std::vector<Note>& notes, const std::vector<Note>& other) {
    if (notes.empty()) return true;
    if (notes.size() != other.size()) return false;
    for (std::size_t index = 0; index < notes.size(); ++index) {
      if (notes[index] == other[index]) continue;
      notes[index].reset();
      differs_ = true;
    }
    return true;
  }

  static bool narrow(StubLog& log, const std::vector<StubLog>& others) {
    const auto other = std::ranges::find(others, log.stub, &StubLog::stub);
    if (other == others.end() || other->calls != log.calls || other->calls_at_end != log.calls_at_end)
      return false;
    std::erase_if(log.arguments, [&](const StubLog::Argument& argument) {
      return std::ranges::none_of(other->arguments, [&](const StubLog::Argument& match) {
        return match.call == argument.call && match.parameter == argument.parameter &&
               is_same(match.observed, argument.observed);
      });
    });
    return true;
  }

  bool differs_ = false;
};

}  // namespace

struct Machine::Sample {
  bool is_clean = false;
  std::vector<EventId> events;  ///< In ascending order.
  Expectations expected;
  std::map<std::pair<GlobalId, std::uint32_t>, Word> globals;  ///< The bytes that were written and are known.

  [[nodiscard]] bool gives_result_of(const Sample& usual) const {
    Agreement agreement;
    Expectations shared = usual.expected;
    return is_clean && globals == usual.globals && agreement.narrow(shared, expected, true) &&
           !agreement.differs();
  }
};

Machine::Sample Machine::sample(const Plan& plan, bool takes_notes, const Variation& variation,
                                std::uint64_t step_limit) {
  run_once(plan, {.step_limit = step_limit, .observes = true, .takes_notes = takes_notes}, variation);
  if (run_.fault) return {};
  Sample result{true, run_.events, run_.expected};
  std::ranges::sort(result.events);
  for (const GlobalId global : run_.written_globals) {
    const Memory::Extent& extent = memory_[program_.object_of[global]];
    for (std::uint32_t at = extent.dirty_begin; at < extent.dirty_end; ++at) {
      const Datum byte = memory_.peek(extent.start + at, 8);
      if (memory_.was_written(extent.start + at) && byte.marks == 0) result.globals[{global, at}] = byte.bits;
    }
  }
  return result;
}

void Machine::confirm(const Plan& plan, RunOptions options) {
  // To look at a result may be undefined though the call is not.
  constexpr std::uint64_t kMostSteps = 4 * RunOptions::kMaxSteps;
  Sample usual = sample(plan, true, {}, kMostSteps);
  const bool takes_notes = usual.is_clean;
  if (!takes_notes) usual = sample(plan, false, {}, kMostSteps);
  // A variation that takes far longer has gone another way, and mostly waits for ever.
  const auto vary = [&, limit = std::min(16 * run_.steps + 50'000, kMostSteps)](const Variation& variation) {
    return sample(plan, takes_notes, variation, limit);
  };
  const bool uses_surroundings = run_.uses_surroundings;
  std::vector<OperandGroup> groups = run_.operand_groups;
  // The clean-up after an exception is compiled for the usual order.
  std::erase_if(groups, [&](const OperandGroup& group) {
    return unit_.rules().has_exceptions && group.unfinished != 0;
  });

  std::vector<Sample> others;
  std::optional<Fault> fault;
  if (!groups.empty()) {
    Variation reversed;
    for (const OperandGroup& group : groups) reversed.reversed.push_back(group.number);
    if (!others.emplace_back(vary(reversed)).gives_result_of(usual)) {
      const auto culprit = std::find_if(groups.begin(), groups.end() - 1, [&](const OperandGroup& group) {
        return !vary({{group.number}}).gives_result_of(usual);
      });
      const FunctionId called = unit_.subject_of(plan.calls.back().function);
      fault = {.cause = FaultCause::operand_order,
               .function = culprit->function.value_or(called),
               .line = culprit->function ? culprit->line : unit_.functions[called].location.line};
    }
  }
  if (uses_surroundings && !fault) {
    const Sample& other = others.emplace_back(vary({.has_other_surroundings = true}));
    if (run_.fault && run_.fault->kind() == FaultKind::outside_input) {
      fault = run_.fault;  // A longer path needs a larger buffer, which the plan can give.
    } else if (!other.is_clean ||
               !Agreement().narrow(usual.expected, other.expected, unit_.is_called_through_adapters())) {
      const FunctionId called = unit_.subject_of(plan.calls.back().function);
      fault = {.cause = FaultCause::depends_on_surroundings,
               .function = called,
               .line = unit_.functions[called].location.line};
    }
  }

  run_once(plan, options, {});
  if (fault) run_.fault = fault;
  if (run_.fault) return;
  for (const Sample& other : others) {
    // Paths through a graph follow the order in which Clang evaluates operands.
    std::erase_if(run_.events, [&](EventId event) {
      return unit_.probes[events_[event].probe].kind != ProbeKind::watch &&
             !std::ranges::binary_search(other.events, event);
    });
    if (options.observes) Agreement().narrow(run_.expected, other.expected, false);
  }
}

}  // namespace logicov::machine
