#!/usr/bin/env bash
# Fuzzes the reader of traces as fuzz_expression.sh does that of expressions.
set -euo pipefail

cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/.."
out=build/fuzz
mkdir -p "$out/traces"

clang++-19 -std=c++20 -O1 -g -I. -isystem "$(llvm-config-19 --includedir)" -D_GLIBCXX_ASSERTIONS \
  -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
  bench/fuzz_trace.cpp measure/trace.cpp -lfmt -L"$(llvm-config-19 --libdir)" -lLLVM -o "$out/fuzz_trace"

cat >"$out/traces/seed" <<'END'
U {"version":1,"id":"00000000000000a1","file":"/a.c","directory":"/","flags":["-DX"],"criteria":["cpc"],"loop_bound":2,"checksum":"0"}
E 00000000000000a1 00000000000000b2 TF- Suite.Name
E 00000000000000a1 00000000000000b3 . main
END

exec "$out/fuzz_trace" -max_total_time=600 -max_len=4096 -timeout=10 -print_final_stats=1 \
  -artifact_prefix="$out/" "$@" "$out/traces"
