// Decides which units a run has, and what each is made of.
#pragma once

#include <chrono>
#include "frontend/scan.h"
#include "project/cache.h"
#include "project/pipeline.h"
#include "project/worker_pool.h"

namespace logicov::project {

/// The functions of a file that one compilation of the user's build stands for.
struct TracedPart {
  frontend::Source built;            ///< With the build's own flags.
  std::set<measure::Key> functions;  ///< By the keys of their definitions.
  unsigned number = 1;               ///< Among the parts of its file.
  bool host_has_tests = false;
  std::string configuration;  ///< Tells it from the other parts, if the same functions are in those.
  std::vector<IdleTemplate> idle_templates;  ///< Those of which the whole build has no instance.
};

struct PlannedUnit : UnitSource {
  std::string stem;
  std::string digest;                           ///< Of all the text that goes into it.
  std::set<std::filesystem::path> files;        ///< Those of the user's that go into it.
  std::set<std::filesystem::path> unversioned;  ///< Those of them whose history Git does not have.
  std::set<std::string>
      provided_patterns;      ///< Those of `--stub` that match what one of the project's files defines.
  bool uses_project = false;  ///< See `UnitResult`.
  std::string surroundings;   ///< A digest of its flags, and of what it uses from those.
  std::vector<std::string> examples;
  std::chrono::steady_clock::duration linking_time{};  ///< What it took to find and to read its linked files.
  std::set<measure::Key> traced_ids;                   ///< The traced units whose events may be about it.
  std::optional<TracedPart> traced;                    ///< If the run takes its files from traces.
};

struct Planning {
  std::vector<PlannedUnit> units;
  std::vector<std::string> skipped;   ///< Why, for each file of a project that cannot be a unit.
  std::vector<std::string> left_out;  ///< The traced files that hold tests.
  std::vector<std::string> unseen;    ///< What a run over traces should have looked at, and could not.
};

/// Throws `InputError` for a file that cannot be read, unless it is one of a project.
Planning plan_units(const Pipeline& pipeline, const WorkerPool& pool, const Cache& cache);

/// The units of one shard, by their indices. The same sources give the same shards on any machine.
std::set<std::size_t> members_of(Shard shard, const std::vector<PlannedUnit>& units);

}  // namespace logicov::project
