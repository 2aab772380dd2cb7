// A temporary folder in which programs are built and run.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace logicov {

class Workshop {
 public:
  Workshop();
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::string operator/(std::string_view name) const { return (path_ / name).string(); }

  void write(std::string_view name, std::string_view contents) const;
  /// Empty if there is no such file.
  [[nodiscard]] std::string read(std::string_view name) const;

  struct Outcome {
    bool succeeded = false;
    std::string output;
  };
  /// Runs a program, whose path is the first word, with no shell. It gets only the given `environment`, or
  /// ours if that is empty.
  [[nodiscard]] Outcome run(const std::vector<std::string>& words, unsigned seconds,
                            const std::vector<std::string>& environment = {}) const;

 private:
  std::filesystem::path path_;
};

}  // namespace logicov
