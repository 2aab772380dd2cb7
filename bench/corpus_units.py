"""The units of a benchmark corpus, and libFuzzer and AFL++ on their harnesses."""

import argparse
import json
import re
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measuring import COVERAGE, Words, absolute, attempt, llvm_coverage, profiling, run, seconds_of

LAYOUT = """The manifest is a JSON list of units, each with a "name", a "source" and its "flags". A unit
lies in UNITS/NAME. HARNESSES/NAME.c or NAME.cpp includes its source, defines INPUT_SIZE, and is the fuzzers'
entry point; logicov never sees it. All figures come from llvm-cov."""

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

    @property
    def is_cpp(self) -> bool:
        return self.source.suffix != ".c"


def parser_for_units(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, epilog=LAYOUT)
    for name in ("logicov", "manifest", "units", "harnesses"):
        parser.add_argument(name, type=absolute)
    return parser


def units_of(args: argparse.Namespace) -> list[Unit]:
    units = []
    for entry in json.loads(args.manifest.read_text()):
        name, folder = entry["name"], args.units / entry["name"]
        source = folder / entry["source"]
        units.append(Unit(name, source, folder, entry["flags"], args.harnesses / f"{name}{source.suffix}"))
    return units


def generate(logicov: Path, unit: Unit, budget: float, folder: Path) -> float:
    """Return the seconds that it took."""
    return seconds_of(
        [logicov, "generate", unit.source, "-o", folder, "--budget", str(budget), "--", *unit.flags],
        unit.folder,
    )


def summary_after(unit: Unit, command: Words, folder: Path) -> Any:
    """Run the command, and return llvm-cov's summary of the unit for all runs in the folder so far."""
    run(command, folder, profiling(folder))
    files = llvm_coverage([Path(command[0])], folder)["files"]
    return next(file["summary"] for file in files if Path(file["filename"]).resolve() == unit.source)


def compile_harness(
    unit: Unit, compiler: str, options: Words, variables: dict[str, str] | None = None
) -> None:
    """The compiler is named as for C."""
    if unit.is_cpp:
        compiler = {"clang-19": "clang++-19", "afl-clang-fast": "afl-clang-fast++"}[compiler]
    standard = ["-std=gnu++17"] if unit.is_cpp else []
    run([compiler, "-w", "-I.", *standard, *unit.flags, *options, "-lm"], unit.folder, variables)


def prepare(unit: Unit, folder: Path) -> int:
    """Make FOLDER/replay, which runs inputs, and FOLDER/corpus with one of zeros. Return an input's size."""
    (folder / "corpus").mkdir(parents=True)
    size = int(re.findall(r"#define INPUT_SIZE (\d+)", unit.harness.read_text())[-1])
    (folder / "corpus/zeros").write_bytes(bytes(size))
    replay = folder / f"replay{unit.source.suffix}"
    replay.write_text(f'#include "{unit.harness}"\n{REPLAY}')
    compile_harness(unit, "clang-19", [*COVERAGE, replay, "-o", folder / "replay"])
    return size


def fuzz_with_afl(unit: Unit, budget: int, folder: Path) -> dict[Path, float]:
    """The same as `fuzz_with_libfuzzer`, by AFL++ with comparison logging."""
    size = prepare(unit, folder)
    builds: dict[str, dict[str, str]] = {"fuzzer": {}, "cmplog": {"AFL_LLVM_CMPLOG": "1"}}
    for program, variables in builds.items():
        options: Words = ["-O1", "-fsanitize=fuzzer", unit.harness, "-o", folder / program]
        compile_harness(unit, "afl-clang-fast", options, variables)
    settings = ["NO_UI", "SKIP_CPUFREQ", "NO_AFFINITY", "I_DONT_CARE_ABOUT_MISSING_CRASHES", "DISABLE_TRIM"]
    options = ["-i", "corpus", "-o", "out", "-c", "./cmplog", "-l", "2", "-s", "1", "-G", str(size)]
    run(
        ["afl-fuzz", *options, "-V", str(budget), "--", "./fuzzer"],
        folder,
        {f"AFL_{name}": "1" for name in settings},
    )
    inputs = sorted(folder.glob("out/default/queue/id*"))
    return {path: int(re.findall(r"time:(\d+)", path.name)[0]) / 1000 for path in inputs}


def fuzz_with_libfuzzer(unit: Unit, budget: int, folder: Path) -> dict[Path, float]:
    """Return the inputs, each with the seconds after which it was found. FOLDER/replay runs them."""
    size = prepare(unit, folder)
    corpus = folder / "corpus"
    compile_harness(unit, "clang-19", ["-O1", "-fsanitize=fuzzer", unit.harness, "-o", folder / "fuzzer"])

    # A crash ends libFuzzer, which then goes on from its corpus with another seed.
    start = time.time()
    deadline, seed = time.monotonic() + budget, 0
    while (left := round(deadline - time.monotonic())) > 0:
        seed += 1
        options = ["-use_value_profile=1", "-len_control=0", "-timeout=1", "-symbolize=0", "-reduce_inputs=0"]
        options += [f"-seed={seed}", f"-max_len={size}", f"-max_total_time={left}"]
        # Its handler for a time-out can deadlock.
        attempt(["./fuzzer", "corpus", *options], folder, seconds=left + 2)
    return {path: path.stat().st_mtime - start for path in sorted(corpus.iterdir())}
