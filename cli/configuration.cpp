#include "cli/configuration.h"

#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>
#include <CLI/CLI.hpp>

#include "cli/options.h"
#include "logic/exclusions.h"
#include "model/error.h"
#include "project/files.h"
#include "project/patterns.h"

namespace logicov::cli {
namespace {

using Values = std::vector<std::string>;

constexpr const char* kUsualConfiguration = "logicov.toml";
constexpr std::array<std::string_view, 4> kConfiguredCommands{"generate", "merge", "measure", "mutate"};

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
      table = toml::parse(project::read_file(file_));
    } catch (const toml::parse_error& error) {
      refuse(error.source(), std::string(error.description()));
    }
    // What a command has in its own table comes before what stands at the top.
    if (const toml::table* own = table[command_.get_name()].as_table()) {
      for (const auto& [key, node] : *own) {
        set(command_, key, node);
        typed_.insert(name_of(key));
      }
    }
    for (const auto& [key, node] : table) {
      if (node.is_table() && std::ranges::count(kConfiguredCommands, key.str()) != 0) continue;
      if (name_of(key) == "unit") {
        for (const toml::table* unit : tables_in(key, node)) read_unit(*unit);
      } else if (name_of(key) == "exclusion") {
        for (const toml::table* exclusion : tables_in(key, node)) read_exclusion(*exclusion);
      } else if (name_of(key) == "type") {
        for (const toml::table* type : tables_in(key, node)) read_type(*type);
      } else if (name_of(key) == "function") {
        // `function = "name"` is the option.
        if (node.is_table() || node.is_array_of_tables()) {
          for (const toml::table* function : tables_in(key, node)) read_function(*function);
        } else {
          command_.get_name() == "generate" ? set(command_, key, node) : set_shared(key, node);
        }
      } else if (name_of(key) == "flags") {
        configuration_.flags = flags_in(node);
      } else if (command_.get_name() == "generate") {
        set(command_, key, node);
      } else {
        set_shared(key, node);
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
    Values values;
    if (node.is_table()) {
      for (const auto& [key, item] : *node.as_table())
        values.push_back(fmt::format("{}={}", key.str(), text_in(item)));
      return values;
    }
    if (!node.is_array()) return {text_in(node)};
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
        flag = "-I" + project::whole_path(path_from(flag.substr(2))).string();
    }
    return flags;
  }

  static std::map<std::string, CLI::Option*> options_of(CLI::App& command) {
    std::map<std::string, CLI::Option*> options;
    for (CLI::Option* option : command.get_options()) {
      if (option->get_configurable()) options[option->get_single_name()] = option;
    }
    return options;
  }

  CLI::Option& option_for(CLI::App& command, const toml::key& key) const {
    const std::map<std::string, CLI::Option*> options = options_of(command);
    if (!options.contains(name_of(key)))
      refuse(key.source(), fmt::format("unknown key `{}`; here, there are {} and flags", key.str(),
                                       fmt::join(std::views::keys(options), ", ")));
    return *options.at(name_of(key));
  }

  /// A key at the top is one of `generate`. Another command takes it where it means the same there.
  void set_shared(const toml::key& key, const toml::node& node) const {
    option_for(*command_.get_parent()->get_subcommand("generate"), key);
    const std::string name = name_of(key);
    const bool is_merge = command_.get_name() == "merge";
    const bool is_only_for_suite =
        name == "output" || name == "force" || name == "accept" || name == "fail-on-change";
    if (!options_of(command_).contains(name) || (is_merge ? name == "build" : is_only_for_suite)) return;
    Values values;
    for (const std::string& value : values_in(node)) {
      const bool is_list = name == "criterion" || name == "fail-under";
      std::ranges::copy(is_list ? CLI::detail::split(value, ',') : Values{value}, std::back_inserter(values));
    }
    // Traces show no mutants, and `mutate` shows nothing else.
    std::erase_if(values, [&](const std::string& value) {
      const bool names_criterion =
          name == "criterion" || (name == "fail-under" && value.find('=') != std::string::npos);
      const bool is_mutation = CLI::detail::to_lower(value).find("mutation") != std::string::npos;
      return (names_criterion && !is_merge && is_mutation != (command_.get_name() == "mutate")) ||
             (name == "build" && !std::filesystem::exists(path_from(value)));
    });
    set(command_, key, node, values);
  }

  void set(CLI::App& command, const toml::key& key, const toml::node& node) const {
    option_for(command, key);
    if (node.is_table() && name_of(key) != "fail-under") static_cast<void>(text_in(node));
    set(command, key, node, values_in(node));
  }

  void set(CLI::App& command, const toml::key& key, const toml::node& node, Values values) const {
    const std::string name = name_of(key);
    if (values.empty() || typed_.contains(name)) return;
    CLI::Option& option = option_for(command, key);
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
    add_unit_options(keys, unit.added);
    add_project_options(keys, unit.added);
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
      const std::string name = name_of(key);
      if (name != "target" && name != "pattern" && name != "reason")
        refuse(key.source(),
               fmt::format("unknown key `{}`; here, there are target, pattern and reason", key.str()));
      (name == "target"    ? exclusion.target
       : name == "pattern" ? exclusion.pattern
                           : exclusion.justification) =
          name == "pattern" ? text_in(node) : CLI::detail::trim_copy(text_in(node));
    }
    if (exclusion.target.empty() == exclusion.pattern.empty() || exclusion.justification.empty())
      refuse(table.source(),
             "an [[exclusion]] needs a `reason`, and either a `target`, which is a function, a macro or a "
             "requirement's id, or a `pattern` for lines");
    logic::check_pattern_of(exclusion);
    configuration_.exclusions.push_back(std::move(exclusion));
  }

  void add_contracts(Contract::Kind kind, const toml::node& node, std::vector<Contract>& contracts) const {
    const auto add = [&](const toml::node& item) {
      const std::string condition = CLI::detail::trim_copy(text_in(item));
      if (condition.empty()) refuse(item.source(), "a condition belongs here");
      contracts.push_back(
          {.kind = kind, .condition = condition, .file = file_.string(), .line = item.source().begin.line});
    };
    node.is_array() ? static_cast<void>(std::ranges::for_each(*node.as_array(), add)) : add(node);
  }

  void read_function(const toml::table& table) {
    std::string name;
    std::vector<Contract> contracts;
    for (const auto& [key, node] : table) {
      if (name_of(key) == "name") {
        name = CLI::detail::trim_copy(text_in(node));
      } else if (name_of(key) == "requires" || name_of(key) == "ensures") {
        add_contracts(
            name_of(key) == "requires" ? Contract::Kind::precondition : Contract::Kind::postcondition, node,
            contracts);
      } else {
        refuse(key.source(),
               fmt::format("unknown key `{}`; here, there are name, requires and ensures", key.str()));
      }
    }
    if (name.empty() || contracts.empty())
      refuse(table.source(), "a [[function]] needs a `name`, and `requires` or `ensures` with conditions");
    for (Contract& contract : contracts)
      configuration_.contracts.emplace_back(std::move(contract)).name = name;
  }

  void read_type(const toml::table& table) {
    std::vector<Contract> invariants;
    std::string type;
    std::vector<Builder> builders;
    for (const auto& [key, node] : table) {
      if (name_of(key) == "name") {
        type = CLI::detail::trim_copy(text_in(node));
      } else if (name_of(key) == "build" && !node.is_table()) {
        for (const std::string& expression : values_in(node))
          builders.push_back(
              {.origin = place_of(node.source()), .expression = CLI::detail::trim_copy(expression)});
      } else if (name_of(key) == "invariant" || name_of(key) == "invariants") {
        add_contracts(Contract::Kind::invariant, node, invariants);
      } else {
        refuse(key.source(),
               fmt::format("unknown key `{}`; here, there are name, build and invariant", key.str()));
      }
    }
    if (type.empty() || (builders.empty() && invariants.empty()))
      refuse(table.source(),
             "a [[type]] needs a `name`, and a `build` such as \"Range::closed(${int}, ${int})\" or an "
             "`invariant`");
    for (Contract& invariant : invariants)
      configuration_.contracts.emplace_back(std::move(invariant)).name = type;
    for (Builder& builder : builders) configuration_.builders.emplace_back(std::move(builder)).type = type;
  }

  std::filesystem::path file_;
  CLI::App& command_;
  std::set<std::string> typed_;
  Configuration configuration_;
};

}  // namespace

project::AnalysisOptions Configuration::analysis_for(const std::filesystem::path& file,
                                                     project::AnalysisOptions general) const {
  const Values typed_flags = std::exchange(general.flags, flags);
  general.builders = builders;
  general.contracts = contracts;
  for (const UnitSettings& unit : units) {
    if (!project::matches_file(unit.patterns, file)) continue;
    general.seconds = unit.seconds.value_or(general.seconds);
    for (const auto list : {&project::AnalysisOptions::assumptions, &project::AnalysisOptions::linked,
                            &project::AnalysisOptions::real, &project::AnalysisOptions::stubbed,
                            &project::AnalysisOptions::instantiations, &project::AnalysisOptions::flags,
                            &project::AnalysisOptions::example_folders})
      std::ranges::copy(unit.added.*list, std::back_inserter(general.*list));
  }
  std::ranges::copy(typed_flags, std::back_inserter(general.flags));
  return general;
}

void add_configuration_option(CLI::App& command) {
  command.get_help_ptr()->configurable(false);
  command.get_option("-o")->required(false);
  command.add_option("--config")
      ->description("Read options from this file (default: logicov.toml, if it is there)")
      ->type_name("FILE")
      ->configurable(false);
}

Configuration read_configuration(CLI::App& command) {
  const bool is_named = command.count("--config") != 0;
  const std::string file = is_named ? command["--config"]->as<std::string>() : kUsualConfiguration;
  return is_named || std::filesystem::exists(file) ? Configurer(file, command).read() : Configuration{};
}

Configuration configure(CLI::App& command) {
  Configuration configuration = read_configuration(command);
  if (command.count("-o") == 0) throw InputError("-o is required");
  return configuration;
}

void configure_traced_run(CLI::App& command, project::Pipeline& pipeline) {
  const Configuration configuration = configure(command);
  pipeline.output.exclusions = configuration.exclusions;
  pipeline.command = recorded_command(command, {});
  // The traces have the flags, and no test of the user's is bound by an assumption.
  pipeline.analysis_for = [configuration, &pipeline](const std::filesystem::path& file) {
    project::AnalysisOptions analysis = pipeline.analysis;
    analysis.seconds = configuration.analysis_for(file, analysis).seconds;
    return analysis;
  };
}

}  // namespace logicov::cli
