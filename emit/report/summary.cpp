#include "emit/report/summary.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emit/report/stored.h"
#include "emit/report/tally.h"
#include "emit/tests/plan_text.h"
#include "emit/wording/faults.h"
#include "emit/wording/reasons.h"

namespace logicov::emit {
namespace {

constexpr std::size_t kMaxListed = 8;
constexpr std::size_t kMaxInputLength = 200;

std::string listed(std::vector<std::string> lines, std::string_view kind, bool lists_all) {
  if (!lists_all && lines.size() > kMaxListed) {
    const std::size_t rest = lines.size() - kMaxListed;
    lines.resize(kMaxListed);
    lines.push_back(fmt::format("... and {} more {}; {}use --verbose", rest, kind,
                                kind == "remarks" ? "" : "see report.json, or "));
  }
  return lines.empty() ? "" : fmt::format("{}\n", fmt::join(lines, "\n"));
}

/// One line for each place, since a clause's requirements mostly share their cause.
std::vector<std::string> leftovers(const Report& report, Status status) {
  std::vector<std::string> lines;
  std::map<Location, std::set<std::string_view>> places;
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    const Requirement& requirement = report.requirements[index];
    const Verdict& verdict = report.verdicts[index];
    const Probe& place = report.unit.probes[requirement.probe];
    if (verdict.status != status || !verdict.exclusion.empty() ||
        !places[requirement.location].insert(place.text).second)
      continue;
    if (place.kind == ProbeKind::clause && places[requirement.location].size() > 1) continue;
    lines.push_back(fmt::format("{}:{}:{}: {} ({}): {}{}", report.unit.file.string(),
                                requirement.location.line, requirement.location.column, name_of(status),
                                requirement.criterion,
                                place.compares_runs()       ? place.text + ": "
                                : status == Status::unknown ? requirement.goal + ": "
                                                            : "",
                                reason_text(report, index)));
  }
  return lines;
}

/// One line for each place. What is unknown has its line already.
std::vector<std::string> defensive_lines(const Report& report) {
  std::vector<std::string> lines;
  std::set<Location> places;
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    const Requirement& requirement = report.requirements[index];
    const Verdict& verdict = report.verdicts[index];
    if (!verdict.beyond_callers || verdict.status != Status::covered ||
        !places.insert(requirement.location).second)
      continue;
    lines.push_back(
        fmt::format("{}:{}:{}: defensive ({}): {}: no caller in this file can meet it{}. A test calls the "
                    "static `{}` itself.",
                    report.unit.file.string(), requirement.location.line, requirement.location.column,
                    requirement.criterion, requirement.goal, callers_assumption_text(verdict),
                    report.unit.functions[requirement.function].name));
  }
  return lines;
}

std::vector<std::string> exclusion_lines(const nlohmann::ordered_json& report) {
  std::vector<std::string> lines;
  for (const auto& exclusion : stored::list_in(report, "exclusions")) {
    const std::string origin = exclusion["origin"];
    lines.push_back(
        exclusion["matches"] == 0
            ? origin + ": warning: this exclusion is not needed, because it matches nothing that is unknown"
            : fmt::format("{}: excluded ({}): {}", origin, exclusion["matches"].dump(),
                          exclusion.value("justification", "")));
  }
  return lines;
}

std::vector<std::string> review_lines(const nlohmann::ordered_json& report) {
  std::set<std::string> lines;
  for (const auto& requirement : report["requirements"]) {
    if (requirement.contains("review") && requirement["review"].contains("has_lapsed"))
      lines.insert(fmt::format("{}:{}: the review at {} has lapsed, because `{}` has changed",
                               requirement.value("file", ""), requirement.value("line", 0),
                               requirement["review"].value("origin", ""), requirement.value("function", "")));
  }
  for (const auto& review : stored::list_in(report, "stale_reviews"))
    lines.insert(review.value("origin", "") +
                 ": warning: what this review is about has changed, or is no longer infeasible");
  return {lines.begin(), lines.end()};
}

std::string kills(const nlohmann::ordered_json& report) {
  std::map<std::string, std::size_t> counts;
  for (const auto& requirement : report["requirements"]) {
    if (requirement.contains("killed_by")) ++counts[requirement["killed_by"]];
  }
  if (counts.empty()) return "";
  const auto count = [&](Kill kill) { return counts[std::string(name_of(kill))]; };
  return fmt::format(
      "\nMutants killed: {} by an assertion, {} by a crash or undefined behaviour, {} by a time-out. The "
      "infeasible ones are equivalent.\n",
      count(Kill::assertion), count(Kill::crash), count(Kill::timeout));
}

std::string figures(const nlohmann::ordered_json& report) {
  constexpr std::string_view kRow = "{:<13}{:>8}{:>12}{:>9}{}{:>9}{:>13}\n";
  const auto excluded = [&](const auto& cell) {
    return report.contains("exclusions") ? fmt::format("{:>10}", cell) : "";
  };
  std::string text = fmt::format(kRow, "criterion", "covered", "infeasible", "unknown", excluded("excluded"),
                                 "of all", "of feasible");
  for (const Tally& counts : tallies_in(report)) {
    text += fmt::format(kRow, counts.criterion, counts.covered, counts.infeasible, counts.unknown,
                        excluded(counts.excluded), percentage(counts.covered, counts.total()),
                        percentage(counts.covered, counts.total() - counts.infeasible));
  }
  std::vector<std::string> apart;
  for (const Tally& counts : tallies_in(report)) {
    if (counts.only_on_target != 0)
      apart.push_back(fmt::format("{} of {}", counts.only_on_target, counts.criterion));
  }
  if (!apart.empty())
    text += fmt::format(
        "\nCovered only on the target, by tests that skip themselves on this machine: {}. --fail-under does "
        "not count these.\n",
        fmt::join(apart, ", "));
  return text;
}

std::string statistics_table(std::span<const UnitResult> results) {
  Statistics all;
  for (const UnitResult& result : results) {
    for (const auto& [name, counts] : result.statistics) all[name] += counts;
  }
  if (all.empty()) return "";
  constexpr std::string_view kRow = "{:<32}{:>10}{:>14}{:>9}{:>12}{:>9}\n";
  std::string text = fmt::format(kRow, "engine", "turns", "work", "seconds", "plans kept", "settled");
  for (const auto& [name, counts] : all) {
    if (counts.turns == 0) continue;
    text += fmt::format(kRow, name, counts.turns, counts.work == 0 ? "-" : std::to_string(counts.work),
                        counts.microseconds == 0
                            ? "-"
                            : fmt::format("{:.2f}", static_cast<double>(counts.microseconds) / 1e6),
                        counts.kept, counts.settled);
  }
  return text;
}

}  // namespace

void summarise(const Report& report, UnitResult& result) {
  const std::string file = report.unit.file.string();
  result.infeasible = leftovers(report, Status::infeasible);
  result.unknown = leftovers(report, Status::unknown);
  result.defensive = defensive_lines(report);
  const Names names(report.unit);
  for (const Finding& finding : report.findings) {
    const Test test{.plan = finding.plan};
    std::string input = fmt::format("{}", fmt::join(PlanText(names, test).statements(), " "));
    if (input.size() > kMaxInputLength) input = "... " + input.substr(input.size() - kMaxInputLength);
    result.findings.push_back(fmt::format(
        "{}:{}: {}: {}\n    {}", file, finding.line,
        kind_of(finding.fault.cause) == FaultKind::contract ? "broken contract" : "undefined behaviour",
        fault_text(finding.fault), input));
  }
  for (const auto& [name, location] : report.unit.idle_templates) {
    result.templates.push_back(
        fmt::format("{}:{}:{}: not tested: `{}` has no instance; name one with --instantiate", file,
                    location.line, location.column, name));
  }
  for (const auto& [name, location] : report.unit.untested_functions) {
    result.templates.push_back(fmt::format(
        "{}:{}:{}: not tested: `{}` has code here that only another of the file's compile commands builds",
        file, location.line, location.column, name));
  }
  result.notes = report.unit.notes;
}

std::string summary_text(const nlohmann::ordered_json& report, std::span<const UnitResult> results,
                         bool lists_all) {
  const auto all = [&](std::vector<std::string> UnitResult::* list) {
    std::vector<std::string> lines;
    for (const UnitResult& result : results)
      lines.insert(lines.end(), (result.*list).begin(), (result.*list).end());
    return lines;
  };
  // A project's units mostly share their flags, and so their notes.
  std::map<std::string, std::vector<std::string>> noted;
  for (const UnitResult& result : results) {
    for (const std::string& note : result.notes) noted[note].push_back(result.file);
  }
  std::vector<std::string> notes;
  notes.reserve(noted.size());
  for (const auto& [note, files] : noted)
    notes.push_back(fmt::format("{}{}: note: {}", files.front(),
                                files.size() == 1 ? "" : fmt::format(" and {} more", files.size() - 1),
                                note));
  std::vector<std::string> idle_tests;
  for (const std::string test : stored::list_in(report, "tests_that_kill_nothing"))
    idle_tests.push_back(test + " covers code, but kills no mutant");
  std::vector<std::string> cut_short;
  for (const auto& unit : report["units"]) {
    if (unit["cut_short"])
      cut_short.push_back(unit.value("file", "") +
                          ": the run was cut short; a larger --budget may settle more.");
  }

  std::vector<std::string> pairs;
  for (const auto& requirement : report["requirements"]) {
    if (requirement.contains("pair_asserts_the_same"))
      pairs.push_back(
          fmt::format("{}:{}:{}: note: the two tests for `{}` assert the same, and the search found no "
                      "similar inputs that tell them apart.",
                      requirement.value("file", ""), requirement.value("line", 0),
                      requirement.value("column", 0), requirement.value("clause", "")));
  }
  std::vector<std::string> promises;
  for (const auto& unit : report["units"]) {
    for (const auto& contract : stored::list_in(unit, "contracts")) {
      const std::string status = contract.at("status");
      if (status != "holds" && status != "unknown") continue;
      promises.push_back(fmt::format("{}: {}: `{}` after `{}`{}", contract.value("origin", ""),
                                     status == "holds" ? "proved" : "not proved",
                                     contract.value("condition", ""), contract.value("function", ""),
                                     status == "holds" ? stored::assumption_text(contract)
                                                       : ", though no input was found that breaks it"));
    }
  }

  std::vector<std::string> test_files;
  for (const std::string file : stored::list_in(report, "files_of_tests"))
    test_files.push_back(file + ": defines tests, so it is not measured");
  const auto paragraph = [](const std::string& text) { return text.empty() ? "" : '\n' + text; };
  const std::string lists =
      listed(notes, "notes", lists_all) + listed(all(&UnitResult::infeasible), "infeasible", lists_all) +
      listed(all(&UnitResult::unknown), "unknown", lists_all) +
      listed(all(&UnitResult::defensive), "defensive", lists_all) +
      listed(all(&UnitResult::findings), "findings", lists_all) + listed(promises, "contracts", lists_all) +
      listed(pairs, "pairs", lists_all) + listed(all(&UnitResult::templates), "templates", lists_all) +
      listed(exclusion_lines(report), "exclusions", true) +
      listed(review_lines(report), "reviews", lists_all) + listed(idle_tests, "tests", lists_all) +
      listed(test_files, "files of tests", lists_all) +
      listed(stored::list_in(report, "not_measured"), "files", lists_all);
  const std::string changes = listed(all(&UnitResult::changes), "changes", true);
  return lists + (lists.empty() ? "" : "\n") + figures(report) + kills(report) +
         paragraph(statistics_table(results)) + paragraph(listed(cut_short, "files", lists_all)) +
         paragraph(listed(all(&UnitResult::remarks), "remarks", lists_all)) +
         paragraph(changes.empty() ? ""
                                   : changes +
                                         "Behaviour has changed, and these tests are left as they were. If "
                                         "that is intended, run again with --accept.\n");
}

}  // namespace logicov::emit
