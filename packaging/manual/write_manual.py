"""Writes logicov's man page, and its completion for bash and zsh, from what its --help says."""

import argparse
import gzip
from pathlib import Path

from completion import bash_completion, zsh_completion
from help_text import read_program
from man_page import man_page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logicov", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()

    program = read_program(arguments.logicov)
    folder: Path = arguments.folder
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "logicov.1.gz").write_bytes(gzip.compress(man_page(program).encode(), mtime=0))
    (folder / "logicov").write_text(bash_completion(program), encoding="utf-8")
    (folder / "_logicov").write_text(zsh_completion(program), encoding="utf-8")


if __name__ == "__main__":
    main()
