#include "cli/project/suite_index.h"

#include <fmt/format.h>

#include "cli/files.h"
#include "emit/gtest/project.h"
#include "emit/gtest/ways.h"
#include "emit/report/whole.h"
#include "model/error.h"

namespace logicov {
namespace {

constexpr int kIndexVersion = 1;

}  // namespace

std::string tests_name(const std::string& stem) {
  return stem + "_test.cpp";
}

std::string ledger_name(const std::string& stem) {
  return ".logicov-tests/" + tests_name(stem) + ".json";
}

SuiteIndex::SuiteIndex(std::filesystem::path folder) : folder_(std::move(folder)) {
  const std::string text = read_if_there(folder_ / kIndexName);
  if (text.empty()) return;
  try {
    const nlohmann::json index = nlohmann::json::parse(text);
    if (index.at("version") != kIndexVersion)
      throw InputError(fmt::format("{}: was written by a later logicov", (folder_ / kIndexName).string()));
    for (const auto& [stem, entry] : index.at("suites").items()) {
      if (std::ranges::all_of(
              stem, [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; }))
        suites_[stem] = {entry.at("source"), entry.at("build")};
    }
  } catch (const nlohmann::json::exception& error) {
    throw InputError(fmt::format("{}: is damaged; restore it or delete it ({})",
                                 (folder_ / kIndexName).string(), error.what()));
  }
}

std::vector<std::string> SuiteIndex::stems_for(std::span<const std::filesystem::path> sources) const {
  std::map<std::string, std::string> by_source;
  for (const auto& [stem, entry] : suites_) by_source[entry.source] = stem;
  std::vector<std::string> stems;
  for (const std::filesystem::path& source : sources)
    stems.push_back(by_source[way_between(folder_, source).string()]);
  return stems_of(sources, stems);
}

void SuiteIndex::build_only(const std::vector<std::string>& stems) {
  for (auto& [stem, entry] : suites_) {
    if (std::ranges::count(stems, stem) == 0) entry.build.clear();
  }
}

void SuiteIndex::enter(const std::string& stem, const std::filesystem::path& source,
                       const std::string& build) {
  suites_[stem] = {way_between(folder_, source).string(), build};
}

std::vector<std::string> SuiteIndex::builds() const {
  std::vector<std::string> all;
  all.reserve(suites_.size());
  for (const auto& [stem, entry] : suites_) all.push_back(entry.build);
  return all;
}

std::string SuiteIndex::text() const {
  nlohmann::ordered_json suites = nlohmann::ordered_json::object();
  for (const auto& [stem, entry] : suites_) suites[stem] = {{"source", entry.source}, {"build", entry.build}};
  return text_of(nlohmann::ordered_json{{"version", kIndexVersion}, {"suites", suites}});
}

}  // namespace logicov
