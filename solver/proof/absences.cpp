#include "solver/proof/absences.h"

#include <algorithm>

#include "solver/smt/evaluate.h"

namespace logicov::solver {

bool Absences::is_known_empty(const Premises::Absence& absence) const {
  const auto known = is_sound_.find(absence.premise);
  return known != is_sound_.end() && !known->second;
}

std::vector<Term> Absences::usable() const {
  std::vector<Term> premises;
  for (const Premises::Absence& absence : premises_.absences) {
    if (!is_known_empty(absence)) premises.push_back(absence.premise);
  }
  return premises;
}

Satisfiable Absences::can_hold(Term condition) {
  if (condition == Term::no) return Satisfiable::no;
  std::vector conditions{condition};
  for (const auto& [probe, premise] : premises_.clauses) conditions.push_back(premise);
  return holds_for_a_sample(solver_.terms(), conditions) ? Satisfiable::yes
                                                         : solver_.check(conditions, effort_);
}

bool Absences::are_sound(std::span<const Term> needed) {
  bool are_all_sound = true;
  for (const Premises::Absence& absence : premises_.absences) {
    if (std::ranges::count(needed, absence.premise) == 0) continue;
    const auto [entry, is_new] = is_sound_.try_emplace(absence.premise);
    if (is_new)
      entry->second =
          can_hold(absence.passes) == Satisfiable::yes || can_hold(absence.fails) == Satisfiable::no;
    are_all_sound &= entry->second;
  }
  return are_all_sound;
}

std::set<Undefined> Absences::behaviours_among(std::span<const Term> needed) const {
  std::set<Undefined> behaviours = premises_.built_in;
  for (const Premises::Absence& absence : premises_.absences) {
    if (std::ranges::count(needed, absence.premise) != 0) behaviours.insert(absence.behaviour);
  }
  return behaviours;
}

const Premises::Absence* Absences::first_empty() const {
  const auto found = std::ranges::find_if(premises_.absences,
                                          [&](const Premises::Absence& one) { return is_known_empty(one); });
  return found != premises_.absences.end() ? &*found : nullptr;
}

}  // namespace logicov::solver
