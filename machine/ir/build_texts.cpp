#include "machine/ir/build_texts.h"

#include <algorithm>
#include <cctype>

namespace logicov::machine {
namespace {

/// Longer than the path by which a suite's build names a source.
std::string other_prefix() {
  std::string prefix;
  for (int depth = 0; depth < 24; ++depth) prefix += "/elsewhere";
  return prefix + '/';
}

/// Where `part` stands in `text` as a whole word.
std::size_t find_whole(const std::string& text, const std::string& part, std::size_t from) {
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  std::size_t at = text.find(part, from);
  while (at != std::string::npos && (is_letter(at - 1) || is_letter(at + part.size())))
    at = text.find(part, at + 1);
  return at;
}

}  // namespace

void mark_build_texts(const Unit& unit, Static& object) {
  if (!object.addresses.empty() || object.bytes.empty()) return;
  const std::string text(object.bytes.begin(), object.bytes.end());
  std::string other = text;
  if (object.name.starts_with("__PRETTY_FUNCTION__")) other.insert(0, other_prefix());
  for (const BuildText& chosen : unit.build_texts) {
    const std::size_t start = chosen.is_timestamp ? text.find(chosen.text) : find_whole(text, chosen.text, 0);
    if (start == std::string::npos) continue;
    if (!chosen.is_timestamp) other.insert(start, other_prefix());
    for (std::size_t at = start; chosen.is_timestamp && at < start + chosen.text.size(); ++at) {
      if (text[at] != ':') object.timestamp.push_back(at);
    }
  }
  if (other == text) return;
  if (object.is_constant) {
    object.other_bytes.assign(other.begin(), other.end());
    object.other_bytes.resize(std::max<std::size_t>(object.size, other.size() + 1));
  } else {
    object.is_supported = false;
  }
}

}  // namespace logicov::machine
