#include "solver/suite/telling_values.h"

#include "model/conventions.h"
#include "solver/suite/making.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace logicov::solver {
namespace {

constexpr std::size_t kMaxChangedSlots = 40;
constexpr unsigned kTriesPerSlot = 2;
constexpr std::size_t kMaxFilledZeros = 5;
constexpr std::size_t kMaxZerosTried = 16;
constexpr std::array kPrimes{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};

Word telling_value(const Type& type, unsigned width, Word old, std::size_t count, unsigned spread,
                   Random& random) {
  if (!type.enumerators.empty()) return random.pick(type.enumerators).value;
  if (type.kind == TypeKind::boolean) return random.below(2);
  if (type.is_character() && spread < 2) return 'a' + random.below(26);
  const std::int64_t size =
      spread == 0 ? kPrimes[count % kPrimes.size()] : 2 + random.between(0, (1 << 4 * spread) - 1);
  if (type.kind == TypeKind::floating) {
    const long double real = to_real(old, width);
    const long double step = spread == 0 ? size : size / 8.0L;
    return from_real(std::fabs(real) > 1e6L ? real * (1 + step / 64)
                     : real < 0             ? real - step
                                            : real + step,
                     width);
  }
  const SignedWord number = type.is_signed ? to_signed(old, width) : static_cast<SignedWord>(old);
  const bool goes_down = spread != 0 && random.one_in(4);
  return static_cast<Word>((number < 0) != goes_down ? number - size : number + size);
}

}  // namespace

Plan with_telling_values(Corpus& corpus, const FunctionIndex& function_index, const Entry& parent,
                         unsigned spread) {
  machine::Machine& machine = corpus.machine();
  const Unit& unit = function_index.unit();
  Random& random = corpus.random();
  std::vector<machine::Slot> slots = parent.slots;
  std::erase_if(slots, [&](const machine::Slot& slot) { return !unit.types[slot.place.type].is_number(); });
  if (spread != 0 || slots.size() > kMaxChangedSlots) random.shuffle(slots);
  slots.resize(std::min(slots.size(), kMaxChangedSlots));

  Plan plan = parent.plan;
  const std::size_t unusual = unusual_inputs(unit, plan).size();
  std::size_t count = 0;
  for (const machine::Slot& slot : slots) {
    for (unsigned tries = 0; tries < kTriesPerSlot; ++tries) {
      Plan changed = plan;
      const Word old = machine::value_in(machine.program(), plan, slot).bits;
      // A number that may not grow may yet fall.
      const Word bits =
          telling_value(unit.types[slot.place.type], slot.place.width, old, count, spread, random);
      const bool is_mirrored = tries == 1 && unit.types[slot.place.type].kind == TypeKind::integer;
      machine::set_value(unit, changed, slot, Value::number(is_mirrored ? 2 * old - bits : bits));
      if (function_index.rank_of(changed) > parent.rank || unusual_inputs(unit, changed).size() > unusual)
        continue;
      const machine::Run& run =
          machine.run(changed, {.step_limit = 2 * parent.steps + 2000, .confirms = false});
      if (run.fault || run.shifts_into_sign || run.ends_abruptly() != parent.ends_abruptly ||
          !std::ranges::all_of(parent.events,
                               [&](machine::EventId id) { return std::ranges::count(run.events, id) != 0; }))
        continue;
      plan = std::move(changed);
      ++count;
      break;
    }
  }
  return plan;
}

Plan without_vanishing_terms(machine::Machine& machine, Plan plan, const Acceptance& acceptance,
                             const Budget& budget) {
  const Unit& unit = machine.program().unit;
  const std::uint64_t steps = machine.run(plan).steps;
  const std::vector<machine::EventId> events = machine.last_run().events;
  std::vector<machine::Slot> zeros = machine::slots_read(unit, plan, machine.last_run());
  std::erase_if(zeros, [&](const machine::Slot& slot) {
    const Type& type = unit.types[slot.place.type];
    return (type.kind != TypeKind::integer && type.kind != TypeKind::floating) || type.is_character() ||
           slot.place.width < 8 || (slot.kind == machine::Slot::Kind::result && slot.index != 0) ||
           (slot.kind == machine::Slot::Kind::content &&
            unit.types[plan.objects[slot.owner].element].is_mirror) ||
           !machine::value_in(machine.program(), plan, slot).is_zero();
  });
  zeros.resize(std::min(zeros.size(), kMaxZerosTried));
  std::string outcome = outcome_of(make_test(machine, plan));
  std::size_t filled = 0;
  for (const machine::Slot& slot : zeros) {
    if (filled == kMaxFilledZeros || budget.is_spent()) break;
    const int number = kPrimes[filled + 1];
    const bool is_real = unit.types[slot.place.type].kind == TypeKind::floating;
    Plan changed = plan;
    machine::set_value(unit, changed, slot,
                       Value::number(is_real ? from_real(number, slot.place.width) : number));
    const machine::Run& run = machine.run(changed, {.step_limit = steps});
    if (run.fault || run.events != events) continue;
    std::string other = outcome_of(make_test(machine, changed));
    if (other == outcome || !acceptance(changed, machine.run(changed))) continue;
    plan = std::move(changed);
    outcome = std::move(other);
    ++filled;
  }
  return plan;
}

}  // namespace logicov::solver
