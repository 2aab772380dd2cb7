// A file as the editor has it. The protocol counts lines and UTF-16 units from 0, and logicov lines and bytes
// from 1.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "editor/transport.h"

namespace logicov::editor {

struct Position {
  std::uint32_t line = 1;
  std::uint32_t column = 1;

  friend auto operator<=>(const Position&, const Position&) = default;
};

/// Empty unless it is the address of a file.
std::filesystem::path path_of(const std::string& uri);

class Document {
 public:
  Document(std::string uri, std::string text, Json version);

  [[nodiscard]] const std::string& uri() const { return uri_; }
  [[nodiscard]] std::filesystem::path path() const { return path_of(uri_); }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const Json& version() const { return version_; }

  [[nodiscard]] Position position_of(const Json& position) const;
  [[nodiscard]] Json range(Position start, Position end) const;
  /// From `start` to the end of its line. Spaces at the start are left out.
  [[nodiscard]] Json rest_of_line(Position start) const;

 private:
  [[nodiscard]] std::string_view line_at(std::uint32_t number) const;

  std::string uri_;
  std::string text_;
  Json version_;
  std::vector<std::size_t> starts_;  ///< Of its lines.
};

}  // namespace logicov::editor
