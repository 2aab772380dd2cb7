#include "project/trace_survey.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "frontend/driver/precompiled_headers.h"
#include "model/error.h"
#include "project/files.h"

namespace logicov::inline model {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Definition, file, line, column, name, key, is_instance, is_emitted)
}
namespace logicov::frontend {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TemplateDefinition, file, name, line, column, is_constexpr)
}

namespace logicov::project {

namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTraceAgain = "delete the traces, then build and run the tests again";

/// The probes of one logic criterion serve all that read a predicate in the same way.
bool is_probed(const logic::Criterion& wanted, const measure::TracedUnit& traced) {
  const bool is_always_probed = wanted.of_unit != nullptr && !wanted.probing;
  return is_always_probed || (wanted.name == "line" && traced.has_lines) ||
         std::ranges::any_of(traced.criteria, [&](const std::string& name) {
           return name == wanted.name ||
                  (wanted.of_predicate != nullptr && logic::criterion_named(name).reading == wanted.reading);
         });
}

nlohmann::json contents_of_unit(frontend::Source source) {
  source.readings.clear();
  const frontend::NativeCompilation compilation =
      frontend::compile_natively(source, frontend::NativeScope::included);
  const auto included = std::views::keys(compilation.included);
  return {
      {"definitions", std::vector(compilation.unit.definitions.begin(), compilation.unit.definitions.end())},
      {"templates", compilation.templates},
      {"test_files", compilation.test_files},
      {"files", std::vector(included.begin(), included.end())},
      {"checksum", measure::joint_checksum_of(compilation.included)}};
}

class Surveyor {
 public:
  Surveyor(const Pipeline& pipeline, const std::function<bool(const fs::path&)>& is_wanted)
      : pipeline_(pipeline), traces_(*pipeline.traces), is_wanted_(is_wanted) {}

  TraceSurvey survey(const WorkerPool& pool) {
    std::vector<SurveyedUnit> units = compilations();
    std::deque<Job> jobs;
    for (SurveyedUnit& unit : units) {
      jobs.push_back({[&](const JobContext&) { return contents_of_unit(unit.source); },
                      [&](const JobResult& job_result) { receive(unit, job_result); }});
    }
    pool.run(jobs);
    std::erase_if(units, [](const SurveyedUnit& unit) { return unit.files.empty(); });
    return {std::move(units), std::move(skipped_), std::move(unprobed_)};
  }

 private:
  [[nodiscard]] std::vector<SurveyedUnit> compilations() const {
    std::map<std::tuple<fs::path, fs::path, std::vector<std::string>, int>, SurveyedUnit> distinct;
    std::set<fs::path> traced;
    for (const auto& [id, unit] : traces_.units()) {
      traced.insert(unit.file);
      // An object file may outlive its source. A trace of version 1 says nothing of headers.
      if ((!traces_.has_events(id) && !fs::exists(unit.file)) ||
          (unit.version == 1 && !is_wanted_(unit.file)))
        continue;
      SurveyedUnit& surveyed = distinct[{unit.file, unit.directory, unit.flags, unit.version}];
      if (surveyed.ids.empty()) surveyed.source = measure::source_of(unit);
      surveyed.source.file = short_path(unit.file);
      surveyed.ids.insert(id);
    }
    std::vector<SurveyedUnit> units;
    std::ranges::move(std::views::values(distinct), std::back_inserter(units));
    if (!pipeline_.takes_traced_files || pipeline_.analysis.build.empty()) return units;
    for (const fs::path& file : pipeline_.analysis.project().files()) {
      if (traced.contains(file) || !frontend::is_source_file(file) || !is_wanted_(file) ||
          frontend::is_cmake_pch(file))
        continue;
      const frontend::Source built = pipeline_.analysis.source_for(short_path(file), {});
      frontend::Source& source = units.emplace_back().source = {
          .file = built.file, .flags = built.target.flags, .directory = built.directory};
      std::ranges::copy(built.flags, std::back_inserter(source.flags));
    }
    return units;
  }

  [[nodiscard]] bool has_events(const SurveyedUnit& unit) const {
    return std::ranges::any_of(unit.ids, [&](measure::Key id) { return traces_.has_events(id); });
  }

  void receive(SurveyedUnit& unit, const JobResult& job_result) {
    const fs::path main = whole_path(unit.source.file);
    if (job_result.kind != JobResult::Kind::done) {
      // One that has run may be all that includes a wanted header.
      if (is_wanted_(main) || (has_events(unit) && pipeline_.takes_traced_files))
        skipped_.push_back(!fs::exists(main)
                               ? unit.source.file.string() + ": was traced, but is not in this tree"
                           : job_result.kind == JobResult::Kind::refused
                               ? job_result.cause
                               : unit.source.file.string() + ": " + job_result.cause);
      return;
    }
    job_result.result.at("definitions").get_to(unit.definitions);
    job_result.result.at("templates").get_to(unit.templates);
    job_result.result.at("test_files").get_to(unit.test_files);
    job_result.result.at("files").get_to(unit.files);
    if (!unit.ids.empty() && traces_.units().at(*unit.ids.begin()).version == 1) {
      unit.files.clear();
      unit.templates.clear();
      for (const Definition& one : unit.definitions) {
        if (one.file != main && is_wanted_(one.file)) unprobed_.insert(one.file);
      }
      std::erase_if(unit.definitions, [&](const Definition& one) { return one.file != main; });
    }
    const bool has_wanted_code =
        std::ranges::any_of(unit.definitions, [&](const Definition& one) { return is_wanted_(one.file); });
    for (const measure::Key id : unit.ids) {
      // What an earlier version of a test or of a caller did is no evidence either.
      if (traces_.was_run(id) && (has_wanted_code || pipeline_.takes_traced_files))
        check_text(traces_.units().at(id), unit, job_result.result.at("checksum"));
      if (traces_.has_events(id) && has_wanted_code) check_criteria(traces_.units().at(id));
    }
    unit.files.insert(main);
  }

  static void check_text(const measure::TracedUnit& traced, const SurveyedUnit& unit,
                         const std::string& included) {
    const std::string name = unit.source.file.string();
    if (traced.checksum != measure::checksum_of(read_file(traced.file)))
      throw InputError(fmt::format("{}: has changed since a trace of it was made; {}", name, kTraceAgain));
    if (traced.version != 1 && traced.included != included) {
      const auto newest = std::ranges::max_element(
          unit.files, {}, [](const fs::path& file) { return fs::last_write_time(file); });
      throw InputError(fmt::format(
          "{}: what it includes has changed since a trace of it was made{}; {}", name,
          newest == unit.files.end() ? ""
                                     : fmt::format(" ({} was written last)", short_path(*newest).string()),
          kTraceAgain));
    }
  }

  void check_criteria(const measure::TracedUnit& traced) const {
    const std::string name = short_path(traced.file).string();
    for (const logic::Criterion* criterion : pipeline_.criteria) {
      if (is_probed(*criterion, traced)) continue;
      throw InputError(
          fmt::format("{}: was built with probes for {}, and not for `{}`; add that to LOGICOV_CRITERIA, "
                      "then build and run the tests again",
                      name, fmt::join(traced.criteria, ", "), criterion->name));
    }
  }

  const Pipeline& pipeline_;
  const measure::Traces& traces_;
  const std::function<bool(const fs::path&)>& is_wanted_;
  std::vector<std::string> skipped_;
  std::set<fs::path> unprobed_;
};

}  // namespace

std::set<measure::Key> TraceSurvey::ids_for(const fs::path& file) const {
  std::set<measure::Key> ids;
  for (const SurveyedUnit& unit : units) {
    if (unit.files.contains(file)) ids.insert(unit.ids.begin(), unit.ids.end());
  }
  return ids;
}

TraceSurvey survey_traces(const Pipeline& pipeline, const WorkerPool& pool,
                          const std::function<bool(const fs::path&)>& is_wanted) {
  std::map<fs::path, bool> known;
  return Surveyor(pipeline,
                  [&](const fs::path& file) {
                    const auto [entry, is_new] = known.try_emplace(file);
                    return is_new ? entry->second = is_wanted(file) : entry->second;
                  })
      .survey(pool);
}

}  // namespace logicov::project
