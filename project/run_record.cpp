#include "project/run_record.h"

#include <llvm/Config/llvm-config.h>

#include "emit/report/stored.h"
#include "project/files.h"
#include "project/git_changes.h"

namespace logicov::project {
namespace {

/// A path that shares no more than `/home` or `/usr` with the current folder is the same in any checkout.
std::string with_relative_paths(std::string word) {
  std::filesystem::path folder = std::filesystem::current_path();
  for (std::filesystem::path way = "."; folder.has_relative_path(); folder = folder.parent_path()) {
    if (way != "." && !folder.parent_path().has_relative_path()) break;
    const std::string prefix = folder.string();
    for (std::size_t at = word.find(prefix); at != std::string::npos; at = word.find(prefix, at + 1)) {
      const std::size_t end = at + prefix.size();
      const bool has_more = end < word.size() && word[end] == '/';
      // It starts the word, or follows an option such as `-I` or `-DROOT="`.
      const bool starts_path =
          word.find('/') == at || std::string_view("=\",: ").find(word[at - 1]) != std::string_view::npos;
      if (!starts_path || (!has_more && end < word.size() && word[end] != '"')) continue;
      word.replace(at, prefix.size() + (has_more && way == "." ? 1 : 0),
                   has_more && way == "." ? "" : way.string());
    }
    way = (way / "..").lexically_normal();
  }
  return word;
}

void make_relative(nlohmann::ordered_json& json) {
  if (json.is_string()) json = with_relative_paths(json);
  if (!json.is_structured()) return;
  for (nlohmann::ordered_json& part : json) make_relative(part);
}

void add_revision(nlohmann::ordered_json& report) {
  std::vector<std::filesystem::path> files;
  for (const auto& unit : report["units"]) {
    files.push_back(whole_path(unit.value("file", "")));
    for (const auto& other : emit::stored::list_in(unit, "other_files"))
      files.push_back(whole_path(other.value("file", "")));
  }
  const std::optional<Revision> revision = revision_of(files);
  if (!revision) return;
  report["run"]["revision"] = revision->commit;
  for (const std::filesystem::path& file : revision->changed)
    report["run"]["changed_files"].push_back(short_path(file).string());
}

}  // namespace

void complete_run_record(nlohmann::ordered_json& report) {
  report["run"]["clang"] = LLVM_VERSION_STRING;
  add_revision(report);
  make_relative(report["run"]);
  for (nlohmann::ordered_json& unit : report["units"]) {
    for (const char* field :
         {"flags", "target", "verified_with", "replaced_places", "other_files", "linked", "notes"}) {
      if (unit.contains(field)) make_relative(unit[field]);
    }
  }
  if (report.contains("files_left_out")) make_relative(report["files_left_out"]);
}

}  // namespace logicov::project
