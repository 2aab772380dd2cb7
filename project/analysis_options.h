// What `generate` and `query` share: the options that say how a source is read, and how long it is worked on.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "frontend/compile.h"
#include "frontend/driver/database.h"
#include "logic/criterion.h"
#include "solver/smt/budget.h"

namespace logicov::project {

struct AnalysisOptions {
  std::vector<std::string> criteria;
  std::vector<std::string> functions;
  std::vector<std::string> assumptions;
  std::vector<std::string> linked;
  std::vector<std::string> real;     ///< Patterns for what is taken from the project's other files.
  std::vector<std::string> stubbed;  ///< Patterns for the exceptions.
  std::vector<std::string> instantiations;
  std::vector<Builder> builders;
  std::vector<Contract> contracts;
  std::vector<std::string> example_folders;
  std::string build;
  std::vector<std::string> flags;
  double seconds = 10;
  bool scripts_variables = false;  ///< See `TestAbilities`.
  logic::GraphOptions graph;
  mutable std::shared_ptr<const frontend::BuildDatabase> database;  ///< That of `build`, once it is needed.

  /// The criteria that were named, or the default one.
  [[nodiscard]] std::vector<std::string> criterion_names() const;
  [[nodiscard]] const frontend::BuildDatabase& project() const;
  [[nodiscard]] frontend::Source source_for(const std::filesystem::path& file,
                                            const logic::Criteria& wanted) const;
  /// The budget for one file, of which `spent` has gone already.
  [[nodiscard]] solver::Budget budget(solver::Budget::Clock::duration spent) const;

  /// Whether `--function` lets this function through.
  [[nodiscard]] bool selects(const Function& function) const;
  [[nodiscard]] logic::Derivation derivation(const Unit& unit) const;
  /// Throws `InputError` if `--function` names one that is not `defined`. `file` is empty if there are
  /// several.
  void check_functions(const std::string& file, std::vector<std::string> defined) const;
};

/// The names of the functions that have requirements.
std::vector<std::string> subjects_in(const Unit& unit);

}  // namespace logicov::project
