#!/usr/bin/env bash
# Fuzzes the reader of expressions under AddressSanitizer and UndefinedBehaviorSanitizer, for ten minutes
# on one core. Arguments go to libFuzzer. The program, its corpus and any failing input stay in build/fuzz.
set -euo pipefail

cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/.."
out=build/fuzz
mkdir -p "$out/corpus"

clang++-19 -std=c++20 -O1 -g -I. -D_GLIBCXX_ASSERTIONS \
  -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
  bench/fuzz_expression.cpp logic/expression/*.cpp logic/{diagrams,formula_text}.cpp \
  -lfmt -o "$out/fuzz_expression"

printf '"%s"\n' '<->' '->' '&&' '||' '==' '!=' '<=' '>=' '<<' '>>' ' and ' ' or ' ' xor ' 'not ' true false \
  "'a'" 1e+5 0x1F '?a:' >"$out/words"
echo '¬a ∧ b ∨ c ⊕ d → x ≠ 1 ↔ x ≤ y ⇒ x ≥ 2 ⇔ e' >"$out/corpus/symbols"
# Mutation alone takes long to come near the limits of nesting, operands and clauses.
{ printf '!(%.0s' {1..127} && echo a && printf ')%.0s' {1..127}; } >"$out/corpus/deep"
{ printf 'x<%.0s' {1..2040} && echo y; } >"$out/corpus/long"
{ printf 'c%d|' {1..510} && echo a; } >"$out/corpus/wide"

exec "$out/fuzz_expression" -max_total_time=600 -max_len=8192 -timeout=10 -print_final_stats=1 \
  -dict="$out/words" -artifact_prefix="$out/" "$@" "$out/corpus"
