// Runs calls that a user has typed, such as `fare(1, 3)`, in the interpreter. Each starts from a fresh
// program.
#pragma once

#include <span>

#include "frontend/compile.h"
#include "logic/criterion.h"
#include "model/report.h"

namespace logicov::project {

struct TypedCalls {
  std::vector<std::pair<std::string, std::string>> outcomes;  ///< Each call, and how it ends.
  std::set<std::string> functions;                            ///< Those that they enter.
  bool uses_stubs = false;
  /// By the id of a requirement: each row that its probe reports, with the calls that show it.
  std::map<std::string, std::map<Row, std::vector<std::string>>> rows;

  /// The same for the requirements of another compilation.
  [[nodiscard]] Given given_for(std::span<const Requirement> requirements) const;
};

/// A call may have statements before it. Throws `InputError` if one does not compile.
TypedCalls run_typed_calls(frontend::Source source, std::span<const std::string> calls,
                           const logic::Criteria& criteria, const logic::GraphOptions& graph);

}  // namespace logicov::project
