#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>

namespace logicov::solver {

/// Counted in steps of the concrete executor, to which all other work is converted.
using Work = std::uint64_t;

/// What one turn of an engine took.
struct Turn {
  Work work = 0;
  bool is_limited = false;  ///< Higher limits might have let it find more.
};

/// Work is planned in counts, so that results repeat. The clock only ever cuts it short.
struct Budget {
  using Clock = std::chrono::steady_clock;

  Clock::time_point deadline = Clock::time_point::max();
  const std::atomic<bool>* interrupted = nullptr;
  Work expected_work = 1'000'000'000;  ///< What a usual machine does in the time that the user gave.

  Clock::duration least{};  ///< The search gets this long even if reading the unit has used the time up.
  Clock::duration grace = std::chrono::seconds(1);  ///< To finish with, once the time is up.

  /// A fraction of the time that is left.
  [[nodiscard]] Budget first_part(int parts, int of) const {
    Budget part = *this;
    part.deadline -= (deadline - Clock::now()) / of * (of - parts);
    return part;
  }

  [[nodiscard]] bool is_interrupted() const { return interrupted != nullptr && *interrupted; }
  [[nodiscard]] bool is_spent() const { return is_interrupted() || Clock::now() >= deadline; }
};

}  // namespace logicov::solver
