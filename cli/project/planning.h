// Decides which units a run has, and what each is made of.
#pragma once

#include "cli/pipeline.h"
#include "cli/project/cache.h"
#include "cli/project/crew.h"
#include "frontend/scan.h"

namespace logicov {

struct PlannedUnit : UnitSource {
  std::string stem;
  std::string digest;                     ///< Of all the text that goes into it.
  std::set<std::filesystem::path> files;  ///< Those of the user's that go into it.
};

struct Planning {
  std::vector<PlannedUnit> units;
  std::vector<std::string> skipped;  ///< Why, for each file of a project that cannot be a unit.
};

/// Throws `InputError` for a file that cannot be read, unless it is one of a project.
Planning plan_units(const Pipeline& pipeline, const Crew& crew, const Cache& cache);

/// The units of one shard, by their indices. The same sources give the same shards on any machine.
std::set<std::size_t> members_of(Shard shard, const std::vector<PlannedUnit>& units);

}  // namespace logicov
