// A file with all that says how to compile it, and what compiling gives.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "frontend/driver/linked_module.h"
#include "model/unit.h"

namespace llvm {
class Module;
}

namespace logicov::frontend {

struct PreparedCpp;

struct Source {
  std::filesystem::path file;
  std::filesystem::path
      host;  ///< If `file` is a header: a source that includes it, and is compiled in its place.
  std::optional<std::string> text;  ///< Stands in for the contents of `compiled_file()`.
  std::map<std::filesystem::path, std::string> overlays;  ///< The same for other files.
  std::vector<std::string> notes;                         ///< About flags that were dropped.
  /// What rules out every proof, if anything does: a flag that was dropped, or a compiler that we do not
  /// know.
  std::string proof_obstacle;
  std::string unknown_compiler;  ///< Of its command, unless a target has been named since.
  std::string
      real_arithmetic;  ///< A flag that lets floating-point results differ from ours, if there is one.
  std::vector<Source> other_configurations;  ///< Where the build compiles the file again with other flags.
  bool is_built_by_gcc = false;
  /// Outside system headers, `__GNUC__`, `__clang__` and `__OPTIMIZE__` are as in an optimised build with
  /// GCC.
  bool reads_as_gcc = false;
  std::vector<std::string> flags;
  Target target;
  bool ignores_target = false;   ///< It is compiled as a test on this machine would compile it.
  bool is_derived_copy = false;  ///< Its text has the hooks for the hardware already.
  std::filesystem::path directory = std::filesystem::current_path();  ///< For paths in `flags`.
  std::set<Reading> readings = {Reading::evaluated};                  ///< With none, no probe is placed.
  std::set<Probing> probings;
  /// C expressions. Each constrains the functions that have all the parameters that it names.
  std::vector<std::string> assumptions;
  std::vector<Contract> contracts;   ///< Those that name nothing in the unit are left out.
  std::vector<std::string> stubbed;  ///< Patterns. Calls of the functions of its own that match go to stubs.
  /// Files that define what this one lacks. They get no probes.
  std::vector<LinkedFile> linked;
  /// Gives the code of a file that is linked with a C++ unit. Without it, the file is compiled each time.
  std::function<std::shared_ptr<const LinkedModule>(const Source&)> module_of;
  std::vector<std::string> instantiations;  ///< Templates with their arguments, such as `Gauge<int, 4>`.
  /// Instances for the templates that have none are sought in these.
  std::shared_ptr<const std::vector<std::filesystem::path>> project_files;
  std::vector<Builder> builders;
  /// From an earlier compilation that differed only in its probes. It saves parsing the source twice.
  std::shared_ptr<const PreparedCpp> prepared;
  /// C++ that stands after the file's text, where a harness would. It gets no probes.
  std::optional<std::string> tests;
  /// The module is for the user's own program, so the flags are followed and none is added.
  bool is_native = false;
  /// It is for a real test program: it has our flags, but not the markers that only the executor knows.
  bool is_for_verification = false;

  [[nodiscard]] const std::filesystem::path& compiled_file() const { return host.empty() ? file : host; }
  [[nodiscard]] bool is_cross_compiled() const { return !target.is_host() && !ignores_target; }
  /// A linked file as a source of its own, with no probes.
  [[nodiscard]] Source linked_source(const LinkedFile& linked_file) const {
    return {.file = linked_file.file,
            .overlays = overlays,
            .proof_obstacle = linked_file.proof_obstacle,
            .real_arithmetic = real_arithmetic,
            .reads_as_gcc = reads_as_gcc,
            .flags = linked_file.flags,
            .target = target,
            .ignores_target = ignores_target,
            .is_derived_copy = is_derived_copy,
            .directory = linked_file.directory,
            .readings = {}};
  }
  /// What is known of its unit before it is compiled.
  [[nodiscard]] Unit blank_unit() const {
    return {.file = file,
            .host = host,
            .directory = directory,
            .flags = flags,
            .target = target,
            .notes = notes,
            .stubbed = stubbed,
            .reads_as_gcc = reads_as_gcc,
            .assumptions = assumptions};
  }
};

struct Compiled {
  Unit unit;
  std::shared_ptr<llvm::Module> module;  ///< Keeps its context alive.
  std::vector<Import> imports;           ///< Of the source's own code.
  std::shared_ptr<const PreparedCpp> prepared;
};

}  // namespace logicov::frontend
