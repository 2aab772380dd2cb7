#!/usr/bin/env python3
"""Check that native runs of random C programs never meet what `logicov generate` calls infeasible.

Each program is built with GCC and Clang, with and without NDEBUG, from a copy that records its own rows. The
folder of a program that fails is kept. The exit status is 1 on a contradiction, if logicov fails, if an
infeasible requirement could not be checked, or if there was none to check. The variable LOGICOV_CLANG names
another Clang than clang-19.
"""

import argparse
import os
import shutil
import sys
from collections import defaultdict
from pathlib import Path

from measuring import absolute, attempt, report_in, run
from proof_tally import Tally, contradiction_text, print_table, total_of
from random_programs import SUPPORT, random_program
from recording import Recording, Row, rows_in

# The hand-written offsetof trips the two checks that are left out. A real use of null still crashes.
UBSAN = ["-fsanitize=undefined", "-fno-sanitize=null,pointer-overflow", "-fno-sanitize-recover=all"]
# Without this flag, Clang assumes that even a project's own `abort` never returns.
CLANG = [os.environ.get("LOGICOV_CLANG", "clang-19"), "-fno-builtin-abort"]
BUILDS = {
    "gcc": ["gcc", "-O0", *UBSAN],
    "gcc-ndebug": ["gcc", "-O2", "-DNDEBUG"],
    "clang": [*CLANG, "-O1"],
    "clang-ndebug": [*CLANG, "-O0", "-DNDEBUG", "-fsanitize=address", *UBSAN],
}
# Seeds take these in turn, since the criteria decide which probes a proof sees.
CRITERIA = ["mcdc", "mcdc,mcdc-masking,pc"]


def build_drivers(work: Path) -> None:
    for name, compiler in BUILDS.items():
        run([*compiler, "-w", "-c", SUPPORT / "driver.c", "-o", f"driver-{name}.o"], work)


def native_rows(build: str, folder: Path, seed: int, calls: int) -> dict[int, list[Row]]:
    sources = ["-include", "recording.h", "recorded.c", f"../driver-{build}.o"]
    run([*BUILDS[build], "-w", *sources, "-lm", "-o", build], folder)
    return rows_in(run([f"./{build}", str(seed), str(calls)], folder, {"ASAN_OPTIONS": "detect_leaks=0"}))


def check(seed: int, folder: Path, args: argparse.Namespace, tallies: dict[str, Tally]) -> list[str]:
    """Add one program to the tallies of its themes, and return its failures."""
    program = random_program(seed)
    recording = Recording(program)
    (folder / "program.c").write_text(program.text)
    (folder / "recorded.c").write_text(recording.text)
    for header in SUPPORT.glob("*.h"):
        shutil.copy(header, folder)
    rows = {build: native_rows(build, folder, seed, args.calls) for build in BUILDS}

    options = [
        "--criterion",
        CRITERIA[seed % len(CRITERIA)],
        "--budget",
        args.budget,
        "-j",
        "1",
        "--no-cache",
    ]
    done = attempt([args.logicov, "generate", folder / "program.c", "-o", "suite", *options], folder)
    failures = []
    if done.returncode != 0:
        failures.append(f"{folder}: logicov exits with {done.returncode}: {done.stderr[-2000:]}")
    if not (folder / "suite/report.json").exists():
        return failures or [f"{folder}: logicov wrote no report"]

    for requirement in report_in(folder / "suite")["requirements"]:
        if requirement["criterion"] == "function":
            continue
        answers = {build: recording.meets(requirement, rows[build]) for build in BUILDS}
        witnesses = [build for build, is_met in answers.items() if is_met]
        is_met = None if None in answers.values() else bool(witnesses)
        if tallies[requirement["function"]].add(requirement, is_met):
            failures.append(contradiction_text(requirement, ", ".join(witnesses)))
        elif is_met is None and requirement["status"] == "infeasible":
            failures.append(f"{folder}: nothing records {requirement['id']} (line {requirement['line']})")
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logicov", type=absolute)
    parser.add_argument("work", type=absolute, help="a folder for the builds and the programs that fail")
    parser.add_argument("--programs", type=int, default=48)
    parser.add_argument("--seed", type=int, default=0, help="that of the first program; the others count up")
    parser.add_argument("--calls", type=int, default=30000, help="native calls for each program and build")
    parser.add_argument("--budget", default="3", help="seconds for each program")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    build_drivers(args.work)

    tallies: dict[str, Tally] = defaultdict(Tally)
    failing = 0
    for seed in range(args.seed, args.seed + args.programs):
        folder = args.work / f"seed-{seed}"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        if failures := check(seed, folder, args, tallies):
            print(*failures, sep="\n", file=sys.stderr)
            failing += 1
        else:
            shutil.rmtree(folder)

    print_table("Theme", tallies)
    total = total_of(tallies)
    print(
        f"\nPrograms: {args.programs}, failing: {failing}, native runs: {args.programs * len(BUILDS)} "
        f"of {args.calls} calls each, contradictions: {total.contradictions}"
    )
    if total.checked == 0:
        print("No infeasible verdict was checked.", file=sys.stderr)
    return 1 if failing or total.checked == 0 else 0


if __name__ == "__main__":
    sys.exit(main())
