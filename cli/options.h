// The options that several commands share, in groups. Each function binds a group to the fields of `options`.
#pragma once

#include "cli/command.h"
#include "project/analysis_options.h"
#include "project/output_options.h"

namespace logicov::cli {

/// All that `generate` and `query` share.
void add_analysis_options(CLI::App& command, project::AnalysisOptions& options);

/// Only `--function` and, if it has a default to name, `--criterion`.
void add_selection_options(CLI::App& command, project::AnalysisOptions& options, const char* usual_criteria);
void add_budget_option(CLI::App& command, project::AnalysisOptions& options);
void add_build_option(CLI::App& command, project::AnalysisOptions& options, const std::string& help);

/// These two have what may differ between the units of a run.
void add_unit_options(CLI::App& command, project::AnalysisOptions& options);
void add_project_options(CLI::App& command, project::AnalysisOptions& options);

/// `--tour` and `--loop-bound`
void add_graph_options(CLI::App& command, logic::GraphOptions& options, bool can_relax);

/// All that the commands which write a report share.
void add_output_options(CLI::App& command, project::OutputOptions& options);

/// Those of them that are about writing and judging results, and not about getting them.
void add_writing_options(CLI::App& command, project::OutputOptions& options);

/// `--accept` and `--fail-on-change`
void add_keeping_options(CLI::App& command, project::OutputOptions& options);

}  // namespace logicov::cli
