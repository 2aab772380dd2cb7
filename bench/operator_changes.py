#!/usr/bin/env python3
"""Hold a mutation suite against real edits of the source.

Each FILE has functions `int fN(signed char, unsigned char, _Bool)`, each of which starts at the margin and
ends with a brace there. Every relational and Boolean operator is changed in turn. The changed function is
compiled under UBSan and run on every input, to learn whether it can alter a result. Then the suite must fail
on it, and must not call it equivalent.
"""

import argparse
import re
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from measuring import Words, absolute, attempt, report_in, run

RELATIONS = ["<", "<=", ">", ">=", "==", "!="]
COMPILE = [
    "clang-19",
    "-w",
    "-shared",
    "-fPIC",
    "-nostdlib",
    "-fuse-ld=lld",
    "-fsanitize=undefined",
    "-fsanitize-trap=undefined",
]
SECONDS = 2
DRIVER = """#include <dlfcn.h>
typedef int (*Function)(signed char, unsigned char, _Bool);
int main(int count, char** words) {
  Function first = dlsym(dlopen(words[1], RTLD_NOW), words[3]);
  Function second = dlsym(dlopen(words[2], RTLD_NOW), words[3]);
  for (int input = 0; input < 1 << 17; ++input) {
    if (first(input, input >> 8, input >> 16) != second(input, input >> 8, input >> 16)) return 1;
  }
  return 0;
}
"""


@dataclass
class Edit:
    function: str
    text: str
    line: int
    column: int
    operator: str


def edits_of(source: str) -> Iterator[Edit]:
    for function in re.finditer(r"^int (f\d+)\(.*?^}", source, re.MULTILINE | re.DOTALL):
        text = function[0]
        for sign in re.finditer(r"&&|\|\||[<>=!]=|<|>|!(?=on)", text):
            before = source[: function.start() + sign.start()]
            others = {"&&": ["||"], "||": ["&&"], "!": [""]}.get(sign[0], RELATIONS)
            for other in set(others) - {sign[0]}:
                changed = text[: sign.start()] + other + text[sign.end() :]
                yield Edit(
                    function[1], changed, before.count("\n") + 1, len(before) - before.rfind("\n"), other
                )


def check(logicov: Path, source: Path, folder: Path, budget: str, jobs: int) -> bool:
    def fails(command: Words, preload: str = "") -> bool:
        return attempt(command, folder, {"LD_PRELOAD": preload}, seconds=SECONDS).returncode != 0

    run([logicov, "generate", source, "-o", ".", "--criterion", "mcdc,mutation", "--budget", budget], folder)
    report = report_in(folder)
    mutants = [entry for entry in report["requirements"] if entry["criterion"] == "mutation"]
    original, driver, suite = folder / "original.so", folder / "driver", folder / "suite"
    run([*COMPILE, source, "-o", original], folder)
    run(["clang-19", "-O2", "-x", "c", "-", "-o", driver], folder, text=DRIVER)
    run(["clang++-19", f"{source.stem}_test.cpp", original, "-lgtest_main", "-lgtest", "-o", suite], folder)
    if fails([suite]):
        sys.exit(f"{source.name}: the suite fails on the original")

    def is_called_equivalent(edit: Edit) -> bool:
        return any(
            (entry["line"], entry["column"], entry["status"]) == (edit.line, edit.column, "infeasible")
            and (edit.operator not in RELATIONS or f" {edit.operator} " in entry["mutant"]["replacement"])
            and entry["mutant"]["operator"] in ("relational", "boolean", "negation")
            for entry in mutants
        )

    def judge(edit: Edit) -> str:
        with tempfile.NamedTemporaryFile(suffix=".so") as changed:
            run([*COMPILE, "-x", "c", "-", "-o", changed.name], folder, text=edit.text)
            if not fails([driver, original, changed.name, edit.function]):
                return "proved equivalent" if is_called_equivalent(edit) else "equivalent, unproved"
            if is_called_equivalent(edit) or not fails([suite], changed.name):
                print(f"{source}:{edit.line}:{edit.column}: `{edit.operator}` alters a result, and is missed")
                return "WRONG"
            return "killed"

    with ThreadPoolExecutor(jobs) as pool:
        outcomes = list(pool.map(judge, edits_of(source.read_text())))
    counts = {outcome: outcomes.count(outcome) for outcome in sorted(set(outcomes))}
    print(
        source.name,
        counts,
        f"{len(report['tests'])} tests; all mutants:",
        report["summary"]["mutation"],
        flush=True,
    )
    return "WRONG" not in counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logicov", type=absolute)
    parser.add_argument("files", type=absolute, nargs="+", metavar="FILE")
    parser.add_argument("--budget", default="600")
    parser.add_argument("-j", type=int, default=1)
    args = parser.parse_args()
    results = []
    for source in args.files:
        with tempfile.TemporaryDirectory() as folder:
            results.append(check(args.logicov, source, Path(folder), args.budget, args.j))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
