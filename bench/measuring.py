"""What the benchmarks share."""

import json
import os
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

Words = Sequence[str | Path]

COVERAGE = ["-fprofile-instr-generate", "-fcoverage-mapping", "-fcoverage-mcdc"]


def absolute(text: str) -> Path:
    return Path(text).resolve()


def run(words: Words, folder: Path, variables: Mapping[str, str] | None = None) -> str:
    """Return the program's output, or stop the benchmark with its errors."""
    environment = {**os.environ, **(variables or {})}
    done = subprocess.run(
        words, cwd=folder, env=environment, capture_output=True, text=True, errors="replace", check=False
    )
    if done.returncode != 0:
        raise SystemExit(f"{words[0]} failed in {folder}:\n{(done.stdout + done.stderr)[-2000:]}")
    return done.stdout


def seconds_of(words: Words, folder: Path) -> float:
    start = time.monotonic()
    run(words, folder)
    return time.monotonic() - start


def report_in(folder: Path) -> Any:
    return json.loads((folder / "report.json").read_text())


def llvm_coverage(programs: Sequence[Path], folder: Path) -> Any:
    """Return llvm-cov's export of all the raw profiles in the folder."""
    run(["llvm-profdata-19", "merge", "-o", "merged", *folder.glob("*.profraw")], folder)
    others = [f"--object={program}" for program in programs[1:]]
    export = run(["llvm-cov-19", "export", programs[0], *others, "-instr-profile=merged"], folder)
    return json.loads(export)["data"][0]
