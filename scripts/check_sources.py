#!/usr/bin/env python3
"""Fail unless a compile database lists each given source, and each compiles by itself without a warning.

Unity builds and precompiled headers hide a missing #include, which then shows only in an editor. Even with no
code generated, a source takes seconds. So ccache remembers those that passed, and --minutes limits the time:
the sources that Git saw change last come first, and the next run gets to those that this one leaves.
"""

import argparse
import json
import math
import os
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def complaints_about(entry: dict[str, str]) -> str:
    words = shlex.split(entry["command"])
    output = words.index("-o")
    del words[output : output + 2]
    # With -g, ccache would keep the results of different folders apart.
    command = ["ccache", *(word for word in words if word not in ("-c", "-g")), "-fsyntax-only", "-Werror"]
    result = subprocess.run(command, cwd=entry["directory"], capture_output=True, text=True, check=False)
    return "" if result.returncode == 0 else f"{entry['file']} does not compile by itself:\n{result.stderr}"


def newest_first(sources: list[Path]) -> list[Path]:
    log = subprocess.check_output(["git", "log", "--format=", "--name-only", "--relative"], text=True)
    ages = {Path(name): age for age, name in enumerate(dict.fromkeys(log.splitlines()))}
    return sorted(sources, key=lambda source: ages.get(source, -1))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--minutes", type=float, default=math.inf, help="start no compiler after this time")
    parser.add_argument("database", type=Path)
    parser.add_argument("sources", type=Path, nargs="+")
    args = parser.parse_args()
    entries = {Path(entry["file"]): entry for entry in json.loads(args.database.read_text())}
    deadline = time.monotonic() + 60 * args.minutes

    def check(source: Path) -> str | None:
        """Give what is wrong, which may be nothing, or None if the time is up."""
        entry = entries.get(source.resolve())
        if entry is None:
            return f"{source} is not in {args.database}"
        return complaints_about(entry) if time.monotonic() < deadline else None

    results = []
    with ThreadPoolExecutor(args.jobs) as pool:
        for result in pool.map(check, newest_first(args.sources)):
            results.append(result)
            if result:
                print(result, file=sys.stderr, flush=True)
    passed, left = results.count(""), results.count(None)
    failed = len(results) - passed - left
    print(f"{passed} sources compile by themselves, {failed} do not, and {left} are left for lack of time")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
