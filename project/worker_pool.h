// Worker processes. Whatever happens to one costs only its task.
//
// A worker may run tasks of its own. All of a run's processes share its lanes, so no more than that many work
// at once.
#pragma once

#include <deque>

#include "project/worker.h"

namespace logicov::project {

class WorkerPool {
 public:
  WorkerPool(unsigned lanes, std::size_t mebibytes_each);

  /// Works `jobs` off from the front. Their `done` may add more. The process must have no other busy
  /// thread.
  void run(std::deque<Job>& jobs) const;

 private:
  std::shared_ptr<std::atomic<std::int64_t>> free_lanes_;
  std::size_t mebibytes_;
};

}  // namespace logicov::project
