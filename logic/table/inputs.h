// The tests that an expression can have, as points of a space.
//
// Each clause has a bit for its value. One that can be undefined has another before it, which says
// whether it has a value. The bits of clauses that only assumptions or the other predicate use lie
// beyond the space's own.
#pragma once

#include <span>
#include <vector>

#include "logic/expression/question.h"
#include "logic/table/space.h"

namespace logicov::logic {

/// The rows that the clauses of one group can take together, with a dash where a clause is undefined.
using GroupRows = std::vector<Row>;

class Inputs {
 public:
  /// `rows` has an entry for each group of `question`.
  Inputs(const Question& question, std::span<const GroupRows> rows);

  Space& space() { return space_; }
  [[nodiscard]] bool can_lack_value(ClauseIndex clause) const {
    return starts_[clause + 1] - starts_[clause] == 2;
  }

  /// The points that some values give, with the predicate defined.
  [[nodiscard]] Diagram possible() const { return possible_; }
  /// Those of them that the assumptions leave.
  [[nodiscard]] Diagram allowed() const { return allowed_; }

  /// Where `formula` has `value`, whatever its undefined clauses might be.
  Diagram where(const Formula& formula, bool value);
  /// Where the predicate's clauses have the letters of `row`. A dash allows anything.
  Diagram completions(const Row& row);

  [[nodiscard]] Row row_of(const Point& point) const { return letters(point, question_.own_clauses); }
  [[nodiscard]] Point point_of(const Row& row) const;

  /// The letters of all the question's clauses, for an allowed point.
  Row whole_row(const Point& point);
  /// Such letters on which the two predicates have different values, or else on which only one is defined.
  std::optional<Row> difference();

 private:
  Diagram bit(std::size_t index) { return space_.literal(Space::variable(index, Side::first), true); }
  Diagram has_letter(ClauseIndex clause, char letter);
  Diagram defined(const Formula& formula);
  Diagram own_bits_of(Diagram points);
  [[nodiscard]] Row letters(const Point& point, std::size_t clauses) const;
  [[nodiscard]] Row some_whole_row(Diagram points) const;

  const Question& question_;
  std::vector<std::size_t> starts_;  ///< The first bit of each clause, and then the end.
  Space space_;
  Diagram assumed_ = Diagram::always;  ///< Over all bits, whether or not the predicate is defined.
  Diagram possible_ = Diagram::always;
  Diagram allowed_ = Diagram::always;
};

}  // namespace logicov::logic
