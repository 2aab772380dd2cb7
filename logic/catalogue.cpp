// The list of criteria. Each is defined in `criteria/`.
#include "logic/criteria/active_clause.h"
#include "logic/criteria/simple.h"
#include "logic/criteria/structure.h"
#include "logic/criterion.h"

namespace logicov {

std::span<const Criterion> all_criteria() {
  static const std::vector<Criterion> catalogue{
      {.name = "mcdc",
       .aliases = {"mc/dc"},
       .title = "MC/DC",
       .definition = "each condition alone flips its decision; skipped conditions are don't-cares",
       .companions = {"function", "outcome", "case"},
       .of_predicate = restricted_active_clause},
      {.name = "function",
       .title = "Function coverage",
       .definition = "each function is entered",
       .of_unit = function_entries},
      {.name = "outcome",
       .title = "Outcome coverage",
       .definition = "each condition is really evaluated to true and to false",
       .of_predicate = clause_outcomes},
      {.name = "case",
       .title = "Case coverage",
       .definition = "each case and each default, written or not, is selected",
       .of_unit = switch_cases},
      {.name = "pc",
       .aliases = {"decision"},
       .title = "PC",
       .definition = "each predicate is true and false",
       .reading = Reading::textbook,
       .of_predicate = predicate_values},
      {.name = "cc",
       .aliases = {"condition"},
       .title = "CC",
       .definition = "each clause is true and false",
       .reading = Reading::textbook,
       .of_predicate = clause_values},
      {.name = "coc",
       .aliases = {"mcc", "multiple-condition"},
       .title = "CoC",
       .definition = "the clauses take every combination of values",
       .reading = Reading::textbook,
       .of_predicate = combinations},
      {.name = "gacc",
       .title = "GACC",
       .definition = "each clause is true and false while it determines its predicate",
       .reading = Reading::textbook,
       .of_predicate = general_active_clause},
      {.name = "cacc",
       .title = "CACC",
       .definition = "as gacc, and the predicate's value differs between the two tests",
       .reading = Reading::textbook,
       .of_predicate = correlated_active_clause},
      {.name = "racc",
       .title = "RACC",
       .definition = "as gacc, and the other clauses have the same values in the two tests",
       .reading = Reading::textbook,
       .of_predicate = restricted_active_clause},
  };
  return catalogue;
}

}  // namespace logicov
