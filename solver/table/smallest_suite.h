#pragma once

#include "logic/table/candidates.h"
#include "solver/table/suite_problem.h"

namespace logicov::solver {

/// The smallest suite found that meets each requirement that has candidates, with a proved lower bound.
/// All limits count work, never time, so the answer is always the same.
PointSuite smallest_suite(const logic::Question& question, logic::Inputs& inputs, Reading reading,
                          std::span<const Requirement> requirements,
                          std::span<const logic::Candidates> candidates);

}  // namespace logicov::solver
