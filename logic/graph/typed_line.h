// One line of an edge list, as its names and what stands between them.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace logicov::logic {

class TypedLine {
 public:
  explicit TypedLine(std::string text);

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] bool has_arrow() const;
  /// Whether the name at `index` and the next one are an edge: `(1,2)` or `1 -> 2`.
  [[nodiscard]] bool starts_pair(std::size_t index) const;

  /// What stands between the first two names joins, and anything else separates: `1 -> 2 -> 3` is one chain
  /// of edges, and `(1,2), (2,3)` and `1-2, 2-3` are two. Nothing if that leaves a name alone.
  [[nodiscard]] std::optional<std::vector<std::vector<std::string>>> chains() const;

 private:
  std::vector<std::string> names_;
  std::vector<std::string> gaps_;  ///< After each name but the last: its marks, with `-` for any arrow.
};

}  // namespace logicov::logic
