# shellcheck shell=bash
# The packages that the project needs, and `require_packages`, which installs the missing ones.
#
# Each entry is PACKAGE=SIGN. The package has its name in Debian 12. Where there is no apt, the sign shows
# whether its contents are there: a program, or headers in <>, of which any one will do.

# shellcheck disable=SC2034  # The scripts that source this file choose among the lists.
{
  build_packages=(
    ccache=ccache
    clang-19=clang-19
    cmake=cmake
    'g++=g++'
    llvm-19=llvm-cov-19
    make=make
    ninja-build=ninja
    python3=python3
    'catch2=<catch2/catch.hpp> <catch2/catch_all.hpp>'
    'libboost-graph-dev=<boost/graph/adjacency_list.hpp>'
    'libclang-19-dev=<clang/AST/AST.h>'
    'libclang-cpp19-dev=<clang/AST/AST.h>'
    'libclang-rt-19-dev=<sanitizer/asan_interface.h>'
    'libcli11-dev=<CLI/CLI.hpp>'
    'libfmt-dev=<fmt/format.h>'
    'libgtest-dev=<gtest/gtest.h>'
    'libgmock-dev=<gmock/gmock.h>'
    'libtomlplusplus-dev=<toml++/toml.h>'
    'libz3-dev=<z3++.h>'
    'llvm-19-dev=<llvm/IR/Module.h>'
    'nlohmann-json3-dev=<nlohmann/json.hpp>'
  )
  test_packages=(
    chromium=chromium
    cvc5=cvc5
    dpkg-dev=dpkg-shlibdeps
    file=file
    git=git
    graphviz=dot
    lcov=genhtml
    libxml2-utils=xmllint
    parallel=parallel
  )
  lint_packages=(
    clang-format-19=clang-format-19
    clang-tidy-22=run-clang-tidy-22
    git=git
    mypy=mypy
    shellcheck=shellcheck
  )
}

say() { echo "logicov: $*" >&2; }

has_program() { command -v "$1" >/dev/null; }

has_apt() { has_program apt-get && has_program dpkg-query; }

has_sign() {
  local sign=$1 compiler=c++ llvm_headers=() header
  if [[ $sign != '<'* ]]; then
    has_program "$sign"
    return
  fi
  if has_program clang++-19; then compiler=clang++-19; fi
  if has_program llvm-config-19; then llvm_headers=(-I "$(llvm-config-19 --includedir)"); fi
  for header in $sign; do
    "$compiler" -E -x c++ "${llvm_headers[@]}" - &>/dev/null <<<"#if !__has_include($header)
#error
#endif" && return
  done
  return 1
}

# Prints the missing packages among the entries, one a line.
missing_packages() {
  local entry states
  if has_apt; then
    # One query for all, because this runs before every call. It fails if it has never heard of one.
    # shellcheck disable=SC2016  # dpkg-query expands these.
    states=$(dpkg-query --show --showformat '${Package} ${db:Status-Status}\n' "${@%%=*}" 2>/dev/null) || true
    for entry; do
      [[ $'\n'$states$'\n' == *$'\n'"${entry%%=*} installed"$'\n'* ]] || echo "${entry%%=*}"
    done
  else
    for entry; do has_sign "${entry#*=}" || echo "${entry%%=*}"; done
  fi
}

# Leaves standard input and output alone. Fails, naming the packages, where it cannot install them.
require_packages() {
  local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0

  if ! has_apt; then
    say "install your system's equivalents of these Debian packages, then try again: ${missing[*]}"
    return 1
  fi
  if (($(id -u) == 0)); then
    say "installing ${missing[*]}"
  elif has_program sudo; then
    say "installing ${missing[*]} (with sudo)"
    apt=(sudo "${apt[@]}")
  else
    say "packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"
    return 1
  fi

  # One broken source fails the update, though the others may well have all that we need.
  "${apt[@]}" update >&2 </dev/null || say "apt-get update failed; trying the package lists as they are"
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2 </dev/null && return
  say "could not install ${missing[*]}"
  return 1
}
