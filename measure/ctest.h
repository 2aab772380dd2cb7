// The tests of a CMake project, each as a command that fails just when CTest would say that the test does.
#pragma once

#include <optional>

#include "measure/build_folder.h"

namespace logicov::measure {

struct TestCommand {
  std::vector<std::string> words;
  std::filesystem::path folder = ".";
  std::vector<std::string> environment;
  std::string name;               ///< CTest's, if it knows the test.
  std::optional<double> seconds;  ///< Its own time limit.
  bool is_ctest = false;  ///< The command is CTest itself, since the test has properties that only it knows.
  bool may_skip = false;  ///< It counts as skipped if GoogleTest says so.
  bool is_exclusive = false;  ///< It needs something that no other test may use at the same time.
};

/// Builds a CMake project in `build` with `logicov` as its compilers. These throw `InputError`.
void build_with_mutants(const std::filesystem::path& project, const std::filesystem::path& build,
                        const std::string& logicov, const std::vector<std::string>& cmake_flags,
                        unsigned threads);

std::vector<TestCommand> tests_in_build(const std::filesystem::path& build);

/// Gives the output, or throws an `InputError` with the end of it.
std::string must_succeed(const BuildFolder::Outcome& outcome, const std::string& step);

inline constexpr double kLongestStep = 6 * 3600;

}  // namespace logicov::measure
