#include "solver/table/possible_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include "model/random.h"

#include "model/error.h"
#include "solver/smt/arithmetic_laws.h"
#include "solver/smt/solver.h"
#include "solver/table/plain_values.h"

namespace logicov::solver {
namespace {

using Found = std::map<Row, InputValues>;

constexpr Effort kEffort{.steps = 20'000'000};
/// After this much, no further question is asked.
constexpr Work kMaxSolverWork = 1'000'000'000;
/// The solver's steps leave out the building of its circuit, so that has a limit of its own.
constexpr std::uint64_t kMaxGates = 500'000;
constexpr std::size_t kMaxFruitlessTrials = 20'000;
constexpr std::size_t kTrialsPerTerm = 40;

class RowSearch {
 public:
  explicit RowSearch(GroupTerms& group) : group_(group), terms_(group.terms), choices_(plain_values(group)) {}

  Found run() && {
    if (!note(InputValues(choices_.size()))) seeds_.emplace_back(choices_.size());
    do try_plain_values();
    while (solve_for_new_row());
    return std::move(found_);
  }

 private:
  /// Finds most rows far sooner than the solver would.
  void try_plain_values() {
    const std::size_t patience =
        std::min(kMaxFruitlessTrials, kTrialsPerTerm * terms_.size() * choices_.size());
    for (std::size_t fruitless = 0; fruitless < patience;) {
      InputValues values = seeds_[random_.below(seeds_.size())];
      do change(values, random_.below(values.size()));
      while (random_.below(3) != 0);
      fruitless = note(values) ? 0 : fruitless + 1;
    }
  }

  void change(InputValues& values, std::size_t input) {
    const Type& type = *group_.inputs[input].type;
    const std::size_t other = random_.below(values.size());
    if (random_.below(3) == 0 && group_.inputs[other].type == &type) {
      const int step = type.kind == TypeKind::floating ? 0 : static_cast<int>(random_.below(3)) - 1;
      values[input] = (values[other] + step) & mask_of(type.width);
      return;
    }
    // Ties between variables are likeliest among the first few values.
    const std::size_t reach = std::size_t{2} << (random_.below(10));
    const Word choice = choices_[input][random_.below(std::min(reach, choices_[input].size()))];
    // Flags are tested one at a time, and set in any combination.
    values[input] = type.kind == TypeKind::integer && random_.below(4) == 0 ? values[input] ^ choice : choice;
  }

  bool note(const InputValues& values) {
    const Row row = row_for(group_, values);
    if (row.empty() || !found_.try_emplace(row, values).second) return false;
    if (found_.size() > kMaxGroupRows)
      throw InputError(
          fmt::format("there are more than {} possible rows, which is the limit", kMaxGroupRows));
    seeds_.push_back(values);
    return true;
  }

  bool solve_for_new_row() {
    const Term is_new =
        terms_.negate(terms_.either(group_.overflows, is_among(found_.begin(), found_.end(), 0)));
    if (is_new == Term::no) return false;
    if (!solver_) solver_.emplace(terms_);
    const std::array question{is_new, arithmetic_laws(terms_, std::array{is_new})};
    const bool is_past_limit =
        solver_->work() > kMaxSolverWork || gates_in(terms_, cone_of(terms_, question)) > kMaxGates;
    const Satisfiable answer = is_past_limit ? Satisfiable::unknown : solver_->check_alone(question, kEffort);
    if (answer == Satisfiable::unknown) {
      throw InputError(
          "the solver reached its limit before it could decide which rows are possible; narrower types may "
          "help");
    }
    if (answer == Satisfiable::no) return false;
    if (!note(values_from(group_, *solver_)))
      throw std::logic_error("the solver's values do not give a new row");
    return true;
  }

  /// Where the letters from `position` on are those of one of the rows, which agree before it.
  Term is_among(Found::const_iterator first, Found::const_iterator last, std::size_t position) {
    if (first == last) return Term::no;
    if (position == group_.letters.size()) return Term::yes;
    const auto with = [&](char letter) {
      const auto has_letter = [&](const auto& entry) { return entry.first[position] == letter; };
      const auto start = std::find_if(first, last, has_letter);
      return is_among(start, std::find_if_not(start, last, has_letter), position + 1);
    };
    const Term if_true = with(kTrue);
    const Term if_valued = terms_.choose(group_.letters[position].value, if_true, with(kFalse));
    return terms_.choose(group_.letters[position].has_value, if_valued, with(kNoValue));
  }

  GroupTerms& group_;
  Terms& terms_;
  Choices choices_;
  Random random_;
  std::vector<InputValues> seeds_;  ///< The values of `found_`.
  std::optional<Solver> solver_;
  Found found_;
};

}  // namespace

std::map<Row, InputValues> possible_rows(GroupTerms& group) {
  return RowSearch(group).run();
}

}  // namespace logicov::solver
