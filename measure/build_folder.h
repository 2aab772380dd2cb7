// A temporary folder in which programs are built and run.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace logicov::measure {

class BuildFolder {
 public:
  BuildFolder();
  BuildFolder(const BuildFolder&) = delete;
  BuildFolder& operator=(const BuildFolder&) = delete;
  ~BuildFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::string operator/(std::string_view name) const { return (path_ / name).string(); }

  void write(std::string_view name, std::string_view contents) const;
  /// Empty if there is no such file.
  [[nodiscard]] std::string read(std::string_view name) const;

  struct Outcome {
    static constexpr int kTimedOut = 124;
    int status = 0;  ///< Negative if the program crashed.
    std::string output;

    [[nodiscard]] bool succeeded() const { return status == 0; }
    [[nodiscard]] bool timed_out() const { return status == kTimedOut; }
  };
  /// Runs a program, which is the first word, with no shell. `environment` is added to ours. The new
  /// process calls `prepare` first.
  [[nodiscard]] Outcome run(const std::vector<std::string>& words, double seconds,
                            const std::vector<std::string>& environment = {},
                            const std::filesystem::path& folder = ".",
                            const std::function<void()>& prepare = {}) const;

 private:
  std::filesystem::path path_;
};

}  // namespace logicov::measure
