#include "cli/configuration.h"

#include <ranges>

#include <fmt/format.h>
#include <toml++/toml.h>
#include <CLI/CLI.hpp>

#include "cli/files.h"
#include "cli/patterns.h"
#include "model/error.h"

namespace logicov {
namespace {

using Values = std::vector<std::string>;

/// In any letter case, and with `_` for `-`.
std::string name_of(const toml::key& key) {
  const std::string name =
      CLI::detail::find_and_replace(CLI::detail::to_lower(std::string(key.str())), "_", "-");
  return name == "criteria" ? "criterion" : name;
}

class Configurer {
 public:
  Configurer(std::filesystem::path file, CLI::App& command) : file_(std::move(file)), command_(command) {
    for (const CLI::Option* option : command.get_options()) {
      if (option->count() != 0) typed_.insert(option->get_single_name());
    }
  }

  Configuration read() {
    toml::table table;
    try {
      table = toml::parse(read_file(file_));
    } catch (const toml::parse_error& error) {
      refuse(error.source(), std::string(error.description()));
    }
    for (const auto& [key, node] : table) {
      if (name_of(key) == "unit") {
        for (const toml::table* unit : tables_in(key, node)) read_unit(*unit);
      } else if (name_of(key) == "exclusion") {
        for (const toml::table* exclusion : tables_in(key, node)) read_exclusion(*exclusion);
      } else if (name_of(key) == "flags") {
        configuration_.flags = flags_in(node);
      } else {
        set(command_, key, node);
      }
    }
    return std::move(configuration_);
  }

 private:
  [[nodiscard]] std::string place_of(const toml::source_region& region) const {
    return fmt::format("{}:{}", file_.string(), region.begin.line);
  }

  [[noreturn]] void refuse(const toml::source_region& region, const std::string& cause) const {
    throw InputError(place_of(region) + ": " + cause);
  }

  [[nodiscard]] std::vector<const toml::table*> tables_in(const toml::key& key,
                                                          const toml::node& node) const {
    if (!node.is_array_of_tables())
      refuse(key.source(), fmt::format("write `[[{}]]`, with double brackets, above each one", key.str()));
    std::vector<const toml::table*> tables;
    for (const toml::node& item : *node.as_array()) tables.push_back(item.as_table());
    return tables;
  }

  [[nodiscard]] std::string text_in(const toml::node& node) const {
    if (node.is_string()) return node.as_string()->get();
    if (node.is_boolean()) return fmt::to_string(node.as_boolean()->get());
    if (node.is_integer()) return fmt::to_string(node.as_integer()->get());
    if (node.is_floating_point()) return fmt::to_string(node.as_floating_point()->get());
    refuse(node.source(), "a string, a number, true or false belongs here");
  }

  [[nodiscard]] Values values_in(const toml::node& node) const {
    if (!node.is_array()) return {text_in(node)};
    Values values;
    for (const toml::node& item : *node.as_array()) values.push_back(text_in(item));
    return values;
  }

  [[nodiscard]] std::string path_from(const std::string& text) const {
    return (file_.parent_path() / text).lexically_normal().string();
  }

  /// One string is split as a shell would. Folders of headers are found from the file, like all its paths.
  [[nodiscard]] Values flags_in(const toml::node& node) const {
    Values flags = node.is_array() ? values_in(node) : CLI::detail::split_up(text_in(node));
    for (std::string& flag : flags) {
      if (flag.starts_with("-I") && flag != "-I")
        flag = "-I" + whole_path(path_from(flag.substr(2))).string();
    }
    return flags;
  }

  void set(CLI::App& command, const toml::key& key, const toml::node& node) const {
    const std::string name = name_of(key);
    std::map<std::string, CLI::Option*> options;
    for (CLI::Option* option : command.get_options()) {
      if (option->get_configurable()) options[option->get_single_name()] = option;
    }
    if (!options.contains(name))
      refuse(key.source(), fmt::format("unknown key `{}`; here, there are {} and flags", key.str(),
                                       fmt::join(std::views::keys(options), ", ")));
    Values values = values_in(node);
    if (values.empty() || typed_.contains(name)) return;
    CLI::Option& option = *options[name];
    const std::string kind = option.get_type_name();
    for (std::string& value : values) {
      if (kind == "FILE" || kind == "TRACES" || kind.ends_with("DIR")) value = path_from(value);
    }
    try {
      option.add_result(values)->run_callback();
    } catch (const CLI::Error& error) {
      refuse(node.source(), error.what());
    }
  }

  void read_unit(const toml::table& table) {
    Configuration::UnitSettings unit;
    CLI::App keys;
    keys.set_help_flag();
    keys.add_option("--match", unit.patterns);
    unit.added.add_unit_options_to(keys);
    unit.added.add_project_options_to(keys);
    for (const auto& [key, node] : table) {
      if (name_of(key) == "flags") {
        unit.added.flags = flags_in(node);
      } else {
        set(keys, key, node);
      }
    }
    if (unit.patterns.empty())
      refuse(table.source(), "this [[unit]] needs `match`, with patterns for its files");
    if (keys.count("--budget") != 0) unit.seconds = unit.added.seconds;
    configuration_.units.push_back(std::move(unit));
  }

  void read_exclusion(const toml::table& table) {
    Exclusion exclusion{place_of(table.source())};
    for (const auto& [key, node] : table) {
      if (name_of(key) != "target" && name_of(key) != "reason")
        refuse(key.source(), fmt::format("unknown key `{}`; here, there are target and reason", key.str()));
      (name_of(key) == "target" ? exclusion.target : exclusion.justification) =
          CLI::detail::trim_copy(text_in(node));
    }
    if (exclusion.target.empty() || exclusion.justification.empty())
      refuse(table.source(),
             "an [[exclusion]] needs a `target`, which is a function or a requirement's id, and a `reason`");
    configuration_.exclusions.push_back(std::move(exclusion));
  }

  std::filesystem::path file_;
  CLI::App& command_;
  std::set<std::string> typed_;
  Configuration configuration_;
};

}  // namespace

AnalysisOptions Configuration::analysis_for(const std::filesystem::path& file,
                                            AnalysisOptions general) const {
  const Values typed_flags = std::exchange(general.flags, flags);
  for (const UnitSettings& unit : units) {
    if (!matches_file(unit.patterns, file)) continue;
    general.seconds = unit.seconds.value_or(general.seconds);
    for (const auto list :
         {&AnalysisOptions::assumptions, &AnalysisOptions::linked, &AnalysisOptions::real,
          &AnalysisOptions::stubbed, &AnalysisOptions::instantiations, &AnalysisOptions::flags})
      std::ranges::copy(unit.added.*list, std::back_inserter(general.*list));
  }
  std::ranges::copy(typed_flags, std::back_inserter(general.flags));
  return general;
}

Configuration configure(const std::filesystem::path& file, CLI::App& command) {
  return Configurer(file, command).read();
}

}  // namespace logicov
