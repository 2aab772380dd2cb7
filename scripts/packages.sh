# shellcheck shell=bash
# The packages that the project needs, and `require_packages`, which installs the missing ones.
# LLVM's packages are in llvm.sh.
#
# Each entry is PACKAGE=SIGN. The package has its name in Debian 12. Where apt is not used, the sign shows
# whether its contents are there: a program, or headers in <>, of which any one will do.

# shellcheck disable=SC2034  # The scripts that source this file choose among the lists.
{
  build_packages=(
    ccache=ccache
    cmake=cmake
    'g++=g++'
    make=make
    ninja-build=ninja
    python3=python3
    'catch2=<catch2/catch.hpp> <catch2/catch_all.hpp>'
    'libboost-graph-dev=<boost/graph/adjacency_list.hpp>'
    'libcli11-dev=<CLI/CLI.hpp>'
    'libfmt-dev=<fmt/format.h>'
    'libgtest-dev=<gtest/gtest.h>'
    'libgmock-dev=<gmock/gmock.h>'
    'libpugixml-dev=<pugixml.hpp>'
    'libtomlplusplus-dev=<toml++/toml.h>'
    'libz3-dev=<z3++.h>'
    'libzip-dev=<zip.h>'
    'nlohmann-json3-dev=<nlohmann/json.hpp>'
  )
  test_packages=(
    avr-libc=avr-gcc
    chromium=chromium
    cvc5=cvc5
    dpkg-dev=dpkg-shlibdeps
    file=file
    gcc-arm-none-eabi=arm-none-eabi-gcc
    gcc-avr=avr-gcc
    gcc-powerpc-linux-gnu=powerpc-linux-gnu-gcc
    git=git
    graphviz=dot
    lcov=genhtml
    libc6-dev-powerpc-cross=powerpc-linux-gnu-gcc
    libnewlib-arm-none-eabi=arm-none-eabi-gcc
    libxml2-utils=xmllint
    neovim=nvim
    parallel=parallel
    procps=pkill
    qemu-system-arm=qemu-system-arm
    qemu-user=qemu-ppc
    simavr=simavr
  )
  lint_packages=(
    clang-format-19=clang-format-19
    clang-tidy-22=run-clang-tidy-22
    git=git
    mypy=mypy
    shellcheck=shellcheck
  )
}

# The prefix of an LLVM that apt did not install, such as a conda environment. With one, apt is not used at all.
toolchain=''

say() { echo "logicov: $*" >&2; }

has_program() { command -v "$1" >/dev/null; }

has_apt() { [[ -z $toolchain ]] && has_program apt-get && has_program dpkg-query; }

has_sign() {
  local sign=$1 compiler=c++ llvm_headers=() header
  if [[ $sign != '<'* ]]; then
    has_program "$sign"
    return
  fi
  if [[ -n $toolchain ]]; then compiler=$toolchain/bin/clang++ llvm_headers=(-I "$toolchain/include"); fi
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

may_install() { (($(id -u) == 0)) || has_program sudo; }

apt_get() {
  local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@")
  if (($(id -u) != 0)); then
    say "running apt-get $1 with sudo"
    command=(sudo "${command[@]}")
  fi
  "${command[@]}" >&2 </dev/null
}

# At most once in a run.
update_package_lists() {
  if [[ -n ${lists_are_updated-} ]] || ! may_install; then return; fi
  lists_are_updated=yes
  say "updating apt's package lists"
  # One broken source fails the update, though the others may well have all that we need.
  apt_get update || say "apt-get update failed; trying the package lists as they are"
}

# Leaves standard input and output alone. Fails, naming the packages, where it cannot install them.
require_packages() {
  local missing
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0

  if ! has_apt; then
    say "install your system's equivalents of these Debian packages, then try again: ${missing[*]}"
    return 1
  fi
  if ! may_install; then
    say "packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"
    return 1
  fi
  update_package_lists
  say "installing ${missing[*]}"
  apt_get install --yes --no-install-recommends "${missing[@]}" && return
  say "could not install ${missing[*]}"
  return 1
}
