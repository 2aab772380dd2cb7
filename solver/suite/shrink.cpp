#include "solver/suite/shrink.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "machine/plan/editing.h"
#include "model/conventions.h"
#include "solver/search/blame.h"
#include "solver/suite/shrinker.h"

namespace logicov::solver {
namespace {

constexpr std::uint64_t kMaxShrinkSteps = 12'000'000;
constexpr unsigned kMaxPasses = 4;
constexpr std::uint64_t kMaxFittedLength = 4096;

template <class Items>
void erase_range(Items& items, std::size_t begin, std::size_t end) {
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(begin),
              items.begin() + static_cast<std::ptrdiff_t>(end));
}

}  // namespace

Plan shrink(machine::Machine& machine, Plan plan, const Acceptance& acceptance, const Budget& budget) {
  return Shrinker(machine, std::move(plan), acceptance, budget).shrink();
}

Shrinker::Shrinker(machine::Machine& machine, Plan plan, const Acceptance& acceptance, const Budget& budget)
    : machine_(machine),
      unit_(machine.program().unit),
      plan_(std::move(plan)),
      acceptance_(acceptance),
      budget_(budget),
      step_limit_(std::min(2 * machine.run(plan_).steps + 2000, machine::RunOptions::kMaxSteps)) {}

bool Shrinker::attempt(const std::function<void(Plan&)>& change) {
  if (steps_ > kMaxShrinkSteps || budget_.is_spent()) return false;
  Plan changed = plan_;
  change(changed);
  if (changed == plan_) return false;
  const machine::Run& run = machine_.run(changed, {.step_limit = step_limit_});
  steps_ += run.steps + 100;
  const Work before = machine_.work();
  const bool is_accepted = run.calls_made == changed.calls.size() && acceptance_(changed, run);
  // To accept a plan may take a run of each of many mutants.
  steps_ += (machine_.work() - before) / 4;
  if (!is_accepted) return false;
  plan_ = std::move(changed);
  return true;
}

void Shrinker::remove_ranges(const std::function<std::size_t()>& count,
                             const std::function<void(Plan&, std::size_t, std::size_t)>& remove) {
  for (std::size_t length = count(); length > 0; length = length == 1 ? 0 : (length + 1) / 2) {
    for (std::size_t end = count(); end > 0;) {
      const std::size_t begin = end - std::min(end, length);
      attempt([&](Plan& plan) { remove(plan, begin, end); });
      end = std::min(begin, count());
    }
  }
}

void Shrinker::bisect(Word low, Word high, const std::function<bool(Word)>& will_do) {
  while (low < high) {
    // A far bound is approached by its number of digits first.
    const Word middle = high / 256 > low ? low * 16 + 1 : low + (high - low) / 2;
    if (will_do(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
}

Plan Shrinker::shrink() {
  Plan before;
  for (unsigned pass = 0; pass < kMaxPasses && before != plan_; ++pass) {
    before = plan_;
    if (unit_.is_called_through_adapters()) merge_objects();
    shrink_calls();
    shrink_scripts();
    separate_arguments();
    prefer_stand_ins();
    machine::tidy(plan_);
    for (std::size_t object = 0; object < plan_.objects.size(); ++object) shrink_object(object);
    machine::tidy(plan_);
    shrink_numbers();
    machine::tidy(plan_);
  }
  fit_lengths();
  fill_modified_registers();
  return std::move(plan_);
}

/// If a register that is read and then written held zero, a test could not tell `|=` from `=`.
void Shrinker::fill_modified_registers() {
  if (plan_.wait_steps != 0 || !unit_.drives_hardware()) return;
  for (const machine::StubUse& use : std::vector(machine_.run(plan_).stubs)) {
    if (!use.is_written || use.calls == 0 || plan_.script_of(use.stub) != nullptr) continue;
    const Word bits = Word{0xAAAA'AAAA'AAAA'AAAA} & mask_of(unit_.types[unit_.result_of(use.stub)].width);
    if (bits != 0)
      attempt([&](Plan& plan) { machine::answer_for(plan, use.stub, 0).result = Value::number(bits); });
  }
}

/// An earlier object takes the place of a later one where it will do, and the calls that made only that one
/// go.
void Shrinker::merge_objects() {
  for (std::size_t call = plan_.calls.size(); call-- > 0;) {
    const TypeId type = unit_.result_of(plan_.calls[call].function);
    if (!points_to_class(unit_.types, type) || !is_result_used(plan_, call)) continue;
    for (std::size_t earlier = 0; earlier < call; ++earlier) {
      if (unit_.result_of(plan_.calls[earlier].function) != type) continue;
      const auto merge = [&](Plan& plan) {
        for_each_value(plan, [&](Value& value) {
          if (value == Value::result(call)) value = Value::result(earlier);
        });
        machine::remove_call(plan, unit_, call);
      };
      // Two arguments of one call stay apart, since a test that passes one object twice says less.
      const auto takes_both = [&](const Call& user) {
        return std::ranges::count(user.arguments, Value::result(call)) != 0 &&
               std::ranges::count(user.arguments, Value::result(earlier)) != 0;
      };
      if (std::ranges::none_of(plan_.calls, takes_both) && attempt(merge)) break;
    }
  }
}

void Shrinker::shrink_calls() {
  for (std::size_t call = plan_.calls.size(); call-- > 0;) {
    if (plan_.calls.size() > 1 && attempt([&](Plan& plan) { machine::remove_call(plan, unit_, call); }))
      continue;
    attempt([&](Plan& plan) { plan.calls[call].fails_new = false; });
    bisect(1, plan_.calls[call].repeats,
           [&](Word repeats) { return attempt([&](Plan& plan) { plan.calls[call].repeats = repeats; }); });
    const auto drop_extra = [&](Plan& plan) {
      plan.calls[call].extra_types.pop_back();
      plan.calls[call].arguments.pop_back();
    };
    while (!plan_.calls[call].extra_types.empty() && attempt(drop_extra)) {
    }
  }
  attempt([](Plan& plan) { plan.failing_allocation = 0; });
  bisect(0, plan_.rounds, [&](Word rounds) { return attempt([&](Plan& plan) { plan.rounds = rounds; }); });
  remove_ranges(
      [&] { return plan_.interrupts.size(); },
      [](Plan& plan, std::size_t begin, std::size_t end) { erase_range(plan.interrupts, begin, end); });
}

void Shrinker::shrink_scripts() {
  for (std::size_t script = plan_.scripts.size(); script-- > 0;) {
    if (attempt([&](Plan& plan) { erase_range(plan.scripts, script, script + 1); })) continue;
    remove_ranges([&] { return plan_.scripts[script].answers.size(); },
                  [&](Plan& plan, std::size_t begin, std::size_t end) {
                    if (end - begin < plan.scripts[script].answers.size())
                      erase_range(plan.scripts[script].answers, begin, end);
                  });
    for (std::size_t answer = 0; answer < plan_.scripts[script].answers.size(); ++answer) {
      remove_ranges([&] { return plan_.scripts[script].answers[answer].writes.size(); },
                    [&](Plan& plan, std::size_t begin, std::size_t end) {
                      erase_range(plan.scripts[script].answers[answer].writes, begin, end);
                    });
    }
  }
}

/// A pointer argument is null, or points where another one does, only if that matters.
void Shrinker::separate_arguments() {
  for (std::size_t call = 0; call < plan_.calls.size(); ++call) {
    for (std::size_t index = 0; index < plan_.calls[call].arguments.size(); ++index) {
      const machine::Slot slot = machine::Slot::argument(unit_, plan_, call, index);
      const std::vector<Value>& arguments = plan_.calls[call].arguments;
      const Value value = arguments[index];
      if (unit_.types[slot.place.type].kind != TypeKind::pointer) continue;

      if (value.is_zero())
        attempt([&](Plan& plan) {
          machine::set_value(unit_, plan, slot, machine::new_value(plan, unit_, slot.place.type));
        });
      if (value.kind != Value::Kind::object) continue;
      const bool is_shared = std::any_of(
          arguments.begin(), arguments.begin() + static_cast<std::ptrdiff_t>(index),
          [&](const Value& other) { return other.kind == value.kind && other.target == value.target; });
      if (is_shared) {
        attempt([&](Plan& plan) {
          plan.objects.push_back(Object(plan.objects[value.target]));
          machine::set_value(unit_, plan, slot, Value::object(plan.objects.size() - 1, value.bits));
        });
      }
    }
  }
}

/// A fake tells what it was called with, and an allocator's block needs no declaration.
void Shrinker::prefer_stand_ins() {
  for (const machine::Slot& slot : machine::slots_set(unit_, plan_)) {
    const Value value = machine::value_in(machine_.program(), plan_, slot);
    const bool is_block = value.kind == Value::Kind::object && slot.kind == machine::Slot::Kind::result &&
                          allocates(unit_.types, unit_.functions[static_cast<FunctionId>(slot.owner)].type);
    const bool is_fixed = unit_.types[slot.place.type].kind == TypeKind::pointer && value.is_fixed_address();
    if (is_fixed && value.bits % 0x400 != 0)
      attempt([&](Plan& plan) {
        machine::set_value(unit_, plan, slot, Value::number(value.bits & ~Word{0x3FF}));
      });
    if (is_block || is_fixed || value.kind == Value::Kind::function)
      attempt(
          [&](Plan& plan) { machine::set_value(unit_, plan, slot, machine::new_value(plan, unit_, slot)); });
  }
}

void Shrinker::shrink_object(std::size_t object) {
  const Types& types = unit_.types;
  std::uint64_t least = 1;
  for (const Call& call : plan_.calls) {
    const std::vector<Parameter>& parameters = unit_.functions[call.function].parameters;
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      if (call.arguments[index] == Value::object(object))
        least = std::max(least, parameters[index].least_count);
    }
  }
  const auto trim = [&] {
    bisect(least, plan_.objects[object].count, [&](Word count) {
      return attempt([&](Plan& plan) { machine::resize_object(plan, types, object, count); });
    });
  };
  attempt([&](Plan& plan) { plan.objects[object].on_heap = false; });
  trim();
  if (plan_.objects[object].count > least &&
      plan_.objects[object].count <= 2 * plan_.objects[object].cells.size() + 64) {
    for (const bool moves_length : {true, false}) {
      remove_ranges([&] { return plan_.objects[object].count; },
                    [&](Plan& plan, std::size_t begin, std::size_t end) {
                      if (plan.objects[object].count < least + end - begin) return;
                      const std::int64_t count = -static_cast<std::int64_t>(end - begin);
                      moves_length ? machine::shift_with_length(plan, unit_, object, begin, count)
                                   : machine::shift_elements(plan, types, object, begin, count);
                    });
    }
  }
  // Text reads better with a letter than with a zero in its middle.
  const bool is_text = types[plan_.objects[object].element].is_character();
  remove_ranges([&] { return plan_.objects[object].cells.size(); },
                [&](Plan& plan, std::size_t begin, std::size_t end) {
                  if (!is_text || end == plan.objects[object].cells.size())
                    erase_range(plan.objects[object].cells, begin, end);
                });
  trim();
}

/// A buffer is made as long as the parameter after it says, even if the run does not read that far.
void Shrinker::fit_lengths() {
  for (std::size_t call = 0; call < plan_.calls.size(); ++call) {
    const std::vector<Parameter>& parameters = unit_.functions[plan_.calls[call].function].parameters;
    for (std::size_t index = 0; index + 1 < parameters.size(); ++index) {
      const Value buffer = plan_.calls[call].arguments[index];
      const Word length = plan_.calls[call].arguments[index + 1].bits;
      if (buffer.kind != Value::Kind::object ||
          unit_.types[parameters[index].type].kind != TypeKind::pointer ||
          unit_.types[parameters[index + 1].type].kind != TypeKind::integer ||
          !names_a_length(parameters[index + 1].name)) {
        continue;
      }
      const Object& object = plan_.objects[buffer.target];
      // A lone record that the function works on is no buffer.
      if (unit_.types[object.element].kind == TypeKind::record && object.count == 1 && index == 0) continue;
      if (length > object.count && length <= kMaxFittedLength)
        attempt([&](Plan& plan) { machine::resize_object(plan, unit_.types, buffer.target, length); });
    }
  }
}

}  // namespace logicov::solver
