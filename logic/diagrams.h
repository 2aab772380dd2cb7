// Boolean functions of clauses as shared, reduced decision diagrams, so that the cost of reasoning
// about a predicate follows its structure and not its number of rows.
//
//   Diagrams diagrams;
//   const Diagram p = diagrams.of(predicate.formula);
//   RowSet active = diagrams.rows(diagrams.determination(p, clause));
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "model/formula.h"
#include "model/row.h"

namespace logicov {

/// A function within one `Diagrams`. Equal functions have equal handles.
enum class Diagram : std::uint32_t { never = RowSet::kNone, always = RowSet::kAll };

/// Every operation throws `InputError` once the diagrams pass `kMaxNodes`.
class Diagrams {
 public:
  static constexpr std::size_t kMaxNodes = 4'000'000;

  Diagram of(const Formula& formula);
  Diagram literal(ClauseIndex clause, bool value);
  /// The completions of `row`.
  Diagram cube(const Row& row);

  Diagram choose(Diagram condition, Diagram if_true, Diagram if_false);
  Diagram negate(Diagram a) { return choose(a, Diagram::never, Diagram::always); }
  Diagram both(Diagram a, Diagram b) { return choose(a, b, Diagram::never); }
  Diagram either(Diagram a, Diagram b) { return choose(a, Diagram::always, b); }
  Diagram differ(Diagram a, Diagram b) { return choose(a, negate(b), b); }
  /// Where `a` has the given value.
  Diagram is(Diagram a, bool value) { return value ? a : negate(a); }

  /// `a` with `clause` fixed.
  Diagram restrict(Diagram a, ClauseIndex clause, bool value);
  /// Where flipping `clause` alone flips `predicate`.
  Diagram determination(Diagram predicate, ClauseIndex clause);

  [[nodiscard]] RowSet rows(Diagram a) const;

 private:
  using Triple = std::array<std::uint32_t, 3>;
  struct TripleHash {
    std::size_t operator()(const Triple& triple) const;
  };

  Diagram make(ClauseIndex clause, Diagram if_false, Diagram if_true);
  [[nodiscard]] ClauseIndex top(Diagram a) const;
  [[nodiscard]] Diagram branch(Diagram a, ClauseIndex clause, bool value) const;

  std::vector<RowSet::Node> nodes_ = std::vector<RowSet::Node>(2);
  std::unordered_map<Triple, Diagram, TripleHash> unique_;
  std::unordered_map<Triple, Diagram, TripleHash> chosen_;
};

}  // namespace logicov
