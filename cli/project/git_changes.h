// What has changed since a revision, according to Git.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "measure/workshop.h"

namespace logicov {

/// Compares with the working tree of the repository that the current folder is in. Paths are canonical.
class GitChanges {
 public:
  /// Throws `InputError` if Git does not know the revision.
  explicit GitChanges(const std::string& revision);

  [[nodiscard]] bool touches(const std::set<std::filesystem::path>& files) const;
  /// What those of `files` that have changed held then. One that was not there is empty.
  [[nodiscard]] std::map<std::filesystem::path, std::string> texts_of(
      const std::set<std::filesystem::path>& files) const;

 private:
  [[nodiscard]] Workshop::Outcome git(std::vector<std::string> words) const;

  std::filesystem::path top_ = ".";
  std::string commit_;
  std::set<std::filesystem::path> changed_;
};

}  // namespace logicov
