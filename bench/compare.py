#!/usr/bin/env python3
"""Compare the coverage of logicov's suites with libFuzzer's, in the same run and on the same budget."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, dataclass
from pathlib import Path

from corpus_units import Unit, fuzz_with_libfuzzer, generate, parser_for_units, summary_after, units_of
from measuring import COVERAGE, SANITIZERS, report_in, run


@dataclass(frozen=True)
class Score:
    conditions: int
    all_conditions: int
    branches: int
    all_branches: int
    inputs: int
    seconds: float

    def cells(self) -> str:
        return (
            f"{self.conditions}/{self.all_conditions} | {self.branches}/{self.all_branches} | "
            f"{self.inputs} | {self.seconds:.0f}"
        )


def score(unit: Unit, command: list[Path], folder: Path, inputs: int, seconds: float) -> Score:
    summary = summary_after(unit, command, folder)
    mcdc, branches = summary["mcdc"], summary["branches"]
    return Score(mcdc["covered"], mcdc["count"], branches["covered"], branches["count"], inputs, seconds)


def with_logicov(logicov: Path, unit: Unit, budget: int, folder: Path) -> Score:
    seconds = generate(logicov, unit, budget, folder)
    flags = " ".join(COVERAGE + SANITIZERS)
    variables = {"CC": "clang-19", "CXX": "clang++-19", "CFLAGS": flags, "CXXFLAGS": flags}
    run(["cmake", "-G", "Ninja", "-B", "build"], folder, variables)
    run(["cmake", "--build", "build"], folder)
    program = next((folder / "build").glob("*_test"))
    tests = report_in(folder)["tests"]
    return score(unit, [program], folder, len(tests), seconds)


def with_libfuzzer(unit: Unit, budget: int, folder: Path) -> Score:
    inputs = fuzz_with_libfuzzer(unit, budget, folder)
    return score(unit, [folder / "replay", *inputs], folder, len(inputs), budget)


def compare(logicov: Path, unit: Unit, budget: int) -> tuple[Score, Score]:
    with tempfile.TemporaryDirectory() as scratch:
        ours = with_logicov(logicov, unit, budget, Path(scratch, "logicov"))
        return ours, with_libfuzzer(unit, budget, Path(scratch, "libfuzzer"))


def main() -> None:
    parser = parser_for_units(__doc__)
    parser.add_argument("--budget", type=int, default=20, help="seconds for each unit and tool")
    args = parser.parse_args()
    units = [unit for unit in units_of(args) if not unit.is_cpp]
    with ThreadPoolExecutor(2) as pool:
        scores = list(pool.map(lambda unit: compare(args.logicov, unit, args.budget), units))

    print("| Unit | MC/DC | Branches | Tests | Seconds | libFuzzer: MC/DC | Branches | Inputs | Seconds |")
    print("|---" * 9 + "|")
    for unit, (ours, theirs) in zip(units, scores, strict=True):
        print(f"| {unit.name} | {ours.cells()} | {theirs.cells()} |")
    totals = [Score(*map(sum, zip(*map(astuple, side), strict=True))) for side in zip(*scores, strict=True)]
    print(f"| Total | {totals[0].cells()} | {totals[1].cells()} |")


if __name__ == "__main__":
    main()
