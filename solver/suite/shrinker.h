#pragma once

#include "machine/plan/slot.h"
#include "solver/suite/shrink.h"

namespace logicov::solver {

class Shrinker {
 public:
  Shrinker(machine::Machine& machine, Plan plan, const Acceptance& acceptance, const Budget& budget);

  Plan shrink();

 private:
  /// Keeps the change if the plan still does its acceptance. Objects keep their numbers until `tidy`.
  bool attempt(const std::function<void(Plan&)>& change);
  bool attempt_value(const machine::Slot& slot, Word bits);
  /// Tries to remove ever smaller ranges of `count()` items.
  void remove_ranges(const std::function<std::size_t()>& count,
                     const std::function<void(Plan&, std::size_t, std::size_t)>& remove);
  /// Given that `high` will do, looks for the least number from `low` on that does.
  static void bisect(Word low, Word high, const std::function<bool(Word)>& will_do);

  void merge_objects();
  void shrink_calls();
  void shrink_scripts();
  void shrink_object(std::size_t object);
  void separate_arguments();
  void prefer_stand_ins();
  void fit_lengths();
  void fill_modified_registers();

  // In shrink_numbers.cpp.
  void shrink_numbers();
  void shrink_together(const std::vector<machine::Slot>& slots);
  void shrink_integer(const machine::Slot& slot);
  void shrink_real(const machine::Slot& slot);
  void shrink_letter(const machine::Slot& slot);
  [[nodiscard]] Word bits_in(const machine::Slot& slot) const {
    return machine::value_in(machine_.program(), plan_, slot).bits;
  }
  [[nodiscard]] SignedWord signed_in(const machine::Slot& slot) const;

  machine::Machine& machine_;
  const Unit& unit_;
  Plan plan_;
  const Acceptance& acceptance_;
  const Budget& budget_;
  std::uint64_t step_limit_;
  std::uint64_t steps_ = 0;
};

}  // namespace logicov::solver
