# shellcheck shell=bash
# `build`, which brings build/ up to date, and `root`, the top of the source tree. Needs packages.sh.

root=$(CDPATH='' cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)

# What a first build of each target takes on one 2 GHz core, in minutes.
declare -A build_minutes=([logicov]=12 [all]=14)

# Prints the value of a variable in the CMake cache, or nothing.
cached_setting() { sed -n "s/^$1:[A-Z]*=//p" "$root/build/CMakeCache.txt" 2>/dev/null || true; }

# configure PRESET OPTION...: shows CMake's output only if it fails.
configure() {
  local output
  output=$(cd "$root" && cmake --preset "$@" 2>&1) && return
  echo "$output" >&2
  return 1
}

# Keeps a configuration that is already there, so that another preset or a user's own options last.
configure_if_needed() {
  if [[ $(cached_setting CMAKE_HOME_DIRECTORY) != "$root" || $(cached_setting LOGICOV_LLVM) != "$1" ]]; then
    # There is no cache, or one that CMake cannot use, since the tree has moved or the compiler is another.
    rm -f build/bin/logicov
    configure default --fresh "-DLOGICOV_LLVM=$1"
  elif [[ ! -f build/build.ninja || CMakePresets.json -nt build/build.ninja ]]; then
    configure default
  fi
}

announce_first_build() {
  local cores minutes
  cores=$(nproc)
  minutes=$(((build_minutes[$1] + cores - 1) / cores))
  say "compiling logicov with LLVM $2. This happens once, and takes up to about $minutes min with $cores core(s)."
}

# Passes on Ninja's `[n/total]` lines and the compiler's messages, after HEADING if there are any.
show_progress() {
  local heading=$1 line
  while IFS= read -r line; do
    if [[ $line == *'Re-checking globbed directories'* || $line == 'ninja: no work to do'* ]]; then continue; fi
    if [[ -n $heading ]]; then say "$heading"; fi
    heading=''
    printf '%s\n' "$line"
  done
}

# build TARGET LLVM: leaves standard input and output alone, and says nothing when there is nothing to do.
build() (
  set -o pipefail
  heading='compiling what has changed'
  cd "$root" && configure_if_needed "$2" || exit
  if [[ ! -x build/bin/logicov ]]; then
    announce_first_build "$@"
    heading=''
  fi
  NINJA_STATUS='[%f/%t] ' cmake --build --preset default --target "$1" | show_progress "$heading"
) >&2 </dev/null
