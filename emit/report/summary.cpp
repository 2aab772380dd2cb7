#include "emit/report/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "emit/code/plan_text.h"
#include "emit/report/tally.h"

namespace logicov {
namespace {

constexpr std::size_t kMaxListed = 8;
constexpr std::size_t kMaxInputLength = 200;

std::string listed(std::vector<std::string> lines, std::string_view kind, bool lists_all) {
  if (!lists_all && lines.size() > kMaxListed) {
    const std::size_t rest = lines.size() - kMaxListed;
    lines.resize(kMaxListed);
    lines.push_back(fmt::format("... and {} more {}; see report.json, or use --verbose\n", rest, kind));
  }
  return fmt::format("{}", fmt::join(lines, ""));
}

/// One line for each place, since a clause's requirements mostly share their cause.
std::vector<std::string> leftovers(std::span<const Report> reports, Status status) {
  std::vector<std::string> lines;
  for (const Report& report : reports) {
    std::set<std::pair<Location, std::string_view>> places;
    for (std::size_t index = 0; index < report.requirements.size(); ++index) {
      const Requirement& requirement = report.requirements[index];
      if (report.verdicts[index].status != status || !report.verdicts[index].exclusion.empty() ||
          !places.emplace(requirement.location, report.unit.probes[requirement.probe].text).second)
        continue;
      const Probe& place = report.unit.probes[requirement.probe];
      const bool is_companion = place.kind == ProbeKind::clause;
      if (is_companion &&
          std::ranges::count(places, requirement.location, [](const auto& place) { return place.first; }) > 1)
        continue;
      lines.push_back(fmt::format("{}:{}:{}: {} ({}): {}{}\n", report.unit.file.string(),
                                  requirement.location.line, requirement.location.column, name_of(status),
                                  requirement.criterion,
                                  place.compares_runs()       ? place.text + ": "
                                  : status == Status::unknown ? requirement.goal + ": "
                                                              : "",
                                  report.verdicts[index].reason));
    }
  }
  return lines;
}

std::vector<std::string> findings(std::span<const Report> reports) {
  std::vector<std::string> lines;
  for (const Report& report : reports) {
    const Names names(report.unit);
    for (const Finding& finding : report.findings) {
      const Test test{.plan = finding.plan};
      std::string input = fmt::format("{}", fmt::join(PlanText(names, test).statements(), " "));
      if (input.size() > kMaxInputLength) input = "... " + input.substr(input.size() - kMaxInputLength);
      lines.push_back(fmt::format("{}:{}: undefined behaviour: {}\n    {}\n", report.unit.file.string(),
                                  finding.line, finding.what, input));
    }
  }
  return lines;
}

std::vector<std::string> exclusion_lines(const Assessment& assessment) {
  std::vector<std::string> lines;
  for (const Exclusion& exclusion : assessment.exclusions) {
    lines.push_back(
        exclusion.matches == 0
            ? fmt::format("{}: warning: this exclusion matches nothing that is left open\n", exclusion.origin)
            : fmt::format("{}: excluded ({}): {}\n", exclusion.origin, exclusion.matches,
                          exclusion.justification));
  }
  return lines;
}

std::vector<std::string> idle_test_lines(const Assessment& assessment) {
  std::vector<std::string> lines;
  for (const std::string& test : assessment.idle_tests)
    lines.push_back(fmt::format("{} covers code, but kills no mutant\n", test));
  return lines;
}

std::string kills(std::span<const Report> reports) {
  std::map<Kill, std::size_t> counts;
  for (const Report& report : reports) {
    for (const Verdict& verdict : report.verdicts) {
      if (verdict.kill) ++counts[*verdict.kill];
    }
  }
  if (counts.empty()) return "";
  return fmt::format(
      "\nMutants killed: {} by an assertion, {} by a crash or undefined behaviour, {} by a time-out. The "
      "infeasible ones are equivalent.\n",
      counts[Kill::assertion], counts[Kill::crash], counts[Kill::timeout]);
}

std::vector<std::string> idle_templates(std::span<const Report> reports) {
  std::vector<std::string> lines;
  for (const Report& report : reports) {
    for (const auto& [name, location] : report.unit.idle_templates) {
      lines.push_back(fmt::format("{}:{}:{}: not tested: `{}` has no instance; name one with --instantiate\n",
                                  report.unit.file.string(), location.line, location.column, name));
    }
  }
  return lines;
}

}  // namespace

std::string summary_text(const Assessment& assessment, const Criteria& criteria, bool lists_all) {
  const std::span<const Report> reports = assessment.reports;
  std::string text = listed(leftovers(reports, Status::infeasible), "infeasible", lists_all) +
                     listed(leftovers(reports, Status::unknown), "unknown", lists_all) +
                     listed(findings(reports), "findings", lists_all) +
                     listed(idle_templates(reports), "templates", lists_all) +
                     listed(exclusion_lines(assessment), "exclusions", true) +
                     listed(idle_test_lines(assessment), "tests", lists_all);
  if (!text.empty()) text += '\n';
  constexpr std::string_view kRow = "{:<13}{:>8}{:>12}{:>9}{}{:>9}{:>13}\n";
  const auto excluded = [&](const auto& cell) {
    return assessment.exclusions.empty() ? "" : fmt::format("{:>10}", cell);
  };
  text += fmt::format(kRow, "criterion", "covered", "infeasible", "unknown", excluded("excluded"), "of all",
                      "of feasible");
  for (const Tally& counts : tally(reports, criteria)) {
    text += fmt::format(kRow, counts.criterion, counts.covered, counts.infeasible, counts.unknown,
                        excluded(counts.excluded), percentage(counts.covered, counts.total()),
                        percentage(counts.covered, counts.total() - counts.infeasible));
  }
  text += kills(reports);
  for (const Report& report : reports) {
    if (report.cut_short)
      text += fmt::format("\n{}: the run was cut short; a larger --budget may settle more.\n",
                          report.unit.file.string());
  }
  return text;
}

}  // namespace logicov
