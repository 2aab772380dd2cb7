#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace logicov::project {

/// One line on standard error that is rewritten in place, if that is a terminal. It is gone in the end.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  /// Any thread may call this, as often as it likes.
  void show(const std::string& text);

 private:
  std::mutex mutex_;
  std::chrono::steady_clock::time_point last_shown_;
  bool is_shown_ = false;
};

}  // namespace logicov::project
