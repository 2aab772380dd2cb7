#include "emit/tests/relative_paths.h"

#include <fmt/format.h>

#include "model/error.h"

namespace logicov::emit {

namespace fs = std::filesystem;

std::string cmake_text(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == ';') {
      // The options are a list, which is split after generator expressions have been evaluated.
      result += "\\\\$<SEMICOLON>";
    } else if (text.substr(at, 2) == "$<") {
      result += "$<1:$>";
    } else if (text[at] == '\n') {
      result += ' ';
    } else {
      if (std::string_view("\\\"$").find(text[at]) != std::string_view::npos) result += '\\';
      result += text[at];
    }
  }
  return result;
}

fs::path relative_path(const fs::path& folder, const fs::path& target) {
  // A link to the source file is kept, since its own includes are looked for beside the link.
  const fs::path whole = fs::absolute(target);
  const fs::path end = fs::is_directory(whole) ? fs::canonical(whole)
                                               : fs::weakly_canonical(whole.parent_path()) / whole.filename();
  return end.lexically_relative(fs::weakly_canonical(fs::absolute(folder)));
}

std::string path_mark(const fs::path& target, Quoting quoting) {
  return fmt::format("{0}{1}{2}{0}", '\0', static_cast<char>(quoting), relative_path(".", target).string());
}

std::string with_paths_from(const fs::path& folder, std::string_view text) {
  std::string result;
  for (std::size_t start = text.find('\0'); start != std::string_view::npos; start = text.find('\0')) {
    const std::size_t end = text.find('\0', start + 1);
    const std::string_view target = text.substr(start + 2, end - start - 2);
    const std::string relative = relative_path(folder, target).string();
    const bool is_cmake = static_cast<Quoting>(text[start + 1]) == Quoting::cmake;
    if (!is_cmake && relative.find_first_of("\"\n\r") != std::string::npos)
      throw InputError(
          fmt::format("{}: an #include cannot name a path with a quote or a line break in it", target));
    result.append(text.substr(0, start)).append(is_cmake ? cmake_text(relative) : relative);
    text.remove_prefix(end + 1);
  }
  return result.append(text);
}

}  // namespace logicov::emit
