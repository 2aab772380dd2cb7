#!/usr/bin/env python3
"""Hold `logicov measure` against llvm-cov, condition by condition.

Each FILE has functions `int fN(signed char, unsigned char, _Bool)`, which are called on seeded random inputs.
"""

import argparse
import random
import re
import sys
import tempfile
from pathlib import Path

from measuring import COVERAGE, absolute, llvm_coverage, report_in, run

INPUTS = 40


def driver_for(source: Path) -> str:
    numbers = random.Random(source.name)
    names = re.findall(r"^int (f\d+)\(", source.read_text(), re.MULTILINE)
    declarations = "".join(f"int {name}(signed char, unsigned char, _Bool);\n" for name in names)
    calls = "".join(
        f"{name}({numbers.randint(-128, 127)}, {numbers.randint(0, 255)}, {numbers.randint(0, 1)});\n"
        for name in names
        for _ in range(INPUTS)
    )
    return f"{declarations}int main(void) {{\n{calls}}}\n"


def agrees(logicov: Path, source: Path, folder: Path) -> bool:
    (folder / "driver.c").write_text(driver_for(source))
    run(["clang-19", "-c", "driver.c"], folder)
    run(["clang-19", "-w", *COVERAGE, source, "driver.o", "-o", "theirs"], folder)
    run([logicov, "cc", "-w", source, "driver.o", "-o", "ours"], folder)
    run(["./theirs"], folder)
    run(["./ours"], folder)
    run([logicov, "measure", "logicov-traces", "-o", ".", "--budget", "1"], folder)
    ours = sorted(
        ([entry["line"], entry["column"]], entry["status"] == "covered")
        for entry in report_in(folder)["requirements"]
        if entry["criterion"] == "mcdc"
    )

    records = llvm_coverage([folder / "theirs"], folder)["files"][0]["mcdc_records"]
    differing = [
        record
        for record in records
        if record[-1] != [is_covered for place, is_covered in ours if record[0:2] <= place < record[2:4]]
    ]
    conditions = [is_covered for record in records for is_covered in record[-1]]
    print(f"{source.name}: {sum(conditions)} of {len(conditions)} conditions; differing: {differing}")
    return bool(records) and not differing


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logicov", type=absolute)
    parser.add_argument("files", type=absolute, nargs="+", metavar="FILE")
    args = parser.parse_args()
    results = []
    for source in args.files:
        with tempfile.TemporaryDirectory() as folder:
            results.append(agrees(args.logicov, source, Path(folder)))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
