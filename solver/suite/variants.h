#pragma once

#include "solver/search/corpus.h"
#include "solver/smt/budget.h"

namespace logicov::solver {

/// Adds tests to `report` until each row of evidence has `count` different ones, or no other is found.
void add_variants(Corpus& corpus, const FunctionIndex& function_index, unsigned count, const Budget& budget,
                  Report& report);

/// A plan that reports `event` as `plan` does, but shifts nothing into a sign bit.
std::optional<Plan> without_sign_shifts(Corpus& corpus, const FunctionIndex& function_index,
                                        const Event& event, Plan plan, const Budget& budget);

/// Gives each row of evidence a test whose last call shows it, so that the call's result belongs to the row.
void end_tests_at_their_rows(machine::Machine& machine, const Budget& budget, Report& report);

}  // namespace logicov::solver
