// From the words on `table`'s command line to its answer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/table/tabulate.h"

namespace logicov::project {

struct TableRequest {
  std::string expression;
  std::string criterion = "mcdc";
  std::vector<std::string> declarations;
  std::vector<std::string> assumptions;
  std::optional<std::string> other;
  solver::TableOptions options;
};

/// Throws `InputError` for anything wrong in the request.
TruthTable answer(const TableRequest& request);

/// Sentences on where the expression may have been meant otherwise than it is read.
std::vector<std::string> notes_on(const TableRequest& request);

}  // namespace logicov::project
