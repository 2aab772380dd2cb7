#!/usr/bin/env python3
"""Time `logicov query` on each predicate of a file, as a ratio to `clang -fsyntax-only` on that file."""

import argparse
import json
import statistics
import time
from pathlib import Path

from measuring import Words, run

ROUNDS = 15


def seconds(words: Words) -> float:
    start = time.perf_counter()
    run(words, Path())
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logicov", type=Path)
    parser.add_argument("source", type=Path)
    args = parser.parse_args()
    query = [args.logicov.resolve(), "query"]
    requirements = json.loads(run([*query, args.source, "--format", "json"], Path()))["requirements"]
    for line in sorted({requirement["line"] for requirement in requirements}):
        ratios = [
            seconds([*query, f"{args.source}:{line}"]) / seconds(["clang-19", "-fsyntax-only", args.source])
            for _ in range(ROUNDS)
        ]
        print(f"{args.source}:{line}: {statistics.median(ratios):.1f} times Clang's time")


if __name__ == "__main__":
    main()
