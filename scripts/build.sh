# shellcheck shell=bash
# `build`, which brings build/ up to date, and `root`, the top of the source tree.

root=$(CDPATH='' cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)

# Keeps a configuration that is already there, so that another preset or a user's own options last.
configure_if_needed() {
  if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" build/CMakeCache.txt; then
    # Either there is no cache, or the tree has moved and CMake would refuse it.
    cmake --preset default --fresh
  elif [[ ! -f build/build.ninja || CMakePresets.json -nt build/build.ninja ]]; then
    cmake --preset default
  fi
}

# Builds one target. Leaves standard input and output alone, and says nothing when there is nothing to do.
build() (
  set -o pipefail
  cd "$root" && configure_if_needed &&
    cmake --build --preset default --target "$1" |
    sed -u -e '/Re-checking globbed directories/d' -e '/^ninja: no work to do/d'
) >&2 </dev/null
