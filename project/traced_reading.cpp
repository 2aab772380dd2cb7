#include "project/traced_reading.h"

#include <fmt/format.h>

#include "frontend/driver/compile_errors.h"
#include "frontend/driver/flags.h"
#include "frontend/native.h"
#include "logic/meeting.h"
#include "model/error.h"
#include "project/statements.h"

namespace logicov::project {
namespace {

/// With the flags that the solver can follow.
frontend::Source for_analysis(frontend::Source source) {
  source.flags.insert(source.flags.begin(), source.target.flags.begin(), source.target.flags.end());
  source.target = {.toolchain = {source.target.toolchain.command}};
  source.flags = frontend::meaningful_flags(source.flags);
  if (source.file.extension() == ".c" && source.compiled_file().extension() == ".c")
    std::erase(source.flags, "-xc");
  frontend::settle_flags(source);
  return source;
}

class TracedReader {
 public:
  TracedReader(const PlannedUnit& unit, const Pipeline& pipeline)
      : unit_(unit), part_(*unit.traced), pipeline_(pipeline) {}

  ReadUnit read() {
    const solver::Budget::Clock::time_point start = solver::Budget::Clock::now();
    ReadUnit built = read_as_built();
    const std::chrono::duration<double> reading_time = solver::Budget::Clock::now() - start;
    if (part_.functions.empty()) return built;
    // Only one part of a file can have the suite of that file.
    if (pipeline_.style && part_.number != 1) {
      built.obstacle = {ReasonKind::other_compilation_has_suite};
      return built;
    }
    if (!part_.built.host.empty() && !pipeline_.prepare && is_all_met(built.report)) return built;

    const std::multiset<measure::Key> keys = keys_of(built.report);
    for (const frontend::Source& source : candidates()) {
      // The solver reads C++ twice, and a large source of tests would be read so for each of its headers.
      if (!source.host.empty() && part_.host_has_tests && 2 * reading_time.count() > unit_.analysis.seconds) {
        built.obstacle = {ReasonKind::reading_too_slow, source.host.string()};
        built.report.cut_short = true;
        break;
      }
      try {
        ReadUnit analysed = read_for_analysis(source);
        built.obstacle = {ReasonKind::built_code_differs};
        drop_unbuilt_mutants(analysed.report, keys);
        if (keys_of(analysed.report) != keys) continue;
        analysed.flow = std::move(built.flow);
        return analysed;
      } catch (const InputError& error) {
        built.obstacle = {ReasonKind::unreadable_for_solver, frontend::summary_of(error)};
      }
    }
    return built;
  }

 private:
  /// A file by itself is quicker to read than through a source of tests, and a suite can include it.
  [[nodiscard]] std::vector<frontend::Source> candidates() const {
    std::vector<frontend::Source> sources{unit_.source};
    if (unit_.source.host.empty()) return sources;
    frontend::Source alone = unit_.source;
    alone.host.clear();
    alone.other_configurations.push_back(part_.built);
    if (part_.host_has_tests && pipeline_.style) sources.clear();
    sources.insert(sources.begin(), alone);
    return sources;
  }

  [[nodiscard]] ReadUnit read_as_built() const {
    const bool has_lines = !pipeline_.prepare && std::ranges::all_of(unit_.traced_ids, [&](measure::Key id) {
      return !pipeline_.traces->has_events(id) || pipeline_.traces->units().at(id).has_lines;
    });
    frontend::Source source = part_.built;
    logic::probe_for(pipeline_.criteria, source.readings, source.probings);
    const bool shows_graphs =
        source.probings.contains(Probing::flow) || source.probings.contains(Probing::data_flow);
    if (has_lines) source.probings.insert(Probing::flow);
    ReadUnit read{source, {.unit = frontend::compile_natively(source, frontend::NativeScope::file).unit}};
    Report& report = read.report;
    report.unit.flags = frontend::meaningful_flags(report.unit.flags);
    if (has_lines) {
      read.flow.emplace(report.unit, derivation(report.unit), true);
      read.flow->add(pipeline_.traces->events_of(unit_.traced_ids, read.flow->unit()));
    }
    derive_part(report);
    for (Function& function : report.unit.functions) {
      if (!shows_graphs) function.graph = {};
    }
    return read;
  }

  [[nodiscard]] ReadUnit read_for_analysis(const frontend::Source& candidate) const {
    frontend::Source source = for_analysis(candidate);
    for (frontend::Source& other : source.other_configurations) other = for_analysis(other);
    logic::probe_for(pipeline_.criteria, source.readings, source.probings);
    frontend::Compiled compiled = frontend::compile(source);
    ReadUnit read{std::move(source), {.unit = std::move(compiled.unit)}, std::move(compiled.module)};
    derive_part(read.report);
    return read;
  }

  [[nodiscard]] logic::Derivation derivation(const Unit& unit) const {
    return {.graph = unit_.analysis.graph, .wants_function = [this, &unit](FunctionId function) {
              return unit_.analysis.selects(unit.functions[function]) && has(unit, function);
            }};
  }

  [[nodiscard]] bool has(const Unit& unit, FunctionId function) const {
    return index_of(function) < unit.definitions.size() &&
           part_.functions.contains(unit.definitions[function].key);
  }

  /// An initialiser that functions share has another owner in each compilation, so the first part has them
  /// all.
  void derive_part(Report& report) const {
    const Unit& unit = report.unit;
    report.requirements = logic::derive(report.unit, pipeline_.criteria, unit_.analysis.derivation(unit));
    std::erase_if(report.requirements, [&](const Requirement& requirement) {
      const bool is_shared = unit.letters_of(requirement.probe) != 0 &&
                             unit.predicates[unit.probes[requirement.probe].predicate].is_shared;
      return is_shared ? part_.number != 1 : !has(unit, requirement.function);
    });
    report.unit.idle_templates = part_.idle_templates;
    if (!pipeline_.prepare) report.given = pipeline_.traces->events_of(unit_.traced_ids, unit);
  }

  static std::multiset<measure::Key> keys_of(const Report& report) {
    const Table<ProbeId, measure::Key> all = measure::probe_keys(report.unit);
    std::multiset<measure::Key> keys;
    for (const Requirement& requirement : report.requirements) keys.insert(all[requirement.probe]);
    return keys;
  }

  /// A build has none in a call that its compiler takes for a macro or for one of its own functions.
  static void drop_unbuilt_mutants(Report& report, const std::multiset<measure::Key>& built) {
    const Table<ProbeId, measure::Key> keys = measure::probe_keys(report.unit);
    std::erase_if(report.requirements, [&](const Requirement& one) {
      return report.unit.probes[one.probe].compares_runs() && !built.contains(keys[one.probe]);
    });
  }

  static bool is_all_met(Report& report) {
    judge_by_given(report, {});
    return std::ranges::all_of(report.verdicts,
                               [](const Verdict& verdict) { return verdict.status == Status::covered; });
  }

  const PlannedUnit& unit_;
  const TracedPart& part_;
  const Pipeline& pipeline_;
};

}  // namespace

ReadUnit read_traced_unit(const PlannedUnit& unit, const RunSetting& setting) {
  return TracedReader(unit, setting.pipeline).read();
}

void judge_by_given(Report& report, const Reason& obstacle) {
  report.verdicts.clear();
  for (const Requirement& requirement : report.requirements) {
    std::vector<Row> rows;
    for (auto entry = report.given.lower_bound({requirement.probe});
         entry != report.given.end() && entry->first.probe == requirement.probe; ++entry)
      rows.push_back(entry->first.row);
    Verdict& verdict = report.verdicts.emplace_back(
        Verdict{.reason = reason_if_unprobed(report.unit, requirement).value_or(obstacle)});
    for (const logic::Witness& witness : logic::witnesses(requirement, rows, 1)) {
      verdict = {Status::covered};
      for (const std::size_t row : witness)
        verdict.evidence.push_back(
            {.row = rows[row], .given = report.given.at({requirement.probe, rows[row]})});
    }
  }
}

}  // namespace logicov::project
