#include "logic/criteria/normal_form.h"

#include <fmt/format.h>

#include "logic/criteria/ways.h"
#include "logic/formula_text.h"
#include "logic/implicants.h"
#include "model/error.h"

namespace logicov::logic {
namespace {

/// Collects requirements on the implicants of one predicate.
class Points {
 public:
  explicit Points(const Predicate& predicate)
      : predicate_(predicate), whole_(diagrams_.of(predicate.formula)), implicants_(dnf(true)) {}

  Points& implicants() {
    for (const bool result : {true, false}) {
      std::size_t number = 0;
      for (const Implicant& implicant : result ? implicants_ : dnf(false)) {
        add(fmt::format("{}{}", letter_of(result), ++number),
            fmt::format("`{}` makes the result {}", text(implicant), result), std::nullopt,
            any_row(diagrams_, diagrams_.cube(implicant)));
      }
    }
    return *this;
  }

  Points& unique_true() {
    for (std::size_t index = 0; index < implicants_.size(); ++index) {
      vary(implicants_[index], unique_true_points(index), fmt::format("U{}", index + 1),
           fmt::format("`{}` is the only true implicant", text(implicants_[index])));
    }
    return *this;
  }

  Points& corresponding() {
    for (std::size_t index = 0; index < implicants_.size(); ++index) {
      const Implicant& implicant = implicants_[index];
      const Diagram unique = unique_true_points(index);
      for (const ClauseIndex clause : literals(implicant)) {
        const bool value = implicant[clause] == kTrue;
        const Diagram from = diagrams_.restrict(unique, clause, value);
        const Diagram minors = diagrams_.without(from, diagrams_.restrict(whole_, clause, !value));
        add(fmt::format("C{}.{}", index + 1, clause + 1),
            fmt::format("`{}` alone flips the result through `{}` only", predicate_.clauses[clause].text,
                        text(implicant)),
            clause, flipping(diagrams_, clause, minors));
      }
    }
    return *this;
  }

  Points& near_false() {
    for (std::size_t index = 0; index < implicants_.size(); ++index) {
      const Implicant& implicant = implicants_[index];
      for (const ClauseIndex clause : literals(implicant)) {
        Implicant missed = implicant;
        missed[clause] = letter_of(implicant[clause] != kTrue);
        vary(implicant, diagrams_.without(diagrams_.cube(missed), whole_),
             fmt::format("N{}.{}", index + 1, clause + 1),
             fmt::format("the result is false and `{}` fails only by `{}`", text(implicant),
                         predicate_.clauses[clause].text),
             clause);
      }
    }
    return *this;
  }

  std::vector<Requirement> take() { return std::move(requirements_); }

 private:
  std::vector<Implicant> dnf(bool result) {
    auto found =
        minimal_dnf(diagrams_, diagrams_.is(whole_, result), predicate_.clauses.size(), kMaxImplicants);
    if (found) return std::move(*found);
    throw InputError(fmt::format("the minimal DNF of the predicate{} passes the limit of {} implicants",
                                 result ? "" : "'s negation", kMaxImplicants));
  }

  static std::vector<ClauseIndex> literals(const Implicant& implicant) {
    std::vector<ClauseIndex> clauses;
    for (ClauseIndex clause = 0; clause < implicant.size(); ++clause) {
      if (implicant[clause] != kNoValue) clauses.push_back(clause);
    }
    return clauses;
  }

  [[nodiscard]] std::string text(const Implicant& implicant) const {
    std::optional<Formula> product;
    for (const ClauseIndex clause : literals(implicant)) {
      Formula literal = Formula::leaf(clause);
      if (implicant[clause] == kFalse) literal = Formula::negation(std::move(literal));
      product = product
                    ? Formula::binary(Connective::conjunction, std::move(*product), std::move(literal), true)
                    : std::move(literal);
    }
    return text_of(std::move(product).value_or(Formula::constant(true)), predicate_.clauses);
  }

  Diagram unique_true_points(std::size_t index) {
    Diagram points = diagrams_.cube(implicants_[index]);
    for (std::size_t other = 0; other < implicants_.size(); ++other) {
      if (other != index) points = diagrams_.without(points, diagrams_.cube(implicants_[other]));
    }
    return points;
  }

  /// Asks for `points` with each value of each clause outside `implicant`, or for the one point that
  /// there is if it has every clause.
  void vary(const Implicant& implicant, Diagram points, const std::string& label, const std::string& goal,
            std::optional<ClauseIndex> major = std::nullopt) {
    if (implicant.find(kNoValue) == Implicant::npos) add(label, goal, major, any_row(diagrams_, points));
    for (ClauseIndex clause = 0; clause < implicant.size(); ++clause) {
      if (implicant[clause] != kNoValue) continue;
      for (const bool value : {true, false}) {
        add(fmt::format("{}.{}{}", label, clause + 1, letter_of(value)),
            fmt::format("{}, with `{}` {}", goal, predicate_.clauses[clause].text, value), clause,
            any_row(diagrams_, diagrams_.both(points, diagrams_.literal(clause, value))));
      }
    }
  }

  void add(std::string label, std::string goal, std::optional<ClauseIndex> major, std::vector<Way> ways) {
    if (requirements_.size() == kMaxNormalFormRequirements) {
      throw InputError(fmt::format("the minimal DNF of the predicate passes the limit of {} requirements",
                                   kMaxNormalFormRequirements));
    }
    requirements_.push_back({.label = std::move(label),
                             .goal = std::move(goal),
                             .location = major ? predicate_.clauses[*major].location : predicate_.location,
                             .probe = predicate_.probe,
                             .major = major,
                             .ways = std::move(ways)});
  }

  const Predicate& predicate_;
  Diagrams diagrams_;
  Diagram whole_;
  std::vector<Implicant> implicants_;
  std::vector<Requirement> requirements_;
};

}  // namespace

std::vector<Requirement> implicants_true(const Predicate& predicate) {
  return Points(predicate).implicants().take();
}

std::vector<Requirement> multiple_unique_true_points(const Predicate& predicate) {
  return Points(predicate).unique_true().take();
}

std::vector<Requirement> corresponding_points(const Predicate& predicate) {
  return Points(predicate).corresponding().take();
}

std::vector<Requirement> multiple_near_false_points(const Predicate& predicate) {
  return Points(predicate).near_false().take();
}

std::vector<Requirement> all_points(const Predicate& predicate) {
  return Points(predicate).unique_true().corresponding().near_false().take();
}

}  // namespace logicov::logic
