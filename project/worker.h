// One job in a process of its own. Whatever happens there costs only that job.
#pragma once

#include <poll.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>

#include "project/work.h"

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

/// Destroying a worker kills its process. The process that starts one must have no other busy thread.
class Worker {
 public:
  Worker(Job job, double share);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  /// How long to wait between two checks of its limits.
  static constexpr int kPollMilliseconds = 10;

  [[nodiscard]] pollfd watch() const { return {pipe_, POLLIN}; }
  /// Reads what `watch` has announced. Returns false once there is no more, and then `finish` is due.
  bool receive();
  /// Kills it if it is late, or takes more memory than this.
  void check_limits(std::size_t mebibytes);
  /// Calls the job's `done`.
  void finish();

 private:
  [[noreturn]] void serve(pid_t parent, int pipe, double share) const;
  [[nodiscard]] JobResult job_result(int status) const;
  void limit_to(std::size_t mebibytes);
  void stop_if_late();

  Job job_;
  std::shared_ptr<std::atomic<std::int64_t>> mark_ = shared_with_workers<std::int64_t>(-1);
  pid_t pid_ = 0;
  int pipe_ = -1;
  std::string bytes_;
  std::string overrun_;
  bool is_late_ = false;
};

}  // namespace logicov::project
