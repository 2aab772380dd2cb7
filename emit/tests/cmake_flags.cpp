#include "emit/tests/cmake_flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "emit/tests/relative_paths.h"

namespace logicov::emit {

std::string path_argument(const Unit& unit, const std::filesystem::path& directory,
                          const std::filesystem::path& path) {
  const auto top_of = [](const std::filesystem::path& whole) {
    return *std::filesystem::weakly_canonical(std::filesystem::absolute(whole)).relative_path().begin();
  };
  if (path.is_absolute() && (path == path.root_path() || top_of(path) != top_of(unit.file)))
    return cmake_text(path.string());
  if (path.is_relative() && !std::filesystem::exists(directory / path)) return cmake_text(path.string());
  return "${CMAKE_CURRENT_SOURCE_DIR}/" + path_mark(directory / path, Quoting::cmake);
}

std::string cmake_words(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words)
    text += fmt::format("{}\"{}\"", text.empty() ? "" : " ", cmake_text(word));
  return text;
}

std::vector<std::string> flag_arguments(const Unit& unit, const std::filesystem::path& directory,
                                        const std::vector<std::string>& flags) {
  constexpr std::array<std::string_view, 10> kPathOptions{
      "--sysroot=", "--include-directory=", "--include=", "-cxx-isystem", "-I", "-isystem",
      "-iquote",    "-idirafter",           "-include",   "-imacros"};
  std::vector<std::string> arguments;
  for (std::size_t index = 0; index < flags.size(); ++index) {
    const std::string& flag = flags[index];
    const auto* option =
        std::ranges::find_if(kPathOptions, [&](std::string_view prefix) { return flag.starts_with(prefix); });
    if (option == kPathOptions.end() || (flag == *option && index + 1 == flags.size())) {
      arguments.push_back(fmt::format("\"{}\"", cmake_text(flag)));
    } else {
      const std::string path = flag == *option ? flags[++index] : flag.substr(option->size());
      arguments.push_back(fmt::format("\"{}{}\"", *option, path_argument(unit, directory, path)));
    }
  }
  return arguments;
}

}  // namespace logicov::emit
