#include "project/work.h"

#include <malloc.h>

// LLVM's header uses std::exchange and does not include it.
#include <utility>
// clang-format off
#include <llvm/Support/thread.h>
// clang-format on

#include <algorithm>
#include <csignal>
#include <exception>
#include <vector>

namespace logicov::project {

void run_jobs(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& job) {
  constexpr std::optional<unsigned> kStackBytes = 1U << 30U;
  std::atomic<std::size_t> next = 0;
  std::vector<std::exception_ptr> failures(count);
  const auto work = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        job(index);
      } catch (...) {
        failures[index] = std::current_exception();
        next = count;
      }
    }
  };
  std::vector<llvm::thread> workers;
  while (workers.size() < std::min<std::size_t>(threads, count)) workers.emplace_back(kStackBytes, work);
  for (llvm::thread& worker : workers) worker.join();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

void keep_freed_memory() {
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
}

const std::atomic<bool>& catch_interrupt() {
  // A signal handler can reach nothing but static storage.
  static const std::shared_ptr<std::atomic<bool>> interrupted = [] {
    std::signal(SIGINT, [](int /*signal*/) {
      if (interrupted) *interrupted = true;
      std::signal(SIGINT, SIG_DFL);
    });
    return shared_with_workers(false);
  }();
  return *interrupted;
}

}  // namespace logicov::project
