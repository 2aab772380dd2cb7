#!/usr/bin/env python3
"""Run one `logicov generate` over all of zlib and one over all of libiberty, then build and run every suite.

Both come from binutils' source. They are configured once, with bear, and the work folder keeps that for later
runs. The exit status is 1 if logicov reports a fault of its own, or a suite does not build or pass.
"""

import argparse
import re
import shutil
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measuring import (
    SANITIZERS,
    absolute,
    attempt,
    build_suite,
    llvm_coverage,
    precompile,
    profiling,
    report_in,
    run,
)

PROJECTS = ["zlib", "libiberty"]
SECONDS_FOR_A_SUITE = 120


@dataclass
class Result:
    row: str
    causes: Counter[str]
    failures: list[str]


def configure(source: Path, folder: Path) -> None:
    if (folder / "configured").exists():
        return
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    run([source / "configure", "--disable-dependency-tracking"], folder, {"CC": "gcc", "CFLAGS": "-O0"})
    run(["bear", "--", "make"], folder)
    (folder / "configured").touch()


def kind_of(reason: str) -> str:
    """What stopped the search, without its names and lines."""
    return re.sub(r"`[^`]*`", "X", re.sub(r" \(line \d+\)", "", reason.split(". ")[0]))


def proved_among_missed(file: Any, requirements: list[Any]) -> int:
    """Count the conditions that llvm-cov misses and logicov has proved infeasible.

    A decision counts only where the two see the same number of conditions in the same place.
    """
    ours = sorted(([entry["line"], entry["column"]], entry["status"]) for entry in requirements)
    proved = 0
    for record in file["mcdc_records"]:
        statuses = [status for place, status in ours if record[0:2] <= place < record[2:4]]
        if len(statuses) == len(record[-1]):
            pairs = zip(statuses, record[-1], strict=True)
            proved += sum(status == "infeasible" and not is_covered for status, is_covered in pairs)
    return proved


def coverage_cells(files: list[Any], conditions: list[Any]) -> list[str]:
    def total(kind: str, field: str) -> int:
        return sum(file["summary"][kind][field] for file in files)

    def share(part: int, whole: int) -> str:
        return f"{part}/{whole} ({100 * part // max(whole, 1)}%)"

    by_file = defaultdict(list)
    for entry in conditions:
        by_file[absolute(entry["file"])].append(entry)
    proved = sum(proved_among_missed(file, by_file[absolute(file["filename"])]) for file in files)
    return [
        share(sum(entry["status"] != "unknown" for entry in conditions), len(conditions)),
        share(total("mcdc", "covered"), total("mcdc", "count")),
        share(total("mcdc", "covered") + proved, total("mcdc", "count")),
        share(total("branches", "covered"), total("branches", "count")),
    ]


def measure(name: str, args: argparse.Namespace) -> Result:
    build, suite = args.work / name, args.work / f"{name}_suite"
    configure(args.binutils / name, build)
    shutil.rmtree(suite, ignore_errors=True)
    start = time.monotonic()
    options = ["-j", str(args.j), "--budget", args.budget, "--real", "*"]
    done = attempt([args.logicov, "generate", "-p", build, "-o", suite, *options], build)
    seconds = time.monotonic() - start
    failures = [f"logicov exits with {done.returncode}: {done.stderr[-2000:]}"] if done.returncode else []
    if not (suite / "report.json").exists():
        sys.exit(f"{name}: no report. {''.join(failures)}")

    flags = SANITIZERS if args.sanitize else []
    programs = build_suite(suite, precompile(suite, suite / "header", flags), flags, args.j)
    built = [program for program in programs if program.exists()]
    failing = [
        f"{program.name} does not build; see {suite}/build.log"
        for program in programs
        if program not in built
    ]
    for program in built:
        if attempt(
            [program, "--gtest_shuffle"], suite, profiling(suite), seconds=SECONDS_FOR_A_SUITE
        ).returncode:
            failing.append(f"{program} fails")

    report = report_in(suite)
    conditions = [entry for entry in report["requirements"] if entry["criterion"] == "mcdc"]
    files = [file for file in llvm_coverage(built, suite)["files"] if file["filename"].endswith(".c")]
    cells = [name, len(programs), len(failing), len(report["tests"]), f"{seconds:.0f}"]
    row = " | ".join(map(str, [*cells, *coverage_cells(files, conditions)]))
    causes = Counter(kind_of(entry["reason"]) for entry in conditions if entry["status"] == "unknown")
    return Result(row, causes, failures + failing)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logicov", type=absolute)
    parser.add_argument("binutils", type=absolute, help="the source folder of binutils")
    parser.add_argument("work", type=absolute, help="a folder for the builds and the suites")
    parser.add_argument("--budget", default="30", help="seconds for each file")
    parser.add_argument("--only", choices=PROJECTS)
    parser.add_argument("--sanitize", action="store_true", help="build the suites with ASan and UBSan")
    parser.add_argument("-j", type=int, default=2)
    args = parser.parse_args()
    results = {name: measure(name, args) for name in ([args.only] if args.only else PROJECTS)}

    print(
        "| Project | Suites | Failing | Tests | Seconds | logicov: MC/DC covered or infeasible "
        "| llvm-cov: MC/DC | With the infeasible | Branches |"
    )
    print("|---" * 9 + "|")
    for result in results.values():
        print(f"| {result.row} |")
    print(f"\n| Why a condition is unknown | {' | '.join(results)} |\n" + "|---" * (1 + len(results)) + "|")
    for cause, _ in sum((result.causes for result in results.values()), Counter[str]()).most_common():
        print(f"| {cause} | {' | '.join(str(result.causes[cause]) for result in results.values())} |")
    failures = [failure for result in results.values() for failure in result.failures]
    for failure in failures:
        print(failure, file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
