#!/usr/bin/env bash
# Usage: compare.sh PROGRAM CASE [--update]
#
# Runs `logicov generate` and compares what it writes with the expected files. CASE is a folder data/SOURCE/NAME:
#
#   ../*.c, ../*.cpp   the source, which several cases share
#   arguments          the arguments of `logicov generate`, on one line
#   style.yaml         if it exists, the .clang-format of the run
#   expected/          the files to compare. summary.txt is what the command prints.
#
# After a change that is meant to alter the output, rewrite all expected files, and review the difference:
#
#   cmake --build build --target update_golden && git diff tests/golden
#
# To compare one more file, create it empty in expected/ first.
set -euo pipefail
shopt -s nullglob

program=$(readlink -f -- "$1")
case_folder=$(readlink -f -- "$2")
mode=${3:-}

# Outside the repository, neither its .clang-format nor its Git history affects the run.
work=$(mktemp -d)
trap 'rm -rf -- "$work"' EXIT
cd "$work"
cp -- "$case_folder"/../*.{c,cpp} .
if [[ -f $case_folder/style.yaml ]]; then cp -- "$case_folder/style.yaml" .clang-format; fi

# The search ends long before this budget does, so a slow machine gives the same result.
read -ra arguments <"$case_folder/arguments"
"$program" generate -o out --no-cache --budget 120 "${arguments[@]}" >summary.txt
mv summary.txt out/

expected_files=("$case_folder"/expected/*)
if ((${#expected_files[@]} == 0)); then
  echo "$case_folder/expected has no file to compare" >&2
  exit 1
fi
status=0
for expected in "${expected_files[@]}"; do
  actual=out/${expected##*/}
  if [[ $actual == out/report.json ]]; then sed -i -E 's/^( *"logicov": ?)"[^"]*"/\1"VERSION"/' "$actual"; fi
  if [[ $mode == --update ]]; then
    cp -- "$actual" "$expected"
  elif ! diff -u -- "$expected" "$actual"; then
    status=1
  fi
done
if ((status != 0)); then echo "If this change is intended, run: cmake --build build --target update_golden"; fi
exit "$status"
