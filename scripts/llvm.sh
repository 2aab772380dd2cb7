# shellcheck shell=bash
# Chooses the LLVM to build on, and lists its packages. Needs packages.sh and build.sh.
#
# The choice is a version of Debian's packages, or the prefix of another installation, as in cmake/ChooseLlvm.cmake.

llvm_versions=(19 22)

has_clang_headers() { [[ -n $1 && -f $1/include/clang/AST/AST.h ]]; }

# Sets `llvm` to the choice, and `llvm_packages` to its entries for `require_packages`.
use_llvm() {
  local suffix=-$1 prefix=/usr/lib/llvm-$1
  llvm=$1
  if [[ $llvm == */* ]]; then
    suffix='' prefix=$llvm
    # shellcheck disable=SC2034  # packages.sh reads this.
    toolchain=$llvm
  fi
  llvm_packages=(
    "clang$suffix=$prefix/bin/clang"
    "llvm$suffix=$prefix/bin/llvm-cov"
    "libclang$suffix-dev=<clang/AST/AST.h>"
    "libclang-cpp${suffix#-}-dev=<clang/AST/AST.h>"
    "libclang-rt$suffix-dev=<sanitizer/asan_interface.h>"
    "llvm$suffix-dev=<llvm/IR/Module.h>"
  )
}

# Takes a version that is wholly installed, or else one whose compiler is, or else one that apt offers.
choose_debian_llvm() {
  local version
  for version in "${llvm_versions[@]}"; do
    use_llvm "$version"
    if [[ -z $(missing_packages "${llvm_packages[@]}") ]]; then return; fi
  done
  for version in "${llvm_versions[@]}"; do
    use_llvm "$version"
    if [[ -z $(missing_packages "clang-$version") ]]; then return; fi
  done
  update_package_lists
  for version in "${llvm_versions[@]}"; do
    use_llvm "$version"
    if [[ -n $(apt-cache show "libclang-$version-dev" 2>/dev/null) ]]; then return; fi
  done
  return 1
}

choose_llvm_on_path() {
  local version config
  for version in "${llvm_versions[@]}"; do
    for config in "llvm-config-$version" llvm-config; do
      if has_program "$config" && [[ $("$config" --version) == "$version".* ]]; then
        use_llvm "$("$config" --prefix)"
        return
      fi
    done
  done
  return 1
}

# Calls `use_llvm`. A build that exists keeps its LLVM, unless the user names another or activates an environment.
choose_llvm() {
  local configured
  configured=$(cached_setting LOGICOV_LLVM)
  if [[ -n ${LOGICOV_LLVM-} ]]; then
    use_llvm "$LOGICOV_LLVM"
  elif has_clang_headers "${CONDA_PREFIX-}"; then
    use_llvm "$CONDA_PREFIX"
  elif has_clang_headers "$configured" || { [[ $configured =~ ^[0-9]+$ ]] && has_apt; }; then
    use_llvm "$configured"
  elif has_apt; then
    choose_debian_llvm
  else
    choose_llvm_on_path
  fi && return
  say "found neither LLVM ${llvm_versions[0]} nor ${llvm_versions[1]}. Install one, or use the conda environment in" \
    "environment.yml; see docs/installing.md"
  return 1
}
