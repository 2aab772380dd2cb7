#!/usr/bin/env python3
"""Time a hover of `logicov lsp` just after an edit, as a ratio to `clang -fsyntax-only` on the same file.

For each condition of each file, it adds a comment to the condition's line, sends that change,
and at once asks for the hover. It prints the median and the largest ratio among the file's conditions.
"""

import argparse
import itertools
import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

from measuring import absolute, run, seconds_of

ROUNDS = 3
MOST_CONDITIONS = 12


class Editor:
    def __init__(self, logicov: Path) -> None:
        self.server = subprocess.Popen([logicov, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.numbers = itertools.count(1)
        self.ask("initialize", {"capabilities": {}})

    def send(self, message: dict[str, Any]) -> None:
        assert self.server.stdin is not None
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n" % len(body) + body)
        self.server.stdin.flush()

    def ask(self, method: str, parameters: dict[str, Any]) -> Any:
        assert self.server.stdout is not None
        number = next(self.numbers)
        self.send({"id": number, "method": method, "params": parameters})
        while True:
            length = int(self.server.stdout.readline().split(b":")[1])
            self.server.stdout.readline()
            message = json.loads(self.server.stdout.read(length))
            if message.get("id") == number:
                return message["result"]


def ratios_of(logicov: Path, source: Path) -> list[float]:
    answer = json.loads(run([logicov, "query", source, "--format", "json", "--budget", "0.1"], source.parent))
    places = sorted({(one["line"] - 1, one["column"] - 1) for one in answer["requirements"]})
    lines = source.read_text().split("\n")
    document = {"uri": source.as_uri()}
    editor = Editor(logicov)
    editor.send(
        {"method": "textDocument/didOpen", "params": {"textDocument": {**document, "text": "\n".join(lines)}}}
    )

    def ratio_at(line: int, column: int) -> float:
        lines[line] += " /* edited */"
        change = {"textDocument": document, "contentChanges": [{"text": "\n".join(lines)}]}
        start = time.monotonic()
        editor.send({"method": "textDocument/didChange", "params": change})
        position = {"line": line, "character": column}
        if editor.ask("textDocument/hover", {"textDocument": document, "position": position}) is None:
            raise SystemExit(f"{source}:{line + 1}: there is no hover")
        seconds = time.monotonic() - start
        return seconds / seconds_of(["clang-19", "-fsyntax-only", "-w", source], source.parent)

    chosen = places[:: -(-len(places) // MOST_CONDITIONS)]
    ratios = [statistics.median(ratio_at(*place) for _ in range(ROUNDS)) for place in chosen]
    editor.server.kill()
    return ratios


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logicov", type=absolute)
    parser.add_argument("sources", type=absolute, nargs="+", metavar="FILE", help="It must need no flags.")
    args = parser.parse_args()
    print("| File | Conditions tried | Median | Largest | Within twice Clang's time |\n|---|---|---|---|---|")
    for source in args.sources:
        ratios = ratios_of(args.logicov, source)
        within = sum(ratio <= 2 for ratio in ratios)
        median = statistics.median(ratios)
        print(f"| `{source.name}` | {len(ratios)} | {median:.1f} | {max(ratios):.1f} | {within} |")


if __name__ == "__main__":
    main()
