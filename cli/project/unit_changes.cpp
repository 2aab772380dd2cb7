#include "cli/project/unit_changes.h"

#include "cli/files.h"

namespace logicov {

UnitChanges::UnitChanges(const std::string& revision, const std::filesystem::path& folder,
                         const std::vector<PlannedUnit>& units) {
  const GitChanges git(revision);
  const SuiteRecords records = suite_records_in(folder);
  lacks_records_ = records.empty();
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
    change.is_all_new =
        unit.unversioned.contains(whole_path(unit.source.file)) ||
        (digests.empty() ? !unit.unversioned.empty() : digests != std::set{unit.surroundings});
  }
}

}  // namespace logicov
