// The places and values of a test's plan as C++ expressions, in terms of the test's variables.
#pragma once

#include <optional>
#include <string>

#include "algorithm"
#include "emit/tests/plan_variables.h"
#include "emit/tests/tree/test_case.h"
#include "model/error_number.h"

namespace logicov::emit {

class PlanExpressions {
 public:
  /// Only the plan of `test` needs to be set. Both arguments must outlive this.
  PlanExpressions(const Names& names, const Test& test)
      : names_(names), test_(test), variables_(names, test) {}

  [[nodiscard]] const Names& names() const { return names_; }
  [[nodiscard]] const Unit& unit() const { return names_.unit(); }
  [[nodiscard]] const Test& test() const { return test_; }
  [[nodiscard]] const Plan& plan() const { return test_.plan; }
  [[nodiscard]] const PlanVariables& variables() const { return variables_; }

  /// Tests in C name `errno` only if their unit does, since it takes a library.
  [[nodiscard]] bool may_name_errno() const {
    return !names_.is_for_c() || std::ranges::any_of(unit().globals, is_error_number);
  }

  /// A pointer to the start of an object.
  [[nodiscard]] tree::Expression address(std::size_t object) const;
  /// A field or an element of an object: `order.items[2]`.
  [[nodiscard]] tree::Expression place(std::size_t object, const Place& place) const;
  /// The same within `base`, which is an `element` or, if `is_pointer`, points to one.
  [[nodiscard]] tree::Expression place_in(const tree::Expression& base, bool is_pointer, TypeId element,
                                          const Place& place) const;
  /// `value` with the type of `place`.
  [[nodiscard]] tree::Expression value(const Place& place, const Value& value) const;
  /// As `&object.field`, if `value` points to a part of an object that has the type which `pointer` points
  /// to.
  [[nodiscard]] std::optional<tree::Expression> address_of_part(const Place& pointer,
                                                                const Value& value) const;
  /// What follows the `=` in the object's declaration, if that can give all of its contents.
  [[nodiscard]] std::optional<tree::Expression> initialiser(std::size_t object) const;

 private:
  const Names& names_;
  const Test& test_;
  PlanVariables variables_;
};

}  // namespace logicov::emit
