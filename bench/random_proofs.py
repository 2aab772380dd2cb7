#!/usr/bin/env python3
"""Check that native runs of random C programs never meet what `logicov generate` calls infeasible.

Each program is built in several ways, with and without NDEBUG, from a copy that records its own rows. The
folder of a program that fails is kept. The exit status is 1 on a contradiction, if logicov fails, if an
infeasible requirement could not be checked, or if there was none to check. The variable LOGICOV_CLANG names
another Clang than clang-19.
"""

import argparse
import json
import shutil
import sys
from collections import defaultdict
from pathlib import Path

from measuring import absolute, attempt, report_in, run
from proof_tally import Tally, contradiction_text, print_table, total_of
from proof_targets import TARGETS, Target
from random_programs import SUPPORT, random_program
from recording import Recording, Row, rows_in

# Seeds take these in turn, since the criteria decide which probes a proof sees.
CRITERIA = ["mcdc", "mcdc,mcdc-masking,pc"]


def build_drivers(target: Target, work: Path) -> None:
    for name, compiler in target.builds.items():
        for part in ("driver", target.platform):
            run([*compiler, "-w", "-c", SUPPORT / f"{part}.c", "-o", f"{part}-{name}.o"], work)


def native_rows(target: Target, build: str, folder: Path) -> dict[int, list[Row]]:
    objects = [f"../{part}-{build}.o" for part in ("driver", target.platform)]
    sources = ["-include", "recording.h", "recorded.c", *objects]
    run([*target.builds[build], "-w", *sources, "-lm", "-o", build], folder)
    done = attempt([*target.runner, f"./{build}"], folder, {"ASAN_OPTIONS": "detect_leaks=0"})
    return rows_in(done.stdout + done.stderr)


def check(seed: int, folder: Path, args: argparse.Namespace, tallies: dict[str, Tally]) -> list[str]:
    """Add one program to the tallies of its themes, and return its failures."""
    target = TARGETS[args.target]
    program = random_program(seed, is_hosted=target.platform == "linux")
    recording = Recording(program)
    (folder / "program.c").write_text(program.text)
    (folder / "recorded.c").write_text(
        f"{recording.text}const uint32_t seed = {seed}, call_count = {args.calls or target.calls};\n"
    )
    command = {"directory": str(folder), "file": "program.c", "arguments": [*target.compiler, "program.c"]}
    (folder / "compile_commands.json").write_text(json.dumps([command]))
    for header in SUPPORT.glob("*.h"):
        shutil.copy(header, folder)
    rows = {build: native_rows(target, build, folder) for build in target.builds}

    options = [
        "--criterion",
        CRITERIA[seed % len(CRITERIA)],
        "--budget",
        args.budget,
        "-j",
        "1",
        "--no-cache",
        "-p",
        ".",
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
        answers = {build: recording.meets(requirement, rows[build]) for build in rows}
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
    parser.add_argument("--calls", type=int, help="native calls for each program and build")
    parser.add_argument("--target", choices=TARGETS, default="host", help="the machine of the native runs")
    parser.add_argument("--budget", default="3", help="seconds for each program")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    target = TARGETS[args.target]
    build_drivers(target, args.work)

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
        f"\nPrograms: {args.programs}, failing: {failing}, native runs: {args.programs * len(target.builds)} "
        f"of {args.calls or target.calls} calls each, contradictions: {total.contradictions}"
    )
    if total.checked == 0:
        print("No infeasible verdict was checked.", file=sys.stderr)
    return 1 if failing or total.checked == 0 else 0


if __name__ == "__main__":
    sys.exit(main())
