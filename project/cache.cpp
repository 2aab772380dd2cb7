#include "project/cache.h"

#include <fmt/format.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/xxhash.h>

#include "project/files.h"

namespace logicov::project {
namespace {

std::string hash_of(std::string_view bytes) {
  const llvm::XXH128_hash_t hash =
      llvm::xxh3_128bits({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace

Cache::Cache(std::filesystem::path folder) : folder_(std::move(folder)) {
  if (!folder_.empty())
    program_ = hash_of(
        llvm::cantFail(llvm::errorOrToExpected(llvm::MemoryBuffer::getFile("/proc/self/exe")))->getBuffer());
}

std::string Cache::seal(const nlohmann::json& key, std::string_view bytes) const {
  return hash_of(program_ + bytes_of(key) + hash_of(bytes));
}

std::optional<nlohmann::json> Cache::load(const std::string& slot, const nlohmann::json& key) const {
  if (folder_.empty()) return std::nullopt;
  const std::string contents = read_if_there(folder_ / hash_of(slot));
  const std::string_view bytes =
      std::string_view(contents).substr(std::min(contents.size(), program_.size()));
  if (!contents.starts_with(seal(key, bytes))) return std::nullopt;
  return nlohmann::json::from_cbor(bytes);
}

void Cache::save(const std::string& slot, const nlohmann::json& key, const nlohmann::json& value) const {
  if (folder_.empty()) return;
  if (std::filesystem::create_directories(folder_)) replace_file(folder_ / ".gitignore", "*\n");
  const std::string bytes = bytes_of(value);
  replace_file(folder_ / hash_of(slot), seal(key, bytes) + bytes);
}

std::string bytes_of(const nlohmann::json& value) {
  std::string bytes;
  nlohmann::json::to_cbor(value, bytes);
  return bytes;
}

}  // namespace logicov::project
