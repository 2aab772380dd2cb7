#include "emit/report/json.h"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "emit/report/proofs.h"
#include "emit/report/stored.h"
#include "emit/report/tally.h"
#include "emit/report/whole.h"
#include "emit/tests/plan_text.h"
#include "emit/tests/test_names.h"
#include "emit/wording/faults.h"
#include "emit/wording/reasons.h"
#include "logic/rows.h"

namespace logicov::emit {
namespace {

using Json = nlohmann::ordered_json;

void add_range(const Location& location, Json& json) {
  const SourceRange& range = location.range;
  if (range.end_line == 0) return;
  if (!range.file.empty())
    json["written_in"] = {{"file", range.file}, {"line", range.line}, {"column", range.column}};
  Json& place = range.file.empty() ? json : json["written_in"];
  place["end_line"] = range.end_line;
  place["end_column"] = range.end_column;
}

/// What `report.json` and a query both say about a requirement.
Json requirement_json(const Report& report, std::size_t index) {
  const Unit& unit = report.unit;
  const Requirement& requirement = report.requirements[index];
  const Verdict& verdict = report.verdicts[index];
  Json json{{"id", requirement.id},
            {"criterion", requirement.criterion},
            {"file", unit.file.string()},
            {"line", requirement.location.line},
            {"column", requirement.location.column},
            {"function", unit.functions[requirement.function].name},
            {"goal", requirement.goal}};
  add_range(requirement.location, json);
  if (unit.letters_of(requirement.probe) != 0) {
    const Probe& probe = unit.probes[requirement.probe];
    const Predicate& predicate = unit.predicates[probe.predicate];
    json["predicate"] = predicate.text;
    if (requirement.major) {
      const Clause& clause =
          predicate.clauses[probe.kind == ProbeKind::clause ? probe.clause : *requirement.major];
      json["clause"] = clause.text;
      if (!clause.macro.empty()) json["macro"] = clause.macro;
    }
  }
  const Probe& place = unit.probes[requirement.probe];
  if (place.kind == ProbeKind::watch) {
    for (const NodeIndex node : unit.watches[place.watch].path)
      json["path"].push_back(unit.functions[place.function].graph.nodes[node].name);
  }
  if (place.compares_runs()) {
    const Mutant& mutant = unit.mutants[place.mutant];
    json["mutant"] = {{"operator", mutant.kind},
                      {"original", mutant.original},
                      {"replacement", mutant.replacement},
                      {"offset", mutant.offset},
                      {"length", mutant.length}};
  }
  json["status"] = name_of(verdict.status);
  if (verdict.kill) json["killed_by"] = name_of(*verdict.kill);
  if (verdict.status != Status::covered) json["reason"] = reason_text(report, index);
  if (verdict.status == Status::infeasible) {
    json["conflict"] = Json::array();
    for (const auto& [id, needed] : verdict.conflict) {
      const Probe& probe = unit.probes[id];
      json["conflict"].push_back(
          {{"text", probe.text}, {"line", probe.location.line}, {"column", probe.location.column}});
      if (needed) json["conflict"].back()["needed"] = *needed;
    }
    json["assumes_no_undefined_behaviour"] = !verdict.assumed_absent.empty();
    for (const Undefined behaviour : verdict.assumed_absent)
      json["assumed_absent"].push_back(name_of(behaviour));
    json["assumes_user_assumptions"] = verdict.assumes_user;
  }
  return json;
}

Json finding_json(const Names& names, const Finding& finding) {
  const Test test{.plan = finding.plan};
  Json json{{"file", names.unit().file.string()},
            {"line", finding.line},
            {"function", names.unit().functions[finding.function].name},
            {"what", fault_text(finding.fault)},
            {"input", PlanText(names, test).statements()}};
  if (kind_of(finding.fault.cause) == FaultKind::contract) json["contract"] = finding.fault.name;
  return json;
}

void add_contracts(const Report& report, Json& json) {
  for (std::size_t index = 0; index < report.unit.contracts.size(); ++index) {
    const ContractCheck& check = report.unit.contracts[index];
    const auto verdict = std::ranges::find(report.promises, index, &PromiseVerdict::check);
    if (check.is_promise() && verdict == report.promises.end()) continue;
    json["contracts"].push_back(
        {{"function", check.subject ? report.unit.functions[*check.subject].name : check.function_name},
         {"when", check.is_on_return ? "return" : "call"},
         {"condition", check.contract.condition},
         {"origin", check.contract.origin()},
         {"status", check.is_promise() ? std::array{"holds", "broken", "unknown"}.at(
                                             static_cast<std::size_t>(verdict->status))
                                       : "assumed"}});
  }
}

/// The rows are listed only where they are few.
Json decision_json(const Report& report, const Predicate& predicate) {
  constexpr std::size_t kMaxListedClauses = 5;
  const std::size_t count = predicate.written_clauses();
  Json json{{"line", predicate.location.line},
            {"text", predicate.text},
            {"clauses", Json::array()},
            {"rows", Json::array()}};
  for (const Clause& clause : predicate.clauses | std::views::take(count))
    json["clauses"].push_back(clause.text);
  const std::vector<Row> rows =
      predicate.reading == Reading::evaluated
          ? logic::evaluations(predicate.formula, count, 1U << kMaxListedClauses).value_or(std::vector<Row>{})
      : count <= kMaxListedClauses ? logic::all_rows(count)
                                   : std::vector<Row>{};
  for (const Row& row : rows) {
    json["rows"].push_back({{"row", row}, {"result", logic::evaluate(predicate.formula, row) == true}});
    if (const auto given = report.given.find({predicate.probe, row}); given != report.given.end())
      json["rows"].back()["own_tests"] = given->second;
  }
  return json;
}

void add_structure(const Report& report, Json& json) {
  const Unit& unit = report.unit;
  json["decisions"] = json["functions"] = Json::array();
  for (const Predicate& predicate : unit.predicates)
    json["decisions"].push_back(decision_json(report, predicate));
  for (const Function& function : unit.functions) {
    if (!function.is_subject) continue;
    Json& entry =
        json["functions"].emplace_back(Json{{"name", function.name}, {"line", function.location.line}});
    for (const FlowGraph::Node& node : function.graph.nodes)
      entry["nodes"].push_back({{"name", node.name},
                                {"line", unit.points[node.point].location.line},
                                {"text", unit.points[node.point].text}});
    for (const FlowGraph::Edge& edge : function.graph.edges)
      entry["edges"].push_back({function.graph.nodes[edge.from].name, function.graph.nodes[edge.to].name});
  }
}

void add_unit(const Report& report, const std::string& stem, Json& json) {
  const std::vector<TestName> test_names = name_tests(report);
  const Names names(report.unit);
  json["units"].push_back({{"file", report.unit.file.string()},
                           {"flags", report.unit.flags},
                           {"assumptions", report.unit.assumptions},
                           {"cut_short", report.cut_short},
                           {"checksum", report.checksum},
                           {"skipped_lines", report.unit.skipped_lines},
                           {"source", report.source}});
  add_structure(report, json["units"].back());
  add_contracts(report, json["units"].back());
  std::vector<std::string> outcomes;
  std::ranges::transform(report.tests, std::back_inserter(outcomes), outcome_of);
  if (!report.lines.empty()) {
    std::map<std::uint32_t, bool> lines;
    for (const LineRun& line : report.lines) lines[line.location.line] |= line.has_run;
    json["units"].back()["lines"] = stored::json_of_lines(lines);
  }
  if (!report.unit.notes.empty()) json["units"].back()["notes"] = report.unit.notes;
  if (const Target& target = report.unit.target; !target.is_host()) {
    Json& entry = json["units"].back()["target"] = {{"flags", target.flags}, {"sizes", target.sizes}};
    if (!target.toolchain.command.empty()) entry["compiler"] = target.toolchain.command.front();
  }
  if (report.unit.has_copy()) {
    Json& places = json["units"].back()["replaced_places"] = Json::array();
    for (const HookedPlace& place : report.unit.hooked_places)
      places.push_back(
          {{"kind", place.kind}, {"name", place.name}, {"file", place.file}, {"line", place.line}});
  }
  if (!report.tests.empty()) json["units"].back()["tests_file"] = report.tests_file;
  if (const std::optional<RealRun>& run = report.real_run)
    json["units"].back()["verified_with"] = {{"compiler", run->compiler},
                                             {"flags", run->flags},
                                             {"runner", run->runner},
                                             {"failures", run->failures}};
  if (!report.unit.host.empty()) json["units"].back()["compiled_through"] = report.unit.host.string();
  for (const auto& [name, location] : report.unit.untested_functions)
    json["units"].back()["functions_of_other_commands"].push_back({{"name", name}, {"line", location.line}});
  for (const IdleTemplate& idle : report.unit.idle_templates)
    json["units"].back()["templates_without_instance"].push_back(
        {{"name", idle.name}, {"line", idle.location.line}});
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    const Verdict& verdict = report.verdicts[index];
    Json entry = requirement_json(report, index);
    entry["tests"] = entry["rows"] = Json::array();
    for (const Evidence& evidence : verdict.evidence) {
      entry["tests"].push_back(evidence.given.empty() ? test_names[evidence.test].full()
                                                      : evidence.given.front());
      entry["rows"].push_back(evidence.row);
    }
    const auto is_skipped = [&](const Evidence& evidence) {
      return evidence.given.empty() && report.tests[evidence.test].differs_on_host &&
             report.tests[evidence.test].ran != Ran::on_target;
    };
    if (verdict.status == Status::covered && std::ranges::any_of(verdict.evidence, is_skipped))
      entry["only_on_target"] = true;
    if (const std::vector<Evidence>& pair = verdict.evidence;
        pair.size() == 2 && pair[0].given.empty() && pair[1].given.empty() && pair[0].test != pair[1].test &&
        outcomes[pair[0].test] == outcomes[pair[1].test])
      entry["pair_asserts_the_same"] = true;
    if (!report.given.empty()) {
      for (const Evidence& evidence : verdict.evidence) entry["own_tests"].push_back(evidence.given);
    }
    for (const Evidence& evidence : verdict.offer) {
      if (evidence.given.empty() && !report.tests.empty())
        entry["offered_tests"].push_back(test_names[evidence.test].full());
    }
    std::set<std::string> specifications;
    for (const Evidence& evidence : verdict.evidence) {
      if (evidence.given.empty())
        specifications.insert(report.tests[evidence.test].specifications.begin(),
                              report.tests[evidence.test].specifications.end());
    }
    if (!specifications.empty()) entry["specifications"] = specifications;
    if (verdict.beyond_callers) {
      Json& assumed_absent = entry["no_caller_meets_it"]["assumed_absent"] = Json::array();
      for (const Undefined behaviour : *verdict.beyond_callers) assumed_absent.push_back(name_of(behaviour));
    }
    if (!verdict.exclusion.empty()) entry["exclusion"] = verdict.exclusion;
    if (const ProbeId probe = report.requirements[index].probe; report.unit.letters_of(probe) != 0)
      entry["decision"] = index_of(report.unit.probes[probe].predicate);
    if (verdict.finding) entry["finding"] = *verdict.finding;
    if (!verdict.proof.empty()) entry["proof"] = proof_file_name(stem, report.requirements[index]);
    json["requirements"].push_back(std::move(entry));
  }
  for (std::size_t index = 0; index < report.tests.size(); ++index) {
    json["tests"].push_back(
        {{"name", test_names[index].full()},
         {"file", report.tests_file},
         {"ran",
          std::array{"interpreted", "host", "target"}.at(static_cast<std::size_t>(report.tests[index].ran))},
         {"function", report.unit.functions[report.unit.subject_of(report.tests[index].focus())].name},
         {"code", PlanText(names, report.tests[index]).statements()}});
    if (!report.tests[index].specifications.empty())
      json["tests"].back()["specifications"] = report.tests[index].specifications;
    if (report.tests[index].differs_on_host) json["tests"].back()["only_on_target"] = true;
    if (const std::optional<DetectedChange>& change = report.tests[index].detects)
      json["tests"].back()["detects"] = {{"original", change->original},
                                         {"replacement", change->replacement}};
    if (const std::vector<std::string> cautions = cautions_about(report.unit, report.tests[index]);
        !cautions.empty())
      json["tests"].back()["cautions"] = cautions;
    if (!report.tests[index].broken.empty())
      json["tests"].back()["no_longer_holds"] = report.tests[index].broken;
  }
  for (const Finding& finding : report.findings) json["findings"].push_back(finding_json(names, finding));
}

Json answer_json(const Names& names, const Test& test) {
  const PlanText text(names, test);
  Json inputs = Json::object();
  for (const auto& [name, value] : text.inputs()) inputs[name] = value;
  Json json{{"inputs", inputs}, {"code", text.statements()}};
  if (const std::string outcome = text.outcome(); !outcome.empty()) json["outcome"] = outcome;
  return json;
}

}  // namespace

std::string unit_json(const Report& report, const std::string& stem, std::span<const Exclusion> exclusions) {
  Json json;
  // The largest comes last, since an ordered object copies all that it holds each time that it grows.
  for (const char* list : {"exclusions", "findings", "tests", "units", "requirements"})
    json[list] = Json::array();
  add_unit(report, stem, json);
  for (const Exclusion& exclusion : exclusions)
    json["exclusions"].push_back({{"origin", exclusion.origin},
                                  {"justification", exclusion.justification},
                                  {"matches", exclusion.matches}});
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string query_json(const Report& report) {
  const Names names(report.unit);
  Json json{{"version", kReportVersion}, {"requirements", Json::array()}, {"findings", Json::array()}};
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    Json entry = requirement_json(report, index);
    entry["rows"] = Json::array();
    for (const Evidence& evidence : report.verdicts[index].evidence) {
      Json answers = Json::array({answer_json(names, report.tests[evidence.test])});
      for (const std::size_t other : evidence.others)
        answers.push_back(answer_json(names, report.tests[other]));
      entry["rows"].push_back({{"row", evidence.row}, {"answers", std::move(answers)}});
    }
    if (report.verdicts[index].finding) entry["finding"] = *report.verdicts[index].finding;
    json["requirements"].push_back(std::move(entry));
  }
  for (const Finding& finding : report.findings) json["findings"].push_back(finding_json(names, finding));
  return text_of(json);
}

}  // namespace logicov::emit
