#include "emit/gtest/build_file.h"

#include <algorithm>

#include <fmt/format.h>

#include "emit/gtest/ways.h"
#include "model/dialect.h"

namespace logicov {
namespace {

namespace fs = std::filesystem;

/// A path in the user's tree is written relative to the tests; one elsewhere on the machine is not.
std::string path_argument(const Unit& unit, const fs::path& directory, const fs::path& path) {
  const auto top_of = [](const fs::path& whole) {
    return *fs::weakly_canonical(fs::absolute(whole)).relative_path().begin();
  };
  if (path.is_absolute() && (path == path.root_path() || top_of(path) != top_of(unit.file)))
    return cmake_text(path.string());
  if (path.is_relative() && !fs::exists(directory / path)) return cmake_text(path.string());
  return "${CMAKE_CURRENT_SOURCE_DIR}/" + marked_way(directory / path, Quoting::cmake);
}

std::string options_for(const Unit& unit, const std::string& file, const fs::path& directory,
                        const std::vector<std::string>& flags) {
  constexpr std::array<std::string_view, 10> kPathOptions{
      "--sysroot=", "--include-directory=", "--include=", "-cxx-isystem", "-I", "-isystem",
      "-iquote",    "-idirafter",           "-include",   "-imacros"};
  std::vector<std::string> options{kFirstFlag};
  for (std::size_t index = 0; index < flags.size(); ++index) {
    const std::string& flag = flags[index];
    const auto* option =
        std::ranges::find_if(kPathOptions, [&](std::string_view prefix) { return flag.starts_with(prefix); });
    if (option == kPathOptions.end() || (flag == *option && index + 1 == flags.size())) {
      options.push_back(fmt::format("\"{}\"", cmake_text(flag)));
    } else {
      const std::string path = flag == *option ? flags[++index] : flag.substr(option->size());
      options.push_back(fmt::format("\"{}{}\"", *option, path_argument(unit, directory, path)));
    }
  }
  std::ranges::move(added_flags(unit), std::back_inserter(options));
  // CMake does not split a list after a bracket that has no partner.
  const auto is_unbalanced = [](const std::string& option) {
    return std::ranges::count(option, '[') != std::ranges::count(option, ']');
  };
  if (const auto odd = std::ranges::find_if(options, is_unbalanced); odd != options.end())
    std::rotate(odd, odd + 1, options.end());
  return fmt::format("set_property(SOURCE {} PROPERTY COMPILE_OPTIONS\n  {})\n", file,
                     fmt::join(options, " "));
}

}  // namespace

std::vector<std::string> added_flags(const Unit& unit) {
  std::vector<std::string> flags = unit.is_cpp ? cpp_flags(unit.flags) : std::vector<std::string>{"-w"};
  flags.insert(flags.end(), {"-fno-builtin", "-fno-inline", "-fno-lto", "-fno-strict-aliasing",
                             "-ffp-contract=off", "-U_FORTIFY_SOURCE"});
  // This check needs the type information of classes that are defined elsewhere.
  if (unit.is_cpp) flags.emplace_back("-fno-sanitize=vptr");
  // The test framework is this machine's, whatever the unit's root.
  if (unit.is_cpp &&
      std::ranges::any_of(unit.flags, [](const std::string& flag) { return flag.starts_with("--sysroot"); }))
    flags.emplace_back("-idirafter/usr/include");
  return flags;
}

std::vector<std::string> c_file_names(const std::string& stem, const Unit& unit) {
  if (unit.is_cpp) return {};
  std::vector<std::string> names{stem + "_unit.c"};
  for (std::size_t number = 1; number <= unit.linked.size(); ++number)
    names.push_back(fmt::format("{}_linked{}.c", stem, number));
  return names;
}

std::string build_text(const TestProgram& program, Framework framework) {
  const auto& [stem, unit, has_mocks, has_prefix] = program;
  const bool is_gtest = framework == Framework::gtest;
  std::vector<std::string> sources = c_file_names(stem, *unit);
  std::string options =
      options_for(*unit, unit->is_cpp ? stem + "_test.cpp" : sources.front(), unit->directory, unit->flags);
  for (std::size_t index = 1; index < sources.size(); ++index)
    options +=
        options_for(*unit, sources[index], unit->linked[index - 1].directory, unit->linked[index - 1].flags);
  // Initialisers run in this order, and the tests must start from what the unit's own leave.
  sources.push_back(stem + "_test.cpp");
  const char* libraries =
      !is_gtest   ? "Catch2::Catch2 $<$<VERSION_GREATER_EQUAL:${Catch2_VERSION},3>:Catch2::Catch2WithMain>"
      : has_mocks ? "GTest::gmock_main GTest::gmock GTest::gtest"
                  : "GTest::gtest_main GTest::gtest";
  return fmt::format(
      "\nadd_executable({0}_test {1})\n"
      "target_compile_features({0}_test PRIVATE cxx_std_17)\n"
      "target_link_libraries({0}_test PRIVATE {2} m)\n"
      "{3}{4}_discover_tests({0}_test{5}{6})\n",
      stem, fmt::join(sources, " "), libraries, options, is_gtest ? "gtest" : "catch",
      is_gtest ? " DISCOVERY_TIMEOUT 60" : "", has_prefix ? fmt::format(" TEST_PREFIX {}.", stem) : "");
}

std::string build_file(std::span<const std::string> programs, Framework framework) {
  const bool is_gtest = framework == Framework::gtest;
  return fmt::format(
      "# Generated by logicov.\n"
      "cmake_minimum_required(VERSION 3.20)\n"
      "project(logicov_tests LANGUAGES C CXX)\n\n"
      "find_package({} REQUIRED)\n"
      "include({})\n"
      "enable_testing()\n{}",
      is_gtest ? "GTest" : "Catch2", is_gtest ? "GoogleTest" : "Catch", fmt::join(programs, ""));
}

}  // namespace logicov
