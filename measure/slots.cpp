#include "measure/slots.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "logic/rows.h"

namespace logicov::measure {

std::uint32_t SlotTable::add(ProbeId probe, const Row& row) {
  offsets_.push_back(labels_.size());
  labels_ += fmt::format("{:016x} {}", keys_[probe], row) + '\0';
  return offsets_.size() - 1;
}

std::optional<NumberedRows> SlotTable::add_rows(const Predicate& predicate, std::size_t max_rows) {
  const auto all = predicate.reading == Reading::evaluated
                       ? logic::evaluations(predicate.formula, predicate.clauses.size(), max_rows)
                       : std::nullopt;
  if (!all) return std::nullopt;
  NumberedRows rows{static_cast<std::uint32_t>(size())};
  for (const Row& row : *all) add(predicate.probe, row);
  // However a run comes to a clause, as many rows go on from its being false.
  for (ClauseIndex clause = 0; clause < predicate.clauses.size(); ++clause) {
    const auto first_with = [&](char letter) {
      return std::ranges::find(*all, letter, [&](const Row& row) { return row[clause]; });
    };
    rows.steps.push_back(first_with(kTrue) - first_with(kFalse));
  }
  return rows;
}

std::string SlotTable::line(Key unit) const {
  std::string words = labels_;
  std::ranges::replace(words, '\0', ' ');
  return fmt::format("L {:016x} {}\n", unit, words);
}

bool needs_own_slots(const Predicate& predicate, ClauseIndex clause) {
  return predicate.reading == Reading::evaluated &&
         !std::ranges::all_of(predicate.clauses | std::views::drop(clause + 1), &Clause::is_harmless);
}

}  // namespace logicov::measure
