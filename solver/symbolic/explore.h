// The three kinds of symbolic run.
#pragma once

#include "solver/symbolic/explorer.h"
#include "solver/symbolic/holes.h"

namespace logicov {

/// All runs of the plan in `holes` that stay within `bounds`. It adds the holes that they read.
Trace explore_plan(const Program& program, Terms& terms, Holes& holes, Bounds bounds);

/// The one run of the plan as it is, with its path and the flips along it.
Trace follow_plan(const Program& program, Terms& terms, Holes& holes, std::uint64_t steps);

struct OpenTrace {
  Trace trace;
  Term facts = Term::yes;  ///< Holds in every run.
  bool relies_on_bounds = false;
  std::vector<Term> parameters;  ///< The registers of the call.
};

/// Every call of `function` that can ever be made, and perhaps more. No bound takes part: if
/// `trace.is_whole`, what no passage can show here, with all premises true, no real call shows.
OpenTrace explore_every_call(const Program& program, Terms& terms, Premises& premises, FunctionId function,
                             Bounds bounds);

}  // namespace logicov
