#include "project/git_changes.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include "measure/build_folder.h"
#include "model/error.h"
#include "model/paths.h"

namespace logicov::project {
namespace {

namespace fs = std::filesystem;

measure::BuildFolder::Outcome git(const fs::path& folder, std::vector<std::string> words) {
  constexpr double kSeconds = 600;
  // Its warnings would get in among the names.
  words.insert(words.begin(), {"git", "-c", "core.safecrlf=false", "-c", "core.warnAmbiguousRefs=false", "-C",
                               folder.string()});
  return measure::BuildFolder().run(words, kSeconds);
}

/// The top of the innermost working tree that has the file. Empty if there is none.
fs::path repository_of(const fs::path& file) {
  for (fs::path folder = file; folder.has_relative_path();) {
    folder = folder.parent_path();
    if (std::error_code unreadable; fs::exists(folder / ".git", unreadable)) return folder;
  }
  return {};
}

/// Adds the files that a command lists, and says whether it succeeded.
bool add_listed(const fs::path& top, const std::vector<std::string>& words, std::set<fs::path>& files) {
  const measure::BuildFolder::Outcome outcome = git(top, words);
  for (const llvm::StringRef name : llvm::split(outcome.output, '\0')) {
    if (outcome.succeeded() && !name.empty()) files.insert(top / name.str());
  }
  return outcome.succeeded();
}

std::optional<measure::BuildFolder::Outcome> if_successful(measure::BuildFolder::Outcome outcome) {
  return outcome.succeeded() ? std::optional(std::move(outcome)) : std::nullopt;
}

}  // namespace

std::optional<Revision> revision_of(const std::vector<fs::path>& files) {
  const fs::path top = files.empty() ? fs::path() : repository_of(files.front());
  if (top.empty()) return std::nullopt;
  const auto head = if_successful(git(top, {"rev-parse", "--verify", "--quiet", "HEAD"}));
  std::set<fs::path> committed;
  std::set<fs::path> edited;
  if (!head || !add_listed(top, {"ls-tree", "-r", "--name-only", "-z", "HEAD"}, committed) ||
      !add_listed(top, {"--no-optional-locks", "diff", "--name-only", "--no-renames", "-z", "HEAD", "--"},
                  edited))
    return std::nullopt;
  Revision revision{llvm::StringRef(head->output).rtrim().str()};
  for (const fs::path& file : files) {
    // Git lists a submodule as one file.
    fs::path entry = file;
    while (is_within(top, repository_of(entry)) && repository_of(entry) != top) entry = repository_of(entry);
    if (!committed.contains(entry) || edited.contains(entry)) revision.changed.insert(file);
  }
  return revision;
}

bool GitFiles::is_versioned(const fs::path& file) {
  const fs::path top = repository_of(file);
  const auto [entry, is_new] = by_repository_.try_emplace(top);
  if (is_new && !top.empty())
    add_listed(top, {"ls-files", "--cached", "--others", "--exclude-standard", "-z"}, entry->second);
  return entry->second.contains(file);
}

GitChanges::GitChanges(const std::string& revision) {
  const auto ask = [&](std::vector<std::string> words) {
    const measure::BuildFolder::Outcome outcome = git(".", std::move(words));
    const std::string answer = llvm::StringRef(outcome.output).rtrim('\n').str();
    if (!outcome.succeeded())
      throw InputError(fmt::format("--since {}: {}", revision,
                                   answer.starts_with("fatal") || !tops_commit_.first.has_root_path()
                                       ? answer
                                       : "Git knows no such commit"));
    return answer;
  };
  tops_commit_.first = fs::weakly_canonical(ask({"rev-parse", "--show-toplevel"}));
  tops_commit_.second = ask({"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
}

const GitChanges::Repository& GitChanges::repository_at(const fs::path& top) const {
  const auto [entry, is_new] = repositories_.try_emplace(top);
  Repository& repository = entry->second;
  if (!is_new || top.empty()) return repository;
  if (top == tops_commit_.first) {
    repository.commit = tops_commit_.second;
  } else if (const fs::path outer = repository_of(top); !repository_at(outer).commit.empty()) {
    const std::string link = repository_at(outer).commit + ':' + top.lexically_relative(outer).string();
    if (const auto answer = if_successful(git(outer, {"rev-parse", "--verify", "--quiet", link})))
      repository.commit = llvm::StringRef(answer->output).rtrim().str();
  }
  if (!repository.commit.empty() &&
      !(add_listed(top, {"diff", "--name-only", "--no-renames", "-z", repository.commit, "--"},
                   repository.changed) &&
        add_listed(top, {"ls-files", "--others", "--exclude-standard", "-z"}, repository.changed)))
    repository.commit.clear();
  return repository;
}

std::optional<std::string> GitChanges::text_of(const fs::path& file) const {
  const fs::path top = repository_of(file);
  const std::string& commit = repository_at(top).commit;
  if (commit.empty()) return std::nullopt;
  const auto blob =
      if_successful(git(top, {"cat-file", "blob", commit + ':' + file.lexically_relative(top).string()}));
  return blob ? std::optional(blob->output) : std::nullopt;
}

std::map<fs::path, std::string> GitChanges::texts_of(const std::set<fs::path>& files) const {
  std::map<fs::path, std::string> texts;
  for (const fs::path& file : files) {
    const Repository& repository = repository_at(repository_of(file));
    if (repository.commit.empty() || repository.changed.contains(file))
      texts[file] = text_of(file).value_or("");
  }
  return texts;
}

}  // namespace logicov::project
