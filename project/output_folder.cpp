#include "project/output_folder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "measure/trace.h"
#include "model/error.h"
#include "project/file_batch.h"
#include "project/files.h"
#include "project/keeping/conflicts.h"

namespace logicov::project {

OutputFolder::OutputFolder(std::filesystem::path path, bool may_overwrite)
    : path_(std::move(path)), may_overwrite_(may_overwrite) {
  if (std::filesystem::exists(path_) && !std::filesystem::is_directory(path_))
    throw InputError(fmt::format("{}: is not a folder", path_.string()));
  for (const std::string& side : sides_of(read_if_there(path_ / kDigestsName))) {
    try {
      const std::map<std::string, std::set<std::string>> files = nlohmann::json::parse(side).at("files");
      for (const auto& [name, digests] : files) digests_[name].insert(digests.begin(), digests.end());
    } catch (const nlohmann::json::exception&) {
      continue;  // With no record, each file counts as the user's.
    }
  }
  // The record may not make us remove anything outside the folder.
  std::erase_if(digests_, [](const auto& entry) {
    return entry.first.starts_with('/') || std::ranges::count(std::filesystem::path(entry.first), "..") != 0;
  });
}

bool OutputFolder::is_ours(const std::string& name) const {
  const auto known = digests_.find(name);
  return known != digests_.end() && known->second.contains(measure::checksum_of(read_if_there(path_ / name)));
}

bool OutputFolder::lists_any(const std::string& extension) const {
  return std::ranges::any_of(digests_, [&](const auto& entry) { return entry.first.ends_with(extension); });
}

void OutputFolder::write(const std::map<std::string, std::string>& files) {
  FileBatch batch(path_);
  std::vector<std::string> losses;
  for (const auto& [name, text] : files) {
    if (std::filesystem::exists(path_ / name) && !is_ours(name) && read_if_there(path_ / name) != text) {
      losses.push_back((path_ / name).string() +
                       (digests_.contains(name) ? ": was edited" : ": was not written by logicov"));
      batch.save_copy(name);
    }
    batch.write(name, text);
    digests_[name] = {measure::checksum_of(text)};
  }
  if (!may_overwrite_) refuse_to_lose(losses);
  batch.write(kDigestsName, record());
  batch.commit();
}

void OutputFolder::remove_stale(const std::string& extension,
                                const std::map<std::string, std::string>& kept) {
  const auto is_removed = [&](const auto& entry) {
    const std::string& name = entry.first;
    return name.ends_with(extension) && !kept.contains(name) && is_ours(name) &&
           std::filesystem::remove(path_ / name);
  };
  if (std::erase_if(digests_, is_removed) != 0) replace_file(path_ / kDigestsName, record());
}

std::string OutputFolder::record() const {
  return nlohmann::ordered_json{{"version", 1}, {"files", digests_}}.dump(1) + '\n';
}

void refuse_to_lose(const std::vector<std::string>& files) {
  if (files.empty()) return;
  throw InputError(
      fmt::format("nothing was written, since these files would be lost; choose another folder, or use "
                  "--force, which saves a copy of each:\n  {}",
                  fmt::join(files, "\n  ")));
}

}  // namespace logicov::project
