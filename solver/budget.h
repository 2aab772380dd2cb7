#pragma once

#include <atomic>
#include <chrono>

namespace logicov {

/// Work is planned in counts, so that results repeat. The clock only ever cuts it short.
struct Budget {
  using Clock = std::chrono::steady_clock;

  Clock::time_point deadline = Clock::time_point::max();
  const std::atomic<bool>* interrupted = nullptr;

  [[nodiscard]] bool is_spent() const {
    return (interrupted != nullptr && *interrupted) || Clock::now() >= deadline;
  }
};

}  // namespace logicov
