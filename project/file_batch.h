// Changes to the files of a folder. None is made until all the new contents are on the disk.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace logicov::project {

class FileBatch {
 public:
  explicit FileBatch(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Files are replaced in the order of these calls. One that has this text already is left alone, so that
  /// no build compiles it again.
  void write(const std::string& name, std::string text);
  void remove(const std::string& name);

  /// Keeps what the file holds now in a new folder under `.logicov-saved`.
  void save_copy(const std::string& name);

  /// Says on standard error where each copy is. Throws `InputError`.
  void commit() const;

 private:
  std::filesystem::path folder_;
  std::vector<std::pair<std::string, std::string>> writes_;
  std::vector<std::string> removals_;
  std::vector<std::string> copies_;
};

}  // namespace logicov::project
