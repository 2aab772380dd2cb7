#!/usr/bin/env python3
"""Show how the cost of `logicov table` grows from 8 to 256 clauses.

Each line gives the processor time, its ratio to the line above (half as many clauses), and the
size of the suite beside the proved lower bound.
"""

import argparse
import json
import random
import resource
import subprocess
from collections.abc import Callable
from pathlib import Path

SIZES = [8, 16, 32, 64, 128, 256]


def chain(names: list[str]) -> str:
    return " && ".join(names)


def pairs(names: list[str]) -> str:
    return " || ".join(f"({a} && {b})" for a, b in zip(names[::2], names[1::2], strict=True))


def tree(names: list[str]) -> str:
    """A random tree of `&&`, `||` and `!` that is the same on every run."""
    chance = random.Random(len(names))

    def build(part: list[str]) -> str:
        if len(part) == 1:
            return chance.choice(["", "", "!"]) + part[0]
        cut = chance.randrange(1, len(part))
        return f"({build(part[:cut])} {chance.choice(['&&', '||'])} {build(part[cut:])})"

    return build(names)


def repeats(names: list[str]) -> str:
    """The same, with every eighth clause used again a few places later."""
    longer = []
    for index, name in enumerate(names):
        longer += [name, names[index - 3]] if index % 8 == 7 else [name]
    return tree(longer)


SHAPES: list[Callable[[list[str]], str]] = [chain, pairs, tree, repeats]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(logicov: Path, expression: str, criterion: str, runs: int) -> tuple[float, str]:
    """The least processor time of `runs` runs, and what they answered."""
    command = [str(logicov), "table", expression, "--criterion", criterion, "--format", "json"]
    times = []
    for _ in range(runs):
        start = children_seconds()
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        times.append(children_seconds() - start)
    if result.returncode != 0:
        return min(times), result.stderr.strip()
    answer = json.loads(result.stdout)
    return min(times), f"{len(answer['tests'])} tests, at least {answer['lower_bound']}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logicov", type=Path)
    parser.add_argument("--criterion", default="mcdc,racc", help="a list, with commas")
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 10))
    args = parser.parse_args()
    for criterion in args.criterion.split(","):
        for shape in SHAPES:
            print(f"{criterion}, {shape.__name__}")
            before = 0.0
            for size in SIZES:
                expression = shape([f"c{number}" for number in range(size)])
                seconds, outcome = measure(args.logicov.resolve(), expression, criterion, args.runs)
                ratio = f"x{seconds / before:.1f}" if before else ""
                print(f"  {size:3} clauses  {seconds:6.2f} s  {ratio:>5}  {outcome}", flush=True)
                before = seconds


if __name__ == "__main__":
    main()
