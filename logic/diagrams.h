// Boolean functions of clauses as shared, reduced decision diagrams, so that the cost of reasoning
// about a predicate follows its structure and not its number of rows.
//
//   Diagrams diagrams;
//   const Diagram p = diagrams.of(predicate.formula);
//   RowSet active = diagrams.rows(diagrams.determination(p, clause));
#pragma once

#include <cstdint>
#include <vector>

#include "logic/memo.h"
#include "model/formula.h"
#include "model/row.h"

namespace logicov::logic {

/// A function within one `Diagrams`. Equal functions have equal handles.
enum class Diagram : std::uint32_t { never = RowSet::kNone, always = RowSet::kAll };

/// Every operation throws `InputError` once the diagrams pass `kMaxNodes` or `kMaxSteps`.
class Diagrams {
 public:
  static constexpr std::size_t kMaxNodes = 4'000'000;
  static constexpr std::size_t kMaxSteps = 24'000'000;
  static constexpr ClauseIndex kNoClause = ~ClauseIndex{0};

  Diagram of(const Formula& formula);
  Diagram literal(ClauseIndex clause, bool value);
  /// The completions of `row`.
  Diagram cube(const Row& row);
  Diagram of(const RowSet& set);

  Diagram choose(Diagram condition, Diagram if_true, Diagram if_false);
  Diagram negate(Diagram a) { return choose(a, Diagram::never, Diagram::always); }
  Diagram both(Diagram a, Diagram b) { return choose(a, b, Diagram::never); }
  Diagram either(Diagram a, Diagram b) { return choose(a, Diagram::always, b); }
  Diagram differ(Diagram a, Diagram b) { return choose(a, negate(b), b); }
  Diagram without(Diagram a, Diagram b) { return choose(b, Diagram::never, a); }
  /// Where `a` has the given value.
  Diagram is(Diagram a, bool value) { return value ? a : negate(a); }

  /// `a` with `clause` fixed.
  Diagram restrict(Diagram a, ClauseIndex clause, bool value);
  /// Where flipping `clause` alone flips `predicate`.
  Diagram determination(Diagram predicate, ClauseIndex clause);

  [[nodiscard]] RowSet rows(Diagram a) const;

  /// The first clause that `a` tests, or `kNoClause` if it is a constant.
  [[nodiscard]] ClauseIndex top(Diagram a) const { return nodes_[index_of(a)].clause; }
  /// `a` with `clause` fixed, where `a` tests no earlier clause.
  [[nodiscard]] Diagram branch(Diagram a, ClauseIndex clause, bool value) const {
    const RowSet::Node& node = nodes_[index_of(a)];
    return node.clause == clause ? static_cast<Diagram>(value ? node.if_true : node.if_false) : a;
  }
  /// Tests `clause`, which must come before all that the two branches test.
  Diagram make(ClauseIndex clause, Diagram if_false, Diagram if_true);

  /// The steps taken so far: a measure of work that is the same on every machine.
  [[nodiscard]] std::size_t steps() const { return steps_; }
  /// Whether so much of either limit is used that work which only improves a result should stop.
  [[nodiscard]] bool is_crowded() const { return 2 * nodes_.size() > kMaxNodes || 2 * steps_ > kMaxSteps; }

 private:
  std::vector<RowSet::Node> nodes_ = std::vector<RowSet::Node>(2, {.clause = kNoClause});
  Memo<Diagram> unique_;
  Memo<Diagram> chosen_;
  std::size_t steps_ = 0;
};

}  // namespace logicov::logic
