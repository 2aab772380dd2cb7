#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace logicov::inline model {

/// What comes after a C++ unit's own `flags`, for us and for its tests alike. The unit is compiled together
/// with its tests, and they need C++17.
inline std::vector<std::string> cpp_flags(const std::vector<std::string>& flags) {
  std::string standard = "-std=gnu++17";
  for (const std::string& flag : flags) {
    if (!flag.starts_with("-std=")) continue;
    const auto ends = [&](const char* year) { return flag.ends_with(year); };
    const bool is_old = std::ranges::any_of(std::array{"98", "03", "0x", "11", "1y", "14"}, ends);
    standard = is_old ? flag.substr(0, flag.size() - 2) + "17" : flag;
  }
  std::vector<std::string> added{standard, "-Wno-register"};
  // The tests need exceptions. All that the unit can notice of their absence is these macros.
  if (std::ranges::count(flags, "-fno-exceptions") != 0)
    added.insert(added.end(), {"-fexceptions", "-U__cpp_exceptions", "-U__EXCEPTIONS"});
  return added;
}

/// Those of a source's `flags` that its derived copy is compiled with. The copy is already preprocessed, but
/// one for the host includes the host's library again, which may need macros and paths.
inline std::vector<std::string> flags_for_copy(const std::vector<std::string>& flags, bool is_for_host) {
  std::vector<std::string> kept{"-Ulinux", "-Uunix"};
  for (bool is_dropped = false; const std::string& flag : flags) {
    const auto starts_with = [&](auto... prefixes) { return (flag.starts_with(prefixes) || ...); };
    // Any other word is the value of the flag before it.
    if (flag.starts_with('-'))
      is_dropped = starts_with("-include", "--include=", "-imacros") ||
                   (!is_for_host && starts_with("-D", "-U", "-I", "-i", "--include", "--sysroot", "-nostd",
                                                "-ffreestanding"));
    if (!is_dropped) kept.push_back(flag);
  }
  return kept;
}

}  // namespace logicov::inline model
