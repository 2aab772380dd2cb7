// A requirement is a constraint on the rows that one probe reports, in one run or in two.
// Every criterion makes the same kind, so nothing downstream knows a criterion by name.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/id.h"
#include "model/location.h"
#include "model/row.h"

namespace logicov::inline model {

/// One way to meet a requirement: a row from each set. A row is in a set if a completion of it is.
struct Way {
  std::vector<RowSet> sets;  ///< One or two.
  bool same_minors = false;  ///< The two completions may differ only in the major clause.
};

struct Requirement {
  std::string id;
  std::string criterion;
  std::string label;  ///< Tells it from the criterion's other requirements on the same predicate.
  std::string goal;   ///< What a test must show, as a sentence: "`a` is true".
  FunctionId function{};
  Location location;
  ProbeId probe{};
  std::optional<ClauseIndex> major;  ///< The clause that must have a value in each row.
  std::vector<Way> ways;             ///< Any one will do.
  bool is_fallback = false;  ///< It takes the place of the requirement before it, if that is infeasible.
};

}  // namespace logicov::inline model
