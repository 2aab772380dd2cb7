#include "emit/report/scope.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "emit/report/figures.h"

namespace logicov::emit::stored {
namespace {

std::string in_backticks(const std::vector<std::string>& names) {
  return fmt::format("`{}`", fmt::join(names, "`, `"));
}

/// What follows "3 tests ".
std::string run_text(const Unit& unit, const Json& test) {
  if (!test.contains("ran")) return "may or may not have been run: the report does not say";
  if (test["ran"] == "interpreted" || !unit.json->contains("verified_with"))
    return "had no real run. Only logicov's interpreter ran them, to predict their results; `--verify` "
           "builds and runs them";
  const Json& run = unit.json->at("verified_with");
  std::vector<std::string> build = words_in(run, "flags");
  build.insert(build.begin(), run.value("compiler", ""));
  const std::vector<std::string> runner = words_in(run, "runner");
  return fmt::format("ran and passed on the {}, built with `{}`{}",
                     test["ran"] == "target" ? "target" : "host", command_line_of(build),
                     runner.empty() ? "" : fmt::format(" and run by `{}`", command_line_of(runner)));
}

void add_omissions(const Unit& unit, std::vector<std::string>& omissions) {
  const auto add = [&](const std::vector<std::string>& names, std::string_view why) {
    if (!names.empty())
      omissions.push_back(fmt::format("In `{}`, {}: {}.", unit.name, why, in_backticks(names)));
  };
  const auto names_in = [&](const char* list) {
    std::vector<std::string> names;
    for (const Json& entry : list_in(*unit.json, list)) names.push_back(entry.at("name"));
    return names;
  };
  add(functions_left_out(unit), "the run was not about these functions");
  add(names_in("templates_without_instance"), "these templates have no instance");
  add(names_in("functions_of_other_commands"), "only another compile command builds these functions whole");
}

}  // namespace

std::string command_line_of(const std::vector<std::string>& words) {
  std::vector<std::string> quoted;
  for (const std::string& word : words) {
    const bool is_plain = !word.empty() && std::ranges::all_of(word, [](unsigned char letter) {
      return std::isalnum(letter) != 0 ||
             std::string_view("-_./=,:+@%").find(letter) != std::string_view::npos;
    });
    quoted.push_back(is_plain ? word : '\'' + boost::replace_all_copy(word, "'", "'\\''") + '\'');
  }
  return fmt::to_string(fmt::join(quoted, " "));
}

std::string revision_of(const Json& report) {
  if (!report.contains("run")) return "Not recorded.";
  const Json& run = report["run"];
  if (!run.contains("revision"))
    return "None: the files are in no Git commit. Their checksums identify them.";
  const std::vector<std::string> changed = words_in(run, "changed_files");
  return fmt::format("Git commit `{}`{}.", run.value("revision", ""),
                     changed.empty() ? "" : ", with uncommitted changes in " + in_backticks(changed));
}

std::vector<std::string> test_runs_of(const Json& report, std::span<const Unit> units) {
  std::map<std::string, std::size_t> runs;
  std::size_t only_on_target = 0;
  std::vector<std::string> edited;
  bool has_own_tests = report.contains("run") && report["run"].contains("has_traces");
  for (const Unit& unit : units) {
    for (const auto& [name, test] : unit.tests) {
      ++runs[run_text(unit, *test)];
      only_on_target += test->contains("only_on_target") && test->value("ran", "") != "target" ? 1 : 0;
    }
    if (unit.json->contains("has_edited_tests")) edited.push_back(unit.json->value("tests_file", unit.name));
    has_own_tests |= std::ranges::any_of(unit.requirements, [](const Requirement& requirement) {
      return requirement.json->contains("own_tests");
    });
  }
  std::vector<std::string> sentences;
  if (has_own_tests) sentences.emplace_back("Your own tests count as far as their real runs were recorded.");
  for (const auto& [text, count] : runs)
    sentences.push_back(fmt::format("{} {}.", counted(count, "generated test"), text));
  if (only_on_target != 0)
    sentences.push_back(
        fmt::format("{} can pass only on the target, and had no run there. The figures count them.",
                    counted(only_on_target, "test")));
  if (!edited.empty())
    sentences.push_back(
        fmt::format("{} has your edits. This report shows its tests without them.", in_backticks(edited)));
  if (sentences.empty()) sentences.emplace_back("There are no tests.");
  return sentences;
}

std::vector<std::string> omissions_of(const Json& report, std::span<const Unit> units, bool all_units) {
  std::vector<std::string> omissions;
  for (const Unit& unit : units) add_omissions(unit, omissions);
  if (!all_units) return omissions;
  for (const char* list : {"skipped", "not_measured", "failed"}) {
    for (const std::string why : list_in(report, list))
      omissions.push_back("Could not be analysed: " + why.substr(0, why.find('\n')));
  }
  const auto add = [&](const char* list, std::string_view which) {
    if (const std::vector<std::string> files = words_in(report, list); !files.empty())
      omissions.push_back(
          fmt::format("{} {}: {}.", counted(files.size(), "file"), which, in_backticks(files)));
  };
  const std::vector<std::string> command =
      report.contains("run") ? words_in(report["run"], "command") : std::vector<std::string>{};
  std::map<std::string, std::vector<std::string>> patterns;
  for (std::size_t index = 1; index < command.size() && !report.contains("files_left_out"); ++index)
    patterns[command[index - 1]].push_back(command[index]);
  if (patterns.contains("--include"))
    omissions.push_back(
        fmt::format("Any file that matches none of {}.", in_backticks(patterns["--include"])));
  if (patterns.contains("--exclude"))
    omissions.push_back(fmt::format("Any file that matches one of {}.", in_backticks(patterns["--exclude"])));
  add("files_left_out", "of the build that the run did not take");
  add("files_unchanged", "in which `--since` found no change");
  add("files_of_tests", "with tests");
  return omissions;
}

std::vector<std::string> skipped_lines_of(std::span<const Unit> units) {
  std::vector<std::string> sentences;
  for (const Unit& unit : units) {
    std::vector<std::string> ranges;
    for (const Json& range : list_in(*unit.json, "skipped_lines")) {
      const std::uint32_t first = range.at(0).get<std::uint32_t>() + 1;
      const std::uint32_t last = range.at(1).get<std::uint32_t>() - 1;
      if (first <= last)
        ranges.push_back(first == last ? fmt::to_string(first) : fmt::format("{}-{}", first, last));
    }
    if (!ranges.empty())
      sentences.push_back(fmt::format("In `{}`, the preprocessor skipped these lines: {}.", unit.name,
                                      fmt::join(ranges, ", ")));
  }
  return sentences;
}

std::string target_of(const Unit& unit) {
  if (!unit.json->contains("target"))
    return unit.json->contains("read_as_gcc") ? "The host, x86-64 Linux, with the macros of GCC"
                                              : "The host, x86-64 Linux";
  const Json& target = unit.json->at("target");
  const std::string compiler = std::filesystem::path(target.value("compiler", "")).filename().string();
  return fmt::format("`{}`{}", command_line_of(words_in(target, "flags")),
                     compiler.empty() ? "" : fmt::format(", with the headers and macros of `{}`", compiler));
}

}  // namespace logicov::emit::stored
