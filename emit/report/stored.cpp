#include "emit/report/stored.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "model/error.h"
#include "model/paths.h"

namespace logicov::emit {
namespace stored {
namespace {

void name_units(std::vector<Unit>& units, const Json& report) {
  namespace fs = std::filesystem;
  const fs::path directory = report.value("directory", "");
  const bool are_in_directory = !directory.empty() && std::ranges::all_of(units, [&](const Unit& unit) {
    return fs::path(unit.file).is_relative() || is_within(directory, unit.file);
  });
  fs::path common = are_in_directory ? directory : fs::path();
  for (const Unit& unit : units) {
    const fs::path file = unit.file;
    if (!file.is_absolute()) continue;
    if (common.empty()) common = file.parent_path();
    while (common.has_relative_path() && !is_within(common, file)) common = common.parent_path();
  }
  for (Unit& unit : units) {
    if (common.has_relative_path()) unit.top_folder = common.lexically_normal().string();
    unit.name = unit.without_top_folder(fs::path(unit.file).lexically_normal());
  }
}

/// A report of an earlier release does not say which file has a unit's tests.
void add_tests(std::vector<Unit>& units, const Json& report) {
  std::map<std::string, Unit*> by_file;
  std::map<std::string, Unit*> by_test;
  for (Unit& unit : units) {
    if (unit.json->contains("tests_file")) {
      by_file.emplace(unit.json->at("tests_file"), &unit);
      continue;
    }
    for (const Requirement& requirement : unit.requirements) {
      for (const std::string name : list_in(*requirement.json, "tests")) by_test.emplace(name, &unit);
    }
  }
  for (const Json& test : list_in(report, "tests")) {
    const std::string name = test.value("name", "");
    const std::string file = test.value("file", "");
    if (!by_file.contains(file) && by_test.contains(name)) by_file[file] = by_test[name];
  }
  for (const Json& test : list_in(report, "tests")) {
    if (const auto unit = by_file.find(test.value("file", "")); unit != by_file.end())
      unit->second->tests.emplace(test.value("name", ""), &test);
  }
}

}  // namespace

std::string Unit::without_top_folder(std::string word) const {
  const std::size_t start = word.find('/');
  if (top_folder.empty() || start == std::string::npos ||
      word.compare(start, top_folder.size(), top_folder) != 0)
    return word;
  const std::size_t end = start + top_folder.size();
  if (end == word.size()) return word.replace(start, top_folder.size(), ".");
  return word[end] == '/' ? word.erase(start, top_folder.size() + 1) : word;
}

std::vector<std::string> words_in(const Json& object, const char* field) {
  return list_in(object, field).get<std::vector<std::string>>();
}

std::string assumption_text(const Json& proof) {
  const std::vector<std::string> absent = words_in(proof, "assumed_absent");
  return absent.empty()
             ? ""
             : fmt::format(", unless undefined behaviour comes first ({})", fmt::join(absent, "; "));
}

std::string place_text(const std::string& file, std::uint32_t line) {
  return line == 0 ? file : fmt::format("{}:{}", file, line);
}

const Json& list_in(const Json& object, const char* field) {
  static const Json empty = Json::array();
  return object.contains(field) ? object[field] : empty;
}

std::vector<std::string> Requirement::tests() const {
  std::set<std::string> names = list_in(*json, "tests");
  for (const Json& side : list_in(*json, "own_tests")) names.insert(side.begin(), side.end());
  return {names.begin(), names.end()};
}

std::vector<const Requirement*> Unit::under(std::string_view criterion) const {
  std::vector<const Requirement*> found;
  for (const Requirement& requirement : requirements) {
    if (requirement.criterion == criterion) found.push_back(&requirement);
  }
  return found;
}

std::map<std::uint32_t, bool> Unit::lines() const {
  const bool has_lines = knows_lines();
  std::map<std::uint32_t, bool> lines = recorded_lines(*json);
  for (const Requirement& requirement : requirements) {
    const bool counts = has_lines ? requirement.criterion == "line" || requirement.criterion == "function"
                                  : !requirement.json->contains("mutant") || requirement.is_covered();
    if (counts && requirement.status != "excluded") lines[requirement.line] |= requirement.is_covered();
  }
  return lines;
}

Json json_of_lines(const std::map<std::uint32_t, bool>& lines) {
  Json json{{"run", Json::array()}, {"not_run", Json::array()}};
  for (const auto& [line, has_run] : lines) json[has_run ? "run" : "not_run"].push_back(line);
  return json;
}

std::map<std::uint32_t, bool> recorded_lines(const Json& unit) {
  std::map<std::uint32_t, bool> lines;
  if (!unit.contains("lines")) return lines;
  for (const std::uint32_t line : unit["lines"].at("not_run")) lines[line] = false;
  for (const std::uint32_t line : unit["lines"].at("run")) lines[line] = true;
  return lines;
}

std::vector<const Requirement*> Unit::branches() const {
  std::vector<const Requirement*> found = under("outcome");
  std::ranges::copy(under("case"), std::back_inserter(found));
  if (found.empty()) found = under("branch");
  std::erase_if(found, [](const Requirement* branch) { return branch->status == "excluded"; });
  return found;
}

std::vector<Unit> units_of(const Json& report) {
  std::vector<Unit> units;
  std::map<std::string, std::size_t> by_file;
  for (const Json& unit : report.at("units")) {
    by_file.emplace(unit.at("file"), units.size());
    units.push_back({.file = unit.at("file"), .json = &unit, .index = units.size()});
  }
  for (const Json& entry : report.at("requirements")) {
    const auto unit = by_file.find(entry.at("file"));
    if (unit == by_file.end()) throw InputError("a requirement's file is not among the units");
    units[unit->second].requirements.push_back(
        {entry.at("criterion"), entry.at("function"), entry.at("line"),
         entry.contains("exclusion") ? "excluded" : entry.at("status").get<std::string>(), &entry});
  }
  for (const Json& finding : list_in(report, "findings")) {
    const auto unit = by_file.find(finding.at("file"));
    if (unit == by_file.end()) throw InputError("a finding's file is not among the units");
    units[unit->second].findings.push_back(&finding);
  }
  name_units(units, report);
  add_tests(units, report);
  return units;
}

}  // namespace stored
}  // namespace logicov::emit
