// A folder that we write into, where a file that a user wrote or edited is never lost.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace logicov {

/// Remembers, in a hidden file in the folder, a digest of each file that it wrote.
class OutputFolder {
 public:
  /// If it `may_overwrite`, users' files are not protected.
  OutputFolder(std::filesystem::path path, bool may_overwrite);

  /// Throws `InputError` if writing files of these names would lose someone's work.
  void check(const std::vector<std::string>& names) const;
  /// Lets `write` replace the file if it still has the checksum `basis`. If the new text `is_shared` with the
  /// user, it is not taken for ours later.
  void build_on(const std::string& name, const std::string& basis, bool is_shared);

  /// Whether we have written the file, and were not stopped while we replaced it.
  [[nodiscard]] bool is_settled(const std::string& name) const;

  /// Checks again, and then replaces each file in one step.
  void write(const std::map<std::string, std::string>& files);
  /// Removes the files of earlier runs with this extension, unless they were edited or are to be `kept`.
  void remove_stale(const std::string& extension, const std::map<std::string, std::string>& kept);

 private:
  [[nodiscard]] bool is_ours(const std::string& name) const;
  void write_record() const;

  std::filesystem::path path_;
  bool may_overwrite_;
  std::map<std::string, std::set<std::string>> digests_;
  std::map<std::string, std::string> bases_;
  std::set<std::string> shared_;
};

}  // namespace logicov
