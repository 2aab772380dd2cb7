#include "solver/table/possible_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "model/error.h"
#include "solver/smt/solver.h"
#include "solver/table/plain_values.h"

namespace logicov {
namespace {

constexpr std::uint64_t kMaxSolverSteps = 30'000'000;
constexpr std::size_t kMaxFruitlessTrials = 500;

class RowSearch {
 public:
  explicit RowSearch(GroupTerms& group) : group_(group), terms_(group.terms) {}

  std::map<Row, InputValues> run() && {
    try_plain_values();
    complete("", Term::yes);
    return std::move(found_);
  }

 private:
  /// Finds most rows far sooner than the solver would.
  void try_plain_values() {
    const Choices choices = plain_values(group_);
    std::mt19937 random;
    InputValues values(choices.size());
    note(values);
    for (std::size_t fruitless = 0; fruitless < kMaxFruitlessTrials;) {
      // Ties between variables are likeliest among the first few values.
      const std::size_t reach = std::size_t{2} << (random() % 10);
      for (std::size_t input = 0; input < values.size(); ++input)
        values[input] = choices[input][random() % std::min(reach, choices[input].size())];
      fruitless = note(values) ? 0 : fruitless + 1;
    }
  }

  bool note(const InputValues& values) {
    const bool is_new = found_.try_emplace(row_for(group_, values), values).second;
    if (found_.size() > kMaxGroupRows)
      throw InputError(fmt::format("there are more than {} possible rows, which is the limit", kMaxGroupRows));
    return is_new;
  }

  /// Finds all rows that start with `prefix`, which is where `condition` holds.
  void complete(const Row& prefix, Term condition) {
    if (known_with(prefix) == 0 && !find(condition, Term::yes)) return;
    if (prefix.size() == group_.letters.size()) return;
    if (known_with(prefix) == 1) {
      const Row& only = found_.lower_bound(prefix)->first;
      Term same = Term::yes;
      for (std::size_t position = only.size(); position-- > prefix.size();)
        same = terms_.both(group_.has_letter(position, only[position]), same);
      if (!find(condition, terms_.negate(same))) return;
    }
    for (const char letter : {kTrue, kFalse, kNoValue})
      complete(prefix + letter, terms_.both(condition, group_.has_letter(prefix.size(), letter)));
  }

  /// Counts no further than two.
  [[nodiscard]] int known_with(const Row& prefix) const {
    int count = 0;
    for (auto at = found_.lower_bound(prefix); count < 2 && at != found_.end() && at->first.starts_with(prefix);
         ++at) {
      ++count;
    }
    return count;
  }

  bool find(Term condition, Term further) {
    if (condition == Term::no || further == Term::no) return false;
    if (!solver_) solver_.emplace(terms_);
    const std::uint64_t left = kMaxSolverSteps - std::min(kMaxSolverSteps, solver_->steps_taken());
    const Satisfiable answer = solver_->check(std::array{condition, further}, {left});
    if (answer == Satisfiable::unknown) {
      throw InputError(
          fmt::format("the solver cannot decide which rows are possible in {} steps, which is the "
                      "limit; narrower types may help",
                      kMaxSolverSteps));
    }
    if (answer == Satisfiable::no) return false;
    if (!note(values_from(group_, *solver_))) throw std::logic_error("the solver's values do not give a new row");
    return true;
  }

  GroupTerms& group_;
  Terms& terms_;
  std::optional<Solver> solver_;
  std::map<Row, InputValues> found_;
};

}  // namespace

std::map<Row, InputValues> possible_rows(GroupTerms& group) {
  return RowSearch(group).run();
}

}  // namespace logicov
