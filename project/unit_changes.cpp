#include "project/unit_changes.h"

#include <llvm/ADT/StringExtras.h>
#include "model/paths.h"
#include "project/files.h"

namespace logicov::project {

namespace {

/// They change no code, but they do change what a gate asks of it.
std::vector<std::string> exclusion_markers_in(llvm::StringRef text) {
  std::vector<std::string> markers;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    if (line.contains_insensitive("logicov-exclude") || line.contains("LCOV_EXCL_"))
      markers.push_back(line.trim().str());
  }
  return markers;
}

/// Whether a link now leads to another of the unit's files, or a file that hid one of them is gone.
bool reads_other_files(const PlannedUnit& unit,
                       const std::vector<std::filesystem::path>& links_and_deletions) {
  return std::ranges::any_of(links_and_deletions, [&](const std::filesystem::path& changed) {
    const std::filesystem::path target = whole_path(changed);
    return std::ranges::any_of(unit.files, [&](const std::filesystem::path& file) {
      return file.filename() == changed.filename() || is_within(target, file);
    });
  });
}

}  // namespace

UnitChanges::UnitChanges(const std::string& revision, const std::filesystem::path& folder,
                         const std::vector<PlannedUnit>& units) {
  const GitChanges git(revision);
  const SuiteRecords records = suite_records_in(folder);
  lacks_records_ = records.empty();
  std::vector<std::filesystem::path> links_and_deletions;
  std::ranges::copy_if(git.changed(), std::back_inserter(links_and_deletions),
                       [](const std::filesystem::path& file) {
                         return std::filesystem::is_symlink(file) || !std::filesystem::exists(file);
                       });
  for (const PlannedUnit& unit : units) {
    std::set<std::filesystem::path> versioned;
    std::ranges::set_difference(unit.files, unit.unversioned, std::inserter(versioned, versioned.end()));
    Change& change = changes_[unit.stem] = {git.texts_of(versioned)};

    // What the digest was at the revision and, in case the suite was not committed, what it is in the folder.
    std::set<std::string> digests;
    if (records.contains(unit.stem)) digests.insert(records.at(unit.stem).surroundings);
    const std::filesystem::path file = whole_path(folder / record_name(unit.stem));
    for (const auto& [same, text] : git.texts_of({file})) {
      if (const auto old = read_suite_record(file.string(), text)) digests.insert(old->surroundings);
    }
    const auto has_other_markers = [](const auto& old) {
      return exclusion_markers_in(old.second) != exclusion_markers_in(read_file(old.first));
    };
    change.is_all_new =
        reads_other_files(unit, links_and_deletions) ||
        std::ranges::any_of(change.old_texts, has_other_markers) ||
        unit.unversioned.contains(whole_path(unit.source.file)) ||
        (digests.empty() ? !unit.unversioned.empty() : digests != std::set{unit.surroundings});
  }
}

}  // namespace logicov::project
