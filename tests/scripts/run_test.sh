#!/usr/bin/env bash
# Tests ./run on a copy of the scripts, with a PATH on which the package tools and CMake are mocks.
set -euo pipefail

source_tree=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
sandbox=$(readlink -f "$(mktemp -d)")
trap 'rm -rf "$sandbox"' EXIT
tree="$sandbox/a tree"
export calls=$sandbox/calls absent offered user_id
unset CONDA_PREFIX LOGICOV_LLVM

# mock NAME BODY: a program that records its call, then runs BODY.
mock() {
  # shellcheck disable=SC2016  # The mock expands these.
  printf '#!%s\necho "%s $*" >>"$calls"\n%s\n' "$BASH" "$1" "$2" >"$sandbox/bin/$1"
  chmod +x "$sandbox/bin/$1"
}

# Starts a case as root on Debian, with all packages installed and nothing built.
# shellcheck disable=SC2016  # The mocks expand these.
given() {
  case_name=$1 absent='' offered='19 22' user_id=0
  rm -rf "${sandbox:?}"/*
  mkdir -p "$sandbox/bin" "$sandbox/elsewhere" "$tree/build/bin"
  cp -r "$source_tree"/{run,scripts,CMakePresets.json} "$tree"
  for tool in bash dirname env grep readlink rm sed; do ln -s "$(command -v "$tool")" "$sandbox/bin"; done

  mock id 'echo "$user_id"'
  mock nproc 'echo 100'
  mock apt-cache 'for version in $offered; do [[ $2 != *-$version-* ]] || { echo "Package: $2"; exit; }; done; exit 100'
  mock sudo '"$@"'
  mock apt-get 'echo chatter'
  mock dpkg-query 'for name in "${@:4}"; do
    if [[ " $absent " == *" $name "* ]]; then echo "$name not-installed"; else echo "$name installed"; fi
  done'
  mock logicov 'printf "%s|" "${PWD##*/}" "$@"; exit 2'
  mv "$sandbox/bin/logicov" "$tree/program"
  ln -s "$(command -v ln)" "$sandbox/bin"
  mock cmake 'if [[ $1 != --build ]]; then
      echo chatter; : >build/build.ninja
      printf "%s\n" "CMAKE_HOME_DIRECTORY:INTERNAL=$PWD" "LOGICOV_LLVM:STRING=${4#*=}" >build/CMakeCache.txt
    elif [[ -e build/bin/logicov ]]; then
      echo "[0/2] Re-checking globbed directories..."; echo "ninja: no work to do."
    else
      echo "[1/1] Linking"; ln -s ../../program build/bin/logicov
    fi'
}

# Prints the names of the packages of one version of LLVM.
llvm() { echo "clang-$1 llvm-$1 libclang-$1-dev libclang-cpp$1-dev libclang-rt-$1-dev llvm-$1-dev"; }

# Installs an LLVM in the folder `own`, with a compiler that runs the given body, and all other programs but ccache.
given_own_llvm() {
  mkdir -p "$sandbox/own/bin" "$sandbox/own/include/clang/AST"
  : >"$sandbox/own/include/clang/AST/AST.h"
  for tool in g++ make ninja python3 clang llvm-cov; do mock "$tool" ''; done
  mock clang++ "$1"
  mv "$sandbox"/bin/{clang,clang++,llvm-cov} "$sandbox/own/bin"
}

when_run() {
  : >"$calls"
  status=0
  (cd "$sandbox/elsewhere" && PATH=$sandbox/bin "$tree/run" "$@") >"$sandbox/out" 2>"$sandbox/err" || status=$?
}

expect() {
  "$@" && return
  echo "$case_name: expected $*"
  tail -n +1 "$calls" "$sandbox/out" "$sandbox/err"
  exit 1
}
called() { grep -q -- "^$1" "$calls"; }
never_called() { ! called "$1"; }
said() { grep -q -- "$1" "$sandbox/err"; }
printed() { [[ $(<"$sandbox/out") == "$1" ]]; }

given "nothing is missing"
when_run table 'a && b'
expect printed 'elsewhere|table|a && b|'
expect test "$status" = 2
expect called 'cmake --build --preset default --target logicov$'
expect called 'cmake --preset default --fresh -DLOGICOV_LLVM=19$'
expect never_called apt-get
expect said 'compiling logicov with LLVM 19.* about 1 min'
expect said '^\[1/1\] Linking$'
when_run
expect never_called 'cmake --preset'
expect test ! -s "$sandbox/err"

given "the tree has moved"
echo 'CMAKE_HOME_DIRECTORY:INTERNAL=/old' >"$tree/build/CMakeCache.txt"
when_run
expect called 'cmake --preset default --fresh'

given "a source has changed"
when_run
mock cmake 'echo "[1/2] Building"'
when_run
expect test "$(<"$sandbox/err")" = $'logicov: compiling what has changed\n[1/2] Building'

given "the configuration fails"
mock cmake 'echo broken; exit 1'
when_run
expect test "$status" = 3
expect said broken
expect never_called 'cmake --build'

given "the build fails"
when_run
mock cmake 'echo broken; exit 1'
when_run
expect test "$status" = 3
expect said broken
expect printed ''

given "root lacks two packages, and one that only the tests need"
absent='g++ libz3-dev cvc5'
when_run
expect said 'installing g++ libz3-dev$'
expect called 'apt-get .*update'
expect called 'apt-get .*install .*recommends g++ libz3-dev$'
expect never_called sudo
expect printed 'elsewhere|'

given "a user lacks nothing"
user_id=1000
when_run
expect never_called sudo

given "a user lacks a package"
user_id=1000 absent=cmake
when_run
expect called 'sudo .*apt-get .*install .* cmake$'

given "a user lacks a package and sudo"
user_id=1000 absent=cmake
rm "$sandbox/bin/sudo"
when_run
expect said 'apt-get install cmake$'
expect never_called apt-get
expect test "$status" = 3

given "apt fails"
absent=cmake
mock apt-get 'exit 100'
when_run
expect said 'could not install cmake$'
expect never_called cmake
expect test "$status" = 3

given "only the newer LLVM is installed"
absent=$(llvm 19)
when_run
expect called 'cmake --preset default --fresh -DLOGICOV_LLVM=22$'
expect never_called apt-get
absent=''
when_run
expect never_called 'cmake --preset'

given "only the compiler of the newer LLVM is installed"
absent="$(llvm 19) libclang-22-dev llvm-22-dev"
when_run
expect said 'installing libclang-22-dev llvm-22-dev$'

given "no LLVM is installed"
absent="$(llvm 19) $(llvm 22)"
when_run
expect said "installing $(llvm 19)$"
expect test "$(grep -c '^apt-get .*update' "$calls")" = 1

given "no LLVM is installed, and apt offers only the newer"
absent="$(llvm 19) $(llvm 22)" offered=22
when_run
expect said "installing $(llvm 22)$"
expect called 'cmake .*-DLOGICOV_LLVM=22$'

given "apt offers no LLVM that will do"
absent="$(llvm 19) $(llvm 22)" offered=18
when_run
expect said environment.yml
expect never_called 'apt-get .*install'
expect test "$status" = 3

given "the user names another LLVM than the build has"
when_run
LOGICOV_LLVM=22 when_run
expect called 'cmake --preset default --fresh -DLOGICOV_LLVM=22$'
expect said 'compiling logicov with LLVM 22'

given "a conda environment with LLVM is active"
given_own_llvm ''
mock ccache ''
absent=cmake
CONDA_PREFIX=$sandbox/own when_run
expect called "cmake .*-DLOGICOV_LLVM=$sandbox/own$"
expect never_called apt
expect never_called dpkg
expect printed 'elsewhere|'

given "a conda environment without LLVM is active"
CONDA_PREFIX=$sandbox/elsewhere when_run
expect called 'cmake .*-DLOGICOV_LLVM=19$'

given "there is no apt"
rm "$sandbox/bin/apt-get"
mock llvm-config 'echo 21.1.0'
when_run
expect said 'neither LLVM 19 nor 22'
expect test "$status" = 3
mock llvm-config "if [[ \$1 == --version ]]; then echo 22.1.0; else echo '$sandbox/own'; fi"
given_own_llvm '! grep -q -e z3 -e catch.hpp'
when_run
expect said 'try again: ccache libz3-dev$'
expect test "$status" = 3
mock ccache ''
given_own_llvm ''
when_run
expect printed 'elsewhere|'
