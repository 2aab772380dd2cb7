// What Git knows of the files that a unit reads, and what has changed in them since a revision.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace logicov::project {

/// Paths are canonical, here and below.
class GitFiles {
 public:
  /// Whether the file is in a repository that tracks it, or would. A header that a build writes is not.
  bool is_versioned(const std::filesystem::path& file);

 private:
  std::map<std::filesystem::path, std::set<std::filesystem::path>> by_repository_;
};

struct Revision {
  std::string commit;
  std::set<std::filesystem::path> changed;  ///< The files that differ from it, or that it lacks.
};

/// The commit that is checked out in the repository of the first of `files`. Only `files` count as changed.
std::optional<Revision> revision_of(const std::vector<std::filesystem::path>& files);

/// Compares with the working tree of the repository that the current folder is in, and of its submodules.
class GitChanges {
 public:
  /// Throws `InputError` if Git does not know the revision.
  explicit GitChanges(const std::string& revision);

  /// What those of `files` that have changed held then. One that was not there is empty.
  [[nodiscard]] std::map<std::filesystem::path, std::string> texts_of(
      const std::set<std::filesystem::path>& files) const;

  /// The files of the current folder's repository that have changed in any way, with no link followed.
  [[nodiscard]] const std::set<std::filesystem::path>& changed() const {
    return repository_at(tops_commit_.first).changed;
  }

  /// What the file held then, if the revision has it.
  [[nodiscard]] std::optional<std::string> text_of(const std::filesystem::path& file) const;

 private:
  struct Repository {
    std::string commit;  ///< Empty if the revision does not say which one it was at.
    std::set<std::filesystem::path> changed;
  };

  const Repository& repository_at(const std::filesystem::path& top) const;

  std::pair<std::filesystem::path, std::string> tops_commit_;         ///< Of the current folder's repository.
  mutable std::map<std::filesystem::path, Repository> repositories_;  ///< By their top folders.
};

}  // namespace logicov::project
