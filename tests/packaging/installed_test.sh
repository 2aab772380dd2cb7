#!/usr/bin/env bash
# Builds a clone of the last commit, installs it to a prefix and as a Debian package, deletes the clone, and uses both.
set -euo pipefail

root=$(cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp "$root/samples/thermostat.c" .
cat >names.cpp <<<'#include <string>
bool is_long(const std::string& name) { return name.size() > 3; }'

git clone --quiet "file://$root" clone
(
  cd clone
  # With CI's preset and a base folder, ccache has what the checkout has built. Precompiled headers would
  # prevent that, since they hold absolute paths.
  export CCACHE_BASEDIR=$PWD
  cmake --preset ci -DBUILD_TESTING=OFF
  ./run generate ../thermostat.c -o ../from-clone
  cmake --install build --prefix ../prefix
  cpack --config build/CPackConfig.cmake -B ../package
) >/dev/null
rm -rf clone
dpkg-deb --extract package/logicov_*.deb unpacked
dpkg-deb --field package/logicov_*.deb Depends | grep -q libz3

for prefix in "$work/prefix" "$work/unpacked/usr"; do
  "$prefix/bin/logicov" generate thermostat.c -o "$work/out" --no-cache --force --fail-under 100
  cmp out/thermostat_test.cpp from-clone/thermostat_test.cpp
  "$prefix/bin/logicov" generate names.cpp -o names --no-cache --fail-under 100
  zgrep -q shard "$prefix/share/man/man1/logicov.1.gz"
  test -f "$prefix/share/cmake/logicov/logicov-config.cmake"
  # shellcheck source=/dev/null
  source "$prefix/share/bash-completion/completions/logicov"
  COMP_WORDS=(logicov generate --sha) COMP_CWORD=2
  _logicov logicov --sha generate
  [[ ${COMPREPLY[*]} == --shard ]]
done >/dev/null
cmake -S out -B suite >/dev/null
cmake --build suite >/dev/null
ctest --test-dir suite --no-tests=error | tail -n 3
