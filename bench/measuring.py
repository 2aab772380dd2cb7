"""What the benchmarks share: running programs, and building a generated suite."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

Words = Sequence[str | Path]


def run(words: Words, folder: Path, variables: Mapping[str, str] | None = None) -> str:
    """Return the program's output, or stop the benchmark with its errors."""
    environment = {**os.environ, **(variables or {})}
    done = subprocess.run(
        words, cwd=folder, env=environment, capture_output=True, text=True, errors="replace", check=False
    )
    if done.returncode != 0:
        raise SystemExit(f"{words[0]} failed in {folder}:\n{(done.stdout + done.stderr)[-2000:]}")
    return done.stdout


def build_suite(project: Path, c_compiler: str | Path, c_flags: Words, link_flags: Words) -> Path:
    """Build a generated project of one unit in its folder `build`, and return the test program."""
    options = [
        f"-DCMAKE_C_COMPILER={c_compiler}",
        "-DCMAKE_CXX_COMPILER=clang++-19",
        f"-DCMAKE_C_FLAGS={' '.join(map(str, c_flags))}",
        f"-DCMAKE_CXX_STANDARD_LIBRARIES={' '.join(map(str, link_flags))}",
    ]
    run(["cmake", "-G", "Ninja", "-B", "build", *options], project)
    run(["cmake", "--build", "build"], project)
    return next((project / "build").glob("*_test"))
