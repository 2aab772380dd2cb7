// Makes tests that meet their requirements catch faults too. Mutants stand for the faults: the tests get
// values that kill them, and a few tests are added that kill more.
#pragma once

#include "solver/smt/budget.h"
#include "solver/suite/duties.h"

#include <span>
#include <vector>

namespace logicov::solver {

/// The new tests of some functions, and the mutants that they should kill.
struct StrengthTask {
  std::vector<FunctionId> functions;
  std::vector<Requirement> kills;
  std::vector<Plan> earlier;  ///< Tests that the user has already. They stay as they are.
  std::vector<Candidate> tests;
  std::vector<Duties> duties;  ///< For each of those.
};

/// The tests that take the place of the task's. They are at most about twice as many.
std::vector<StoredTest> strengthen(machine::Machine& machine, const FunctionIndex& function_index,
                                   const StrengthTask& task, const Budget& budget);

}  // namespace logicov::solver
