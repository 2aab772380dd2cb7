// All that a run gives for one unit. It needs nothing else to be written, so it is what workers send, what
// the cache holds and what a shard is made of.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "model/statistics.h"

namespace logicov::inline model {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EngineStatistics, turns, work, microseconds, kept, settled)
}

namespace logicov::emit {

struct UnitResult {
  std::string file;
  std::string stem;
  std::string report;  ///< As `unit_json` gives it. Empty if the unit has nothing to test.
  /// For the summary.
  std::vector<std::string> infeasible, unknown, defensive, findings, templates, notes, changes, remarks;
  std::vector<std::string> errors;     ///< Faults of ours.
  std::vector<std::string> functions;  ///< All that it defines.
  std::vector<std::string> used;       ///< The assumptions and instances that apply to it.
  std::vector<std::string>
      used_patterns;  ///< Those of `--stub` that match a name in it or in the files that it may link.

  std::map<std::string, std::string> bridge;  ///< With marks for paths; see `relative_paths.h`.
  std::string build;                          ///< The same.
  std::map<std::string, std::string>
      toolchain;  ///< The files that build its tests for its target, if they can be.
  std::string tests;
  std::string ledger;
  std::string basis;            ///< The checksum of the file of tests that `tests` builds on, if it does.
  bool has_edits = false;       ///< The user has a share in `tests`.
  bool has_lost_tests = false;  ///< Some earlier ones could not be compared with the source as it is now.
  std::string surroundings;     ///< A digest of its flags, and of the headers that Git does not know.
  bool uses_project =
      false;  ///< The project's own code stands in the place of stubs, with no option to say so.
  std::map<std::string, std::string> proofs;
  Statistics statistics;  ///< Only if they were asked for.

  NLOHMANN_DEFINE_TYPE_INTRUSIVE(UnitResult, file, stem, report, infeasible, unknown, defensive, findings,
                                 templates, notes, changes, remarks, errors, functions, used, used_patterns,
                                 bridge, build, toolchain, tests, ledger, basis, has_edits, has_lost_tests,
                                 surroundings, uses_project, proofs, statistics)
};

}  // namespace logicov::emit
