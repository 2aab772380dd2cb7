#!/usr/bin/env bash
# Tests ./run on a copy of the scripts, with a PATH on which the package tools and CMake are mocks.
set -euo pipefail

source_tree=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
sandbox=$(readlink -f "$(mktemp -d)")
trap 'rm -rf "$sandbox"' EXIT
tree="$sandbox/a tree"
export calls=$sandbox/calls absent user_id

# mock NAME BODY: a program that records its call, then runs BODY.
mock() {
  # shellcheck disable=SC2016  # The mock expands these.
  printf '#!%s\necho "%s $*" >>"$calls"\n%s\n' "$BASH" "$1" "$2" >"$sandbox/bin/$1"
  chmod +x "$sandbox/bin/$1"
}

# Starts a case as root on Debian, with all packages installed and nothing built.
# shellcheck disable=SC2016  # The mocks expand these.
given() {
  case_name=$1 absent='' user_id=0
  rm -rf "${sandbox:?}"/*
  mkdir -p "$sandbox/bin" "$sandbox/elsewhere" "$tree/build/bin"
  cp -r "$source_tree"/{run,scripts,CMakePresets.json} "$tree"
  for tool in bash dirname env grep readlink sed; do ln -s "$(command -v "$tool")" "$sandbox/bin"; done

  mock id 'echo "$user_id"'
  mock sudo '"$@"'
  mock apt-get 'echo chatter'
  mock dpkg-query 'for name in "${@:4}"; do
    if [[ " $absent " == *" $name "* ]]; then echo "$name not-installed"; else echo "$name installed"; fi
  done'
  mock cmake 'if [[ $1 == --build ]]; then echo "ninja: no work to do."; exit; fi
    echo chatter; echo "CMAKE_HOME_DIRECTORY:INTERNAL=$PWD" >build/CMakeCache.txt; : >build/build.ninja'
  mock logicov 'printf "%s|" "${PWD##*/}" "$@"; exit 2'
  mv "$sandbox/bin/logicov" "$tree/build/bin"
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
expect never_called apt-get
when_run
expect never_called 'cmake --preset'
expect test ! -s "$sandbox/err"

given "the tree has moved"
echo 'CMAKE_HOME_DIRECTORY:INTERNAL=/old' >"$tree/build/CMakeCache.txt"
when_run
expect called 'cmake --preset default --fresh'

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

given "there is no apt"
rm "$sandbox/bin/apt-get"
for tool in clang-19 g++ llvm-cov-19 make ninja python3; do mock "$tool" ''; done
mock clang++-19 '! grep -q -e z3 -e catch.hpp'
when_run
expect said 'try again: ccache libz3-dev$'
expect test "$status" = 3
mock ccache ''
mock clang++-19 ''
when_run
expect printed 'elsewhere|'
