#!/usr/bin/env python3
"""Compare `logicov mutate` with one edit, rebuild and run for each mutant, in time and in verdicts.

The suite is the one that `logicov generate` writes for FILE. Both sides use one core, and both
pay for the first build.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measuring import absolute, report_in, run, seconds_of

TIMEOUT = 0.5


def is_killed(program: Path) -> bool:
    try:
        return subprocess.run([program], capture_output=True, timeout=TIMEOUT, check=False).returncode != 0
    except subprocess.TimeoutExpired:
        return True


def compare(logicov: Path, source: Path, folder: Path) -> bool:
    text = source.read_bytes()
    run([logicov, "generate", source, "-o", "suite"], folder)
    ours = seconds_of(
        [logicov, "mutate", "suite", "-o", ".", "--budget", "1", "--timeout", str(TIMEOUT)], folder
    )
    mutants = [entry for entry in report_in(folder)["requirements"] if entry["criterion"] == "mutation"]

    start = time.monotonic()
    run(
        ["cmake", "-G", "Ninja", "-S", "suite", "-B", "build"],
        folder,
        {"CC": "clang-19", "CXX": "clang++-19"},
    )
    differing = 0
    for entry in mutants:
        mutant = entry["mutant"]
        replacement = f"({mutant['replacement']})" if mutant["replacement"] else "(void)0"
        source.write_bytes(
            text[: mutant["offset"]] + replacement.encode() + text[mutant["offset"] + mutant["length"] :]
        )
        run(["ninja", "-C", "build"], folder)
        if is_killed(folder / "build" / f"{source.stem}_test") != (entry["status"] == "covered"):
            differing += 1
            print(f"line {entry['line']}: {entry['goal']}: {entry['status']}, but not when rebuilt")
    theirs = time.monotonic() - start
    print(f"{len(mutants)} mutants, {differing} differ; {ours:.1f} s, {theirs / ours:.1f} times as fast")
    return differing == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logicov", type=absolute)
    parser.add_argument("file", type=absolute, metavar="FILE", help="a C file that needs no flags")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return 0 if compare(args.logicov, Path(shutil.copy(args.file, folder)), Path(folder)) else 1


if __name__ == "__main__":
    sys.exit(main())
