// Finds the files of a project that define what a C++ unit and its tests use, and in turn what those use.
#pragma once

#include <functional>
#include <set>

#include "project/analysis_options.h"
#include "project/definition_index.h"
#include "project/module_store.h"

namespace logicov::project {

struct ProjectCode {
  const std::vector<std::filesystem::path>& files;
  const DefinitionIndex& index;
  std::function<LinkedFile(const std::filesystem::path&)> as_built;
};

/// Adds to `source.linked`. Without a `project`, it only reads the files that are there already. Gives the
/// patterns of `--stub` that match a symbol of any of them.
std::set<std::string> link_to_project(frontend::Source& source, const AnalysisOptions& analysis,
                                      const ProjectCode* project, ModuleStore& store, const WorkerPool& pool);

}  // namespace logicov::project
