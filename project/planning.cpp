#include "project/planning.h"

#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string/replace.hpp>

#include "frontend/driver/parse.h"
#include "model/error.h"
#include "project/cpp_linking.h"
#include "project/files.h"
#include "project/git_changes.h"
#include "project/patterns.h"
#include "project/real_code.h"
#include "project/store/scan_record.h"
#include "project/suite_records.h"

namespace logicov::project {

namespace {

namespace fs = std::filesystem;

/// A file that cannot be read has an error in place of the rest.
struct Inspection {
  frontend::Source source;
  frontend::Scan scan;
  frontend::Symbols symbols;
  std::string error;
};

frontend::Source source_of(const LinkedFile& file, const frontend::Source& user) {
  return {.file = file.file, .flags = file.flags, .target = user.target, .directory = file.directory};
}

class UnitPlanner {
 public:
  UnitPlanner(const Pipeline& pipeline, const WorkerPool& pool, const Cache& cache)
      : pipeline_(pipeline), pool_(pool), cache_(cache) {}

  Planning plan() {
    for (const UnitSource& given : pipeline_.sources) note(given);
    inspect();
    for (const auto& [file, inspection] : inspections_) {
      if (inspection.error.empty() && !inspection.scan.is_cpp)
        providers_.add(inspection.source, inspection.symbols);
    }
    for (const UnitSource& given : pipeline_.sources) {
      if (pipeline_.output.selects(given.source.file)) add(given);
    }
    if (pipeline_.is_project) add_headers();
    return std::move(planning_);
  }

 private:
  void note(const UnitSource& given) {
    const AnalysisOptions& analysis = given.analysis;
    inspections_[whole_path(given.source.file)].source = given.source;
    for (const LinkedFile& file : given.source.linked)
      inspections_.try_emplace(whole_path(file.file), source_of(file, given.source));
    if (frontend::is_cpp(given.source)) return;
    needs_symbols_ |= !analysis.stubbed.empty();
    if (analysis.real.empty() || analysis.build.empty() || std::exchange(knows_project_, true)) return;
    needs_symbols_ = true;
    for (const fs::path& file : analysis.project().files()) {
      if (frontend::is_source_file(file) && !frontend::is_cpp({.file = file}))
        inspections_.try_emplace(file, pipeline_.analysis_for(file).source_for(short_path(file), {}));
    }
  }

  void inspect() {
    std::deque<Job> jobs;
    for (auto& entry : inspections_) {
      Inspection& inspection = entry.second;

      jobs.push_back({[&](const JobContext&) { return findings_about(inspection.source); },
                      [&](const JobResult& job_result) {
                        if (job_result.kind == JobResult::Kind::done) {
                          job_result.result.at(0).get_to(inspection.scan);
                          job_result.result.at(1).get_to(inspection.symbols);
                        } else {
                          inspection.error = (job_result.kind == JobResult::Kind::refused
                                                  ? ""
                                                  : inspection.source.file.string() + ": ") +
                                             job_result.cause;
                        }
                      }});
    }
    pool_.run(jobs);
  }

  /// A suite that was written with stubs for the project's code keeps them.
  [[nodiscard]] bool had_stubs(const fs::path& file) const {
    return std::ranges::any_of(std::views::values(records_), [&](const SuiteRecord& record) {
      return !record.uses_project &&
             whole_path(pipeline_.earlier_folder() / record.source) == whole_path(file);
    });
  }

  void link_cpp(PlannedUnit& unit) {
    frontend::Source& source = unit.source;
    const AnalysisOptions& analysis = unit.analysis;
    const bool has_build = !analysis.build.empty();
    unit.uses_project = has_build && analysis.real.empty() && !had_stubs(source.file);
    if (has_build && !project_files_) {
      std::vector<fs::path> files = analysis.project().files();
      // A build may compile the tests that we wrote.
      std::erase_if(files, [&](const fs::path& file) {
        return !frontend::is_source_file(file) ||
               file.parent_path() == whole_path(pipeline_.earlier_folder());
      });
      project_files_ = std::make_shared<std::vector<fs::path>>(std::move(files));
    }
    source.project_files = project_files_;
    source.module_of = [store = store_](const frontend::Source& linked) { return store->module_of(linked); };
    std::optional<ProjectCode> project;
    if (unit.uses_project || (has_build && !analysis.real.empty())) {
      if (!index_) index_.emplace(*project_files_);
      project.emplace(*project_files_, *index_, [this](const fs::path& file) {
        const frontend::Source built = pipeline_.analysis_for(file).source_for(short_path(file), {});
        return LinkedFile{built.file, built.directory, built.flags, built.proof_obstacle};
      });
    }
    unit.provided_patterns = link_to_project(source, analysis, project ? &*project : nullptr, *store_, pool_);
    if (!project && has_build)
      source.notes.emplace_back(
          "its earlier tests stub the project's other files, so these do too; --force links them");
    for (const LinkedFile& file : source.linked) {
      const frontend::Source own = source.linked_source(file);
      if (!inspections_.contains(whole_path(file.file)))
        inspections_[whole_path(file.file)] = {own, store_->scan_of(own)};
    }
  }

  [[nodiscard]] nlohmann::json findings_about(const frontend::Source& source) const {
    const frontend::Scan found = frontend::scan(source);
    if (!needs_symbols_ || found.is_cpp) return nlohmann::json::array({found, frontend::Symbols{}});
    const std::string slot = "symbols of " + source.file.string();
    const nlohmann::json key{found.digest, source.flags, source.target.key()};
    std::optional<nlohmann::json> symbols = cache_.load(slot, key);
    if (!symbols) cache_.save(slot, key, symbols.emplace(frontend::symbols_of(source)));
    return nlohmann::json::array({found, *symbols});
  }

  void add(const UnitSource& given) {
    PlannedUnit unit{given};
    const auto start = std::chrono::steady_clock::now();
    frontend::is_cpp(unit.source) ? link_cpp(unit) : providers_.link_to(unit.source, unit.analysis);
    unit.linking_time = std::chrono::steady_clock::now() - start;
    std::ranges::copy_if(unit.analysis.stubbed,
                         std::inserter(unit.provided_patterns, unit.provided_patterns.end()),
                         [&](const std::string& pattern) { return providers_.has_match(pattern); });
    if (!unit.analysis.real.empty() && unit.analysis.build.empty())
      unit.source.notes.emplace_back("stubs stand in for the real code, since --real needs -p to find it");
    std::vector<fs::path> parts{unit.source.compiled_file()};
    for (const LinkedFile& file : unit.source.linked) parts.push_back(file.file);
    std::map<fs::path, std::uint64_t> used;
    for (const fs::path& part : parts) {
      const Inspection& inspection = inspections_.at(whole_path(part));
      if (!inspection.error.empty()) {
        if (!pipeline_.is_project) throw InputError(inspection.error);
        planning_.skipped.push_back(inspection.error);
        return;
      }
      unit.digest += inspection.scan.digest;
      for (const auto& [file, digest] : inspection.scan.files) used[file] += digest;
    }
    describe_inputs(unit, used);
    for (const frontend::Source& other : unit.source.other_configurations) {
      if (!other.host.empty()) unit.digest += inspections_.at(whole_path(other.host)).scan.digest;
    }
    planning_.units.push_back(std::move(unit));
  }

  /// The digest is committed, so it may not depend on where the tree lies.
  void describe_inputs(PlannedUnit& unit, const std::map<fs::path, std::uint64_t>& used) {
    std::string text =
        fmt::format("{} {}", fmt::join(unit.source.target.flags, " "), fmt::join(unit.source.flags, " "));
    for (const LinkedFile& file : unit.source.linked) text += fmt::format(" {}", fmt::join(file.flags, " "));
    boost::replace_all(text, fs::current_path().string(), "");
    const bool is_in_repository = git_.is_versioned(whole_path(unit.source.file));
    std::uint64_t sum = 0;
    for (const auto& [file, digest] : used) {
      unit.files.insert(file);
      if (git_.is_versioned(file)) continue;
      unit.unversioned.insert(file);
      if (is_in_repository) sum += digest;
    }
    constexpr std::size_t kDigits = 16;
    unit.surroundings = measure::checksum_of(text + fmt::to_string(sum)).substr(0, kDigits);
  }

  /// A header is compiled through the source of the same name if that includes it, and else through the
  /// first.
  void add_headers() {
    std::map<fs::path, fs::path> hosts;
    std::map<fs::path, std::vector<const frontend::Source*>> includers;
    for (const UnitSource& given : pipeline_.sources) {
      const fs::path& file = given.source.file;
      for (const fs::path& header : inspections_.at(whole_path(file)).scan.headers) {
        if (pipeline_.analysis.project().has(header) || !pipeline_.output.selects(header)) continue;
        if (!hosts.contains(header) || header.stem() == file.stem()) hosts[header] = file;
        includers[header].push_back(&given.source);
      }
    }
    for (const auto& [header, host] : hosts) {
      UnitSource given{.analysis = pipeline_.analysis_for(header)};
      given.source = given.analysis.source_for(host, pipeline_.criteria);
      given.source.host = std::exchange(given.source.file, short_path(header));
      const auto is_inspected = [&](const LinkedFile& file) {
        return inspections_.contains(whole_path(file.file));
      };
      std::erase_if(given.source.linked, std::not_fn(is_inspected));
      add_includers(given, includers[header]);
      add(given);
    }
  }

  /// Other sources may give the header's macros other values. Past the first few, only other flags count.
  static void add_includers(UnitSource& header, const std::vector<const frontend::Source*>& includers) {
    constexpr std::size_t kAlwaysChecked = 8;
    std::set flags{header.source.flags};
    std::vector<frontend::Source>& others = header.source.other_configurations;
    for (const frontend::Source* includer : includers) {
      if (includer->file == header.source.host ||
          (!flags.insert(includer->flags).second && others.size() >= kAlwaysChecked))
        continue;
      others.push_back(*includer);
      others.back().host = includer->file;
    }
  }

  const Pipeline& pipeline_;
  const WorkerPool& pool_;
  const Cache& cache_;
  std::map<fs::path, Inspection> inspections_;
  bool needs_symbols_ = false;
  bool knows_project_ = false;
  Providers providers_;
  std::shared_ptr<ModuleStore> store_ = std::make_shared<ModuleStore>(cache_);
  std::shared_ptr<const std::vector<fs::path>> project_files_;
  std::optional<DefinitionIndex> index_;
  SuiteRecords records_ = pipeline_.style && !pipeline_.output.may_overwrite
                              ? suite_records_in(pipeline_.earlier_folder())
                              : SuiteRecords{};
  GitFiles git_;
  Planning planning_;
};

}  // namespace

Planning plan_units(const Pipeline& pipeline, const WorkerPool& pool, const Cache& cache) {
  return UnitPlanner(pipeline, pool, cache).plan();
}

std::set<std::size_t> members_of(Shard shard, const std::vector<PlannedUnit>& units) {
  std::vector<std::pair<std::uintmax_t, std::size_t>> by_size;
  by_size.reserve(units.size());
  for (const PlannedUnit& unit : units) by_size.emplace_back(fs::file_size(unit.source.file), by_size.size());
  std::ranges::sort(by_size, std::greater());
  std::set<std::size_t> members;
  for (std::size_t rank = shard.number - 1; rank < by_size.size(); rank += shard.count)
    members.insert(by_size[rank].second);
  return members;
}

}  // namespace logicov::project
