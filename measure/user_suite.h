// The test programs that a user has, built with mutants, and what they make of each one.
#pragma once

#include "measure/trace.h"
#include "measure/workshop.h"

namespace logicov {

struct TestCommand {
  std::vector<std::string> words;
  std::filesystem::path folder = ".";

  friend auto operator<=>(const TestCommand&, const TestCommand&) = default;
};

/// Builds a CMake project in the workshop with `logicov` as its compilers, and gives the programs that CTest
/// knows. Throws `InputError`.
std::vector<TestCommand> build_with_mutants(const Workshop& workshop, const std::filesystem::path& project,
                                            const std::string& logicov,
                                            const std::vector<std::string>& cmake_flags, unsigned threads);

class UserProgram {
 public:
  /// Runs it as it is. Throws `InputError` if it fails.
  explicit UserProgram(TestCommand command);

  [[nodiscard]] const Traces& traces() const { return traces_; }

  struct Result {
    std::vector<std::string> failed;
    std::optional<Kill> kill;
    bool is_whole = true;  ///< All the tests ran.
  };

  /// Runs `tests` with a mutant switched on. Any thread may call this.
  [[nodiscard]] Result run(Key mutant, const std::vector<std::string>& tests,
                           std::optional<double> seconds) const;

 private:
  TestCommand command_;
  Traces traces_;
  double seconds_ = 0;
  bool is_gtest_ = false;
};

}  // namespace logicov
