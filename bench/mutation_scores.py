#!/usr/bin/env python3
"""Show how many mutants the `mcdc` suite of each C unit kills, and how many its `mutation` suite does.

`logicov mutate` runs both suites natively. The manifest and the units are those of compare.py.
"""

import argparse
import json
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from measuring import absolute, report_in, run


def counts_of(logicov: Path, source: Path, folder: Path, flags: list[str], budget: str) -> list[int]:
    counts = []
    with tempfile.TemporaryDirectory() as scratch:
        for criterion in ("mcdc", "mutation"):
            suite, trial = Path(scratch, criterion), Path(scratch, f"{criterion}_trial")
            options = ["--criterion", criterion, "--budget", budget]
            run([logicov, "generate", source, "-o", suite, *options, "--", *flags], folder)
            options = ["--include", f"*{source.name}", "--budget", "0.1", "--timeout", "0.2", "-j", "1"]
            run([logicov, "mutate", suite, "-o", trial, *options], folder)
            counts += [report_in(trial)["summary"]["mutation"]["covered"], len(report_in(suite)["tests"])]
        summary = report_in(suite)["summary"]["mutation"]
    return [sum(summary.values()), summary["infeasible"], *counts]


def row(name: str, counts: list[int]) -> str:
    mutants, equivalent, *suites = counts
    cells = [
        f"{killed} ({killed / (mutants - equivalent):.0%}) | {tests}"
        for killed, tests in (suites[:2], suites[2:])
    ]
    return f"| {name} | {mutants} | {equivalent} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("logicov", "manifest", "units"):
        parser.add_argument(name, type=absolute)
    parser.add_argument("--budget", default="20", help="seconds for each suite")
    parser.add_argument("-j", type=int, default=2, help="units at once")
    args = parser.parse_args()
    print("| Unit | Mutants | Proved equivalent | `mcdc`: killed | Tests | `mutation`: killed | Tests |")
    print("|---" * 7 + "|")
    entries = [entry for entry in json.loads(args.manifest.read_text()) if entry["source"].endswith(".c")]

    def counts_for(entry: Any) -> list[int]:
        folder = args.units / entry["name"]
        return counts_of(args.logicov, folder / entry["source"], folder, entry["flags"], args.budget)

    table = []
    with ThreadPoolExecutor(args.j) as pool:
        for entry, counts in zip(entries, pool.map(counts_for, entries), strict=True):
            table.append(counts)
            print(row(entry["name"], counts), flush=True)
    print(row("Total", [sum(column) for column in zip(*table, strict=True)]))


if __name__ == "__main__":
    main()
