// The configuration file. Its keys are the long names of the options of `generate`, so the two
// cannot drift apart. docs/projects.md describes it.
#pragma once

#include "model/report.h"
#include "project/analysis_options.h"
#include "project/pipeline.h"

namespace CLI {
class App;
}

namespace logicov::cli {

struct Configuration {
  struct UnitSettings {
    std::vector<std::string> patterns;
    std::optional<double> seconds;
    project::AnalysisOptions added;
  };

  std::vector<std::string> flags;
  std::vector<UnitSettings> units;
  std::vector<Exclusion> exclusions;
  std::vector<Builder> builders;
  std::vector<Contract> contracts;

  /// `general`, with what the `[[unit]]` tables add for this file.
  [[nodiscard]] project::AnalysisOptions analysis_for(const std::filesystem::path& file,
                                                      project::AnalysisOptions general) const;
};

/// Adds `--config`.
void add_configuration_option(CLI::App& command);

/// Gives each option of `command` that the command line has left out its value from the file that `--config`
/// names, or from `logicov.toml` if that is there. Throws `InputError`.
Configuration read_configuration(CLI::App& command);

/// The same for a command that must then know its output folder.
Configuration configure(CLI::App& command);

/// The same for `measure` and `mutate`.
void configure_traced_run(CLI::App& command, project::Pipeline& pipeline);

}  // namespace logicov::cli
