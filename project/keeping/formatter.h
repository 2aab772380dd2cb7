// Lays out C++ with clang-format's library, in the style that applies to an output folder.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>

namespace clang::format {
struct FormatStyle;
}  // namespace clang::format

namespace logicov::project {

class Formatter {
 public:
  /// Takes the `.clang-format` that clang-format would take for a file in `folder`, which need not exist. If
  /// there is none, or it has `DisableFormat`, the style is Google's with 110 columns. Throws `InputError`,
  /// which names the file, if that cannot be read.
  explicit Formatter(const std::filesystem::path& folder);

  [[nodiscard]] bool has_users_style() const { return has_users_style_; }
  /// Differs between two styles that could give different text.
  [[nodiscard]] std::string key() const;

  /// For text that logicov wrote. Long comments and strings are broken, but no two comment lines are joined.
  [[nodiscard]] std::string format(const std::string& generated) const;

  struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;
  };
  /// For a file that a user has a share in. Changes only `ranges` and the space before each, and leaves every
  /// comment and string as it is. The ranges are in order and do not overlap.
  [[nodiscard]] std::string format_code_in(const std::string& text, std::span<const Range> ranges) const;

 private:
  std::shared_ptr<const clang::format::FormatStyle> style_;
  bool has_users_style_ = false;
};

}  // namespace logicov::project
