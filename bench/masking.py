#!/usr/bin/env python3
"""Hold `mcdc-masking` suites against running every input, as GCC's `-fcondition-coverage` measures both.

Each file must define only functions `int NAME(signed char, unsigned char, _Bool)` that are free of
undefined behaviour. GCC 14 or later is needed: micromamba create -p DIR -c conda-forge gcc=14
"""

import argparse
import json
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measuring import run

FLAGS = ["--coverage", "-fcondition-coverage"]


def outcomes_covered(gcc: Path, folder: Path, source: Path) -> tuple[int, int]:
    """Return how many condition outcomes the runs in `folder` covered, and how many there are."""
    counts = next(folder.rglob("*.gcda"))
    report = json.loads(
        run([gcc.with_name("gcov"), "--conditions", "--json-format", "--stdout", counts], folder)
    )
    lines = next(file["lines"] for file in report["files"] if Path(file["file"]).name == source.name)
    conditions = [condition for line in lines for condition in line["conditions"]]
    return sum(one["covered"] for one in conditions), sum(one["count"] for one in conditions)


def by_every_input(gcc: Path, source: Path, folder: Path) -> tuple[int, int]:
    names = re.findall(r"^int (\w+)\(", source.read_text(), flags=re.MULTILINE)
    calls = "".join(f"{name}(n & 255, n >> 8 & 255, n >> 16);" for name in names)
    (folder / "all.c").write_text(
        f'#include "{source}"\nint main(void) {{ for (int n = 0; n < 1 << 17; n++) {{ {calls} }} }}\n'
    )
    run([gcc, "-w", *FLAGS, "all.c", "-o", "all"], folder)
    run(["./all"], folder)
    return outcomes_covered(gcc, folder, source)


def compare(logicov: Path, gcc: Path, source: Path) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        best, total = by_every_input(gcc, source, Path(scratch))
        project = Path(scratch, "suite")
        run(
            [logicov, "generate", source, "-o", project, "--criterion", "mcdc-masking", "--budget", "60"],
            Path(),
        )
        runtime = run([gcc, "-print-file-name=libgcov.a"], project).strip()
        # Only the unit is built by GCC, since this GCC need not be able to link the system's GoogleTest.
        run([gcc, "-w", *FLAGS, "-c", *project.glob("*_unit.c"), "-o", "unit.o"], project)
        libraries = [runtime, "-lgtest_main", "-lgtest"]
        run(["clang++-19", *project.glob("*_test.cpp"), "unit.o", *libraries, "-o", "tests"], project)
        run(["./tests"], project)
        covered, _ = outcomes_covered(gcc, project, source)
        report = json.loads((project / "report.json").read_text())
    print(
        f"{source.name:14} every input {best}/{total}  suite {covered}/{total}  "
        f"claimed {report['summary']['mcdc-masking']['covered']}  {len(report['tests'])} tests",
        flush=True,
    )
    return covered == best


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logicov", type=Path)
    parser.add_argument("gcc", type=Path, help="with its gcov beside it")
    parser.add_argument("sources", type=Path, nargs="+")
    args = parser.parse_args()
    with ThreadPoolExecutor(2) as pool:
        results = list(
            pool.map(
                lambda one: compare(args.logicov.resolve(), args.gcc.absolute(), one.resolve()), args.sources
            )
        )
    print(f"{sum(results)} of {len(results)} suites cover as much as every input does")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
