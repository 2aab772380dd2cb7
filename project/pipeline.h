// From sources to a folder with a report: what `generate`, `measure` and `mutate` share.
#pragma once

#include "emit/report/whole.h"
#include "emit/tests/style.h"
#include "measure/trace.h"
#include "project/analysis_options.h"
#include "project/exit_status.h"
#include "project/output_options.h"
#include "solver/solve.h"

namespace logicov::project {

/// A source, with the options that hold for it.
struct UnitSource {
  frontend::Source source;
  AnalysisOptions analysis;
};

struct Shard {
  unsigned number = 1;  ///< From 1.
  unsigned count = 1;
};

struct Pipeline {
  std::vector<UnitSource> sources;
  /// They are all of a build. Their headers are then units too, and one that does not compile stops no other.
  bool is_project = false;
  logic::Criteria criteria;
  std::vector<std::string> command;  ///< As the report records it.
  AnalysisOptions analysis;
  std::function<AnalysisOptions(const std::filesystem::path&)>
      analysis_for;  ///< Needed for a project and for traces.
  OutputOptions output;
  std::optional<emit::Style> style;  ///< Without one, no test is written.
  solver::SolveOptions solving;
  std::string proofs;
  bool is_minimal = false;  ///< The tests are not made stronger than their requirements need.
  bool verifies = false;
  std::vector<std::string> runner;  ///< What runs a target's programs in place of an emulator.
  bool shows_statistics = false;
  std::string cache;    ///< Its folder, if there is one.
  std::string earlier;  ///< The folder with the tests to build on, if that is not the output.
  std::string since;
  std::optional<Shard> shard;
  std::optional<measure::Traces> traces;  ///< Of the user's own tests.
  bool takes_traced_files = false;        ///< The units come from those, and not from `sources`.

  /// These see each report, before it is solved and after. The first gets the ids of its traced units, and
  /// says what the user's tests show of it.
  std::function<void(const std::set<measure::Key>&, Report&)> prepare;
  std::function<void(Report&)> conclude;
  /// Adds to the heading, and gives lines for the summary. With it, the two above run in this process.
  std::function<std::string(emit::ReportHead&)> complete;

  [[nodiscard]] bool is_partial() const { return !analysis.functions.empty() || !since.empty(); }
  [[nodiscard]] std::filesystem::path earlier_folder() const {
    return earlier.empty() ? output.folder : earlier;
  }

  /// Writes the files and prints the summary.
  [[nodiscard]] ExitStatus run() const;
};

}  // namespace logicov::project
