#pragma once

#include <optional>

#include "solver/smt/solver.h"
#include "solver/table/plain_values.h"

namespace logicov {

/// Turns whatever values a search came upon into ones that read well.
class Examples {
 public:
  explicit Examples(GroupTerms& group) : group_(group), choices_(plain_values(group)) {}

  /// Values that give the same row as `values`, and are as plain as a bounded search can make them.
  InputValues like(InputValues values);

 private:
  bool narrow(const Row& row, InputValues& values);
  Term fits(unsigned bits);

  GroupTerms& group_;
  Choices choices_;
  std::optional<Solver> solver_;
};

}  // namespace logicov
