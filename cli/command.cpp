#include "cli/command.h"

#include <CLI/CLI.hpp>
#include <set>

namespace logicov::cli {

CLI::Option* add_repeatable(CLI::App& command, const char* name, std::vector<std::string>& values,
                            const char* kind, const std::string& help) {
  return command.add_option(name, values, help)->allow_extra_args(false)->type_name(kind);
}

std::vector<std::string> recorded_command(const CLI::App& command, const std::vector<std::string>& flags) {
  const std::set<std::string_view> neutral{
      "accept",   "cache",  "earlier", "fail-on-change", "fail-under", "force", "jobs",   "memory",
      "no-cache", "output", "proofs",  "require-target", "shard",      "stats", "verbose"};
  std::vector<std::string> words{"logicov", command.get_name()};
  for (const CLI::Option* option : command.get_options()) {
    if (option->count() == 0 || neutral.contains(option->get_single_name())) continue;
    if (option->get_expected_max() == 0) {
      if (option->as<bool>()) words.push_back(option->get_name());
      continue;
    }
    for (const std::string& value : option->results()) {
      if (!option->get_positional()) words.push_back(option->get_name());
      words.push_back(value);
    }
  }
  if (!flags.empty()) words.emplace_back("--");
  words.insert(words.end(), flags.begin(), flags.end());
  return words;
}

}  // namespace logicov::cli
