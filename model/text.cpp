#include "model/text.h"

#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>

#include <fmt/format.h>

#include "model/error.h"

namespace logicov::inline model {

std::string contents_of(const std::filesystem::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream || std::filesystem::is_directory(file))
    throw InputError(
        fmt::format("{}: {}", file.string(), std::generic_category().message(stream ? EISDIR : errno)));
  std::ostringstream text;
  text << stream.rdbuf();
  return std::move(text).str();
}

}  // namespace logicov::inline model
