#include "project/patterns.h"

#include <algorithm>

#include <fmt/format.h>
#include <llvm/Support/GlobPattern.h>

#include "model/error.h"
#include "model/paths.h"
#include "project/files.h"

namespace logicov::project {
namespace {

bool matches(const std::string& typed, const std::string& whole, const std::string& text) {
  llvm::Expected<llvm::GlobPattern> pattern = llvm::GlobPattern::create(whole);
  if (!pattern)
    throw InputError(fmt::format("the pattern `{}`: {}", typed, llvm::toString(pattern.takeError())));
  return pattern->match(text);
}

}  // namespace

bool matches_name(const std::vector<std::string>& patterns, const std::string& name) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return matches(pattern, llvm::StringRef(pattern).trim().str(), name);
  });
}

bool matches_file(const std::vector<std::string>& patterns, const std::filesystem::path& file) {
  const std::filesystem::path path = std::filesystem::absolute(file).lexically_normal();
  const std::filesystem::path here = std::filesystem::current_path();
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    const std::string normal =
        std::filesystem::path(pattern).lexically_normal().string() + (pattern.ends_with('/') ? "*" : "");
    if (pattern.starts_with('/')) return matches(pattern, normal, path.string());
    if (!is_within(here, path)) return matches(pattern, "*/" + normal, path.string());
    const std::string near = path.lexically_relative(here).string();
    const std::string above = here.string() + '/';
    for (std::size_t start = 1; start < above.size(); start = above.find('/', start) + 1) {
      if (normal.starts_with(above.substr(start)) && matches(pattern, normal, above.substr(start) + near))
        return true;
    }
    return matches(pattern, "*/" + normal, "//" + near);
  });
}

}  // namespace logicov::project
