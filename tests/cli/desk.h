// A temporary folder in which the program is used as its users use it.
#pragma once

#include <boost/algorithm/string/replace.hpp>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "catch.h"
#include "measure/build_folder.h"

namespace logicov {

using Words = std::vector<std::string>;

/// The Clang that the program is built on.
inline constexpr const char* kClang = LOGICOV_LLVM_TOOLS "/clang";
inline constexpr const char* kClangCpp = LOGICOV_LLVM_TOOLS "/clang++";

inline constexpr const char* kCortexM = "arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -Os";
inline constexpr const char* kAvr = "avr-gcc -mmcu=atmega328p -Os";

class Desk : public measure::BuildFolder {
 public:
  static std::string sample(const std::string& name) { return LOGICOV_ROOT "/samples/" + name; }
  static std::string data(const std::string& name) { return LOGICOV_ROOT "/tests/cli/data/" + name; }

  /// Runs a program from the search path, with the desk as its working folder.
  [[nodiscard]] Outcome start(Words words) const {
    words.insert(words.begin(), {"/usr/bin/env", "-C", path().string()});
    return run(words, 600);
  }
  [[nodiscard]] Outcome logicov(Words words) const {
    words.insert(words.begin(), LOGICOV_PROGRAM);
    return start(std::move(words));
  }

  /// The output of a program that must succeed.
  std::string must(const Words& words) const {
    const Outcome outcome = start(words);
    INFO(outcome.output);
    REQUIRE(outcome.status == 0);
    return outcome.output;
  }

  /// The output of logicov, which must end with this status.
  std::string ends_with(int status, const Words& words) const {
    const Outcome outcome = logicov(words);
    INFO(outcome.output);
    REQUIRE(outcome.status == status);
    return outcome.output;
  }

  /// Runs a script in which `logicov` is the program, and Git has an author.
  std::string shell(const std::string& script) const {
    return must(
        {"bash", "-ec",
         R"(PATH=$(dirname "$0"):$PATH; git() { command git -c user.name=x -c user.email=x@localhost "$@"; })"
         "\n" +
             script,
         LOGICOV_PROGRAM});
  }

  /// Makes its folder too.
  void put(const std::string& name, std::string_view contents) const {
    std::filesystem::create_directories((path() / name).parent_path());
    write(name, contents);
  }

  void edit(const std::string& file, const std::string& from, const std::string& to) const {
    REQUIRE_THAT(read(file), ContainsSubstring(from));
    write(file, boost::replace_first_copy(read(file), from, to));
  }

  [[nodiscard]] bool has(const std::string& name) const { return std::filesystem::exists(path() / name); }

  /// Generates into `out`, and gives the report.
  nlohmann::json generate(Words words) const {
    words.insert(words.begin(), {LOGICOV_PROGRAM, "generate", "-o", "out"});
    must(words);
    return nlohmann::json::parse(read("out/report.json"));
  }

  /// The same for a file that `compile_commands.json` gives this compiler and these flags.
  nlohmann::json generate_with(const std::string& compiler, const std::string& file,
                               Words options = {}) const {
    write("compile_commands.json",
          nlohmann::json{{{"directory", path()}, {"file", file}, {"command", compiler + " -c " + file}}}
              .dump());
    options.insert(options.begin(), {file, "-p", ".", "-j", "1"});
    return generate(options);
  }

  /// Builds `out` in `build`.
  void build(const std::string& c_compiler = "gcc", const std::string& compiler = "g++",
             const std::string& flags = "-Wall -Wextra -Werror") const {
    must({LOGICOV_CMAKE, "-G", "Ninja", "-S", "out", "-B", "build", "-DCMAKE_C_COMPILER=" + c_compiler,
          "-DCMAKE_CXX_COMPILER=" + compiler, "-DCMAKE_C_FLAGS=" + flags, "-DCMAKE_CXX_FLAGS=" + flags});
    must({LOGICOV_CMAKE, "--build", "build"});
  }
};

/// One letter for each requirement of `criterion`: c, i or u.
inline std::string statuses(const nlohmann::json& report, const std::string& criterion) {
  std::string letters;
  for (const nlohmann::json& requirement : report["requirements"]) {
    if (requirement["criterion"] == criterion) letters += requirement["status"].get<std::string>().front();
  }
  return letters;
}

inline void check_all_covered(const nlohmann::json& report) {
  for (const nlohmann::json& requirement : report["requirements"]) {
    INFO(requirement.dump());
    CHECK(requirement["status"] == "covered");
  }
}

inline std::string status_of_mutant(const nlohmann::json& report, const std::string& replacement,
                                    const std::string& criterion = "mutation") {
  for (const nlohmann::json& requirement : report["requirements"]) {
    if (requirement["criterion"] == criterion && requirement["mutant"]["replacement"] == replacement)
      return requirement["status"];
  }
  return "missing";
}

}  // namespace logicov
