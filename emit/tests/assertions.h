// Turns the values that a run showed into assertions.
#pragma once

#include <functional>
#include <span>

#include "emit/tests/form_text.h"
#include "emit/tests/plan_expressions.h"

namespace logicov::emit {

/// What a skeleton has in place of an expected value.
inline constexpr const char* kFillIn = "FILL_IN";

/// Each function adds to the end of `block`.
class AssertionWriter {
 public:
  /// In a skeleton, each assertion compares with `kFillIn`.
  AssertionWriter(const PlanExpressions& expressions, bool is_skeleton, tree::Block& block)
      : expressions_(expressions), unit_(expressions.unit()), is_skeleton_(is_skeleton), block_(block) {}

  void equal(const tree::Expression& actual, const tree::Expression& expected,
             tree::Operand operand = tree::Operand::number);
  /// A number or a pointer.
  void scalar(const tree::Expression& actual, const Observation& seen);
  /// A C++ value, as a whole if it can be compared, and otherwise part by part.
  void form(const tree::Expression& actual, const FormValue& value);
  /// The scalars within an object of the type `holder`. Neighbours in an array share one assertion.
  void places(std::span<const Observation> seen, TypeId holder,
              const std::function<tree::Expression(const Place&)>& name_of);

  /// Whether `form` needs only one assertion, which names `actual` once.
  [[nodiscard]] bool is_one_assertion(const FormValue& value) const;

 private:
  void add(tree::Assertion assertion);
  void number(const tree::Expression& actual, const Place& place, Word bits);
  void parts(const tree::Expression& actual, const FormValue& value);
  void slice(std::span<const Observation> elements, const tree::Expression& first, bool is_text);

  const PlanExpressions& expressions_;
  const Unit& unit_;
  bool is_skeleton_;
  tree::Block& block_;
};

}  // namespace logicov::emit
