#include "emit/tests/toolchain_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string/erase.hpp>

#include <algorithm>
#include <filesystem>

#include "emit/tests/cmake_flags.h"
#include "emit/tests/relative_paths.h"

namespace logicov::emit {

namespace embedded {
std::string_view avr_platform();
std::string_view cortex_m_platform();
std::string_view cortex_m_script();
std::string_view user_mode_platform();
std::string_view user_mode_script();
std::string_view big_endian_arm_library();
}  // namespace embedded

namespace {

using Words = std::vector<std::string>;

struct Platform {
  Words emulator;
  std::string package;  ///< Debian's, of the emulator.
  std::string code;     ///< Empty where the support code has all that is needed.
  std::string_view linker_script;
  Words link_flags;
  Words libraries{"m"};
  unsigned tests_per_program = 200;
};

/// What the target's compiler defines the macro as.
std::optional<std::string> macro_of(const Target& target, std::string_view name) {
  const std::string start = fmt::format("-D{}=", name);
  const auto flag = std::ranges::find_if(target.toolchain.flags,
                                         [&](const std::string& one) { return one.starts_with(start); });
  return flag != target.toolchain.flags.end() ? std::optional(flag->substr(start.size())) : std::nullopt;
}

bool is_cortex_m(const Target& target) {
  return macro_of(target, "__ARM_ARCH_PROFILE") == std::to_string('M');
}

Words user_mode_emulator(const Target& target) {
  if (macro_of(target, "__arm__")) return {target.is_big_endian ? "qemu-armeb" : "qemu-arm", "-cpu", "max"};
  if (macro_of(target, "__aarch64__")) return {"qemu-aarch64"};
  if (macro_of(target, "__riscv")) return {fmt::format("qemu-riscv{}", target.pointer_width)};
  if (macro_of(target, "__PPC__") && target.pointer_width == 32) return {"qemu-ppc"};
  return {};
}

/// QEMU's board with a Cortex-M7, an M4 or an M3. The last also runs code for an M0.
std::string board_for(const Target& target) {
  const auto names = [&](std::string_view part) {
    return std::ranges::any_of(target.toolchain.command,
                               [&](const std::string& flag) { return flag.find(part) != std::string::npos; });
  };
  if (names("cortex-m7") || names("fpv5")) return "mps2-an500";
  return macro_of(target, "__ARM_FEATURE_DSP") || macro_of(target, "__ARM_FP") ? "mps2-an386" : "mps2-an385";
}

Platform platform_of(const Target& target) {
  if (macro_of(target, "__AVR__"))
    return {.emulator = {"simavr", "-m", macro_of(target, "__AVR_DEVICE_NAME__").value_or("")},
            .package = "simavr",
            .code = std::string(embedded::avr_platform()),
            .tests_per_program = 4};
  Platform platform{user_mode_emulator(target), "qemu-user"};
  if (macro_of(target, "__linux__")) {
    platform.link_flags = {"-static"};
  } else if (is_cortex_m(target) && macro_of(target, "__ARM_ARCH") != "8" && !target.is_big_endian) {
    platform = {{"qemu-system-arm", "-M", board_for(target), "-display", "none", "-monitor", "none",
                 "-serial", "none", "-semihosting", "-kernel"},
                "qemu-system-arm",
                std::string(embedded::cortex_m_platform()),
                embedded::cortex_m_script(),
                {"-nostartfiles"}};
  } else if (!platform.emulator.empty()) {
    platform.code = embedded::user_mode_platform();
    platform.linker_script = embedded::user_mode_script();
    platform.link_flags = {"-nostartfiles"};
    if (macro_of(target, "__ARMEB__")) {
      platform.code += embedded::big_endian_arm_library();
      platform.link_flags = {"-nostdlib"};
      platform.libraries.clear();
    }
  }
  return platform;
}

std::string package_of_compiler(const std::string& compiler) {
  const std::string name = std::filesystem::path(compiler).filename().string();
  return "gcc-" + name.substr(0, name.rfind("-g"));
}

}  // namespace

Words emulator_for(const Target& target) {
  return platform_of(target).emulator;
}

Words code_flags_of(const Target& target) {
  Words flags;
  std::ranges::copy_if(target.toolchain.command, std::back_inserter(flags), [](const std::string& flag) {
    return flag.starts_with("-m") || flag.starts_with("-O");
  });
  return flags;
}

std::map<std::string, std::string> toolchain_files(const Target& target) {
  if (target.toolchain.command.empty()) return {};
  const Platform platform = platform_of(target);
  const std::string& compiler = target.toolchain.command.front();
  Words flags;
  std::ranges::copy_if(target.toolchain.command, std::back_inserter(flags), [](const std::string& flag) {
    return flag.starts_with("-m") || flag.starts_with("--sysroot") ||
           flag.find("specs=") != std::string::npos;
  });

  // With these extensions of RISC-V, GCC finds no library for the processor. Only assembly needs them.
  for (std::string& flag : flags)
    flag = boost::erase_all_copy(boost::erase_all_copy(flag, "_zicsr"), "_zifencei");

  std::map<std::string, std::string> files;
  const auto path_of = [&](const char* name, std::string_view text) {
    if (text.empty()) return std::string();
    files[name] = text;
    return fmt::format("${{CMAKE_CURRENT_LIST_DIR}}/{}", name);
  };
  const std::string code = path_of("logicov_platform.c", platform.code);
  const std::string script = path_of("logicov_platform.ld", platform.linker_script);
  files[kToolchainName] = fmt::format(
      "# Generated by logicov: pass this to `cmake --toolchain` to build the tests for their target.\n"
      "set(CMAKE_SYSTEM_NAME Generic)\nset(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)\n"
      "set(LOGICOV_COMPILER \"{0}\")\nfind_program(CMAKE_C_COMPILER \"${{LOGICOV_COMPILER}}\")\n"
      "if(NOT CMAKE_C_COMPILER)\n"
      "  message(FATAL_ERROR \"The tests are built by ${{LOGICOV_COMPILER}}. Install Debian's package "
      "{1}.\")\nendif()\n"
      "set(LOGICOV_MACHINE_FLAGS {2})\nset(LOGICOV_EMULATOR {3})\nset(LOGICOV_EMULATOR_PACKAGE {4})\n"
      "set(LOGICOV_LIBRARIES {5})\n\n# Set these on CMake's command line for a real board.\n"
      "set(LOGICOV_PLATFORM \"{6}\" CACHE STRING \"The sources that start the board, and define logicov_put "
      "and logicov_end\")\n"
      "set(LOGICOV_LINKER_SCRIPT \"{7}\" CACHE FILEPATH \"The board's linker script\")\n"
      "set(LOGICOV_LINK_FLAGS \"{8}\" CACHE STRING \"Further flags for the linker\")\n"
      "set(LOGICOV_TESTS_PER_PROGRAM {9} CACHE STRING \"A larger suite is split into several programs\")\n",
      cmake_text(compiler), cmake_text(package_of_compiler(compiler)), cmake_words(flags),
      cmake_words(platform.emulator), platform.package, fmt::join(platform.libraries, " "), code, script,
      fmt::join(platform.link_flags, ";"), platform.tests_per_program);
  return files;
}

}  // namespace logicov::emit
