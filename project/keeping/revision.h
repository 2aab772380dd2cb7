// One test in three versions: as it was written, as the user has it now, and as it would be written now.
// These are called `base`, `mine` and `fresh`.
#pragma once

#include <string>
#include <vector>

#include "project/keeping/test_file.h"

namespace logicov::project {

using Statements = std::vector<std::string>;

Statements statements_of(const WrittenTest& test);

/// Those of `these` that `others` lack.
Statements lacking_in(const Statements& others, const Statements& these);

/// Whether `mine` first does all that `base` does, with nothing between that could change a run.
bool has_same_run(const Statements& base, const Statements& mine);

/// Makes in `mine` the changes that lead from `base` to `fresh`, except to statements that the user has
/// changed.
void revise_statements(const Statements& base, const WrittenTest& fresh, WrittenTest& mine);

/// The same for the comment above it. The user's lines stay.
void revise_comment(const std::string& base, const std::string& fresh, WrittenTest& mine);

}  // namespace logicov::project
