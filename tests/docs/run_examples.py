#!/usr/bin/env python3
"""Run the examples of one page of the manual, in order, in one shell, with an installed logicov.

An `sh` block must succeed. In a `console` block, what follows each `$` line must be its output. A comment
before a block may say `first: COMMANDS`, which set the scene, or `not run: WHY`. `./run` stands for the
installed program, and `./run-tests` does nothing.
"""

import argparse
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


def checks_in(session: str) -> list[str]:
    steps = [step.split("\n", 1) for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]]
    return [f"diff -u <(printf %s {shlex.quote(output)}) <({command} 2>&1)" for command, output in steps]


def script_of(page: str) -> list[str]:
    lines = []
    for remark, text, kind, block in BLOCK.findall(page):
        if remark == "first":
            lines.append(text)
        if remark != "not run":
            lines += checks_in(block) if kind == "console" else [block]
    return lines


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path)
    parser.add_argument("page", type=Path)
    args = parser.parse_args()
    lines = script_of(args.page.read_text())
    if not lines:
        sys.exit(f"{args.page} has no example")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(args.prefix / "share/doc/logicov/samples", Path(folder, "samples"))
        Path(folder, "run").symlink_to(args.prefix / "bin/logicov")
        Path(folder, "run-tests").symlink_to("/bin/true")
        variables = {**os.environ, "PATH": f"{args.prefix}/bin:{os.environ['PATH']}"}
        command = ["bash", "-exc", "\n".join(lines)]
        return subprocess.run(
            command, cwd=folder, env=variables, stdin=subprocess.DEVNULL, check=False
        ).returncode


if __name__ == "__main__":
    sys.exit(main())
