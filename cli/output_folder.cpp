#include "cli/output_folder.h"

#include <fstream>
#include <ranges>

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/SHA256.h>
#include <llvm/Support/raw_ostream.h>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "cli/files.h"
#include "measure/trace.h"
#include "model/error.h"

namespace logicov {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kRecordName = ".logicov-files.json";

}  // namespace

OutputFolder::OutputFolder(fs::path path, bool may_overwrite)
    : path_(std::move(path)), may_overwrite_(may_overwrite) {
  if (fs::exists(path_) && !fs::is_directory(path_))
    throw InputError(fmt::format("{}: is not a folder", path_.string()));
  if (!fs::exists(path_ / kRecordName)) return;
  try {
    nlohmann::json::parse(std::ifstream(path_ / kRecordName)).at("files").get_to(digests_);
  } catch (const nlohmann::json::exception& error) {
    if (!may_overwrite_) {
      throw InputError(fmt::format(
          "{}: is damaged, so edited files cannot be told from ours; use --force to overwrite them all ({})",
          (path_ / kRecordName).string(), error.what()));
    }
  }
  // The record may not make us remove anything outside the folder.
  std::erase_if(digests_, [](const auto& entry) {
    return entry.first.starts_with('/') || std::ranges::count(fs::path(entry.first), "..") != 0;
  });
}

bool OutputFolder::is_ours(const std::string& name) const {
  // Git may have changed its line ends, and may have merged our records.
  if (name.starts_with(".logicov-tests/")) return true;
  const std::string text = read_if_there(path_ / name);
  const auto known = digests_.find(name);
  return known != digests_.end() &&
         (known->second.contains(checksum_of(text)) ||
          known->second.contains(checksum_of(boost::replace_all_copy(text, "\r\n", "\n"))));
}

bool OutputFolder::is_settled(const std::string& name) const {
  return digests_.contains(name) && digests_.at(name).size() == 1;
}

void OutputFolder::build_on(const std::string& name, const std::string& basis, bool is_shared) {
  bases_[name] = basis;
  if (is_shared) shared_.insert(name);
}

void OutputFolder::check(const std::vector<std::string>& names) const {
  std::string losses;
  for (const std::string& name : names) {
    if (may_overwrite_ || !fs::exists(path_ / name) || is_ours(name)) continue;
    if (bases_.contains(name) && bases_.at(name) == checksum_of(read_if_there(path_ / name))) continue;
    losses += fmt::format("\n  {}: {}", (path_ / name).string(),
                          digests_.contains(name) ? "was edited" : "was not written by logicov");
  }
  if (!losses.empty())
    throw InputError(
        "nothing was written, since these files would be lost; choose another folder, or use --force:" +
        losses);
}

void OutputFolder::write(const std::map<std::string, std::string>& files) {
  // A file that stays as it is need not be compiled again.
  std::vector<std::string> names;
  for (const auto& [name, text] : files) {
    if (text.empty() || !is_settled(name) || shared_.contains(name) || read_if_there(path_ / name) != text)
      names.push_back(name);
  }
  check(names);
  fs::create_directories(path_);
  // While files are being replaced, both their old and their new contents count as ours.
  std::map<std::string, std::set<std::string>> afterwards = digests_;
  for (const std::string& name : names) {
    afterwards[name] =
        shared_.contains(name) ? std::set<std::string>{} : std::set{checksum_of(files.at(name))};
    digests_[name].insert(afterwards[name].begin(), afterwards[name].end());
  }
  write_record();
  // The records in the hidden folder go last, after the tests that they are about.
  for (const std::string& name : names | std::views::reverse) {
    fs::create_directories((path_ / name).parent_path());
    if (files.at(name).empty() || read_if_there(path_ / name) != files.at(name))
      replace_file(path_ / name, files.at(name));
  }
  digests_ = std::move(afterwards);
  write_record();
}

void OutputFolder::remove_stale(const std::string& extension,
                                const std::map<std::string, std::string>& kept) {
  std::erase_if(digests_, [&](const auto& entry) {
    const std::string& name = entry.first;
    return name.ends_with(extension) && !kept.contains(name) && is_ours(name) && fs::remove(path_ / name);
  });
}

void OutputFolder::write_record() const {
  replace_file(path_ / kRecordName,
               nlohmann::ordered_json{{"version", 1}, {"files", digests_}}.dump(1) + '\n');
}

}  // namespace logicov
