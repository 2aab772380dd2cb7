#include "project/traced_planning.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "frontend/driver/build_macros.h"
#include "frontend/driver/compiler_call.h"
#include "frontend/driver/flags.h"
#include "project/files.h"
#include "project/patterns.h"

namespace logicov::project {
namespace {

namespace fs = std::filesystem;

/// The same for each code that the build gives a function.
using Place = std::tuple<fs::path, std::uint32_t, std::uint32_t, std::string>;

Place place_of(const Definition& definition) {
  return {definition.file, definition.line, definition.column, definition.name};
}

class TracedPlanner {
 public:
  TracedPlanner(const Pipeline& pipeline, const TraceSurvey& survey) : pipeline_(pipeline), survey_(survey) {}

  Planning plan() {
    planning_.skipped = survey_.skipped;
    for (const fs::path& file : survey_.unprobed)
      planning_.unseen.push_back(
          short_path(file).string() +
          ": was traced by a logicov that gave headers no probes; build and run the tests again");
    std::set<fs::path> test_files;
    for (const SurveyedUnit& unit : survey_.units) {
      test_files.insert(unit.test_files.begin(), unit.test_files.end());
      for (const Definition& definition : unit.definitions) note(unit, definition);
      for (const frontend::TemplateDefinition& pattern : unit.templates) {
        files_[pattern.file].templates.emplace(Location{pattern.line, pattern.column}, pattern);
        files_[pattern.file].keys[&unit];
      }
    }
    for (const auto& [file, contents] : files_) {
      if (pipeline_.output.selects(file)) add(file, contents);
    }
    for (const fs::path& file : test_files) {
      if (pipeline_.output.selects(file)) planning_.left_out.push_back(short_path(file).string());
    }
    note_unseen();
    return std::move(planning_);
  }

 private:
  /// The units are elements of one vector, so they are in its order.
  struct Contents {
    std::map<const SurveyedUnit*, std::set<measure::Key>> keys;
    std::map<Place, std::vector<const Definition*>> definitions;
    std::map<Location, frontend::TemplateDefinition> templates;
  };

  /// The user has asked for what `--include` names, whether or not the build knows of it.
  void note_unseen() {
    const OutputOptions& output = pipeline_.output;
    if (output.includes.empty() && !pipeline_.traces->lists_build() && pipeline_.analysis.build.empty())
      planning_.unseen.emplace_back(
          "the build is not here, so any source that no test links is missing; name it "
          "with -p, or the sources with --include");
    if (output.includes.empty()) return;

    std::set<fs::path> known;
    for (const SurveyedUnit& unit : survey_.units) known.insert(unit.files.begin(), unit.files.end());
    for (const auto& [id, unit] : pipeline_.traces->units()) known.insert(unit.file);
    std::set<fs::path> all = known;
    fs::recursive_directory_iterator entries(fs::current_path(),
                                             fs::directory_options::skip_permission_denied);
    for (const fs::directory_entry& entry : entries) {
      const fs::path& path = entry.path();
      if (path.filename().string().starts_with('.') || path == whole_path(output.folder) ||
          (entry.is_directory() &&
           (fs::exists(path / "CMakeCache.txt") || fs::exists(path / ".logicov-tests")))) {
        entries.disable_recursion_pending();
      } else if (frontend::is_compiled_file(path) && output.selects(path)) {
        all.insert(whole_path(path));
      }
    }
    for (const fs::path& file : all) {
      if (!known.contains(file))
        planning_.unseen.push_back(short_path(file).string() +
                                   ": was not built with probes; build it so, or --exclude it");
    }
    for (const std::string& pattern : output.includes) {
      if (std::ranges::none_of(all, [&](const fs::path& file) { return matches_file({pattern}, file); }))
        planning_.unseen.push_back(fmt::format("--include {}: matches no file of the build", pattern));
    }
  }

  void note(const SurveyedUnit& unit, const Definition& definition) {
    Contents& contents = files_[definition.file];
    contents.keys[&unit].insert(definition.key);
    std::vector<const Definition*>& others = contents.definitions[place_of(definition)];
    if (!definition.is_instance && !others.empty() && others.front()->key != definition.key)
      configurable_.insert(place_of(definition));
    others.push_back(&definition);
  }

  /// The code that some object file has. A function that none has counts once, unless it is an instance that
  /// only the compiler has needed.
  static std::set<measure::Key> keys_to_cover(const Contents& contents) {
    std::set<measure::Key> keys;
    for (const auto& [place, definitions] : contents.definitions) {
      for (const Definition* definition : definitions) {
        if (definition->is_emitted) keys.insert(definition->key);
      }
      if (std::ranges::none_of(definitions, &Definition::is_emitted) && !definitions.front()->is_instance)
        keys.insert(definitions.front()->key);
    }
    return keys;
  }

  static std::vector<IdleTemplate> idle_templates_in(const Contents& contents) {
    std::map<Location, frontend::TemplateDefinition> idle = contents.templates;
    for (const auto& [place, definitions] : contents.definitions) {
      for (const Definition* definition : definitions) {
        const auto pattern = idle.find({definition->line, definition->column});
        if (pattern != idle.end() && (pattern->second.is_constexpr || definition->is_emitted))
          idle.erase(pattern);
      }
    }
    std::vector<IdleTemplate> templates;
    for (const auto& [location, pattern] : idle) templates.push_back({pattern.name, location});
    return templates;
  }

  void add(const fs::path& file, const Contents& contents) {
    std::set<measure::Key> open = keys_to_cover(contents);
    const std::vector<IdleTemplate> idle = idle_templates_in(contents);
    const bool has_configurations = std::ranges::any_of(
        contents.definitions, [&](const auto& entry) { return configurable_.contains(entry.first); });
    for (unsigned number = 1; !open.empty() || (number == 1 && !idle.empty()); ++number) {
      const auto merit = [&](const auto& entry) {
        return std::tuple(
            std::ranges::count_if(entry.second, [&](measure::Key key) { return open.contains(key); }),
            whole_path(entry.first->source.file) == file, entry.first->test_files.empty());
      };
      const auto& [host, keys] = *std::ranges::max_element(contents.keys, {}, merit);
      TracedPart part{
          .built = through(*host, file), .number = number, .host_has_tests = !host->test_files.empty()};
      std::ranges::copy_if(keys, std::inserter(part.functions, part.functions.end()),
                           [&](measure::Key key) { return open.erase(key) != 0; });
      if (number == 1) part.idle_templates = idle;
      if (has_configurations) part.configuration = configuration_of(*host, file);

      PlannedUnit& unit = planning_.units.emplace_back();
      unit.analysis = pipeline_.analysis_for(file);
      unit.source = part.built;
      unit.source.other_configurations = rivals_of(*host, file, contents);
      unit.files = host->files;
      unit.traced_ids = survey_.ids_for(file);
      unit.traced = std::move(part);
    }
  }

  static frontend::Source through(const SurveyedUnit& host, const fs::path& file) {
    frontend::Source source = host.source;
    if (whole_path(source.file) != file) source.host = std::exchange(source.file, short_path(file));
    return source;
  }

  static std::string configuration_of(const SurveyedUnit& host, const fs::path& file) {
    std::vector<std::string> flags = frontend::meaningful_flags(host.source.flags);
    std::erase_if(flags, [](const std::string& flag) {
      return flag.find(frontend::kGccPrefix) != std::string::npos ||
             (!flag.starts_with("-D") && !flag.starts_with("-m") && !flag.starts_with("-f") &&
              !flag.starts_with("-std"));
    });
    return fmt::format("as built {}with {}",
                       whole_path(host.source.file) == file ? "" : "into " + host.source.file.string() + ' ',
                       flags.empty() ? "no flags" : fmt::to_string(fmt::join(flags, " ")));
  }

  /// A proof must also hold in each compilation that has other flags, or other code for some function.
  [[nodiscard]] std::vector<frontend::Source> rivals_of(const SurveyedUnit& host, const fs::path& file,
                                                        const Contents& contents) const {
    const auto character_of = [&](const SurveyedUnit& unit) {
      std::set<measure::Key> keys;
      for (const Definition& definition : unit.definitions) {
        if (configurable_.contains(place_of(definition))) keys.insert(definition.key);
      }
      return std::pair(frontend::meaningful_flags(unit.source.flags), keys);
    };
    std::set seen{character_of(host)};
    std::vector<frontend::Source> rivals;
    for (const auto& [unit, keys] : contents.keys) {
      if (seen.insert(character_of(*unit)).second) rivals.push_back(through(*unit, file));
    }
    return rivals;
  }

  const Pipeline& pipeline_;
  const TraceSurvey& survey_;
  std::map<fs::path, Contents> files_;
  std::set<Place> configurable_;  ///< The functions to which the build gives more than one code.
  Planning planning_;
};

}  // namespace

Planning plan_traced_units(const Pipeline& pipeline, const TraceSurvey& survey) {
  return TracedPlanner(pipeline, survey).plan();
}

}  // namespace logicov::project
