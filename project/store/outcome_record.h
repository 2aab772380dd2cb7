// Outcomes as bytes, for the cache and for the pipe from a worker. Their line numbers follow the functions
// that they are in.
#pragma once

#include <functional>

#include "model/outcome.h"
#include "project/store/plan_record.h"

namespace logicov::project {

class OutcomeRecords {
 public:
  /// `fingerprint` gives what changes with a function's code.
  OutcomeRecords(const Report& report, const PlanRecords& plans,
                 std::function<std::string(FunctionId)> fingerprint);

  [[nodiscard]] nlohmann::json record_of(const Outcome& outcome) const;
  /// Throws as `PlanRecords::plan_in` does.
  [[nodiscard]] Outcome outcome_in(const nlohmann::json& record) const;

 private:
  [[nodiscard]] nlohmann::json anchor_of(std::uint32_t line) const;
  [[nodiscard]] std::uint32_t line_at(const nlohmann::json& anchor) const;
  [[nodiscard]] nlohmann::json record_of(const Reason& reason) const;
  [[nodiscard]] Reason reason_in(const nlohmann::json& record) const;
  [[nodiscard]] nlohmann::json record_of(const Verdict& verdict) const;
  [[nodiscard]] Verdict verdict_in(const nlohmann::json& record) const;

  const Unit& unit_;
  const PlanRecords& plans_;
  std::function<std::string(FunctionId)> fingerprint_;
  std::map<std::uint32_t, FunctionId> by_line_;
  Directory<ProbeId> probes_;
};

}  // namespace logicov::project
