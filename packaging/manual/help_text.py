"""Reads a program's commands and options from what CLI11 prints for --help."""

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

# CLI11 starts descriptions in this column, and on the next line if the term reaches it.
COLUMN = 30


@dataclass
class Argument:
    """An option, or with no names a positional argument."""

    names: list[str]
    value: str  # Such as FILE; empty for a flag.
    choices: list[str]
    is_required: bool
    is_repeatable: bool
    description: str

    @property
    def takes_folder(self) -> bool:
        return self.value.endswith("DIR")

    @property
    def takes_file(self) -> bool:
        return not self.names or self.value in ("FILE", "TRACES", "PATTERN")


@dataclass
class Command:
    name: str
    summary: str
    positionals: list[Argument]
    options: list[Argument]
    footer: str


@dataclass
class Program:
    version: str
    top: Command
    commands: list[Command]


def sections_of(text: str) -> tuple[dict[str, list[tuple[str, str]]], str]:
    """The terms and descriptions under each heading, and the text after the last."""
    sections: dict[str, list[tuple[str, str]]] = {}
    entries: list[tuple[str, str]] | None = None
    footer = []
    for line in filter(str.strip, text.splitlines()):
        if re.fullmatch(r"\w[\w ]*:", line):
            entries = sections.setdefault(line[:-1].lower(), [])
        elif entries is None:
            continue
        elif not line.startswith(" "):
            footer.append(line)
        elif line[:COLUMN].isspace():
            term, description = entries.pop()
            entries.append((term, f"{description} {line.strip()}".strip()))
        elif line[COLUMN - 1 : COLUMN] == " " and not re.match(r"REQUIRED|\.\.\.", line[COLUMN:]):
            entries.append((line[:COLUMN].strip(), line[COLUMN:].strip()))
        else:
            entries.append((line.strip(), ""))
    return sections, " ".join(footer)


def choices_of(value: str, description: str) -> list[str]:
    """From a value such as `TEXT:{a,b}`, or a description such as `a (the default), b or c`."""
    if members := re.search(r"\{(.*)\}", value):
        return members[1].split(",")
    bare = description.replace(" (the default)", "")
    if bare != description and re.fullmatch(r"[\w-]+(, [\w-]+)* or [\w-]+", bare):
        return re.split(r", | or ", bare)
    return []


def argument_of(term: str, description: str) -> Argument:
    first, *words = re.sub(r",\s+", ",", term).split()
    value = words[0] if words and re.match(r"(?!REQUIRED|Needs:|Excludes:)[A-Z]", words[0]) else ""
    names = re.findall(r"(?:^|,)(-[\w-]+)", first)
    return Argument(
        names=names,
        value=re.sub(r"(?<!\[)[:=].*", "", value) or ("" if names else first.upper()),
        choices=choices_of(value, description),
        is_required="REQUIRED" in words,
        is_repeatable="..." in words,
        description=description,
    )


def command_of(name: str, text: str) -> Command:
    sections, footer = sections_of(text)
    arguments = [
        argument_of(*entry)
        for heading, entries in sections.items()
        if heading != "subcommands"
        for entry in entries
    ]
    positionals = [argument for argument in arguments if not argument.names]
    options = [argument for argument in arguments if argument.names]
    return Command(name, text.strip().splitlines()[0], positionals, options, footer)


def read_program(path: Path) -> Program:
    def output(*words: str) -> str:
        return subprocess.run([path, *words], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

    text = output("--help")
    names = [term.split()[0].rstrip(",") for term, _ in sections_of(text)[0]["subcommands"]]
    top = command_of("", text)
    commands = [command_of(name, output(name, "--help")) for name in names]
    criteria = [entry["name"] for entry in json.loads(output("criteria", "--format", "json"))["criteria"]]
    for command in commands:
        if command.footer == top.footer:
            command.footer = ""
        for option in command.options:
            if "`logicov criteria` lists" in option.description:
                option.choices = criteria
    return Program(output("--version").strip(), top, commands)
