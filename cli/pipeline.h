// From sources to a folder with a report: what `generate`, `measure` and `mutate` share.
#pragma once

#include "cli/analysis.h"
#include "cli/command.h"
#include "emit/code/style.h"
#include "measure/trace.h"
#include "solver/laboratory.h"

namespace logicov {

/// The options of all three.
struct OutputOptions {
  std::string folder;
  unsigned threads = 1;
  std::optional<double> fail_under;
  std::vector<std::string> exclusions;
  std::vector<std::string> includes;
  std::vector<std::string> excludes;
  bool may_overwrite = false;
  bool lists_all = false;

  void add_to(CLI::App& command);
  /// Whether the patterns let a file through.
  [[nodiscard]] bool selects(const std::filesystem::path& file) const;
};

struct Pipeline {
  std::vector<Source> sources;
  Criteria criteria;
  AnalysisOptions analysis;
  OutputOptions output;
  std::optional<Style> style;  ///< Without one, no test is written.
  SolveOptions solving;
  std::string proofs;
  bool verifies = false;
  /// These see each report, before it is solved and after. The first is called from one thread.
  std::function<void(Report&)> prepare;
  std::function<void(Report&)> conclude;
  /// Adds to the whole before it is written, and gives lines for the summary.
  std::function<std::string(Assessment&)> complete;

  /// Writes the files and prints the summary. Bad input is refused before any time goes into solving.
  [[nodiscard]] ExitStatus run() const;
};

}  // namespace logicov
