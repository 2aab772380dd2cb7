"""The units of a benchmark corpus, and libFuzzer on their harnesses."""

import argparse
import json
import re
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measuring import COVERAGE, Words, absolute, attempt, llvm_coverage, profiling, run, seconds_of

LAYOUT = """The manifest is a JSON list of units, each with a "name", a "source" and its "flags". A unit
lies in UNITS/NAME. HARNESSES/NAME.c includes its source, defines INPUT_SIZE, and is libFuzzer's entry point;
logicov never sees it. All figures come from llvm-cov."""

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


def parser_for_units(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, epilog=LAYOUT)
    for name in ("logicov", "manifest", "units", "harnesses"):
        parser.add_argument(name, type=absolute)
    return parser


def c_units(args: argparse.Namespace) -> list[Unit]:
    units = []
    for entry in json.loads(args.manifest.read_text()):
        name, folder = entry["name"], args.units / entry["name"]
        if entry["source"].endswith(".c"):
            units.append(
                Unit(name, folder / entry["source"], folder, entry["flags"], args.harnesses / f"{name}.c")
            )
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


def fuzz(unit: Unit, budget: int, folder: Path) -> dict[Path, float]:
    """Return libFuzzer's inputs, each with the seconds after which it was found. FOLDER/replay runs them."""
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
    start = time.time()
    deadline, seed = time.monotonic() + budget, 0
    while (left := round(deadline - time.monotonic())) > 0:
        seed += 1
        options = ["-use_value_profile=1", "-len_control=0", "-timeout=1", "-symbolize=0", "-reduce_inputs=0"]
        options += [f"-seed={seed}", f"-max_len={size}", f"-max_total_time={left}"]
        attempt(["./fuzzer", "corpus", *options], folder)
    return {path: path.stat().st_mtime - start for path in sorted(corpus.iterdir())}
