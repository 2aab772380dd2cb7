#include "solver/search/shortening.h"

#include <algorithm>
#include <bit>
#include <functional>

#include "machine/plan/editing.h"
#include "machine/plan/slot.h"

namespace logicov::solver {
namespace {

constexpr unsigned kLargeBits = 9;
constexpr std::uint32_t kLongArray = 16;
constexpr std::size_t kManyDigits = 3;

using Changes = std::vector<std::function<void()>>;

void add_shorter_numerals(const Unit& unit, Plan& plan, std::size_t object, Changes& changes) {
  const std::vector<Cell>& cells = plan.objects[object].cells;
  const auto is_digit = [](const Cell& cell) { return cell.value.bits >= '0' && cell.value.bits <= '9'; };
  for (auto first = cells.begin(); (first = std::find_if(first, cells.end(), is_digit)) != cells.end();) {
    const auto end = std::find_if_not(first, cells.end(), is_digit);
    if (end - first >= static_cast<std::ptrdiff_t>(kManyDigits))
      changes.emplace_back([&, object, at = first->place.first_byte(), count = (end - first + 1) / 2] {
        machine::shift_with_length(plan, unit, object, at, -count);
      });
    first = end;
  }
}

}  // namespace

bool shorten(const machine::Program& program, Plan& plan, const machine::Run& run, Random& random) {
  const Unit& unit = program.unit;
  Changes changes;
  for (Call& call : plan.calls) {
    if (call.repeats > 1) changes.emplace_back([&call] { call.repeats /= 2; });
  }
  for (const machine::Slot& slot : machine::slots_read(unit, plan, run)) {
    const Type& type = unit.types[slot.place.type];
    if (type.kind != TypeKind::integer || slot.place.width > 64) continue;
    const Word bits = machine::value_in(program, plan, slot).bits;
    const SignedWord value =
        type.is_signed ? to_signed(bits, slot.place.width) : static_cast<SignedWord>(bits);
    const unsigned digits = std::bit_width(static_cast<std::uint64_t>(value < 0 ? -value : value));
    if (digits >= kLargeBits)
      changes.emplace_back([&, slot, smaller = value >> (digits / 2 + random.below(digits / 2))] {
        machine::set_value(unit, plan, slot, Value::number(static_cast<Word>(smaller)));
      });
  }
  for (std::size_t object = 0; object < plan.objects.size(); ++object) {
    if (unit.types[plan.objects[object].element].is_character())
      add_shorter_numerals(unit, plan, object, changes);
    if (const std::uint32_t count = plan.objects[object].count; count >= kLongArray)
      changes.emplace_back([&, object, count] {
        machine::shift_with_length(plan, unit, object, random.below(count / 2), -std::int64_t{count / 2});
      });
  }
  if (!changes.empty()) random.pick(changes)();
  return !changes.empty();
}

}  // namespace logicov::solver
