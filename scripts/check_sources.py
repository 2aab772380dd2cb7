#!/usr/bin/env python3
"""Fail unless a compile database lists each given source, and each compiles by itself without a warning.

Unity builds and precompiled headers hide a missing #include, which then shows only in an editor. No code is
generated, and ccache remembers the sources that passed.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("database", type=Path)
    parser.add_argument("sources", type=Path, nargs="+")
    args = parser.parse_args()
    entries = {Path(entry["file"]): entry for entry in json.loads(args.database.read_text())}

    def check(source: Path) -> str:
        entry = entries.get(source.resolve())
        return complaints_about(entry) if entry else f"{source} is not in {args.database}"

    failures = 0
    with ThreadPoolExecutor(args.jobs) as pool:
        for complaint in filter(None, pool.map(check, args.sources)):
            print(complaint, file=sys.stderr, flush=True)
            failures += 1
    print(f"{len(args.sources) - failures} of {len(args.sources)} sources compile by themselves")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
