#!/usr/bin/env python3
"""Print the flash and the RAM that tests in plain C and probes cost on a Cortex-M4 and an ATmega328P.

The units are samples. All sizes are in bytes, and RAM leaves out the stack.
"""

import argparse
import json
import shutil
from pathlib import Path

from measuring import absolute, run

SAMPLE = Path(__file__).resolve().parent.parent / "samples"
CASES = [
    ("Cortex-M4", "firmware/flash.c", ["arm-none-eabi-gcc", "-mcpu=cortex-m4", "-mthumb", "-Os"]),
    ("Cortex-M4", "thermostat.c", ["arm-none-eabi-gcc", "-mcpu=cortex-m4", "-mthumb", "-Os"]),
    ("ATmega328P", "thermostat.c", ["avr-gcc", "-mmcu=atmega328p", "-Os"]),
]


def sizes_of(file: Path, compiler: str) -> tuple[int, int]:
    """Return its flash and its RAM."""
    table = run([compiler.replace("gcc", "size"), file], file.parent)
    text, data, bss = map(int, table.splitlines()[1].split()[:3])
    return text + data, data + bss


def row_of(logicov: Path, folder: Path, source: Path, compiler: list[str]) -> list[str]:
    command = [*compiler, "-fno-common", "-c", str(source)]
    entry = {"directory": str(folder), "file": str(source), "arguments": command}
    (folder / "compile_commands.json").write_text(json.dumps([entry]))
    run([*command, "-o", "plain.o"], folder)
    run([logicov, "cc", *command, "-o", "probed.o"], folder)
    run([logicov, "generate", source, "-p", ".", "-o", "suite", "--framework", "c"], folder)
    run(["cmake", "-S", "suite", "-B", "build", "--toolchain", folder / "suite/toolchain.cmake"], folder)
    run(["cmake", "--build", "build"], folder)
    run(["ctest", "--test-dir", "build"], folder)

    programs = [sizes_of(file, compiler[0]) for file in (folder / "build").glob("*_test[0-9]")]
    tests = len(json.loads((folder / "suite/report.json").read_text())["tests"])
    slots = (len(next(folder.glob("probed.o.*.trace")).read_text().splitlines()[1].split()) - 2) // 2
    pairs = [sizes_of(folder / name, compiler[0]) for name in ("plain.o", "probed.o")]
    largest = max(flash for flash, _ in programs), max(ram for _, ram in programs)
    plain, probed, program = (f"{flash:,} / {ram:,}" for flash, ram in [*pairs, largest])
    return [plain, probed, str(slots), f"{tests} in {len(programs)}", program]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logicov", type=absolute)
    parser.add_argument("work", type=absolute, help="a folder for the builds")
    args = parser.parse_args()
    print("| Target | File | Object file | With probes | Bits | Tests in programs | Largest program |")
    print("|---" * 7 + "|")
    for number, (target, name, compiler) in enumerate(CASES):
        folder = args.work / f"case-{number}"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        cells = [target, f"`{name}`", *row_of(args.logicov, folder, SAMPLE / name, compiler)]
        print("|", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
