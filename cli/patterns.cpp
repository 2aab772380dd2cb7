#include "cli/patterns.h"

#include <algorithm>

#include <fmt/format.h>
#include <llvm/Support/GlobPattern.h>

#include "model/error.h"

namespace logicov {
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
  const std::string path = std::filesystem::absolute(file).lexically_normal().string();
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    const std::string normal = std::filesystem::path(pattern).lexically_normal().string();
    return matches(
        pattern, (pattern.starts_with('/') ? "" : "*/") + normal + (pattern.ends_with('/') ? "*" : ""), path);
  });
}

}  // namespace logicov
