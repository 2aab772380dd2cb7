#include "editor/document.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include "model/text.h"

namespace logicov::editor {
namespace {

/// The bytes and the UTF-16 units of the character that starts with `first`.
std::pair<unsigned, unsigned> lengths_of(char first) {
  const unsigned bytes = llvm::getNumBytesForUTF8(static_cast<llvm::UTF8>(first));
  return {bytes, bytes == 4 ? 2 : 1};
}

}  // namespace

std::filesystem::path path_of(const std::string& uri) {
  llvm::StringRef rest = uri;
  if (!rest.consume_front("file:")) return {};
  if (rest.consume_front("//")) rest = rest.substr(rest.find('/'));
  std::string path;
  while (!rest.empty()) {
    std::string byte;
    const bool is_escape =
        rest.size() >= 3 && rest.front() == '%' && llvm::tryGetFromHex(rest.substr(1, 2), byte);
    path += is_escape ? byte.front() : rest.front();
    rest = rest.drop_front(is_escape ? 3 : 1);
  }
  return path;
}

Document::Document(std::string uri, std::string text, Json version)
    : uri_(std::move(uri)), text_(std::move(text)), version_(std::move(version)) {
  for (std::size_t start = text_.size() - without_byte_order_mark(text_).size(); start <= text_.size();) {
    starts_.push_back(start);
    const std::size_t end = std::min(text_.find_first_of("\r\n", start), text_.size());
    start = end + (text_.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
}

std::string_view Document::line_at(std::uint32_t number) const {
  if (number == 0 || number > starts_.size()) return {};
  const std::string_view rest = std::string_view(text_).substr(starts_[number - 1]);
  return rest.substr(0, rest.find_first_of("\r\n"));
}

Position Document::position_of(const Json& position) const {
  const std::uint32_t line = position.at("line").get<std::uint32_t>() + 1;
  const std::string_view text = line_at(line);
  const std::uint32_t wanted = position.at("character");
  std::uint32_t bytes = 0;
  for (std::uint32_t units = 0; units < wanted && bytes < text.size();) {
    units += lengths_of(text[bytes]).second;
    bytes += lengths_of(text[bytes]).first;
  }
  return {line, bytes + 1};
}

Json Document::range(Position start, Position end) const {
  const auto encoded = [&](Position position) {
    const std::string_view text = line_at(position.line).substr(0, position.column - 1);
    std::uint32_t units = 0;
    for (std::size_t at = 0; at < text.size(); at += lengths_of(text[at]).first)
      units += lengths_of(text[at]).second;
    return Json{{"line", std::max(position.line, 1U) - 1}, {"character", units}};
  };
  return {{"start", encoded(start)}, {"end", encoded(end)}};
}

Json Document::rest_of_line(Position start) const {
  const std::string_view text = line_at(start.line);
  start.column = std::min(text.find_first_not_of(" \t", start.column - 1), text.size()) + 1;
  return range(start, {start.line, static_cast<std::uint32_t>(text.size()) + 1});
}

}  // namespace logicov::editor
