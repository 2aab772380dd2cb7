#include "measure/confinement.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/landlock.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <vector>

#include "model/error.h"
#include "model/paths.h"

namespace logicov::measure {
namespace {

namespace fs = std::filesystem;

/// The descriptors that these functions open are closed when the program is started.
int open_path(const fs::path& path) {
  return open(path.c_str(), O_PATH | O_CLOEXEC);
}

/// A name with no comma or colon in it, which leads to the folder even after a mount has covered it.
std::string lasting_name_of(const fs::path& folder) {
  return fmt::format("/proc/self/fd/{}", open_path(folder));
}

bool enter_private_mounts() {
  const uid_t user = geteuid();
  const gid_t group = getegid();
  if (unshare(CLONE_NEWNS) != 0) {
    if (unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0) return false;
    std::ofstream("/proc/self/setgroups") << "deny";
    std::ofstream("/proc/self/uid_map") << fmt::format("{0} {0} 1", user);
    std::ofstream("/proc/self/gid_map") << fmt::format("{0} {0} 1", group);
  }
  return mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0;
}

/// Gives the folders that have got a layer. What is written there lives in memory, until the run ends.
std::vector<fs::path> add_layers(const std::set<fs::path>& folders, const Confinement& confinement,
                                 const fs::path& scratch) {
  if (!enter_private_mounts() || mount("tmpfs", scratch.c_str(), "tmpfs", 0, nullptr) != 0) return {};
  const fs::path here = fs::current_path();
  const fs::path store = lasting_name_of(scratch);
  std::vector<fs::path> layered;
  for (std::size_t number = 0; const fs::path& folder : folders) {
    const auto holds_it = [&](const fs::path& other) { return is_within(other, folder); };
    struct stat status{};
    // A mount on the root would be seen by no path.
    if (!folder.has_relative_path() || stat(folder.c_str(), &status) != 0 ||
        std::ranges::any_of(layered, holds_it) || std::ranges::any_of(confinement.writable, holds_it))
      continue;
    const fs::path upper = store / fmt::format("upper{}", ++number);
    const fs::path work = store / fmt::format("work{}", number);
    fs::create_directory(upper);
    fs::create_directory(work);
    chmod(upper.c_str(), status.st_mode);
    std::vector<std::pair<std::string, fs::path>> real;
    for (const fs::path& writable : confinement.writable) {
      if (is_within(folder, writable)) real.emplace_back(lasting_name_of(writable), writable);
    }
    const std::string options = fmt::format("lowerdir={},upperdir={},workdir={},userxattr",
                                            lasting_name_of(folder), upper.string(), work.string());
    if (mount("overlay", folder.c_str(), "overlay", 0, options.c_str()) != 0) continue;
    layered.push_back(folder);
    for (const auto& [name, writable] : real)
      mount(name.c_str(), writable.c_str(), nullptr, MS_BIND, nullptr);
  }
  fs::current_path(here);
  return layered;
}

void allow_writes_only_in(const std::vector<fs::path>& folders) {
  const long version = syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  // The rights that later versions of Landlock have added.
  constexpr std::uint64_t kMove = 1U << 13U;
  constexpr std::uint64_t kTruncate = 1U << 14U;
  const std::uint64_t to_files = LANDLOCK_ACCESS_FS_WRITE_FILE | (version >= 3 ? kTruncate : 0);
  const std::uint64_t all = to_files | LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                            LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_DIR |
                            LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_SOCK |
                            LANDLOCK_ACCESS_FS_MAKE_FIFO | LANDLOCK_ACCESS_FS_MAKE_BLOCK |
                            LANDLOCK_ACCESS_FS_MAKE_SYM | (version >= 2 ? kMove : 0);
  const landlock_ruleset_attr handled{.handled_access_fs = all};
  const long rules = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
  for (const fs::path& folder : folders) {
    const landlock_path_beneath_attr rule{fs::is_directory(folder) ? all : to_files, open_path(folder)};
    syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  }
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || syscall(SYS_landlock_restrict_self, rules, 0) != 0)
    throw InputError(
        "this kernel has no Landlock, so mutants cannot be confined; `--writable /` runs them as they are");
}

}  // namespace

void confine(const Confinement& confinement, const fs::path& scratch) {
  if (confinement.writable.contains("/")) return;
  std::set<fs::path> folders = confinement.layered;
  folders.insert(confinement.expendable.begin(), confinement.expendable.end());
  folders.insert({"/tmp", "/var/tmp", fs::canonical(fs::temp_directory_path())});
  std::vector<fs::path> allowed = add_layers(folders, confinement, scratch);
  for (const std::set<fs::path>& more : {confinement.writable, confinement.expendable})
    allowed.insert(allowed.end(), more.begin(), more.end());
  allowed.insert(allowed.end(), {scratch, "/dev/null", "/dev/zero", "/dev/full", "/dev/tty", "/dev/ptmx",
                                 "/dev/pts", "/dev/shm", "/proc/self/fd/1"});
  setenv("TMPDIR", scratch.c_str(), 1);
  allow_writes_only_in(allowed);
}

}  // namespace logicov::measure
