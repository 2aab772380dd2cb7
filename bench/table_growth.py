#!/usr/bin/env python3
"""Show how the cost of `logicov table` grows from 8 to 256 clauses.

Each line gives the processor time, its ratio to the line above (half as many clauses), its ratio to
the time that `clang -fsyntax-only` takes on the same predicate in the same run, and the size of the
suite beside the proved lower bound.
"""

import argparse
import itertools
import json
import random
import re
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


def typed(names: list[str]) -> str:
    """A random tree of comparisons, each of its own variable."""
    return tree([f"({name} > {index})" for index, name in enumerate(names)])


SHAPES: list[Callable[[list[str]], str]] = [chain, pairs, tree, repeats, typed]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command: list[str], runs: int, text: str = "") -> tuple[float, str]:
    """The least processor time of `runs` runs that get `text` as input, and what they printed."""
    times = []
    for _ in range(runs):
        start = children_seconds()
        result = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True)
        times.append(children_seconds() - start)
    return min(times), result.stdout


def as_function(expression: str) -> str:
    names = sorted(set(re.findall(r"c\d+", expression)))
    return f"int f(int {', int '.join(names)}) {{ return {expression}; }}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logicov", type=Path)
    parser.add_argument("--clang", default="clang-19")
    parser.add_argument("--criterion", default="mcdc,racc", help="a list, with commas")
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 10))
    args = parser.parse_args()
    peer = [args.clang, "-fsyntax-only", "-w", "-x", "c", "-"]
    for criterion, shape in itertools.product(args.criterion.split(","), SHAPES):
        print(f"{criterion}, {shape.__name__}")
        table = [str(args.logicov.resolve()), "table", "--criterion", criterion, "--format", "json"]
        before = 0.0
        for size in SIZES:
            expression = shape([f"c{number}" for number in range(size)])
            seconds, output = timed([*table, expression], args.runs)
            peer_seconds, _ = timed(peer, args.runs, as_function(expression))
            answer = json.loads(output)
            growth = f"x{seconds / before:.1f}" if before else ""
            print(
                f"  {size:3} clauses  {seconds:6.2f} s  {growth:>5}  {seconds / peer_seconds:5.1f} x clang  "
                f"{len(answer['tests'])} tests, at least {answer['lower_bound']}",
                flush=True,
            )
            before = seconds


if __name__ == "__main__":
    main()
