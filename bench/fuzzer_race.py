#!/usr/bin/env python3
"""Plot coverage against time for logicov, libFuzzer and AFL++, and tell how soon logicov matches them.

logicov starts afresh for each budget, until it has matched the better fuzzer. Its times include reading the
unit and writing the suite. The fuzzers' times leave out compiling the harness.
"""

import math
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpus_units import (
    Unit,
    fuzz_with_afl,
    fuzz_with_libfuzzer,
    generate,
    parser_for_units,
    summary_after,
    units_of,
)
from measuring import COVERAGE, absolute, build_suite, precompile, run

BUDGETS = [0.5, 1, 1.5, 3, 5, 20]
MOMENTS = [0.1, 0.25, 0.5, 1, 2, 5, 10]
FUZZERS = {"libFuzzer": fuzz_with_libfuzzer, "AFL++": fuzz_with_afl}
COLUMNS = 3
WIDTH, HEIGHT, MARGIN = 220, 130, 45
COLOURS = {"logicov": "#0072b2", "libFuzzer": "#d55e00", "AFL++": "#009e73"}


@dataclass(frozen=True)
class Point:
    seconds: float
    conditions: int
    branches: int
    share: float  # Of conditions and branches together.

    @staticmethod
    def of(seconds: float, summary: Any) -> "Point":
        mcdc, branches = summary["mcdc"], summary["branches"]
        share = (mcdc["covered"] + branches["covered"]) / (mcdc["count"] + branches["count"])
        return Point(seconds, mcdc["covered"], branches["covered"], share)


Race = dict[str, list[Point]]


def fuzzer_curve(tool: str, unit: Unit, seconds: int, folder: Path) -> list[Point]:
    waiting = FUZZERS[tool](unit, seconds, folder)
    curve = []
    for moment in [*(moment for moment in MOMENTS if moment < seconds), math.inf]:
        due = [path for path, found in waiting.items() if found <= moment]
        waiting = {path: found for path, found in waiting.items() if found > moment}
        curve.append(Point.of(min(moment, seconds), summary_after(unit, [folder / "replay", *due], folder)))
    return curve


def build_cpp_suite(suite: Path) -> list[Path]:
    """The tests of C++ may include the unit, so all of it gets coverage."""
    variables = {
        "CC": "clang-19",
        "CXX": "clang++-19",
        "CXXFLAGS": " ".join(COVERAGE),
        "LDFLAGS": "-fuse-ld=lld",
    }
    run(["cmake", "-G", "Ninja", "-B", "build"], suite, variables)
    run(["cmake", "--build", "build"], suite)
    return list((suite / "build").glob("*_test"))


def logicov_curve(logicov: Path, unit: Unit, goal: Point, folder: Path) -> list[Point]:
    curve: list[Point] = []
    header = None
    for budget in BUDGETS:
        suite = folder / str(budget)
        seconds = generate(logicov, unit, budget, suite)
        if unit.is_cpp:
            programs = build_cpp_suite(suite)
        else:
            header = header or precompile(suite, folder)
            programs = build_suite(suite, header)
        curve.append(Point.of(seconds, summary_after(unit, programs, suite)))
        # A run that has ended by itself gains nothing from a larger budget.
        if seconds < budget / 2 or time_to_reach(goal, curve):
            break
    return sorted(curve, key=lambda point: point.seconds)


def goal_of(curves: Race) -> Point:
    """The better fuzzer's end."""
    return max((curves[tool][-1] for tool in FUZZERS), key=lambda point: point.share)


def race(logicov: Path, unit: Unit, seconds: int) -> Race:
    with tempfile.TemporaryDirectory() as scratch:
        curves = {tool: fuzzer_curve(tool, unit, seconds, Path(scratch, tool)) for tool in FUZZERS}
        return {**curves, "logicov": logicov_curve(logicov, unit, goal_of(curves), Path(scratch, "logicov"))}


def time_to_reach(goal: Point, curve: list[Point]) -> float | None:
    reached = (
        point for point in curve if point.conditions >= goal.conditions and point.branches >= goal.branches
    )
    return next((point.seconds for point in reached), None)


def panel(title: str, curves: Race) -> str:
    points = [point for curve in curves.values() for point in curve]
    first, last = min(point.seconds for point in points), max(point.seconds for point in points)
    lowest = min(math.floor(10 * min(point.share for point in points)), 9) / 10

    def x(seconds: float) -> float:
        return round(WIDTH * math.log(seconds / first) / math.log(last / first), 1)

    def y(share: float) -> float:
        return round(HEIGHT * (1 - share) / (1 - lowest), 1)

    parts = [f'<text y="-8" font-weight="bold">{title}</text>']
    parts.append(f'<rect width="{WIDTH}" height="{HEIGHT}" fill="none" stroke="#999"/>')
    for share in (lowest, (lowest + 1) / 2, 1):
        parts.append(f'<text x="-4" y="{y(share) + 4}" text-anchor="end">{share:.0%}</text>')
    for seconds in (0.1, 1, 10):
        if first <= seconds <= last:
            parts.append(f'<text x="{x(seconds)}" y="{HEIGHT + 14}" text-anchor="middle">{seconds} s</text>')
    for tool, curve in curves.items():
        places = [(x(point.seconds), y(point.share)) for point in curve]
        line = " ".join(f"{across},{down}" for across, down in places)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{COLOURS[tool]}" stroke-width="1.5"/>')
        parts += [
            f'<circle cx="{across}" cy="{down}" r="2" fill="{COLOURS[tool]}"/>' for across, down in places
        ]
    return "".join(parts)


def plot(races: dict[str, Race]) -> str:
    across, down = WIDTH + MARGIN, HEIGHT + MARGIN
    size = (
        f'width="{COLUMNS * across + MARGIN // 2}" height="{math.ceil(len(races) / COLUMNS) * down + MARGIN}"'
    )
    key = ", ".join(f'<tspan fill="{colour}">{tool}</tspan>' for tool, colour in COLOURS.items())
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="11">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{MARGIN}" y="18">Conditions and branches that {key} cover, against time</text>',
    ]
    for index, (name, curves) in enumerate(races.items()):
        row, column = divmod(index, COLUMNS)
        place = f"translate({MARGIN + column * across},{MARGIN + 5 + row * down})"
        lines.append(f'<g transform="{place}">{panel(name, curves)}</g>')
    return "\n".join([*lines, "</svg>\n"])


def main() -> None:
    parser = parser_for_units(__doc__)
    parser.add_argument("plot", type=absolute, help="the SVG file to write")
    parser.add_argument("--seconds", type=int, default=20, help="each fuzzer's time for each unit")
    parser.add_argument("-j", type=int, default=2, help="units at once")
    args = parser.parse_args()
    units = units_of(args)
    with ThreadPoolExecutor(args.j) as pool:
        races = dict(pool.map(lambda unit: (unit.name, race(args.logicov, unit, args.seconds)), units))
    args.plot.write_text(plot(races))

    print(f"| Unit | {' | '.join(COLOURS)} | logicov matches by | Ratio to {args.seconds} s |")
    print("|---" * 6 + "|")
    for name, curves in races.items():
        ends = " | ".join(f"{curves[tool][-1].conditions}, {curves[tool][-1].branches}" for tool in COLOURS)
        ours = time_to_reach(goal_of(curves), curves["logicov"])
        cells = f"{ours:.1f} s | {ours / args.seconds:.2f}" if ours else f"Not in {BUDGETS[-1]} s | -"
        print(f"| {name} | {ends} | {cells} |")


if __name__ == "__main__":
    main()
