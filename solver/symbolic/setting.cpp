#include "solver/symbolic/setting.h"

#include <algorithm>

namespace logicov::solver {

void TraceRecorder::approximate(const std::string& what) {
  const auto is_same = [&](const Approximation& known) { return known.what == what; };
  if (std::ranges::none_of(trace.approximations, is_same))
    trace.approximations.push_back({what, line, trace.passages.size()});
}

}  // namespace logicov::solver
