// A folder of handouts or proofs, where a file that a user wrote or edited is never lost.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace logicov::project {

inline constexpr const char* kDigestsName = ".logicov-files.json";

/// Remembers, in a hidden file in the folder, a digest of each file that it wrote.
class OutputFolder {
 public:
  /// If it `may_overwrite`, a user's file is replaced once a copy of it is saved.
  OutputFolder(std::filesystem::path path, bool may_overwrite);

  /// Whether the file is as we wrote it.
  [[nodiscard]] bool is_ours(const std::string& name) const;

  /// Whether we have written a file with this extension.
  [[nodiscard]] bool lists_any(const std::string& extension) const;

  /// Throws `InputError`, having written nothing, if that would lose someone's work.
  void write(const std::map<std::string, std::string>& files);

  /// Removes the files of earlier runs with this extension, unless they were edited or are to be `kept`.
  void remove_stale(const std::string& extension, const std::map<std::string, std::string>& kept);

 private:
  [[nodiscard]] std::string record() const;

  std::filesystem::path path_;
  bool may_overwrite_;
  std::map<std::string, std::set<std::string>> digests_;
};

/// Throws the `InputError` for files that would be lost, unless there are none. Each has its cause after it.
void refuse_to_lose(const std::vector<std::string>& files);

}  // namespace logicov::project
