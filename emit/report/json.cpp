#include "emit/report/json.h"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "emit/report/proofs.h"
#include "emit/report/stored.h"
#include "emit/report/structure_json.h"
#include "emit/report/tally.h"
#include "emit/report/test_steps.h"
#include "emit/report/whole.h"
#include "emit/tests/plan_text.h"
#include "emit/tests/test_cases.h"
#include "emit/tests/test_names.h"
#include "emit/wording/faults.h"
#include "emit/wording/reasons.h"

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
    if (!check.is_promise()) continue;
    for (const Undefined behaviour : verdict->assumed_absent)
      json["contracts"].back()["assumed_absent"].push_back(name_of(behaviour));
  }
}

Json unit_entry(const Report& report, const UnitContext& context) {
  const Unit& unit = report.unit;
  Json json{{"file", unit.file.string()},      {"flags", unit.flags},
            {"assumptions", unit.assumptions}, {"cut_short", report.cut_short},
            {"checksum", report.checksum},     {"skipped_lines", unit.skipped_lines}};
  for (const auto& [file, checksum] : context.other_files)
    json["other_files"].push_back({{"file", file}, {"checksum", checksum}});
  for (const LinkedFile& linked : unit.linked) json["linked"].push_back(linked.file.string());
  for (const FunctionId stub : report.stubs) {
    if (unit.functions[stub].hardware == Hardware::none && !unit.functions[stub].is_callback)
      json["stubs"].push_back(unit.functions[stub].name);
  }
  add_contracts(report, json);
  if (!unit.notes.empty()) json["notes"] = unit.notes;
  if (const Target& target = unit.target; !target.is_host()) {
    Json& entry = json["target"] = {{"flags", target.flags}, {"sizes", target.sizes}};
    if (!target.toolchain.command.empty()) entry["compiler"] = target.toolchain.command.front();
  }
  if (unit.reads_as_gcc) json["read_as_gcc"] = true;
  if (unit.has_copy()) {
    Json& places = json["replaced_places"] = Json::array();
    for (const HookedPlace& place : unit.hooked_places)
      places.push_back(
          {{"kind", place.kind}, {"name", place.name}, {"file", place.file}, {"line", place.line}});
  }
  if (!report.tests.empty()) json["tests_file"] = report.tests_file;
  if (context.has_edited_tests) json["has_edited_tests"] = true;
  if (const std::optional<RealRun>& run = report.real_run)
    json["verified_with"] = {{"compiler", run->compiler},
                             {"flags", run->flags},
                             {"runner", run->runner},
                             {"failures", run->failures}};
  if (!unit.host.empty()) json["compiled_through"] = unit.host.string();
  for (const auto& [name, location] : unit.untested_functions)
    json["functions_of_other_commands"].push_back({{"name", name}, {"line", location.line}});
  for (const IdleTemplate& idle : unit.idle_templates)
    json["templates_without_instance"].push_back({{"name", idle.name}, {"line", idle.location.line}});
  json["source"] = report.source;
  return json;
}

/// The tests and rows that meet a requirement. `outcomes` has that of each test.
void add_evidence(const Report& report, const Verdict& verdict, const std::vector<TestName>& test_names,
                  const std::vector<std::string>& outcomes, Json& entry) {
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
}

Json requirement_entries(const Report& report, const std::string& stem,
                         const std::vector<TestName>& test_names) {
  std::vector<std::string> outcomes;
  std::ranges::transform(report.tests, std::back_inserter(outcomes), outcome_of);
  Json entries = Json::array();
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    const Requirement& requirement = report.requirements[index];
    const Verdict& verdict = report.verdicts[index];
    Json entry = requirement_json(report, index);
    add_evidence(report, verdict, test_names, outcomes, entry);
    if (verdict.beyond_callers) {
      Json& assumed_absent = entry["no_caller_meets_it"]["assumed_absent"] = Json::array();
      for (const Undefined behaviour : *verdict.beyond_callers) assumed_absent.push_back(name_of(behaviour));
    }
    if (verdict.status == Status::infeasible || verdict.beyond_callers)
      entry["code_checksum"] = code_checksum(report.unit, requirement.function, verdict.assumes_user);
    if (!verdict.exclusion.empty()) entry["exclusion"] = verdict.exclusion;
    if (report.unit.letters_of(requirement.probe) != 0) {
      const Probe& probe = report.unit.probes[requirement.probe];
      entry["decision"] = index_of(probe.predicate);
      if (requirement.major)
        entry["clause_index"] = probe.kind == ProbeKind::clause ? probe.clause : *requirement.major;
    }
    if (verdict.finding) entry["finding"] = *verdict.finding;
    if (!verdict.proof.empty()) entry["proof"] = proof_file_name(stem, requirement);
    entries.push_back(std::move(entry));
  }
  return entries;
}

Json test_entries(const Report& report, const Names& names, Style style,
                  const std::vector<TestName>& test_names) {
  Json entries = Json::array();
  if (report.tests.empty()) return entries;
  const std::vector<tree::TestCase> cases = test_cases(report, style);
  for (std::size_t index = 0; index < report.tests.size(); ++index) {
    const Test& test = report.tests[index];
    Json entry{{"name", test_names[index].full()},
               {"file", report.tests_file},
               {"ran", std::array{"interpreted", "host", "target"}.at(static_cast<std::size_t>(test.ran))},
               {"function", report.unit.functions[report.unit.subject_of(test.focus())].name},
               {"code", PlanText(names, test).statements()}};
    if (!test.specifications.empty()) entry["specifications"] = test.specifications;
    if (test.differs_on_host) entry["only_on_target"] = true;
    if (test.detects)
      entry["detects"] = {{"original", test.detects->original}, {"replacement", test.detects->replacement}};
    if (const std::vector<std::string> cautions = cautions_about(report.unit, test); !cautions.empty())
      entry["cautions"] = cautions;
    if (!test.broken.empty()) entry["no_longer_holds"] = test.broken;
    entry["steps"] = steps_of(cases[index], style.framework);
    entries.push_back(std::move(entry));
  }
  return entries;
}

Json answer_json(const Names& names, const Test& test) {
  const PlanText text(names, test);
  Json inputs = Json::object();
  for (const NamedInput& input : text.inputs()) inputs[input.name] = input.value;
  Json json{{"inputs", inputs}, {"code", text.statements()}};
  if (const std::string outcome = text.outcome(); !outcome.empty()) json["outcome"] = outcome;
  return json;
}

}  // namespace

std::string unit_json(const Report& report, const UnitContext& context) {
  Json json;
  // The largest comes last, since an ordered object copies all that it holds each time that it grows.
  for (const char* list : {"exclusions", "findings", "tests", "units", "requirements"})
    json[list] = Json::array();
  const std::vector<TestName> test_names = name_tests(report);
  const Names names(report.unit);
  add_structure(report, test_names, json["units"].emplace_back(unit_entry(report, context)));
  json["requirements"] = requirement_entries(report, context.stem, test_names);
  json["tests"] = test_entries(report, names, context.style, test_names);
  for (const Finding& finding : report.findings) json["findings"].push_back(finding_json(names, finding));
  for (const Exclusion& exclusion : context.exclusions)
    json["exclusions"].push_back({{"origin", exclusion.origin},
                                  {"justification", exclusion.justification},
                                  {"matches", exclusion.matches}});
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string query_json(const Answers& all) {
  const Report& report = all.report;
  const Names names(report.unit);
  Json json{{"version", kReportVersion}, {"requirements", Json::array()}, {"findings", Json::array()}};
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    Json entry = requirement_json(report, index);
    entry["rows"] = Json::array();
    for (const Evidence& evidence : report.verdicts[index].evidence) {
      if (!evidence.given.empty()) {
        entry["rows"].push_back(
            {{"row", evidence.row}, {"answers", Json::array()}, {"calls", evidence.given}});
        continue;
      }
      Json answers = Json::array({answer_json(names, report.tests[evidence.test])});
      for (const std::size_t other : evidence.others)
        answers.push_back(answer_json(names, report.tests[other]));
      entry["rows"].push_back({{"row", evidence.row}, {"answers", std::move(answers)}});
    }
    if (!all.calls.empty()) entry["met_by_calls"] = is_met_by_calls(report.verdicts[index]);
    if (all.mutant_runs.contains(index)) entry["difference"] = difference_text(all, index);
    if (report.verdicts[index].finding) entry["finding"] = *report.verdicts[index].finding;
    json["requirements"].push_back(std::move(entry));
  }
  for (const Finding& finding : report.findings) json["findings"].push_back(finding_json(names, finding));
  for (const auto& [code, outcome] : all.calls)
    json["calls"].push_back({{"code", code}, {"outcome", outcome}});
  return text_of(json);
}

}  // namespace logicov::emit
