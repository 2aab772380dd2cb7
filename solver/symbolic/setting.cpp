#include "solver/symbolic/setting.h"

#include <algorithm>

namespace logicov::solver {

void TraceRecorder::approximate(const Reason& what) {
  const auto is_same = [&](const Approximation& known) {
    return known.what.kind == what.kind && known.what.name == what.name;
  };
  if (std::ranges::none_of(trace.approximations, is_same))
    trace.approximations.push_back({{what.kind, what.name, line}, trace.passages.size()});
}

}  // namespace logicov::solver
