// The configuration file of `generate`. Its keys are the long names of the command's options, so the two
// cannot drift apart. docs/projects.md describes it.
#pragma once

#include "cli/analysis.h"
#include "model/report.h"

namespace logicov {

inline constexpr const char* kUsualConfiguration = "logicov.toml";

struct Configuration {
  struct UnitSettings {
    std::vector<std::string> patterns;
    std::optional<double> seconds;
    AnalysisOptions added;
  };

  std::vector<std::string> flags;
  std::vector<UnitSettings> units;
  std::vector<Exclusion> exclusions;

  /// `general`, with what the `[[unit]]` tables add for this file.
  [[nodiscard]] AnalysisOptions analysis_for(const std::filesystem::path& file,
                                             AnalysisOptions general) const;
};

/// Gives each option of `command` that the command line has left out its value from the file. Throws
/// `InputError`.
Configuration configure(const std::filesystem::path& file, CLI::App& command);

}  // namespace logicov
