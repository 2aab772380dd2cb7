#include "project/store/outcome_record.h"

#include <nlohmann/json.hpp>

namespace logicov::project {

using nlohmann::json;

OutcomeRecords::OutcomeRecords(const Report& report, const PlanRecords& plans,
                               std::function<std::string(FunctionId)> fingerprint)
    : unit_(report.unit), plans_(plans), fingerprint_(std::move(fingerprint)) {
  for (const FunctionId id : unit_.functions.ids()) {
    if (unit_.functions[id].is_subject) by_line_.emplace(unit_.functions[id].location.line, id);
  }
  for (const Probe& probe : unit_.probes) probes_.add(plans.functions()[probe.function] + ' ' + probe.text);
}

json OutcomeRecords::anchor_of(std::uint32_t line) const {
  const auto after = by_line_.upper_bound(line);
  if (after == by_line_.begin()) return line;
  const auto& [start, function] = *std::prev(after);
  return json::array({plans_.functions()[function], fingerprint_(function), line - start});
}

std::uint32_t OutcomeRecords::line_at(const json& anchor) const {
  if (anchor.is_number()) return anchor;
  const FunctionId function = plans_.functions().find(anchor.at(0));
  if (!unit_.functions[function].is_subject || anchor.at(1) != fingerprint_(function))
    throw Outdated("a line has changed");
  return unit_.functions[function].location.line + anchor.at(2).get<std::uint32_t>();
}

json OutcomeRecords::record_of(const Reason& reason) const {
  json record{{"kind", reason.kind},   {"name", reason.name},   {"line", anchor_of(reason.line)},
              {"fault", reason.fault}, {"value", reason.value}, {"causes", json::array()}};
  for (const Reason& cause : reason.causes) record["causes"].push_back(record_of(cause));
  return record;
}

Reason OutcomeRecords::reason_in(const json& record) const {
  Reason reason{record.at("kind"), record.at("name"), line_at(record.at("line")), record.at("fault"),
                record.at("value")};
  for (const json& cause : record.at("causes")) reason.causes.push_back(reason_in(cause));
  return reason;
}

json OutcomeRecords::record_of(const Verdict& verdict) const {
  json record{{"status", verdict.status},
              {"assumed_absent", verdict.assumed_absent},
              {"assumes_user", verdict.assumes_user},
              {"proof", verdict.proof},
              {"reason", record_of(verdict.reason)},
              {"conflict", json::array()}};
  for (const auto& [probe, needed] : verdict.conflict)
    record["conflict"].push_back({{"clause", probes_[probe]}, {"needed", needed ? json(*needed) : json()}});
  if (verdict.finding) record["finding"] = *verdict.finding;
  return record;
}

Verdict OutcomeRecords::verdict_in(const json& record) const {
  Verdict verdict{.status = record.at("status"),
                  .reason = reason_in(record.at("reason")),
                  .assumed_absent = record.at("assumed_absent"),
                  .assumes_user = record.at("assumes_user"),
                  .proof = record.at("proof")};
  for (const json& entry : record.at("conflict")) {
    const json& needed = entry.at("needed");
    verdict.conflict.push_back({probes_.find(entry.at("clause")),
                                needed.is_null() ? std::nullopt : std::optional(needed.get<bool>())});
  }
  if (record.contains("finding")) verdict.finding = record["finding"];
  return verdict;
}

json OutcomeRecords::record_of(const Outcome& outcome) const {
  json record{{"function", plans_.functions()[outcome.function]},
              {"errors", outcome.errors},
              {"cut_short", outcome.cut_short},
              {"stored_tests", json::array()},
              {"leftovers", json::object()},
              {"findings", json::array()}};
  for (const StoredTest& stored_test : outcome.stored_tests)
    record["stored_tests"].push_back(
        {{"plan", plans_.record_of(stored_test.plan)}, {"mutants", stored_test.mutants}});
  for (const auto& [id, verdict] : outcome.leftovers) record["leftovers"][id] = record_of(verdict);
  for (const Finding& finding : outcome.findings) {
    record["findings"].push_back({{"cause", finding.fault.cause},
                                  {"name", finding.fault.name},
                                  {"function", plans_.functions()[finding.function]},
                                  {"line", anchor_of(finding.line)},
                                  {"plan", plans_.record_of(finding.plan)}});
  }
  return record;
}

Outcome OutcomeRecords::outcome_in(const json& record) const {
  Outcome outcome{.function = plans_.functions().find(record.at("function")),
                  .errors = record.at("errors"),
                  .cut_short = record.at("cut_short")};
  for (const json& entry : record.at("stored_tests"))
    outcome.stored_tests.push_back({plans_.plan_in(entry.at("plan")), entry.at("mutants")});
  for (const auto& [id, entry] : record.at("leftovers").items()) outcome.leftovers[id] = verdict_in(entry);
  for (const json& entry : record.at("findings")) {
    outcome.findings.push_back({{entry.at("cause"), entry.at("name")},
                                plans_.functions().find(entry.at("function")),
                                line_at(entry.at("line")),
                                plans_.plan_in(entry.at("plan"))});
  }
  return outcome;
}

}  // namespace logicov::project
