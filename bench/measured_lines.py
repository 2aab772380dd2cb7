#!/usr/bin/env python3
"""Hold the files, functions and lines of `logicov measure` against llvm-cov and gcov.

PROJECT is built by CMake three times, and its own tests are run by CTest. The exit status is 1 if logicov and
llvm-cov differ in their files or functions, or if both peers contradict it on whether a line has run.
"""

import argparse
import json
import shutil
import sys
import time
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

from measuring import absolute, attempt, llvm_coverage, report_in, run

Place = tuple[Path, int]
SHOWN = 8


@dataclass
class Coverage:
    """Whether each function, by the line on which its body starts, and each line has run."""

    functions: dict[Place, bool] = field(default_factory=dict)
    lines: dict[Place, bool] = field(default_factory=dict)

    def files(self) -> set[Path]:
        return {file for file, _ in self.functions}


def note(places: dict[Place, bool], place: Place, has_run: bool) -> None:
    places[place] = places.get(place, False) or has_run


def build_and_test(args: argparse.Namespace, name: str, compilers: tuple[str, str], flags: str) -> Path:
    build: Path = args.work / name
    shutil.rmtree(build, ignore_errors=True)
    options = [f"-DCMAKE_C_COMPILER={compilers[0]}", f"-DCMAKE_CXX_COMPILER={compilers[1]}"]
    options += [f"-DCMAKE_C_FLAGS={flags}", f"-DCMAKE_CXX_FLAGS={flags}", "-DCMAKE_BUILD_TYPE=Debug"]
    run(["cmake", "-G", "Ninja", "-S", args.project, "-B", build, *options, *args.cmake], args.work)
    start = time.monotonic()
    run(["ninja", "-j", "2"], build)
    built = time.monotonic()
    variables = {"LLVM_PROFILE_FILE": f"{build}/%m.profraw", "LOGICOV_TRACE_DIR": f"{build}/traces"}
    passed = attempt(["ctest"], build, variables).returncode == 0
    testing = time.monotonic() - built
    print(f"{name}: built in {built - start:.0f} s, tested in {testing:.1f} s, passed: {passed}")
    return build


def by_logicov(args: argparse.Namespace) -> Coverage:
    build = build_and_test(args, "logicov", (f"{args.logicov};cc", f"{args.logicov};c++"), "")
    patterns = [word for pattern in args.include for word in ("--include", f"{args.project}/{pattern}")]
    start = time.monotonic()
    run(
        [args.logicov, "measure", build / "traces", "-o", build, "-j", "2", "--budget", "1", *patterns],
        args.project,
    )
    print(f"measured in {time.monotonic() - start:.0f} s")
    coverage = Coverage()
    report = report_in(build)
    for entry in report["requirements"]:
        if entry["criterion"] == "function" and "no instance" not in entry.get("reason", ""):
            note(
                coverage.functions,
                (args.project / entry["file"], entry["line"]),
                entry["status"] == "covered",
            )
    add_lines(run([args.logicov, "report", build, "--format", "lcov"], args.project), coverage)
    return coverage


def add_lines(tracefile: str, coverage: Coverage) -> None:
    file = Path()
    for record in tracefile.splitlines():
        if record.startswith("SF:"):
            file = Path(record[3:]).resolve()
        elif record.startswith("DA:"):
            line, count = record[3:].split(",")[:2]
            note(coverage.lines, (file, int(line)), count != "0")


def by_llvm_cov(args: argparse.Namespace) -> Coverage:
    flags = "-fprofile-instr-generate -fcoverage-mapping"
    build = build_and_test(args, "llvm-cov", ("clang-19", "clang++-19"), flags)
    targets = run(["ninja", "-t", "targets", "all"], build).splitlines()
    programs = [build / line.split(":")[0] for line in targets if "_LINKER_" in line]
    coverage = Coverage()
    for function in llvm_coverage(programs, build)["functions"]:
        place = (Path(function["filenames"][0]).resolve(), function["regions"][0][0])
        note(coverage.functions, place, function["count"] != 0)
    objects = [f"--object={program}" for program in programs]
    add_lines(
        run(["llvm-cov-19", "export", "-format=lcov", *objects, "-instr-profile=merged"], build), coverage
    )
    return coverage


def by_gcov(args: argparse.Namespace) -> Coverage:
    build = build_and_test(args, "gcov", ("gcc", "g++"), "--coverage")
    coverage = Coverage()
    for notes in build.rglob("*.gcno"):
        for file in json.loads(run(["gcov", "--json-format", "--stdout", notes], build))["files"]:
            for line in file["lines"]:
                note(
                    coverage.lines,
                    ((build / file["file"]).resolve(), line["line_number"]),
                    line["count"] != 0,
                )
    return coverage


def selected(coverage: Coverage, args: argparse.Namespace) -> Coverage:
    def keep(places: dict[Place, bool]) -> dict[Place, bool]:
        patterns = [f"{args.project}/{pattern}" for pattern in args.include]
        return {
            place: ran
            for place, ran in places.items()
            if any(fnmatch(str(place[0]), one) for one in patterns)
        }

    return Coverage(keep(coverage.functions), keep(coverage.lines))


def at_names(theirs: dict[Place, bool], ours: dict[Place, bool]) -> dict[Place, bool]:
    """Move each function from the start of its body to the nearest name above it that no other has taken."""
    moved: dict[Place, bool] = {}
    for (file, line), has_run in sorted(theirs.items()):
        names = [(file, above) for above in range(line, max(line - 30, 0), -1) if (file, above) in ours]
        moved[names[0] if names and names[0] not in moved else (file, line)] = has_run
    return moved


def differing(ours: dict[Place, bool], theirs: dict[Place, bool]) -> set[Place]:
    return {place for place in ours.keys() & theirs.keys() if ours[place] != theirs[place]}


def show(what: str, places: set[Place]) -> None:
    print(f"{what}: {len(places)}", *(f"{file.name}:{line}" for file, line in sorted(places)[:SHOWN]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logicov", type=absolute)
    parser.add_argument("project", type=absolute, metavar="PROJECT")
    parser.add_argument("work", type=absolute, help="a folder for the builds")
    parser.add_argument("--include", action="append", required=True, help="a pattern, from the project's top")
    parser.add_argument(
        "--cmake", action="append", default=[], help="an option, as in --cmake=-DBUILD_TESTING=ON"
    )
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    ours, llvm, gcov = (selected(tool(args), args) for tool in (by_logicov, by_llvm_cov, by_gcov))
    functions = at_names(llvm.functions, ours.functions)

    print("| Tool | Files | Functions run | Lines run |\n|---|---|---|---|")
    for name, one in (("logicov", ours), ("llvm-cov", llvm), ("gcov", gcov)):
        files = len({file for file, _ in one.lines})
        entered = f"{sum(one.functions.values())}/{len(one.functions)}" if one.functions else ""
        print(f"| {name} | {files} | {entered} | {sum(one.lines.values())}/{len(one.lines)} |")
    faults = {
        "functions that only logicov lists": ours.functions.keys() - functions.keys(),
        "functions that only llvm-cov lists": functions.keys() - ours.functions.keys(),
        "functions that differ": differing(ours.functions, functions),
        "lines that differ from both": differing(ours.lines, llvm.lines) & differing(ours.lines, gcov.lines),
    }
    for what, places in faults.items():
        show(what, places)
    show("lines that differ from llvm-cov", differing(ours.lines, llvm.lines))
    show("lines that differ from gcov", differing(ours.lines, gcov.lines))
    show("lines that only logicov lists, and not gcov", ours.lines.keys() - gcov.lines.keys())
    show("lines that only gcov lists", gcov.lines.keys() - ours.lines.keys())
    return 1 if ours.files() != llvm.files() or any(faults.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
