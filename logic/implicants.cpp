#include "logic/implicants.h"

#include <algorithm>

namespace logicov::logic {
namespace {

/// Minato and Morreale's irredundant sum of products. Each call with something to cover yields an
/// implicant, so the limit bounds the work too.
class SumOfProducts {
 public:
  SumOfProducts(Diagrams& diagrams, std::size_t clauses, std::size_t limit)
      : diagrams_(diagrams), prefix_(clauses, kNoValue), limit_(limit) {}

  /// Adds implicants that cover `lower` and stay within `upper`, and returns what they cover.
  Diagram cover(Diagram lower, Diagram upper) {
    if (lower == Diagram::never || found_.size() > limit_) return Diagram::never;
    if (upper == Diagram::always) {
      found_.push_back(prefix_);
      return Diagram::always;
    }
    const ClauseIndex clause = std::min(diagrams_.top(lower), diagrams_.top(upper));
    const auto side = [&](Diagram a, bool value) { return diagrams_.branch(a, clause, value); };
    const auto needing_literal = [&](bool value) {
      prefix_[clause] = letter_of(value);
      return cover(diagrams_.without(side(lower, value), side(upper, !value)), side(upper, value));
    };
    const Diagram high = needing_literal(true);
    const Diagram low = needing_literal(false);
    prefix_[clause] = kNoValue;
    if (found_.size() > limit_) return Diagram::never;

    const Diagram left_high = diagrams_.without(side(lower, true), high);
    const Diagram left = diagrams_.either(left_high, diagrams_.without(side(lower, false), low));
    const Diagram rest = cover(left, diagrams_.both(side(upper, true), side(upper, false)));
    return diagrams_.either(diagrams_.make(clause, low, high), rest);
  }

  std::optional<std::vector<Implicant>> result() && {
    if (found_.size() > limit_) return std::nullopt;
    return std::move(found_);
  }

 private:
  Diagrams& diagrams_;
  Implicant prefix_;
  std::size_t limit_;
  std::vector<Implicant> found_;
};

}  // namespace

std::optional<std::vector<Implicant>> minimal_dnf(Diagrams& diagrams, Diagram function, std::size_t clauses,
                                                  std::size_t limit) {
  SumOfProducts sum(diagrams, clauses, limit);
  sum.cover(function, function);
  return std::move(sum).result();
}

}  // namespace logicov::logic
