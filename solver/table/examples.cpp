#include "solver/table/examples.h"

#include <algorithm>
#include <utility>

namespace logicov::solver {
namespace {

constexpr std::size_t kMaxTrials = 4000;
/// Two inputs that move together try only the choices whose ranks sum to less than this.
constexpr std::size_t kMaxJointRank = 32;
constexpr std::array kNarrowWidths{7U, 10U, 16U, 24U};
constexpr Effort kExampleEffort{.steps = 200'000};

/// Moves inputs to plainer choices, one or two at a time, for as long as the row stays the same.
class Descent {
 public:
  Descent(const GroupTerms& group, const Choices& choices, const Row& row, InputValues& values)
      : group_(group), choices_(choices), row_(row), values_(values) {}

  void run() {
    while (move_each_alone() || move_some_pair()) {
    }
  }

 private:
  bool move_each_alone() {
    bool has_moved = false;
    for (std::size_t input = 0; input < values_.size(); ++input) {
      InputValues trial = values_;
      for (const Word choice : std::span(choices_[input]).first(rank(input))) {
        trial[input] = choice;
        if (!adopt(trial)) continue;
        has_moved = true;
        break;
      }
    }
    return has_moved;
  }

  bool move_some_pair() {
    for (std::size_t first = 0; first < values_.size(); ++first) {
      for (std::size_t second = 0; second < first; ++second) {
        if (move_pair(first, second)) return true;
      }
    }
    return false;
  }

  bool move_pair(std::size_t first, std::size_t second) {
    InputValues trial = values_;
    const std::size_t limit = std::min(rank(first) + rank(second), kMaxJointRank);
    for (std::size_t sum = 0; sum < limit; ++sum) {
      for (std::size_t part = 0; part <= sum && part < choices_[first].size(); ++part) {
        if (sum - part >= choices_[second].size()) continue;
        trial[first] = choices_[first][part];
        trial[second] = choices_[second][sum - part];
        if (adopt(trial)) return true;
      }
    }
    return false;
  }

  bool adopt(const InputValues& trial) {
    if (++trials_ > kMaxTrials || row_for(group_, trial) != row_) return false;
    values_ = trial;
    return true;
  }

  [[nodiscard]] std::size_t rank(std::size_t input) const {
    return rank_among(choices_[input], *group_.inputs[input].type, values_[input]);
  }

  const GroupTerms& group_;
  const Choices& choices_;
  const Row& row_;
  InputValues& values_;
  std::size_t trials_ = 0;
};

}  // namespace

InputValues Examples::like(GroupTerms& group, InputValues values) {
  if (std::exchange(group_, &group) != &group) {
    choices_ = plain_values(group);
    solver_.reset();
  }
  const Row row = row_for(*group_, values);
  Descent(*group_, choices_, row, values).run();
  if (!are_plain(values) && narrow(row, values)) Descent(*group_, choices_, row, values).run();
  return values;
}

/// Whether each value is one that a person would pick, and is not at the far end of a wide type.
bool Examples::are_plain(const InputValues& values) {
  for (std::size_t input = 0; input < values.size(); ++input) {
    if (std::ranges::count(choices_[input], values[input]) == 0) return false;
  }
  return valuation_of(*group_, values)(fits(kNarrowWidths.back())) != 0;
}

/// Asks the solver for integers of fewer bits, which takes it to where no plain choice leads.
bool Examples::narrow(const Row& row, InputValues& values) {
  Term has_row = Term::yes;
  for (std::size_t position = 0; position < row.size(); ++position)
    has_row = group_->terms.both(has_row, group_->has_letter(position, row[position]));
  for (const unsigned bits : kNarrowWidths) {
    const Term is_narrow = fits(bits);
    if (valuation_of(*group_, values)(is_narrow) != 0) return false;
    if (!solver_) solver_.emplace(group_->terms);
    if (solver_->check(std::array{has_row, is_narrow}, kExampleEffort) != Satisfiable::yes) continue;
    values = values_from(*group_, *solver_);
    return true;
  }
  return false;
}

/// Where the magnitude of each integer input is at most 2^bits.
Term Examples::fits(unsigned bits) {
  Terms& terms = group_->terms;
  Term all = Term::yes;
  for (const auto& [term, type] : group_->inputs) {
    if (type->kind == TypeKind::floating || type->width <= bits + 1) continue;
    const Word below_zero = type->is_signed ? Word{1} << bits : 0;
    const Term end = terms.constant(below_zero + (Word{1} << bits), type->width);
    all = terms.both(all, terms.test(machine::Op::unsigned_less, terms.plus(term, below_zero), end));
  }
  return all;
}

}  // namespace logicov::solver
