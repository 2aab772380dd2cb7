#pragma once

#include <optional>

#include "solver/smt/solver.h"
#include "solver/table/plain_values.h"

namespace logicov::solver {

/// Turns whatever values a search came upon into ones that read well.
class Examples {
 public:
  /// Values that give the same row as `values`, and are as plain as a bounded search can make them.
  InputValues like(GroupTerms& group, InputValues values);

 private:
  bool narrow(const Row& row, InputValues& values);
  Term fits(unsigned bits);
  bool are_plain(const InputValues& values);

  // These are for the last group only, since a solver takes megabytes and there may be hundreds of groups.
  GroupTerms* group_ = nullptr;
  Choices choices_;
  std::optional<Solver> solver_;
};

}  // namespace logicov::solver
