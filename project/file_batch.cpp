#include "project/file_batch.h"

#include <fmt/format.h>

#include <deque>

#include "project/files.h"

namespace logicov::project {

void FileBatch::write(const std::string& name, std::string text) {
  if (!std::filesystem::is_regular_file(folder_ / name) || read_file(folder_ / name) != text)
    writes_.emplace_back(name, std::move(text));
}

void FileBatch::remove(const std::string& name) {
  removals_.push_back(name);
}

void FileBatch::save_copy(const std::string& name) {
  copies_.push_back(name);
}

void FileBatch::commit() const {
  const std::filesystem::path saved = folder_ / ".logicov-saved";
  unsigned number = 1;
  while (std::filesystem::exists(saved / std::to_string(number))) ++number;
  const std::filesystem::path copies = saved / std::to_string(number);

  std::deque<StagedFile> staged;
  if (!copies_.empty()) staged.emplace_back(saved / ".gitignore", "*\n", false);
  for (const std::string& name : copies_) staged.emplace_back(copies / name, read_file(folder_ / name), true);
  for (const auto& [name, text] : writes_) staged.emplace_back(folder_ / name, text, true);
  for (; !staged.empty(); staged.pop_front()) staged.front().commit();
  for (const std::string& name : removals_) std::filesystem::remove(folder_ / name);
  for (const std::string& name : copies_)
    fmt::print(stderr, "logicov: {} had changes that are not ours; a copy is in {}\n",
               (folder_ / name).string(), (copies / name).string());
}

}  // namespace logicov::project
