#include "project/store/outcome_record.h"

#include <charconv>

#include <fmt/format.h>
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

/// The reason is in pieces, between which its line numbers stood.
json OutcomeRecords::record_of(const Verdict& verdict) const {
  constexpr std::string_view kLead = " (line ";
  json record{{"status", verdict.status},
              {"assumed_absent", verdict.assumed_absent},
              {"assumes_user", verdict.assumes_user},
              {"proof", verdict.proof},
              {"conflict", json::array()}};
  std::string_view rest = verdict.reason;
  for (std::size_t at = rest.find(kLead); at != std::string_view::npos; at = rest.find(kLead)) {
    record["reason"].push_back(rest.substr(0, at + kLead.size()));
    rest.remove_prefix(at + kLead.size());
    std::uint32_t line = 0;
    const auto [end, error] = std::from_chars(rest.begin(), rest.end(), line);
    if (error != std::errc()) continue;
    record["reason"].push_back(anchor_of(line));
    rest = {end, rest.end()};
  }
  record["reason"].push_back(rest);
  for (const ProbeId probe : verdict.conflict) record["conflict"].push_back(probes_[probe]);
  if (verdict.finding) record["finding"] = *verdict.finding;
  return record;
}

Verdict OutcomeRecords::verdict_in(const json& record) const {
  Verdict verdict{.status = record.at("status"),
                  .assumed_absent = record.at("assumed_absent"),
                  .assumes_user = record.at("assumes_user"),
                  .proof = record.at("proof")};
  for (const json& piece : record.at("reason"))
    verdict.reason += piece.is_string() ? piece.get<std::string>() : fmt::to_string(line_at(piece));
  for (const json& probe : record.at("conflict")) verdict.conflict.push_back(probes_.find(probe));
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
    record["findings"].push_back({{"what", finding.what},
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
    outcome.findings.push_back({entry.at("what"), plans_.functions().find(entry.at("function")),
                                line_at(entry.at("line")), plans_.plan_in(entry.at("plan"))});
  }
  return outcome;
}

}  // namespace logicov::project
