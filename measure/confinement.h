// Keeps a mutant from changing any file that outlasts its run.
//
// Landlock forbids writing outside a few folders. Where the kernel also lets us mount, the folders in which
// tests usually write get a private layer, so that tests work as they do elsewhere and leave nothing behind.
#pragma once

#include <filesystem>
#include <set>

namespace logicov::measure {

struct Confinement {
  std::set<std::filesystem::path> writable;  ///< Writes in and below these are real. Canonical, as are all.
  std::set<std::filesystem::path> layered;   ///< Writes here go to the private layer, or else are forbidden.
  std::set<std::filesystem::path> expendable;  ///< The same, but without a layer they are real.
};

/// Confines this process and all that it starts. It must have one thread. `scratch` is an empty folder, which
/// becomes its folder for temporary files. Throws `InputError` if the kernel has no Landlock.
void confine(const Confinement& confinement, const std::filesystem::path& scratch);

}  // namespace logicov::measure
