// What `--since` finds changed in each unit: in the files that it reads, or in how it is compiled.
//
// Git has the old text of a file that it tracks. Of flags and of generated headers it has only the digest in
// the record of the unit's suite.
#pragma once

#include "project/git_changes.h"
#include "project/planning.h"
#include "project/suite_records.h"

namespace logicov::project {

class UnitChanges {
 public:
  struct Change {
    std::map<std::filesystem::path, std::string> old_texts;
    bool is_all_new = false;  ///< It cannot be compiled as it was, so any of its functions may have changed.

    [[nodiscard]] bool is_empty() const { return old_texts.empty() && !is_all_new; }
  };

  /// `folder` has the earlier tests. Throws `InputError` if Git does not know the revision.
  UnitChanges(const std::string& revision, const std::filesystem::path& folder,
              const std::vector<PlannedUnit>& units);

  [[nodiscard]] const Change& of(const PlannedUnit& unit) const { return changes_.at(unit.stem); }

  /// Whether the folder has no suite, so that a change of flags could not be seen.
  [[nodiscard]] bool lacks_records() const { return lacks_records_; }

 private:
  std::map<std::string, Change> changes_;
  bool lacks_records_ = true;
};

}  // namespace logicov::project
