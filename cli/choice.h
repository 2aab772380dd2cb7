#pragma once

#include <CLI/CLI.hpp>
#include <map>

namespace logicov::cli {

/// An option that takes one of a few names, in any letter case. Its result stays the name.
template <class Value, class Choices>
CLI::Option* add_choice(CLI::App& command, const char* name, Value& value, const Choices& choices,
                        const std::string& help) {
  const std::map<std::string, Value> by_name(choices.begin(), choices.end());
  return command
      .add_option_function<std::string>(
          name, [&value, by_name](const std::string& word) { value = by_name.at(word); }, help)
      ->transform(CLI::IsMember(by_name, CLI::ignore_case).description(""));
}

}  // namespace logicov::cli
