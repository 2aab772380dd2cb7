#!/usr/bin/env python3
"""Time the probes on zlib. Then measure its own tests, top them up and measure again, beside llvm-cov."""

import argparse
import os
import statistics
import tempfile
from pathlib import Path

from measuring import COVERAGE, Words, absolute, llvm_coverage, report_in, run, seconds_of

NAMES = "adler32 compress crc32 deflate infback inffast inflate inftrees trees uncompr zutil".split()
FILE_NAMES = "gzclose gzlib gzread gzwrite".split()
FLAGS = ["-w", "-DHAVE_UNISTD_H"]
# A static function's profile is named after the main file, which a generated suite changes.
CLANG = ["clang-19", *COVERAGE, "-Xclang", "-main-file-name", "-Xclang", "zlib"]


def build(compiler: Words, zlib: Path, folder: Path, programs: list[str]) -> None:
    folder.mkdir()
    run([*compiler, *FLAGS, "-c", *(zlib / f"{name}.c" for name in NAMES + FILE_NAMES)], folder)
    objects = sorted(folder.glob("*.o"))
    for name in programs:
        run(["clang-19", *FLAGS, f"-I{zlib}", "-c", zlib / "test" / f"{name}.c"], folder)
        run([*compiler, f"{name}.o", *objects, "-o", name], folder)


def build_suite(compiler: Words, suite: Path, folder: Path) -> list[Path]:
    variables = {"CC": " ".join(map(str, compiler)), "CXX": "clang++-19", "LDFLAGS": COVERAGE[0]}
    run(["cmake", "-G", "Ninja", "-S", suite, "-B", "suite"], folder, variables)
    run(["cmake", "--build", "suite"], folder, {"LLVM_PROFILE_FILE": os.devnull})
    return sorted((folder / "suite").glob("*_test"))


def top_up(logicov: Path, zlib: Path, budget: str, scratch: Path) -> None:
    ours, theirs, suite = scratch / "ours", scratch / "theirs", scratch / "suite"
    sources = [zlib / f"{name}.c" for name in NAMES]
    tests = ["example", "infcover"]

    def row(title: str, added: list[Path], llvm_programs: list[Path]) -> None:
        for program in added:
            folder = ours if ours in program.parents else theirs
            run([program], folder, {"LLVM_PROFILE_FILE": "%m.profraw"})
        options = ["--budget", "0.1", "-j", "2", "--exclude", "*/gz*.c"]
        run([logicov, "measure", "logicov-traces", "-o", ".", *options], ours)
        counts = report_in(ours)["summary"]["mcdc"]
        files = llvm_coverage(llvm_programs, theirs)["files"]
        summaries = [file["summary"] for file in files if Path(file["filename"]) in sources]
        cells = [
            "/".join(
                str(sum(summary[kind][field] for summary in summaries)) for field in ("covered", "count")
            )
            for kind in ("mcdc", "branches")
        ]
        print(f"| {title} | {counts['covered']}/{sum(counts.values())} | {' | '.join(cells)} |", flush=True)

    build([logicov, "cc"], zlib, ours, tests)
    build(CLANG, zlib, theirs, tests)
    print("| Tests | logicov: MC/DC | llvm-cov: MC/DC | Branches |\n|---|---|---|---|")
    own = [theirs / name for name in tests]
    row("zlib's own", [*(ours / name for name in tests), *own], own)

    options = ["--have", "logicov-traces", "--budget", budget, "-j", "2"]
    run([logicov, "generate", *sources, "-o", suite, *options, "--", *FLAGS], ours)
    added = build_suite(CLANG, suite, theirs)
    title = f"With {len(report_in(suite)['tests'])} more"
    row(title, [*build_suite([logicov, "cc"], suite, ours), *added], own + added)


def time_probes(logicov: Path, zlib: Path, scratch: Path) -> None:
    ours, theirs = scratch / "fast_ours", scratch / "fast_theirs"
    build([logicov, "cc", "-O2"], zlib, ours, ["minigzip"])
    build([*CLANG, "-O2"], zlib, theirs, ["minigzip"])
    for folder in (ours, theirs):
        (folder / "text").write_bytes(b"".join(file.read_bytes() for file in sorted(zlib.glob("*.[ch]"))) * 5)
    rounds = [
        [
            seconds_of(["./minigzip", *words], ours) / seconds_of(["./minigzip", *words], theirs)
            for words in steps
        ]
        for steps in [[["text"], ["-d", "text.gz"]]] * 9
    ]
    packing, unpacking = map(statistics.median, zip(*rounds, strict=True))
    print(f"Time against Clang's MC/DC coverage: {packing:.2f} to compress, {unpacking:.2f} to expand")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logicov", type=absolute)
    parser.add_argument("zlib", type=absolute, help="zlib's source folder")
    parser.add_argument("--budget", default="10", help="seconds for each file")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        time_probes(args.logicov, args.zlib, Path(scratch))
        top_up(args.logicov, args.zlib, args.budget, Path(scratch))


if __name__ == "__main__":
    main()
