#!/usr/bin/env python3
"""Show how many of the mutants that they reach the default suites of C++ files kill, by `logicov mutate`.

The manifest is a JSON object of projects. Each has "units" by name, each with a "file" and perhaps "options".
A project lies in PROJECTS/PROJECT, with the compile commands of a unit in build/NAME below that.
"""

import argparse
import json
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from measuring import absolute, report_in, run


def counts_of(args: argparse.Namespace, project: Path, name: str, unit: Any) -> tuple[int, int, int]:
    """The tests, the mutants that they reach and that are not proved equivalent, and those that they kill."""
    with tempfile.TemporaryDirectory() as scratch:
        suite, trial = Path(scratch, "suite"), Path(scratch, "trial")
        options = ["-p", f"build/{name}", "--budget", args.budget, "-j", "1", *unit.get("options", [])]
        run([args.logicov, "generate", unit["file"], "-o", suite, *options], project)
        options = ["--include", f"*{unit['file']}", "--budget", "0.1", "--timeout", "0.3", "-j", "1"]
        run([args.logicov, "mutate", suite, "-o", trial, *options], project)
        mutants = [entry for entry in report_in(trial)["requirements"] if entry["criterion"] == "mutation"]
        killed = sum(entry["status"] == "covered" for entry in mutants)
        survived = sum(entry.get("reason", "").startswith("survived") for entry in mutants)
        return len(report_in(suite)["tests"]), killed + survived, killed


def row(name: str, tests: int, reached: int, killed: int) -> str:
    return f"| {name} | {tests} | {reached} | {killed} ({killed / max(reached, 1):.0%}) |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("logicov", "manifest", "projects"):
        parser.add_argument(name, type=absolute)
    parser.add_argument("--budget", default="60", help="seconds for each suite")
    parser.add_argument("-j", type=int, default=2, help="units at once")
    args = parser.parse_args()
    units = [
        (args.projects / project, name, unit)
        for project, entry in json.loads(args.manifest.read_text()).items()
        for name, unit in entry["units"].items()
    ]
    print("| Unit | Tests | Mutants reached | Killed |\n" + "|---" * 4 + "|")
    table = []
    with ThreadPoolExecutor(args.j) as pool:
        for (_, name, _), counts in zip(
            units, pool.map(lambda unit: counts_of(args, *unit), units), strict=True
        ):
            table.append(counts)
            print(row(name, *counts), flush=True)
    print(row("Total", *map(sum, zip(*table, strict=True))))


if __name__ == "__main__":
    main()
