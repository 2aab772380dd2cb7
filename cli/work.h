// The threads and the signal that long work needs.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace logicov {

/// Calls `job` with each number below `count`, on up to `threads` threads whose stacks are deep enough for
/// Clang and the executors. If jobs throw, the exception of the first is thrown again.
void run_jobs(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& job);

/// From now on, the first Ctrl-C only sets the flag that this returns. The second ends the program.
const std::atomic<bool>& catch_interrupt();

}  // namespace logicov
