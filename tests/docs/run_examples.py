#!/usr/bin/env python3
"""Run the examples of one page of the manual, in order, in one folder, with an installed logicov.

An `sh` block must succeed. All of them run in one shell, so a `cd` lasts. In a `console` block, each `$` line
is a command, and the lines after it must be what it prints. A comment before a block may say
`first: COMMANDS`, which run before it, or `not run: WHY`. `./run` stands for the installed program, and
`./run-tests` does nothing.
"""

import argparse
import difflib
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

BLOCK = re.compile(
    r"(?:<!-- (first|not run): ([^\n]*) -->\n)?^```(sh|console)\n(.*?)^```", re.DOTALL | re.MULTILINE
)
COMMAND_AND_OUTPUT = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)

# For each `$` line: where the page shows its output, and the file that gets the real output.
Outputs = list[tuple[slice, Path]]


def script_of(page: str, folder: Path) -> tuple[list[str], Outputs]:
    lines = []
    outputs: Outputs = []
    for block in BLOCK.finditer(page):
        remark, text, kind, body = block.groups()
        if remark == "not run":
            continue
        if remark == "first":
            lines.append(text)
        if kind == "sh":
            lines.append(body)
            continue
        for step in COMMAND_AND_OUTPUT.finditer(page, *block.span(4)):
            file = folder / f"output-{len(outputs)}"
            lines.append(f"bash -c {shlex.quote(step[1])} >{shlex.quote(str(file))} 2>&1 || true")
            outputs.append((slice(*step.span(2)), file))
    return lines, outputs


def run(lines: list[str], prefix: Path, folder: Path) -> None:
    shutil.copytree(prefix / "share/doc/logicov/samples", folder / "samples")
    (folder / "run").symlink_to(prefix / "bin/logicov")
    (folder / "run-tests").symlink_to("/bin/true")
    variables = {**os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}"}
    command = ["bash", "-exc", "\n".join(lines)]
    if subprocess.run(command, cwd=folder, env=variables, stdin=subprocess.DEVNULL, check=False).returncode:
        sys.exit("the last command above failed")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path)
    parser.add_argument("page", type=Path)
    parser.add_argument("--update", action="store_true", help="write the real outputs into the page")
    args = parser.parse_args()
    page = actual = args.page.read_text()
    with tempfile.TemporaryDirectory() as folder:
        lines, outputs = script_of(page, Path(folder))
        if not lines:
            sys.exit(f"{args.page} has no example")
        run(lines, args.prefix.absolute(), Path(folder, "work"))
        for place, file in reversed(outputs):
            actual = actual[: place.start] + file.read_text() + actual[place.stop :]
    sys.stdout.writelines(
        difflib.unified_diff(
            page.splitlines(keepends=True), actual.splitlines(keepends=True), str(args.page), "real output"
        )
    )
    if args.update:
        args.page.write_text(actual)
    return 0 if args.update or actual == page else 1


if __name__ == "__main__":
    sys.exit(main())
