"""What the benchmarks share."""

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
