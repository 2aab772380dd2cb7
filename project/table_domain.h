// Gives typed clauses their meaning: Clang compiles them, and the solver finds the rows that they can take.
#pragma once

#include <span>
#include <string>

#include "solver/table/tabulate.h"

namespace logicov::project {

/// The names in the texts of `--declare`. Throws `InputError` if they are not valid.
Declarations read_declarations(std::span<const std::string> declarations);

/// Throws `InputError` for a clause that is not valid C, or a group of them that is past a limit.
/// Values under which one of the first `strict_clauses` overflows give no row, even where that clause is
/// skipped.
solver::Domain domain_of(const logic::Question& question, std::span<const std::string> declarations,
                         std::size_t strict_clauses);

}  // namespace logicov::project
