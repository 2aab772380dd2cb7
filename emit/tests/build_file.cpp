#include "emit/tests/build_file.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string/replace.hpp>

#include "emit/tests/cmake_flags.h"
#include "emit/tests/copy_rules.h"
#include "emit/tests/printers/printer.h"
#include "emit/tests/project.h"
#include "emit/tests/relative_paths.h"
#include "emit/tests/toolchain_files.h"
#include "model/dialect.h"

namespace logicov::emit {

namespace embedded {
std::string_view c_project();
std::string_view unity_project();
}  // namespace embedded

namespace {

constexpr std::string_view kUnitInclusion = R"(
# Each unit has a file that builds its tests. The folder's name must not be taken for a pattern.
string(REGEX REPLACE "[][*?]" "[\\0]" folder "${CMAKE_CURRENT_SOURCE_DIR}")
file(GLOB units RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS "${folder}/*_unit.cmake")
foreach(unit IN LISTS units)
  include("${unit}")
endforeach()
)";

/// GCC addresses a variable relative to the code, and in a movable program that cannot lead to a missing one.
bool lacks_definitions(const Unit& unit) {
  return !unit.unresolved.empty() ||
         std::ranges::any_of(unit.linked, [](const LinkedFile& file) { return !file.unresolved.empty(); });
}

std::string options_for(const Unit& unit, const std::string& file, const LinkedFile& source,
                        const std::vector<std::string>& added) {
  std::vector<std::string> options{kFirstFlag};
  std::ranges::move(flag_arguments(unit, source.directory, own_flags(unit, source.flags)),
                    std::back_inserter(options));
  std::ranges::copy(added, std::back_inserter(options));
  if (unit.is_cpp && unit.has_copy() && lacks_definitions(unit)) options.emplace_back("-fPIC");
  // Otherwise Clang 22 keeps the names that `.weakref` replaces, and the linker refuses one that is hidden.
  options.push_back(fmt::format("$<$<{}_COMPILER_ID:Clang>:-fno-addrsig>", source.is_cpp ? "CXX" : "C"));
  // GCC may leave out a `new` whose object is not used, which then could not fail.
  if (source.is_cpp && unit.handles_failed_new)
    options.emplace_back("$<$<CXX_COMPILER_ID:GNU>:-fno-allocation-dce>");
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

std::vector<std::string> added_flags(const LinkedFile& file) {
  std::vector<std::string> flags = file.is_cpp ? cpp_flags(file.flags) : std::vector<std::string>{"-w"};
  flags.insert(flags.end(), {"-fno-builtin", "-fno-inline", "-fno-lto", "-fno-strict-aliasing",
                             "-ffp-contract=off", "-U_FORTIFY_SOURCE"});
  // This check needs the type information of classes that are defined elsewhere.
  if (file.is_cpp) flags.emplace_back("-fno-sanitize=vptr");
  // The test framework is this machine's, whatever the unit's root.
  if (file.is_cpp &&
      std::ranges::any_of(file.flags, [](const std::string& flag) { return flag.starts_with("--sysroot"); }))
    flags.emplace_back("-idirafter/usr/include");
  return flags;
}

std::vector<std::string> own_flags(const Unit& unit, const std::vector<std::string>& flags) {
  return unit.has_copy() ? flags_for_copy(flags, unit.target.is_host()) : flags;
}

std::vector<SuitePart> separate_parts(const std::string& stem, const Unit& unit) {
  std::vector<SuitePart> parts;
  for (const LinkedFile& file : unit.linked) {
    const std::size_t number = parts.size() + 1;
    parts.push_back(
        {fmt::format("{}_linked{}.{}", stem, number, file.is_cpp ? "cpp" : "c"), number, file,
         std::ranges::any_of(file.hidden, [](const std::string& one) { return one.starts_with("_Z"); })});
  }
  if (!unit.tests_see_its_declarations()) parts.push_back({stem + "_unit.c", 0, unit.own_file()});
  if (unit.is_compiled_apart) parts.push_back({stem + "_unit.cpp", 0, unit.own_file()});
  std::ranges::sort(parts, {}, [](const SuitePart& part) {
    return std::tuple(part.is_overridden, part.number == 0 && part.source.is_cpp, part.number);
  });
  return parts;
}

std::vector<std::string> added_flags(const SuitePart& part) {
  std::vector<std::string> flags = added_flags(part.source);
  // The linker then drops the functions that no test can reach, and with them what they call.
  if (part.source.is_cpp) flags.insert(flags.end(), {"-w", "-ffunction-sections", "-fdata-sections"});
  // An optimiser would carry what it knows of a replaced function into its callers.
  if (part.is_overridden) flags.emplace_back("-O0");
  return flags;
}

std::vector<std::string> link_flags(const Unit& unit, std::span<const SuitePart> parts) {
  std::vector<std::string> flags;
  if (unit.is_cpp && !unit.has_copy() && lacks_definitions(unit)) flags.emplace_back("-no-pie");
  if (std::ranges::any_of(parts, [](const SuitePart& part) { return part.source.is_cpp; }))
    flags.emplace_back("-Wl,--gc-sections");
  if (std::ranges::any_of(parts, &SuitePart::is_overridden))
    flags.emplace_back("-Wl,--allow-multiple-definition");
  return flags;
}

std::string build_text(const TestProgram& program, Framework framework) {
  const auto& [stem, unit, has_mocks, has_prefix] = program;
  const FrameworkTraits::CMake& cmake = printer_for(framework).traits().cmake;
  const std::string tests = tests_name(stem, framework);
  const std::vector<SuitePart> parts = separate_parts(stem, *unit);
  std::vector<std::string> sources;
  std::vector<std::string> includers(unit->linked.size() + 1, tests);
  std::string options;
  if (unit->tests_see_its_declarations())
    options = options_for(*unit, tests, unit->own_file(), added_flags(unit->own_file()));
  for (const SuitePart& part : parts) {
    sources.push_back(includers[part.number] = part.name);
    options += options_for(*unit, part.name, part.source, added_flags(part));
  }
  if (language_of(framework) == Language::c) {
    const std::vector<std::string>& compiler = unit->target.toolchain.command;
    return fmt::format("# Generated by logicov.\nlogicov_add_suite({} {} SOURCES {}{}{})\n{}{}", stem,
                       tests_name(stem, framework), fmt::join(sources, " "),
                       has_prefix ? fmt::format(" PREFIX {}.", stem) : "",
                       compiler.empty()
                           ? ""
                           : fmt::format("\n  COMPILER {} TARGET_FLAGS {}", cmake_words({compiler.front()}),
                                         cmake_words(code_flags_of(unit->target))),
                       options, unit->has_copy() ? copy_rules(*unit, stem, includers, Language::c) : "");
  }
  // Initialisers run in this order, and the tests must start from what the unit's own leave.
  sources.insert(sources.end() - std::ranges::count(parts, true, &SuitePart::is_overridden), tests);
  if (const std::vector<std::string> flags = link_flags(*unit, parts); !flags.empty())
    options += fmt::format("target_link_options({}_test PRIVATE {})\n", stem, fmt::join(flags, " "));
  if (unit->has_copy()) options += copy_rules(*unit, stem, includers, Language::cpp);
  std::vector<std::string> discovery{stem + "_test"};
  std::ranges::copy(cmake.discovery_options, std::back_inserter(discovery));
  if (has_prefix) discovery.push_back(fmt::format("TEST_PREFIX {}.", stem));
  const bool links_mocks = has_mocks && printer_for(framework).traits().has_mocks;
  return fmt::format(
      "# Generated by logicov.\nadd_executable({0}_test {1})\n"
      "target_compile_features({0}_test PRIVATE cxx_std_17)\n"
      "target_link_libraries({0}_test PRIVATE {2} m ${{CMAKE_DL_LIBS}})\n"
      "{3}{4}({5} PROPERTIES TIMEOUT ${{LOGICOV_TEST_TIMEOUT}})\n",
      stem, fmt::join(sources, " "), links_mocks ? cmake.libraries_with_mocks : cmake.libraries, options,
      cmake.discovery, fmt::join(discovery, " "));
}

std::string build_file(Framework framework) {
  if (language_of(framework) == Language::c)
    return boost::replace_first_copy(std::string(embedded::c_project()), "@FRAMEWORK@",
                                     framework == Framework::unity ? embedded::unity_project() : "")
        .append(kUnitInclusion);
  const FrameworkTraits::CMake& cmake = printer_for(framework).traits().cmake;
  return fmt::format(
      "# Generated by logicov.\n"
      "cmake_minimum_required(VERSION 3.20)\n"
      "project(logicov_tests LANGUAGES C CXX)\n\n"
      "find_package({} REQUIRED)\n"
      "include({})\n"
      "enable_testing()\n"
      "set(LOGICOV_TEST_TIMEOUT 30 CACHE STRING \"The seconds that one test may take\")\n{}",
      cmake.package, cmake.module, kUnitInclusion);
}

}  // namespace logicov::emit
