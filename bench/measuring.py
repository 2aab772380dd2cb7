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
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize=shift-base", "-fno-sanitize-recover=all"]


def absolute(text: str) -> Path:
    return Path(text).resolve()


def attempt(
    words: Words,
    folder: Path,
    variables: Mapping[str, str] | None = None,
    text: str = "",
    seconds: float | None = None,
) -> subprocess.CompletedProcess[str]:
    """Run a program with the text as its input. One that takes longer than the seconds has failed."""
    environment = {**os.environ, **(variables or {})}
    try:
        return subprocess.run(
            words,
            cwd=folder,
            env=environment,
            input=text,
            timeout=seconds,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(words, 1, "", f"no end after {seconds} s")


def run(words: Words, folder: Path, variables: Mapping[str, str] | None = None, text: str = "") -> str:
    """Return the program's output, or stop the benchmark with its errors."""
    done = attempt(words, folder, variables, text)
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


def profiling(folder: Path) -> dict[str, str]:
    """Return the variables with which test programs leave their raw profiles in the folder."""
    return {"LLVM_PROFILE_FILE": str(folder / "%m.profraw"), "ASAN_OPTIONS": "detect_leaks=0"}


def precompile(suite: Path, folder: Path, flags: Sequence[str] = ()) -> Path:
    """Compile the header that all suites share, which is most of what a test file costs."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "shared.h").write_text((suite / "logicov.h").read_text())
    options = ["-w", "-fpch-instantiate-templates", *flags]
    run(["clang++-19", *options, "-x", "c++-header", "shared.h", "-o", "shared.pch"], folder)
    return folder / "shared.pch"


def build_suite(suite: Path, header: Path, flags: Sequence[str] = (), jobs: int = 1) -> list[Path]:
    """Build with the suite's own CMakeLists.txt and return its programs. One that does not build is missing.

    Only the C units get coverage. The header must have been precompiled with the same flags.
    """
    # The precompiled copy stands in for the suite's own.
    (suite / "logicov.h").write_text("")
    (suite / "header.cmake").write_text(
        f'add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-include-pch;{header}>")\n'
    )
    variables = {
        "CC": "clang-19",
        "CXX": "clang++-19",
        "CFLAGS": " ".join([*COVERAGE, *flags]),
        "CXXFLAGS": " ".join(flags),
        "LDFLAGS": f"{COVERAGE[0]} -fuse-ld=lld",
    }
    options = [f"-DCMAKE_PROJECT_INCLUDE={suite}/header.cmake"]
    options += ["-DCMAKE_GTEST_DISCOVER_TESTS_DISCOVERY_MODE=PRE_TEST"]
    run(["cmake", "-G", "Ninja", "-B", "build", *options], suite, variables)
    done = attempt(["ninja", "-C", "build", "-k", "0", "-j", str(jobs)], suite)
    (suite / "build.log").write_text(done.stdout)
    targets = run(["ninja", "-C", "build", "-t", "targets", "all"], suite).splitlines()
    return sorted(suite / "build" / line.split(":")[0] for line in targets if "EXECUTABLE_LINKER" in line)
