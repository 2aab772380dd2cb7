#include "project/unit_job.h"

#include <fmt/format.h>

#include "emit/report/json.h"
#include "emit/report/proofs.h"
#include "emit/report/summary.h"
#include "emit/tests/build_file.h"
#include "emit/tests/cpp_bridge.h"
#include "emit/tests/project.h"
#include "emit/tests/toolchain_files.h"
#include "logic/exclusions.h"
#include "measure/trace.h"
#include "model/error.h"
#include "project/defensive_code.h"
#include "project/files.h"
#include "project/group_search.h"
#include "project/host_check.h"
#include "project/keeping/layout.h"
#include "project/keeping/suite_merger.h"
#include "project/other_builds.h"
#include "project/patterns.h"
#include "project/reading.h"
#include "project/statements.h"
#include "project/strengthening.h"
#include "project/suite_check.h"
#include "project/target_verification.h"
#include "project/traced_reading.h"
#include "project/unit_cache.h"
#include "project/verification.h"

namespace logicov::project {
namespace {

bool matches_in(const Unit& unit, const std::string& pattern) {
  const auto matches = [&](const auto& item) {
    return matches_name({pattern}, item.name.substr(0, item.name.find('(')));
  };
  return std::ranges::any_of(unit.functions, matches) || std::ranges::any_of(unit.globals, matches);
}

class UnitJob {
 public:
  UnitJob(const PlannedUnit& unit, const RunSetting& setting)
      : unit_(unit),
        setting_(setting),
        pipeline_(setting.pipeline),
        reading_(read_unit(unit, setting)),
        report_(reading_.report),
        result_{.file = unit.source.file.string(),
                .stem = unit.stem,
                .functions = subjects_in(report_.unit),
                .used = reading_.source.assumptions,
                .surroundings = unit.surroundings,
                .uses_project = unit.uses_project} {
    std::ranges::copy(reading_.source.instantiations, std::back_inserter(result_.used));
    for (const ContractCheck& check : report_.unit.contracts) result_.used.push_back(check.contract.origin());
    std::ranges::copy_if(
        unit.analysis.stubbed, std::back_inserter(result_.used_patterns), [&](const std::string& pattern) {
          return unit.provided_patterns.contains(pattern) || matches_in(report_.unit, pattern);
        });
  }

  emit::UnitResult run() {
    // Earlier tests are compared even where nothing is left that they could test.
    const bool is_idle = report_.requirements.empty() && earlier_.ledger.empty() && !unit_.traced &&
                         (pipeline_.is_project || setting_.changes);
    if (is_idle) {
      emit::summarise(report_, result_);
    } else {
      std::vector<Exclusion> exclusions = exclusions_in_files();
      reading_.module ? settle() : settle_without_solver();
      if (reading_.flow) reading_.flow->record_in(report_);
      unit_.traced ? complete_traced_part(*unit_.traced)
                   : check_dead_code_in_other_builds(report_, reading_.source);
      const std::vector<Exclusion> held = exclude(std::move(exclusions));
      result_.report = emit::unit_json(report_, {unit_.stem, pipeline_.style.value_or(emit::Style{}), held,
                                                 other_files(), has_users_changes_});
      result_.proofs = emit::proof_files(report_, unit_.stem);
      result_.errors = report_.errors;
      emit::summarise(report_, result_);
    }
    if (is_complete_ && result_.errors.empty()) remember_unit(unit_, setting_, earlier_, result_);
    return std::move(result_);
  }

 private:
  void settle() {
    const bool is_for_host = unit_.source.target.is_host();
    const bool writes_c =
        pipeline_.style && emit::language_of(pipeline_.style->framework) == emit::Language::c;
    if (writes_c && report_.unit.is_cpp)
      throw InputError(result_.file + ": is C++, so its tests need --framework gtest or catch2");
    if (pipeline_.verifies && !is_for_host) require_runnable_target(report_.unit, pipeline_.runner);
    report_.tests_file = emit::tests_name(unit_.stem, pipeline_.style.value_or(emit::Style{}).framework);
    solver::UnitAnalysis unit_analysis(report_, *reading_.module, unit_.analysis.seconds);
    reading_time_ = solver::Budget::Clock::now() - start_ - reading_.preparing;
    const PlanRecords plans(report_);
    SuiteMerger merger(report_, plans, earlier_,
                       {unit_.stem, pipeline_.style.value_or(emit::Style{}), pipeline_.output.accepts,
                        pipeline_.is_partial(), pipeline_.output.fails_on_change});
    if (pipeline_.style) check_outputs(merger.builds_on_earlier());

    const SearchSetting search_setting{setting_.pool, setting_.cache, solve_options(), unit_.analysis.seconds,
                                       pipeline_.shows_statistics};
    SearchSetting first_setting = search_setting;
    first_setting.options.leaves_time = strengthens();
    // The stronger tests get an eighth of the budget, and the time to compile the unit with its mutants.
    if (strengthens())
      first_setting.options.budget.deadline -= search_setting.options.budget.least / 2 + reading_time_;
    const Searched searched = search_in_groups(report_, unit_analysis, plans, first_setting);
    result_.statistics = searched.statistics;
    is_complete_ = searched.is_complete;
    const std::vector<StoredTest> earlier =
        merger.stored_tests([&](const Plan& plan) { return unit_analysis.trouble_with(plan); });
    unit_analysis.assemble(searched.outcomes, earlier,
                           stronger_tests(unit_analysis, searched.outcomes, earlier, search_setting));
    merger.compare_departed([&](const Plan& plan) { return unit_analysis.expectations_of(plan); });
    const auto derive_as_ours = [&](Unit& unit) { return requirements_of(unit, unit_, pipeline_); };
    OtherBuilds{reading_.source,
                derive_as_ours,
                [&] { return short_budget(4); },
                &unit_analysis,
                pipeline_.style.has_value(),
                !unit_.traced && !setting_.changes}
        .check(report_);
    settle_promises(report_);
    if (pipeline_.style || !is_for_host)
      fit_to_host(reading_.source, unit_analysis, report_, !pipeline_.verifies);
    const bool has_suite = pipeline_.style && keep_tests_that_compile(report_, unit_.stem, *pipeline_.style,
                                                                      merger.has_users_code());
    if (pipeline_.verifies && has_suite) {
      setting_.progress.show(result_.file + ": building and running the tests");
      is_for_host ? verify(reading_.source, pipeline_.criteria, unit_.analysis.graph, report_)
                  : verify_on_target(reading_.source, pipeline_.runner, report_);
    }
    if (!unit_analysis.unmet_by_callers().empty() && !has_other_code(reading_.source, report_.unit))
      mark_defensive_code(report_, unit_analysis, setting_.pool, short_budget(40));
    if (writes_c) copy_for_static_locals(reading_.source, report_);
    if (pipeline_.conclude) pipeline_.conclude(report_);
    if (has_suite) {
      has_users_changes_ = merger.has_users_changes();
      Kept kept = merger.finish();
      if (pipeline_.verifies && !is_for_host && kept.has_edits &&
          pipeline_.style->framework == emit::Framework::plain_c)
        verify_edited_on_target({unit_.stem, kept.text}, pipeline_.runner, report_);
      write_suite(std::move(kept));
    }
    find_rows(unit_analysis);
    if (!unit_.traced) find_statements();
  }

  void find_rows(solver::UnitAnalysis& unit_analysis) {
    for (std::size_t test = 0; test < report_.tests.size(); ++test) {
      for (Event& event : unit_analysis.events_of(report_.tests[test].plan)) {
        if (report_.unit.probes[event.probe].kind == ProbeKind::predicate)
          report_.rows_run[std::move(event)].push_back(test);
      }
    }
  }

  [[nodiscard]] std::map<std::string, std::string> other_files() const {
    std::map<std::string, std::string> checksums;
    for (const std::filesystem::path& file : unit_.files) {
      if (file != whole_path(result_.file))
        checksums[short_path(file).string()] = measure::checksum_of(read_file(file));
    }
    return checksums;
  }

  /// Tests that are chosen to kill mutants need no more of that.
  [[nodiscard]] bool strengthens() const {
    return pipeline_.style && !pipeline_.is_minimal && report_.unit.mutants.empty() && !pipeline_.traces;
  }
  std::vector<StoredTest> stronger_tests(solver::UnitAnalysis& unit_analysis,
                                         std::span<const Outcome> outcomes,
                                         std::span<const StoredTest> earlier,
                                         const SearchSetting& search_setting) {
    if (!strengthens() || search_setting.options.budget.is_interrupted()) return {};
    std::vector<solver::NewTest> tests = unit_analysis.new_tests(outcomes, earlier);
    if (tests.empty()) return {};
    setting_.progress.show(unit_.source.file.filename().string() + ": making the tests stronger");
    Strengthening strengthening{reading_.source, pipeline_.criteria,
                                [&](const Unit& unit) { return unit_.analysis.derivation(unit); },
                                [&](FunctionId function) { return unit_analysis.fingerprint(function); },
                                search_setting};
    strengthening.source.prepared = reading_.prepared;
    return std::move(strengthening).run(report_, std::move(tests), earlier);
  }

  void settle_without_solver() {
    report_.tests_file = emit::tests_name(unit_.stem, pipeline_.style.value_or(emit::Style{}).framework);
    if (pipeline_.solving.reports_only_mutants)
      std::erase_if(report_.requirements,
                    [&](const Requirement& one) { return !report_.unit.probes[one.probe].compares_runs(); });
    judge_by_given(report_, reading_.obstacle);
    pipeline_.conclude(report_);
  }

  void find_statements() {
    try {
      frontend::Source source = reading_.source;
      source.prepared = reading_.prepared;
      std::function<Given(const Unit&)> given_for;
      if (pipeline_.traces)
        given_for = [&](const Unit& unit) { return pipeline_.traces->events_of(unit_.traced_ids, unit); };
      reading_.flow = flow_of_tests(report_, source, given_for);
    } catch (const std::runtime_error& error) {
      report_.unit.notes.push_back(
          fmt::format("it is not known which lines the tests run: {}", error.what()));
    }
  }

  /// Tells its requirements from those of the file's other parts, and counts each idle template as a gap.
  void complete_traced_part(const TracedPart& part) {
    for (std::size_t index = 0; index < report_.requirements.size(); ++index) {
      if (part.number != 1) report_.requirements[index].id += fmt::format("@{}", part.number);
      if (!part.configuration.empty()) report_.requirements[index].goal += ", " + part.configuration;
    }
    if (!part.configuration.empty())
      report_.unit.notes.push_back("its code differs between builds, so some of its functions count " +
                                   part.configuration);
    if (pipeline_.style || std::ranges::count(pipeline_.criteria, &logic::criterion_named("function")) == 0)
      return;
    Unit& unit = report_.unit;
    for (const auto& [name, location] : std::exchange(unit.idle_templates, {})) {
      if (!unit_.analysis.selects({.name = name})) continue;
      const FunctionId function = unit.functions.add({.name = name, .location = location});
      report_.requirements.push_back(logic::passing(
          unit, unit.probes.add({ProbeKind::entry, function, location, name}),
          fmt::format("{}:function@{}", name, location.line), fmt::format("`{}` is entered", name)));
      report_.requirements.back().criterion = "function";
      report_.verdicts.push_back({.reason = {.kind = ReasonKind::unmet_by_own_tests,
                                             .causes = {{ReasonKind::template_without_instance}}}});
    }
  }

  [[nodiscard]] std::vector<Exclusion> exclusions_in_files() const {
    std::vector<Exclusion> exclusions =
        logic::exclusions_in_source(short_path(result_.file).string(), report_.source);
    for (const std::filesystem::path& file : unit_.files) {
      if (file != whole_path(result_.file))
        std::ranges::move(logic::macro_exclusions_in(short_path(file).string(), read_file(file)),
                          std::back_inserter(exclusions));
    }
    return exclusions;
  }

  /// For proofs after the search, which mostly take far less: a part of the budget, and a little more.
  [[nodiscard]] solver::Budget short_budget(int parts) const {
    solver::Budget budget = unit_.analysis.budget({}).first_part(1, parts);
    budget.deadline += 4 * budget.grace / parts;
    return budget;
  }

  /// What the search must leave of the budget. The unit is compiled again for its lines and with its tests,
  /// whose framework takes a while by itself. A run may overstep its budget by a tenth and a second.
  [[nodiscard]] solver::Budget::Clock::duration time_to_finish() const {
    using Seconds = std::chrono::duration<double>;
    const Seconds framework(!pipeline_.style ? 0 : report_.unit.is_cpp ? 2.5 : 1);
    const Seconds overstep(unit_.analysis.seconds / 20 + 0.7);
    return std::chrono::duration_cast<solver::Budget::Clock::duration>(
        std::max<Seconds>(1.5 * reading_time_ + framework - overstep, {}));
  }

  [[nodiscard]] solver::SolveOptions solve_options() const {
    solver::SolveOptions options = pipeline_.solving;
    options.budget = unit_.analysis.budget(unit_.linking_time + reading_time_ + time_to_finish());
    options.writes_proofs = !pipeline_.proofs.empty();
    options.examples = unit_.examples;
    options.on_progress = [this](std::size_t open) {
      setting_.progress.show(fmt::format("{}: {} still open", unit_.source.file.filename().string(), open));
    };
    return options;
  }

  void check_outputs(bool builds_on_earlier) const {
    std::vector<std::string> names;
    for (const emit::SuitePart& part : emit::separate_parts(unit_.stem, report_.unit))
      names.push_back(part.name);
    names.push_back(unit_.stem + "_unit.h");
    names.push_back(program_build_name(unit_.stem));
    if (!builds_on_earlier) names.push_back(report_.tests_file);
    setting_.folder.check(names);
  }

  void write_suite(Kept kept) {
    const emit::Framework framework = pipeline_.style->framework;
    result_.bridge = emit::bridge_files(report_, unit_.stem, framework);
    result_.build = emit::build_text(
        {unit_.stem, &report_.unit, !emit::mocks_in(report_).empty(), setting_.shares_folder}, framework);
    if (emit::language_of(framework) == emit::Language::c)
      result_.toolchain = emit::toolchain_files(report_.unit.target);
    result_.tests = std::move(kept.text);
    result_.ledger = std::move(kept.ledger);
    result_.basis = kept.builds_on_earlier ? measure::checksum_of(earlier_.text) : "";
    result_.has_edits = kept.has_edits;
    result_.has_lost_tests = kept.has_lost_tests;
    result_.changes = std::move(kept.changes);
    result_.remarks = std::move(kept.remarks);
    if (setting_.formatter) lay_out_tests(result_, *setting_.formatter);
  }

  /// An exclusion that is about other criteria or functions than this run's is not stale.
  std::vector<Exclusion> exclude(std::vector<Exclusion> own) {
    std::vector<Exclusion> held = setting_.exclusions;
    std::ranges::move(own, std::back_inserter(held));
    for (Exclusion& exclusion : held) logic::apply_exclusion(exclusion, report_);
    std::erase_if(held, [&](const Exclusion& exclusion) {
      const auto is_run = [&](const logic::Criterion* criterion) {
        return exclusion.criteria.empty() || std::ranges::count(exclusion.criteria, criterion->name) != 0;
      };
      return exclusion.matches == 0 && (exclusion.is_lcov_marker || pipeline_.is_partial() ||
                                        std::ranges::none_of(pipeline_.criteria, is_run));
    });
    return held;
  }

  solver::Budget::Clock::time_point start_ = solver::Budget::Clock::now();
  solver::Budget::Clock::duration reading_time_{};
  const PlannedUnit& unit_;
  const RunSetting& setting_;
  const Pipeline& pipeline_;
  EarlierTests earlier_ = earlier_tests(unit_, pipeline_);
  ReadUnit reading_;
  Report& report_;
  emit::UnitResult result_;
  bool is_complete_ = true;
  bool has_users_changes_ = false;  ///< In the file of its tests.
};

}  // namespace

emit::UnitResult work_on(const PlannedUnit& unit, const RunSetting& setting) {
  return UnitJob(unit, setting).run();
}

}  // namespace logicov::project
