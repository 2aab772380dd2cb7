// A plan as reports show it: its code without assertions, its inputs by name, and how it ends.
#pragma once

#include <string>
#include <vector>

#include "emit/tests/plan_expressions.h"

namespace logicov::emit {

struct NamedInput {
  std::string name;
  std::string value;
  std::string zero;  ///< Of a field or an element: what it holds in a test that does not set it.
  bool is_earlier_call = false;
};

class PlanText {
 public:
  /// Both arguments must outlive this. For all but `outcome`, only the plan of `test` needs to be set.
  PlanText(const Names& names, const Test& test) : expressions_(names, test) {}

  /// The set-up, and then each call as a statement.
  [[nodiscard]] std::vector<std::string> statements() const;
  /// Every input as a name and a value, in the order in which a reader meets them.
  [[nodiscard]] std::vector<NamedInput> inputs() const;
  /// How the last call ends, in a few words: "returns 1". Empty if its result is no number.
  [[nodiscard]] std::string outcome() const;

 private:
  PlanExpressions expressions_;
};

}  // namespace logicov::emit
