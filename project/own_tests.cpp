#include "project/own_tests.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "frontend/driver/flags.h"
#include "logic/meeting.h"
#include "measure/built_units.h"
#include "measure/relocation.h"
#include "model/error.h"
#include "project/files.h"

namespace logicov::project {

namespace {

/// Whether the user's tests would meet the requirement with some values of the skipped clauses that a real
/// machine could not evaluate.
bool is_undecided(const Report& report, const Requirement& requirement) {
  std::vector<Row> rows;
  for (auto entry = report.given.lower_bound({requirement.probe});
       entry != report.given.end() && entry->first.probe == requirement.probe; ++entry) {
    for (const char letter : {kTrue, kFalse, kNoValue})
      std::ranges::replace(rows.emplace_back(entry->first.row), kUndecided, letter);
  }
  return logic::is_met(requirement, rows);
}

}  // namespace

measure::Traces read_traces(const std::vector<std::string>& paths) {
  measure::Traces traces;
  for (const std::string& path : paths) traces.add(std::filesystem::path(path));
  traces.read_bits();
  if (traces.units().empty())
    throw InputError(
        fmt::format("{}: has no trace; build with `logicov cc`, and run the tests with LOGICOV_TRACE_DIR set",
                    fmt::join(paths, ", ")));
  measure::relocate(traces);
  return traces;
}

void take_traced_files(Pipeline& pipeline, measure::Traces traces) {
  namespace fs = std::filesystem;
  std::set<fs::path> folders = measure::build_folders_of(traces);
  if (std::string& build = pipeline.analysis.build; !build.empty()) {
    if (!fs::exists(build)) throw InputError(build + ": no such build folder");
    if (fs::is_directory(build)) folders.insert(whole_path(build));
    // Its object files say enough.
    if (fs::is_directory(build) && !fs::exists(fs::path(build) / "compile_commands.json")) build.clear();
  }
  for (const fs::path& folder : folders) {
    measure::Traces built = measure::units_built_in(folder);
    measure::relocate(built);
    traces.add(built);
  }
  pipeline.traces = std::move(traces);
  pipeline.takes_traced_files = true;
}

void count_only_given(Report& report, const std::function<Reason(std::size_t)>& reason_for) {
  for (std::size_t index = 0; index < report.verdicts.size(); ++index) {
    Verdict& verdict = report.verdicts[index];
    if (std::ranges::none_of(verdict.evidence,
                             [](const Evidence& evidence) { return evidence.given.empty(); }))
      continue;
    verdict = {.offer = verdict.evidence};
    verdict.reason = reason_for(index);
  }
}

void judge_coverage(Report& report) {
  count_only_given(report, [](std::size_t /*index*/) { return Reason{ReasonKind::input_exists}; });
  for (std::size_t index = 0; index < report.verdicts.size(); ++index) {
    Verdict& verdict = report.verdicts[index];
    if (verdict.status != Status::unknown) continue;
    verdict.reason = {.kind = is_undecided(report, report.requirements[index])
                                  ? ReasonKind::undecided_in_own_tests
                                  : ReasonKind::unmet_by_own_tests,
                      .causes = {verdict.reason}};
  }
  report.tests.clear();
}

void refuse_mutation(const logic::Criteria& criteria) {
  const auto found = std::ranges::find(criteria, std::optional(Probing::mutants), &logic::Criterion::probing);
  if (found != criteria.end())
    throw InputError(fmt::format("traces cannot show `{}`; use `logicov mutate`", (*found)->name));
}

}  // namespace logicov::project
