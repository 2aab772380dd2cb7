#include "project/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>
#include <unistd.h>
#include <utility>

#include "model/error.h"

namespace logicov::project {

std::string read_file(const std::filesystem::path& file) {
  const auto contents = llvm::MemoryBuffer::getFileOrSTDIN(file.string());
  if (!contents) throw InputError(fmt::format("{}: {}", file.string(), contents.getError().message()));
  return (*contents)->getBuffer().str();
}

std::string read_if_there(const std::filesystem::path& file) {
  return std::filesystem::is_regular_file(file) ? read_file(file) : "";
}

std::filesystem::path whole_path(const std::filesystem::path& file) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(file));
}

std::filesystem::path short_path(const std::filesystem::path& file) {
  const std::filesystem::path near = whole_path(file).lexically_relative(std::filesystem::current_path());
  return *near.begin() == ".." ? whole_path(file) : near;
}

StagedFile::StagedFile(const std::filesystem::path& file, const std::string& text, bool must_last)
    : file_(std::filesystem::is_symlink(file) ? whole_path(file) : file) {
  namespace fs = llvm::sys::fs;
  const std::filesystem::path folder = std::filesystem::absolute(file_).parent_path();
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  check(error);
  std::string name = (folder / ".logicov-new-XXXXXX").string();
  const int descriptor = mkostemp(name.data(), O_CLOEXEC);
  if (descriptor < 0) check(llvm::errnoAsErrorCode());
  temporary_ = name;

  llvm::raw_fd_ostream stream(descriptor, true);
  (stream << text).flush();
  const llvm::ErrorOr<fs::perms> old = fs::getPermissions(file_.string());
  // Not every file system has permissions.
  std::ignore = fs::setPermissions(descriptor, old ? *old : static_cast<fs::perms>(0666 & ~fs::getUmask()));
  if (must_last && fsync(descriptor) != 0) error = llvm::errnoAsErrorCode();
  stream.close();
  if (stream.has_error()) error = stream.error();
  stream.clear_error();
  check(error);
}

StagedFile::~StagedFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void StagedFile::commit() {
  check(llvm::sys::fs::rename(temporary_, file_.string()));
  temporary_.clear();
}

void StagedFile::check(std::error_code error) {
  if (!error) return;
  if (!temporary_.empty()) unlink(std::exchange(temporary_, "").c_str());
  throw InputError(fmt::format("cannot write {}: {}", file_.string(), error.message()));
}

void replace_file(const std::filesystem::path& file, const std::string& text) {
  StagedFile(file, text, false).commit();
}

}  // namespace logicov::project
