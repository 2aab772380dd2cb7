#include "measure/claims.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "logic/meeting.h"

namespace logicov::measure {
namespace {

/// A native copy of an undefined clause may give any value, so it bears out a dash too.
bool bears_out(char seen, char claimed) {
  return seen == '?' || std::toupper(seen) == claimed || (std::islower(seen) != 0 && claimed == kNoValue);
}

bool shows(const NativeRun& run, ProbeId probe, const Row& row) {
  return std::ranges::any_of(run.events, [&](const Event& event) {
    return event.probe == probe && std::ranges::equal(event.row, row, bears_out);
  });
}

/// By probe, the rows in which no letter is in doubt.
std::map<ProbeId, std::set<Row>> sure_rows(std::span<const NativeRun> runs) {
  std::map<ProbeId, std::set<Row>> rows;
  for (const NativeRun& run : runs) {
    for (const Event& event : run.events) {
      if (run.failure.empty() && event.row.find_first_of("tf?") == Row::npos)
        rows[event.probe].insert(event.row);
    }
  }
  return rows;
}

}  // namespace

void withdraw_false_claims(Report& report, std::span<const NativeRun> runs,
                           std::span<const std::string> names) {
  std::set<std::string_view> failures;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    if (runs[index].failure.empty() || !failures.insert(runs[index].failure).second) continue;
    report.errors.push_back(
        fmt::format("{} was dropped, since it fails natively: {}", names[index], runs[index].failure));
  }
  std::map<ProbeId, std::set<Row>> rows = sure_rows(runs);
  for (std::size_t index = 0; index < report.verdicts.size(); ++index) {
    const Requirement& requirement = report.requirements[index];
    Verdict& verdict = report.verdicts[index];

    const auto mismatch = [&](const Reason& reason, const std::string& cause) {
      report.errors.push_back(
          fmt::format("line {}: {}: {}", requirement.location.line, requirement.id, cause));
      verdict = {.reason = reason};
    };
    const std::set<Row>& seen = rows[requirement.probe];
    if (verdict.status == Status::infeasible && !verdict.assumes_user &&
        logic::is_met(requirement, std::vector(seen.begin(), seen.end()))) {
      mismatch({ReasonKind::native_run_meets_it}, "it was proved infeasible, yet the native runs meet it");
    }
    const auto doubtful = std::ranges::find_if(verdict.evidence, [&](const Evidence& evidence) {
      // A real machine shows neither an infection nor all undefined behaviour.
      const bool can_show =
          !report.unit.probes[requirement.probe].compares_runs() || verdict.kill == Kill::assertion;
      return evidence.given.empty() && runs[evidence.test].failure.empty() && can_show &&
             !shows(runs[evidence.test], requirement.probe, evidence.row);
    });
    if (doubtful == verdict.evidence.end()) continue;
    mismatch({ReasonKind::native_run_misses_it, names[doubtful->test]},
             fmt::format("the native run of {} {}{}", names[doubtful->test],
                         doubtful->row.empty() ? "does not meet it" : "lacks the row ", doubtful->row));
  }
  std::vector<std::optional<Reason>> causes;
  for (const NativeRun& run : runs)
    causes.push_back(run.failure.empty()
                         ? std::nullopt
                         : std::optional(Reason{ReasonKind::test_fails_natively, run.failure}));
  withdraw_tests(report, causes);
}

}  // namespace logicov::measure
