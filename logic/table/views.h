// An expression has no probes, so this says what probes would report. A test of an expression is a row
// of all its clauses; a view turns that into the row of one probe.
//
// `a && (b ^ a)` has the test FT. Its textbook predicate sees FT. Its decision of the two conditions
// `a` and `b ^ a` sees F-, and its further decision `b ^ a` is not reached.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "logic/criterion.h"
#include "logic/expression/question.h"

namespace logicov::logic {

struct View {
  struct Letter {
    Formula value;                    ///< Over the expression's clauses.
    std::array<ClauseIndex, 2> next;  ///< The letter evaluated after a false and after a true one.
  };
  struct Within {
    ProbeId probe{};
    ClauseIndex letter = 0;
  };

  std::vector<Letter> letters;
  ClauseIndex first = 0;
  std::optional<Within> within;  ///< It reports only when that letter is evaluated.
};

class Views {
 public:
  /// Throws `InputError` if a decision has more than `kMaxClauses` conditions.
  Views(const Question& question, Reading reading);

  const View& operator[](ProbeId probe) const { return views_[probe]; }

  /// The requirements of `criterion`, which must be one of predicates and have this reading.
  [[nodiscard]] std::vector<Requirement> requirements(const Criterion& criterion) const;

  /// What `probe` reports in `test`, if it is reached.
  [[nodiscard]] std::optional<Row> observe(ProbeId probe, const Row& test) const;

 private:
  void add_decision(const Question& question, const Formula& formula, std::optional<View::Within> within);

  std::vector<Predicate> predicates_;
  Table<ProbeId, View> views_;
};

/// Whether each clause that evaluating `formula` really reaches has a value in `test`.
bool is_defined(const Formula& formula, const Row& test);

}  // namespace logicov::logic
