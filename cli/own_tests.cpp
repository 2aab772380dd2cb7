#include "cli/own_tests.h"

#include <fmt/format.h>

#include "cli/files.h"
#include "frontend/flags.h"
#include "model/error.h"

namespace logicov {
namespace {

/// The probes of one logic criterion serve all that read a predicate in the same way.
bool is_probed(const Criterion& wanted, const TracedUnit& traced) {
  const bool is_always_probed = wanted.of_unit != nullptr && !wanted.probing;
  return is_always_probed || std::ranges::any_of(traced.criteria, [&](const std::string& name) {
           return name == wanted.name ||
                  (wanted.of_predicate != nullptr && criterion_named(name).reading == wanted.reading);
         });
}

}  // namespace

Traces read_traces(const std::vector<std::string>& paths) {
  Traces traces;
  for (const std::string& path : paths) traces.add(std::filesystem::path(path));
  if (traces.sources().empty())
    throw InputError(
        fmt::format("{}: has no trace; build with `logicov cc`, and run the tests with LOGICOV_TRACE_DIR set",
                    fmt::join(paths, ", ")));
  return traces;
}

std::vector<Source> traced_sources(const std::vector<const Traces*>& all, const Criteria& criteria,
                                   const OutputOptions& output) {
  namespace fs = std::filesystem;
  std::map<fs::path, Source> sources;
  for (const Traces* traces : all) {
    for (const auto& [file, units] : traces->sources()) {
      if (!output.selects(file)) continue;

      // A build folder may be gone by now.
      const fs::path directory =
          fs::exists(units.front()->directory) ? units.front()->directory : fs::current_path();
      Source source{.file = short_path(file), .flags = units.front()->flags, .directory = directory};
      settle_flags(source);
      probe_for(criteria, source.readings, source.probings);
      sources.emplace(file, std::move(source));
    }
  }
  const auto found = std::views::values(sources);
  return {found.begin(), found.end()};
}

Given given_for(const Traces& traces, const Report& report, const Criteria& criteria) {
  const std::filesystem::path file = whole_path(report.unit.file);
  auto sources = traces.sources();
  for (const TracedUnit* traced : sources[file]) {
    if (traced->checksum != report.checksum)
      throw InputError(
          fmt::format("{}: has changed since a trace of it was made; delete the traces, then build and run "
                      "the tests again",
                      report.unit.file.string()));
    for (const Criterion* criterion : criteria) {
      if (is_probed(*criterion, *traced)) continue;
      throw InputError(
          fmt::format("{}: was built with probes for {}, and not for `{}`; add that to LOGICOV_CRITERIA, "
                      "then build and run the tests again",
                      report.unit.file.string(), fmt::join(traced->criteria, ", "), criterion->name));
    }
  }
  return traces.events_of(file, report.unit);
}

void count_only_given(Report& report, const std::function<std::string(std::size_t)>& reason_for) {
  for (std::size_t index = 0; index < report.verdicts.size(); ++index) {
    Verdict& verdict = report.verdicts[index];
    if (std::ranges::none_of(verdict.evidence,
                             [](const Evidence& evidence) { return evidence.given.empty(); }))
      continue;
    verdict = {.offer = verdict.evidence};
    verdict.reason = reason_for(index);
  }
}

void refuse_mutation(const Criteria& criteria) {
  const auto found = std::ranges::find(criteria, std::optional(Probing::mutants), &Criterion::probing);
  if (found != criteria.end())
    throw InputError(fmt::format("traces cannot show `{}`; use `logicov mutate`", (*found)->name));
}

}  // namespace logicov
