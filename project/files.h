#pragma once

#include <filesystem>
#include <string>

namespace logicov::project {

/// `-` is standard input. Throws `InputError`.
std::string read_file(const std::filesystem::path& file);

/// Empty if there is no such file.
std::string read_if_there(const std::filesystem::path& file);

std::filesystem::path whole_path(const std::filesystem::path& file);

/// The path relative to the current folder if `file` is below it, and the whole path otherwise.
std::filesystem::path short_path(const std::filesystem::path& file);

/// The new contents of a file, which wait beside it. Unless they are committed, the file stays as it is.
/// Whatever fails throws `InputError`.
class StagedFile {
 public:
  /// A file that `must_last` is on the disk afterwards, so that no later error can cost its contents.
  StagedFile(const std::filesystem::path& file, const std::string& text, bool must_last);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  void commit();

 private:
  void check(std::error_code error);

  std::filesystem::path file_;
  std::string temporary_;
};

/// Replaces the file in one step. Throws `InputError`.
void replace_file(const std::filesystem::path& file, const std::string& text);

}  // namespace logicov::project
