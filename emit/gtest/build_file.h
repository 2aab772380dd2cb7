// The CMake project that builds generated tests from wherever the tree is moved to.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "model/unit.h"

namespace logicov {

struct TestProgram {
  std::string stem;
  const Unit* unit = nullptr;
};

/// The flags that a unit is compiled with after its own, so that it does what the executor saw: every
/// library call is made, and no multiplication is fused with an addition.
inline constexpr std::array kUnitFlags{"-w",       "-fno-builtin",      "-fno-inline",
                                       "-fno-lto", "-ffp-contract=off", "-U_FORTIFY_SOURCE"};

/// The C files of a test program: the one for the unit, then one for each linked file.
std::vector<std::string> c_file_names(const std::string& stem, std::size_t linked);

std::string build_file(std::span<const TestProgram> programs, const std::filesystem::path& folder);

/// The way from `folder`, which need not exist yet, to `target`.
std::filesystem::path way_between(const std::filesystem::path& folder, const std::filesystem::path& target);

}  // namespace logicov
