#!/usr/bin/env python3
"""Compare the coverage of logicov's suites with libFuzzer's, in the same run and on the same budget.

The manifest is a JSON list of units, each with a "name", a "source" and its "flags". A unit lies in
UNITS/NAME. HARNESSES/NAME.c includes its source, defines INPUT_SIZE, and is libFuzzer's entry point;
logicov never sees it. All figures come from llvm-cov.
"""

import argparse
import json
import re
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, dataclass
from pathlib import Path

from measuring import COVERAGE, absolute, llvm_coverage, report_in, run

SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize=shift-base", "-fno-sanitize-recover=all"]

# Each input runs in a child, so that one that crashes costs only itself.
REPLAY = """
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
int main(int count, char **paths) {
  for (int index = 1; index < count; index++) {
    if (fork() != 0) { wait(NULL); continue; }
    static unsigned char data[INPUT_SIZE];
    fread(data, 1, sizeof data, fopen(paths[index], "rb"));
    alarm(2);
    LLVMFuzzerTestOneInput(data, sizeof data);
    exit(0);
  }
}
"""


@dataclass(frozen=True)
class Unit:
    name: str
    source: Path
    folder: Path
    flags: list[str]
    harness: Path


@dataclass(frozen=True)
class Score:
    conditions: int
    all_conditions: int
    branches: int
    all_branches: int
    inputs: int
    seconds: float

    def cells(self) -> str:
        return (
            f"{self.conditions}/{self.all_conditions} | {self.branches}/{self.all_branches} | "
            f"{self.inputs} | {self.seconds:.0f}"
        )


def score(unit: Unit, command: list[Path], folder: Path, inputs: int, seconds: float) -> Score:
    run(command, folder, {"LLVM_PROFILE_FILE": str(folder / "%m.profraw"), "ASAN_OPTIONS": "detect_leaks=0"})
    files = llvm_coverage(command[:1], folder)["files"]
    summary = next(file["summary"] for file in files if Path(file["filename"]).resolve() == unit.source)
    mcdc, branches = summary["mcdc"], summary["branches"]
    return Score(mcdc["covered"], mcdc["count"], branches["covered"], branches["count"], inputs, seconds)


def with_logicov(logicov: Path, unit: Unit, budget: int, folder: Path) -> Score:
    start = time.monotonic()
    run(
        [logicov, "generate", unit.source, "-o", folder, "--budget", str(budget), "--", *unit.flags],
        unit.folder,
    )
    seconds = time.monotonic() - start
    flags = " ".join(COVERAGE + SANITIZERS)
    variables = {"CC": "clang-19", "CXX": "clang++-19", "CFLAGS": flags, "CXXFLAGS": flags}
    run(["cmake", "-G", "Ninja", "-B", "build"], folder, variables)
    run(["cmake", "--build", "build"], folder)
    program = next((folder / "build").glob("*_test"))
    tests = report_in(folder)["tests"]
    return score(unit, [program], folder, len(tests), seconds)


def with_libfuzzer(unit: Unit, budget: int, folder: Path) -> Score:
    corpus = folder / "corpus"
    corpus.mkdir(parents=True)
    harness = unit.harness.read_text()
    size = int(re.findall(r"#define INPUT_SIZE (\d+)", harness)[-1])
    (corpus / "zeros").write_bytes(bytes(size))
    (folder / "replay.c").write_text(f'#include "{unit.harness}"\n{REPLAY}')
    clang = ["clang-19", "-w", "-I.", *unit.flags]
    run([*clang, "-O1", "-fsanitize=fuzzer", unit.harness, "-o", folder / "fuzzer"], unit.folder)
    run([*clang, *COVERAGE, folder / "replay.c", "-lm", "-o", folder / "replay"], unit.folder)

    # A crash ends libFuzzer, which then goes on from its corpus with another seed.
    deadline, seed = time.monotonic() + budget, 0
    while (left := round(deadline - time.monotonic())) > 0:
        seed += 1
        options = ["-use_value_profile=1", "-len_control=0", "-timeout=1", "-symbolize=0"]
        options += [f"-seed={seed}", f"-max_len={size}", f"-max_total_time={left}"]
        subprocess.run(["./fuzzer", "corpus", *options], cwd=folder, capture_output=True, check=False)
    inputs = sorted(corpus.iterdir())
    return score(unit, [folder / "replay", *inputs], folder, len(inputs), budget)


def compare(logicov: Path, unit: Unit, budget: int) -> tuple[Score, Score]:
    with tempfile.TemporaryDirectory() as scratch:
        ours = with_logicov(logicov, unit, budget, Path(scratch, "logicov"))
        return ours, with_libfuzzer(unit, budget, Path(scratch, "libfuzzer"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("logicov", "manifest", "units", "harnesses"):
        parser.add_argument(name, type=absolute)
    parser.add_argument("--budget", type=int, default=20, help="seconds for each unit and tool")
    args = parser.parse_args()
    units = []
    for entry in json.loads(args.manifest.read_text()):
        name, folder = entry["name"], args.units / entry["name"]
        if entry["source"].endswith(".c"):
            units.append(
                Unit(name, folder / entry["source"], folder, entry["flags"], args.harnesses / f"{name}.c")
            )
    with ThreadPoolExecutor(2) as pool:
        scores = list(pool.map(lambda unit: compare(args.logicov, unit, args.budget), units))

    print("| Unit | MC/DC | Branches | Tests | Seconds | libFuzzer: MC/DC | Branches | Inputs | Seconds |")
    print("|---" * 9 + "|")
    for unit, (ours, theirs) in zip(units, scores, strict=True):
        print(f"| {unit.name} | {ours.cells()} | {theirs.cells()} |")
    totals = [Score(*map(sum, zip(*map(astuple, side), strict=True))) for side in zip(*scores, strict=True)]
    print(f"| Total | {totals[0].cells()} | {totals[1].cells()} |")


if __name__ == "__main__":
    main()
