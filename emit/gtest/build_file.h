// The CMake project that builds generated tests from wherever the tree is moved to.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "emit/code/style.h"
#include "model/unit.h"

namespace logicov {

struct TestProgram {
  std::string stem;
  const Unit* unit = nullptr;
  bool has_mocks = false;
};

/// The flags that a unit is compiled with after its own, so that it does what the executor saw: every
/// library call is made, and no multiplication is fused with an addition.
std::vector<std::string> added_flags(const Unit& unit);

/// The C files of a test program: the one for the unit, then one for each linked file.
std::vector<std::string> c_file_names(const std::string& stem, const Unit& unit);

std::string build_file(std::span<const TestProgram> programs, const std::filesystem::path& folder,
                       Framework framework);

/// The way from `folder`, which need not exist yet, to `target`.
std::filesystem::path way_between(const std::filesystem::path& folder, const std::filesystem::path& target);

}  // namespace logicov
