// Worker processes. Whatever happens to one costs only its task.
//
// A worker may run tasks of its own. All of a run's processes share its lanes, so no more than that many work
// at once.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <chrono>
#include <nlohmann/json.hpp>

namespace logicov::project {

/// What a worker knows of its place.
struct JobContext {
  double share = 1;  ///< Of the time that is left, by its weight among the tasks that wait.
  std::atomic<std::int64_t>* mark = nullptr;  ///< Outlasts a crash.
};

struct JobResult {
  enum class Kind { done, refused, crashed, out_of_memory, late };

  Kind kind = Kind::done;
  nlohmann::json result;
  std::string cause;  ///< Unless it is done. It is refused if it throws `InputError`.
  std::int64_t mark = -1;
};

struct Job {
  std::function<nlohmann::json(const JobContext&)> work;  ///< Runs in a copy of this process.
  std::function<void(JobResult)> done;  ///< Runs here. If it throws, the other workers are killed.
  double weight = 1;
  /// It is stopped as late unless it has set its mark by then.
  std::chrono::steady_clock::time_point mark_by = std::chrono::steady_clock::time_point::max();
};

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
