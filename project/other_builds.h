// A verdict must hold in the other builds that a user may make of the same source: with the other compiler,
// with or without `NDEBUG`, and under the build's other commands for the file.
#pragma once

#include <functional>

#include "frontend/compile.h"
#include "solver/unit_analysis.h"

namespace logicov::project {

/// Compiles `source` as its own compiler sees it, and sets `reads_as_gcc` to say how.
frontend::Compiled compile_as_built(frontend::Source& source);

/// Whether another compiler, or another of the file's commands, may give `unit` other code.
bool has_other_code(const frontend::Source& source, const Unit& unit);

struct OtherBuild {
  enum class Kind { compiler, command, includer, ndebug };

  Kind kind = Kind::compiler;
  frontend::Source source;
  std::string description;  ///< It completes a sentence, as in "with `NDEBUG` defined".
};

std::vector<OtherBuild> other_builds_of(const frontend::Source& source, const Unit& unit);

struct OtherBuilds {
  const frontend::Source& source;
  std::function<std::vector<Requirement>(Unit&)> derive;
  std::function<solver::Budget()> budget;
  solver::UnitAnalysis* unit_analysis = nullptr;  ///< That of the report, if there is one.
  bool writes_tests = false;
  bool names_other_code = false;  ///< The report is to list the functions that have more in another
                                  ///< configuration.

  /// Withdraws each proof that does not hold in another build, and each new test that would fail in one.
  void check(Report& report) const;
};

}  // namespace logicov::project
