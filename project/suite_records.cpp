#include "project/suite_records.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "emit/report/whole.h"
#include "emit/tests/build_file.h"
#include "emit/tests/project.h"
#include "emit/tests/relative_paths.h"
#include "model/error.h"
#include "project/files.h"
#include "project/keeping/conflicts.h"
#include "project/keeping/ledger.h"
#include "project/keeping/tokens.h"

namespace logicov::project {
namespace {

namespace fs = std::filesystem;

constexpr int kRecordVersion = 1;
constexpr std::string_view kRecordSuffix = "_unit.json";

/// It becomes part of the names of files.
bool is_stem(std::string_view text) {
  return std::ranges::all_of(text,
                             [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; });
}

void add_indexed_records(const fs::path& file, SuiteRecords& records) {
  if (!fs::exists(file)) return;
  try {
    for (const std::string& side : sides_of(read_file(file))) {
      const nlohmann::json index = nlohmann::json::parse(side);
      for (const auto& [stem, entry] : index.at("suites").items()) {
        const std::string build = entry.at("build");
        const bool is_catch2 = build.find("catch_discover_tests") != std::string::npos;
        if (is_stem(stem))
          records.try_emplace(
              stem, SuiteRecord{.source = entry.at("source"),
                                .framework = is_catch2 ? emit::Framework::catch2 : emit::Framework::gtest,
                                .indexed_build = build});
      }
    }
  } catch (const nlohmann::json::exception& error) {
    throw InputError(
        fmt::format("{}: is damaged; restore it or delete it ({})", file.string(), error.what()));
  }
}

/// The names that stand before parameters and a body.
std::set<std::string> names_defined_in(const std::string& text) {
  const std::vector<std::string_view> tokens = cpp_tokens(text);
  std::set<std::string> names;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (tokens[at + 1] != "(") continue;
    std::size_t next = closing_of(tokens, at + 1) + 1;
    while (next < tokens.size() && std::isalpha(static_cast<unsigned char>(tokens[next][0])) != 0) ++next;
    if (next < tokens.size() && (tokens[next] == "{" || tokens[next] == ":" || tokens[next] == "->"))
      names.emplace(tokens[at]);
  }
  return names;
}

/// The functions that its tests call, without scopes or parameters.
std::set<std::string> names_tested_by(const fs::path& ledger) {
  const std::regex subject(R"(^(?:[^ (]*::)?~?(\w+))");
  std::set<std::string> names;
  if (!fs::exists(ledger)) return names;
  for (const TestLedger::Entry& test : read_ledger(ledger.string(), read_file(ledger)).tests) {
    for (const nlohmann::json& call : test.plan.value("calls", nlohmann::json::array())) {
      const std::string function = call.value("/function/0"_json_pointer, "");
      if (std::smatch match; std::regex_search(function, match, subject)) names.insert(match[1]);
    }
  }
  return names;
}

/// Gives the stem of each suite whose source is gone to the source without one that is most like it.
void follow_renamings(const fs::path& folder, const SuiteRecords& orphans, std::span<const fs::path> sources,
                      std::vector<std::string>& stems) {
  constexpr double kLeastLikeness = 0.5;
  std::map<std::string, std::set<std::string>> tested;
  for (const auto& [stem, record] : orphans) tested[stem] = names_tested_by(folder / ledger_name(stem));
  std::multimap<double, std::pair<std::string, std::size_t>, std::greater<>> pairs;
  for (std::size_t index = 0; index < sources.size(); ++index) {
    if (!stems[index].empty()) continue;
    const std::set<std::string> defined = names_defined_in(read_file(sources[index]));
    for (const auto& [stem, names] : tested) {
      const auto shared =
          std::ranges::count_if(names, [&](const auto& one) { return defined.contains(one); });
      const bool has_same_name = fs::path(orphans.at(stem).source).filename() == sources[index].filename();
      pairs.emplace(
          static_cast<double>(shared) / static_cast<double>(std::max<std::size_t>(names.size(), 1)) +
              (has_same_name ? kLeastLikeness : 0),
          std::pair(stem, index));
    }
  }
  for (const auto& [likeness, pair] : pairs) {
    if (likeness >= kLeastLikeness && stems[pair.second].empty() && tested.erase(pair.first) != 0)
      stems[pair.second] = pair.first;
  }
}

}  // namespace

std::string ledger_name(const std::string& stem) {
  // It has this name whatever the framework.
  return fmt::format(".logicov-tests/{}_test.cpp.json", stem);
}

std::string record_name(const std::string& stem) {
  return fmt::format(".logicov-tests/{}{}", stem, kRecordSuffix);
}

std::string program_build_name(const std::string& stem) {
  return stem + emit::kProgramBuildSuffix;
}

std::string SuiteRecord::text() const {
  // Git sees a conflict where two branches change lines that touch, so constant ones stand between.
  nlohmann::ordered_json json{{"source", source}, {"version", kRecordVersion}, {"tests", tests}};
  if (uses_project) json["uses_project"] = true;
  json["framework"] = emit::name_of(framework);
  json["surroundings"] = surroundings;
  return emit::text_of(json);
}

std::optional<SuiteRecord> read_suite_record(const std::string& file, const std::string& text) {
  try {
    const nlohmann::json json = nlohmann::json::parse(sides_of(text).front());
    if (json.at("version") != kRecordVersion) throw InputError(file + ": was written by a later logicov");
    const std::map<std::string, emit::Framework> frameworks = emit::frameworks();
    const auto framework = frameworks.find(json.at("framework").get<std::string>());
    if (framework == frameworks.end())
      throw InputError(file + ": is for a framework that this logicov does not know");
    return SuiteRecord{json.at("source"), framework->second, json.at("tests"), json.at("surroundings"),
                       json.value("uses_project", false)};
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

SuiteRecords suite_records_in(const fs::path& folder) {
  SuiteRecords records;
  std::error_code missing;
  for (const fs::path& file : fs::directory_iterator(folder / ".logicov-tests", missing)) {
    const std::string name = file.filename().string();
    const std::string stem = name.substr(0, name.size() - kRecordSuffix.size());
    if (!name.ends_with(kRecordSuffix) || !is_stem(stem)) continue;
    if (const std::optional<SuiteRecord> record = read_suite_record(file.string(), read_file(file)))
      records[stem] = *record;
  }
  add_indexed_records(folder / kIndexName, records);
  return records;
}

std::vector<std::string> stems_in(const fs::path& folder, std::span<const fs::path> sources) {
  SuiteRecords others = suite_records_in(folder);
  std::map<std::string, std::string> by_source;
  for (const auto& [stem, record] : others) by_source[record.source] = stem;
  std::vector<std::string> stems;
  for (const fs::path& source : sources) {
    stems.push_back(std::exchange(by_source[emit::relative_path(folder, source).string()], ""));
    others.erase(stems.back());
  }
  SuiteRecords orphans = others;
  std::erase_if(orphans, [&](const auto& entry) { return fs::exists(folder / entry.second.source); });
  if (!orphans.empty()) follow_renamings(folder, orphans, sources, stems);

  // No new suite may take the name of one that is not in this run.
  std::vector<fs::path> all(sources.begin(), sources.end());
  for (const auto& [stem, record] : others) {
    if (std::ranges::count(stems, stem) != 0) continue;
    all.emplace_back(record.source);
    stems.push_back(stem);
  }
  stems = emit::stems_of(all, stems);
  stems.resize(sources.size());
  return stems;
}

}  // namespace logicov::project
