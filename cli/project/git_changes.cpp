#include "cli/project/git_changes.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include "model/error.h"

namespace logicov {

GitChanges::GitChanges(const std::string& revision) {
  const auto ask = [&](std::vector<std::string> words) {
    const Workshop::Outcome outcome = git(std::move(words));
    const std::string answer = llvm::StringRef(outcome.output).rtrim('\n').str();
    if (!outcome.succeeded())
      throw InputError(
          fmt::format("--since {}: {}", revision, answer.empty() ? "Git knows no such commit" : answer));
    return answer;
  };
  top_ = ask({"rev-parse", "--show-toplevel"});
  commit_ = ask({"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
  const std::string names = ask({"diff", "--name-only", "--no-renames", "-z", commit_, "--"}) +
                            ask({"ls-files", "--others", "--exclude-standard", "-z"});
  for (const llvm::StringRef name : llvm::split(names, '\0'))
    changed_.insert(std::filesystem::weakly_canonical(top_ / name.str()));
}

Workshop::Outcome GitChanges::git(std::vector<std::string> words) const {
  constexpr double kSeconds = 600;
  // Its warnings would get in among the names.
  words.insert(words.begin(), {"git", "-c", "core.safecrlf=false", "-c", "core.warnAmbiguousRefs=false", "-C",
                               top_.string()});
  return Workshop().run(words, kSeconds);
}

bool GitChanges::touches(const std::set<std::filesystem::path>& files) const {
  return std::ranges::any_of(files,
                             [&](const std::filesystem::path& file) { return changed_.contains(file); });
}

std::map<std::filesystem::path, std::string> GitChanges::texts_of(
    const std::set<std::filesystem::path>& files) const {
  std::map<std::filesystem::path, std::string> texts;
  for (const std::filesystem::path& file : files) {
    if (!changed_.contains(file)) continue;
    const Workshop::Outcome outcome =
        git({"cat-file", "blob", commit_ + ':' + file.lexically_relative(top_).string()});
    texts[file] = outcome.succeeded() ? outcome.output : "";
  }
  return texts;
}

}  // namespace logicov
