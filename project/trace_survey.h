// Reads each traced compilation again, to learn which functions it had and that its traces are of this text.
#pragma once

#include "frontend/native.h"
#include "measure/trace.h"
#include "project/pipeline.h"
#include "project/worker_pool.h"

namespace logicov::project {

/// One source with one set of flags. Paths are canonical.
struct SurveyedUnit {
  frontend::Source source;  ///< As the build compiles it.
  std::set<measure::Key>
      ids;  ///< Of the traced units that it stands for. There is none if it was never traced.
  std::set<std::filesystem::path> files;  ///< It and what it includes.
  std::set<std::filesystem::path> test_files;
  std::vector<Definition> definitions;
  std::vector<frontend::TemplateDefinition> templates;
};

struct TraceSurvey {
  std::vector<SurveyedUnit> units;
  std::vector<std::string> skipped;  ///< Why, for each compilation that could not be read.

  std::set<std::filesystem::path>
      unprobed;  ///< The wanted headers that a trace of version 1 says nothing of.

  /// The traced units whose events may be about this file.
  [[nodiscard]] std::set<measure::Key> ids_for(const std::filesystem::path& file) const;
};

/// `is_wanted` chooses the files that the run is about. Throws `InputError` if a trace of one is older than
/// its text, or was not made for the run's criteria.
TraceSurvey survey_traces(const Pipeline& pipeline, const WorkerPool& pool,
                          const std::function<bool(const std::filesystem::path&)>& is_wanted);

}  // namespace logicov::project
