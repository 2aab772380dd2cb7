#include "project/reading.h"

#include <fmt/format.h>
#include "emit/tests/printers/printer.h"
#include "frontend/driver/compile_errors.h"
#include "logic/promises.h"
#include "measure/trace.h"
#include "model/error.h"
#include "project/files.h"
#include "project/other_builds.h"
#include "project/traced_reading.h"
#include "solver/unit_analysis.h"

namespace logicov::project {
namespace {

/// Leaves out of `source` what it does not compile with. That is meant for other units of the run.
frontend::Compiled compile_what_fits(frontend::Source& source, bool may_unlink) {
  const frontend::Source wanted = source;
  source.assumptions.clear();
  source.instantiations.clear();
  if (may_unlink) source.linked.clear();
  frontend::Compiled compiled = frontend::compile(source);
  const auto attempt = [&](const frontend::Source& more) -> std::string {
    try {
      compiled = frontend::compile(more);
      source = more;
      return "";
    } catch (const InputError& error) {
      return frontend::summary_of(error);
    }
  };
  std::string note;
  if (may_unlink) {
    frontend::Source more = source;
    more.linked = wanted.linked;
    if (const std::string error = attempt(more); !error.empty())
      note = "stubs are used in place of the real code, because " + error;
  }
  for (const auto list : {&frontend::Source::instantiations, &frontend::Source::assumptions}) {
    for (const std::string& item : wanted.*list) {
      frontend::Source more = source;
      (more.*list).push_back(item);
      attempt(more);
    }
  }
  if (!note.empty()) compiled.unit.notes.push_back(note);
  return compiled;
}

ReadUnit read_as(frontend::Source source, const PlannedUnit& unit, const RunSetting& setting) {
  const Pipeline& pipeline = setting.pipeline;
  const bool may_unlink = unit.analysis.linked.empty() && !source.linked.empty();
  frontend::Compiled compiled;
  try {
    compiled = compile_as_built(source);
  } catch (const InputError&) {
    if (!may_unlink &&
        (!setting.has_several || source.assumptions.size() + source.instantiations.size() == 0))
      throw;
    compiled = compile_what_fits(source, may_unlink);
  }
  ReadUnit read{std::move(source), {.unit = std::move(compiled.unit)}, std::move(compiled.module)};
  read.prepared = std::move(compiled.prepared);
  Report& report = read.report;
  if (pipeline.style) {
    const emit::FrameworkTraits& traits = emit::printer_for(pipeline.style->framework).traits();
    report.unit.abilities = {traits.has_death_tests, traits.language == emit::Language::cpp,
                             unit.analysis.scripts_variables};
  }
  report.requirements = requirements_of(report.unit, unit, pipeline);
  return read;
}

/// Of the functions that have requirements, by name.
std::map<std::string, std::string> fingerprints_of(const frontend::Source& source, const PlannedUnit& unit,
                                                   const RunSetting& setting) {
  ReadUnit read = read_as(source, unit, setting);
  solver::UnitAnalysis unit_analysis(read.report, *read.module);
  std::map<std::string, std::string> fingerprints;
  for (const FunctionId function : unit_analysis.targets())
    fingerprints[read.report.unit.functions[function].name] += unit_analysis.fingerprint(function);
  return fingerprints;
}

void keep_what_changed(const PlannedUnit& unit, const RunSetting& setting, Report& report) {
  frontend::Source old = unit.source;
  old.overlays = setting.changes->of(unit).old_texts;
  if (setting.changes->of(unit).is_all_new) return;
  std::map<std::string, std::string> before;
  try {
    before = fingerprints_of(old, unit, setting);
  } catch (const InputError&) {
    return;  // With nothing to compare with, all of it is new.
  }
  std::map<std::string, std::string> now = fingerprints_of(unit.source, unit, setting);
  std::erase_if(report.requirements, [&](const Requirement& requirement) {
    const std::string& name = report.unit.functions[requirement.function].name;
    return before[name] == now[name];
  });
}

void note_left_out(const PlannedUnit& unit, bool takes_only_changes, Report& report) {
  std::set<FunctionId> taken;
  for (const Requirement& requirement : report.requirements) taken.insert(requirement.function);
  for (const FunctionId id : report.unit.functions.ids()) {
    const Function& function = report.unit.functions[id];
    if (function.is_subject && !taken.contains(id) &&
        (takes_only_changes || !unit.analysis.selects(function)))
      report.left_out.push_back(id);
  }
}

}  // namespace

std::vector<Requirement> requirements_of(Unit& compiled, const PlannedUnit& unit, const Pipeline& pipeline) {
  const logic::Derivation derivation = unit.analysis.derivation(compiled);
  std::vector<Requirement> requirements = logic::derive(compiled, pipeline.criteria, derivation);
  std::ranges::move(logic::broken_promises(compiled, derivation), std::back_inserter(requirements));
  return requirements;
}

ReadUnit read_unit(const PlannedUnit& unit, const RunSetting& setting) {
  const Pipeline& pipeline = setting.pipeline;
  ReadUnit read = unit.traced ? read_traced_unit(unit, setting) : read_as(unit.source, unit, setting);
  Report& report = read.report;
  if (pipeline.traces && !unit.traced) {
    report.given = pipeline.traces->events_of(unit.traced_ids, report.unit);
    if (report.given.empty() && !report.requirements.empty())
      fmt::print(stderr, "logicov: warning: {}: the traces show no run of it with these flags\n",
                 report.unit.file.string());
  }
  report.source = read_file(report.unit.file);
  report.checksum = measure::checksum_of(report.source);
  const solver::Budget::Clock::time_point start = solver::Budget::Clock::now();
  if (setting.changes) keep_what_changed(unit, setting, report);
  note_left_out(unit, setting.changes.has_value(), report);
  if (pipeline.prepare) pipeline.prepare(unit.traced_ids, report);
  read.preparing = solver::Budget::Clock::now() - start;
  return read;
}

}  // namespace logicov::project
