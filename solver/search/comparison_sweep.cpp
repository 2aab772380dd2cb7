#include "solver/search/comparison_sweep.h"

#include <algorithm>

#include "solver/search/numbers.h"

namespace logicov::solver {
namespace {

/// In how many entries one comparison is aimed at, and in how many inputs of each.
constexpr unsigned kMaxTries = 4;
constexpr unsigned kMaxInputs = 4;
constexpr std::size_t kMaxNumbers = 256;
constexpr std::uint64_t kSlack = 20'000;

}  // namespace

std::vector<machine::Slot> ComparisonSweep::numbers_of(const Entry& entry) const {
  using Kind = machine::Slot::Kind;
  const Unit& unit = function_index_.unit();
  std::vector<machine::Slot> numbers = entry.slots;
  std::erase_if(numbers, [&](const machine::Slot& slot) {
    const bool is_forcing =
        slot.kind == Kind::global
            ? function_index_.is_looked_after(static_cast<GlobalId>(slot.owner), {})
            : slot.kind == Kind::content &&
                  function_index_.is_looked_after(std::nullopt, entry.plan.objects[slot.owner].element);
    return !unit.types[slot.place.type].is_number() || (is_forcing && entry.rank < Rank::forced);
  });
  // Code that reads a long array mostly compares what it has come to last.
  std::ranges::sort(numbers, std::greater(), [&](const machine::Slot& slot) {
    const bool is_in_array =
        slot.kind == Kind::content && unit.types[entry.plan.objects[slot.owner].element].is_number();
    return std::tuple(is_in_array ? entry.plan.objects[slot.owner].cells.size() + 1 : 0, slot.read,
                      slot.identity());
  });
  numbers.resize(std::min(numbers.size(), kMaxNumbers));
  return numbers;
}

void ComparisonSweep::aim_at(const Entry& entry, std::span<const machine::Slot> numbers,
                             const machine::Comparison& comparison) {
  const machine::Program& program = corpus_.machine().program();
  unsigned inputs = 0;
  for (const machine::Slot& slot : numbers) {
    const Word own = machine::value_in(program, entry.plan, slot).bits;
    const auto put = [&](Word from, Word to) {
      const std::optional<Word> bits = substitute(program.unit.types[slot.place.type], slot.place.width, own,
                                                  comparison, from, to & mask_of(comparison.width));
      if (!bits || *bits == own || !corpus_.is_one_sided(comparison)) return bits.has_value();
      Plan plan = entry.plan;
      machine::set_value(program.unit, plan, slot, Value::number(*bits));
      corpus_.offer(std::move(plan), Corpus::Origin::mutation, 2 * entry.steps + kSlack);
      return true;
    };
    if (!put(comparison.a, comparison.b)) continue;
    if (!comparison.edge && !comparison.is_real) {
      put(comparison.a, comparison.b + 1);
      put(comparison.a, comparison.b - 1);
    }
    if (++inputs == kMaxInputs || !corpus_.is_one_sided(comparison)) return;
  }
}

void ComparisonSweep::run_until(std::uint64_t end) {
  while (next_ < corpus_.size() && corpus_.steps() < end) {
    const Entry& entry = corpus_[static_cast<EntryId>(next_++)];
    std::vector<machine::Slot> numbers;
    std::set<std::uint64_t> aimed_at;
    for (const machine::Comparison& comparison : entry.comparisons | std::views::reverse) {
      const std::uint64_t key =
          comparison.edge ? 2 * std::uint64_t{*comparison.edge} + 1 : 2 * std::uint64_t{comparison.site};
      if (!entry.is_clean || entry.plan.wait_steps != 0 || !corpus_.is_one_sided(comparison) ||
          !aimed_at.insert(key).second || ++tries_[key] > kMaxTries)
        continue;
      if (numbers.empty()) numbers = numbers_of(entry);
      aim_at(entry, numbers, comparison);
    }
  }
}

}  // namespace logicov::solver
