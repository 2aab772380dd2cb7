// The threads, the memory and the signal that long work needs.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <system_error>

#include <sys/mman.h>

namespace logicov::project {

/// Calls `job` with each number below `count`, on up to `threads` threads whose stacks are deep enough for
/// Clang and the executors. If jobs throw, the exception of the first is thrown again.
void run_jobs(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& job);

/// A variable that this process has in common with those that it forks.
template <class Value>
std::shared_ptr<std::atomic<Value>> shared_with_workers(Value first) {
  static_assert(std::atomic<Value>::is_always_lock_free);
  void* memory = mmap(nullptr, sizeof(Value), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "cannot share memory");
  return {new (memory) std::atomic<Value>(first), [](void* place) { munmap(place, sizeof(Value)); }};
}

/// Z3 takes 16 MiB for each context, and there are thousands. Without this, the system zeroes them anew each
/// time.
void keep_freed_memory();

/// From now on, the first Ctrl-C only sets the flag that this returns. The second ends the program.
const std::atomic<bool>& catch_interrupt();

}  // namespace logicov::project
