// Results of earlier runs. Whatever is missing, damaged or out of date is worked out again.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <nlohmann/json.hpp>

namespace logicov::project {

/// A slot holds one value, so the cache grows with the project and not with its history. Any number of
/// processes may use it at once.
class Cache {
 public:
  /// Without a folder, it holds nothing.
  explicit Cache(std::filesystem::path folder = {});

  /// `key` has all that the value depends on, other than logicov itself.
  [[nodiscard]] std::optional<nlohmann::json> load(const std::string& slot, const nlohmann::json& key) const;
  void save(const std::string& slot, const nlohmann::json& key, const nlohmann::json& value) const;

 private:
  [[nodiscard]] std::string seal(const nlohmann::json& key, std::string_view bytes) const;

  std::filesystem::path folder_;
  std::string program_;
};

/// Any bytes may be in its strings.
std::string bytes_of(const nlohmann::json& value);

}  // namespace logicov::project
