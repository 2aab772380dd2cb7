#!/usr/bin/env python3
"""Measure how `logicov generate` scales: with workers, with nothing changed, and with more functions.

The functions are random, and small enough to be settled before the budget. Each figure is the median of
ratios between runs that follow each other.
"""

import argparse
import json
import random
import resource
import shutil
import statistics
import tempfile
from pathlib import Path

from measuring import absolute, report_in, seconds_of


def function_text(name: str, dice: random.Random) -> str:
    def clause() -> str:
        left, right = dice.sample("abcd", 2)
        return (
            f"({left} {dice.choice('+-^&')} {right}) {dice.choice(['<', '>', '=='])} {dice.randrange(2000)}"
        )

    def predicate() -> str:
        return f"{clause()} && ({clause()} || {clause()})"

    body = "".join(f"  if ({predicate()}) return {number};\n" for number in range(3))
    return f"int {name}(short a, short b, short c, short d) {{\n{body}  return -1;\n}}\n"


def write_project(folder: Path, files: int, functions: int) -> Path:
    folder.mkdir()
    dice = random.Random(1)
    names = [f"unit{number}.c" for number in range(files)]
    for name in names:
        (folder / name).write_text("".join(function_text(f"f{number}", dice) for number in range(functions)))
    commands = [{"directory": str(folder), "file": name, "arguments": ["cc", "-c", name]} for name in names]
    (folder / "compile_commands.json").write_text(json.dumps(commands))
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logicov", type=absolute)
    parser.add_argument("--functions", type=int, default=40, help="in the small unit")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()

    def seconds(folder: Path, workers: int = 1, *, is_fresh: bool = True) -> float:
        if is_fresh:
            shutil.rmtree(folder / "out", ignore_errors=True)
        options = ["-p", ".", "-o", "out", "-j", str(workers), "--budget", "3600"]
        taken = seconds_of([args.logicov, "generate", *options], folder)
        if any(unit["cut_short"] for unit in report_in(folder / "out")["units"]):
            raise SystemExit(f"{folder.name} was cut short")
        return taken

    with tempfile.TemporaryDirectory() as scratch:
        small = write_project(Path(scratch, "small"), 1, args.functions)
        large = write_project(Path(scratch, "large"), 1, 10 * args.functions)
        spread = write_project(Path(scratch, "spread"), 10, args.functions)
        rounds = []
        for _ in range(args.rounds):
            few, many, again = seconds(small), seconds(large), seconds(large, is_fresh=False)
            rounds.append(
                [many / seconds(large, 2), seconds(spread) / seconds(spread, 2), again / many, many / few]
            )
    one, ten, rerun, growth = map(statistics.median, zip(*rounds, strict=True))
    print(f"Two workers against one: {one:.2f} times as fast on one file, {ten:.2f} on ten")
    print(f"A rerun with nothing changed: {rerun:.1%} of the first run")
    print(f"{10 * args.functions} functions against {args.functions}: {growth:.1f} times the time")
    print(f"The largest process: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024} MiB")


if __name__ == "__main__":
    main()
