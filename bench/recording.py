"""Make a copy of a random program that records its rows, and say which requirements those rows meet.

This is the oracle of random_proofs.py, so it shares no code with logicov. The copy keeps the line numbers.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from random_programs import Program

# The second group of each is the condition.
CONDITIONS = [r"( *(?:if|while) \()(.*)(\) \{)", r"( *for \(.*; )(.*)(; .*)", r"( *assert\()(.*)(\);)"]

# The value of each clause that was evaluated, by its index.
Row = dict[int, bool]


@dataclass
class Formula:
    operator: str  # `||`, `&&`, `!`, or empty for a clause.
    operands: list["Formula"] = field(default_factory=list)
    index: int = 0
    text: str = ""

    def recorded(self) -> str:
        if not self.operator:
            return f"CLAUSE({self.index}, {self.text})"
        operands = [f"({operand.recorded()})" for operand in self.operands]
        return f"!{operands[0]}" if self.operator == "!" else f" {self.operator} ".join(operands)

    def evaluate(self, row: Row) -> tuple[bool, set[int]]:
        """Return the value, and the clauses that are not masked."""
        if not self.operator:
            return row[self.index], {self.index}
        value, unmasked = self.operands[0].evaluate(row)
        if self.operator == "!":
            return not value, unmasked
        deciding = self.operator == "||"
        if value == deciding:
            return value, unmasked
        value, right = self.operands[1].evaluate(row)
        return value, right if value == deciding else unmasked | right


def outside_parentheses(text: str) -> str:
    """Blank out all that stands between parentheses."""
    depth, letters = 0, []
    for letter in text:
        depth -= letter == ")"
        letters.append("_" if depth else letter)
        depth += letter == "("
    return "".join(letters)


def parse(text: str, column: int, columns: list[int]) -> Formula:
    """Parse a condition that starts at the column, and append the column of each clause."""
    outline = outside_parentheses(text)
    for operator in ("||", "&&"):
        if (at := outline.rfind(f" {operator} ")) >= 0:
            left = parse(text[:at], column, columns)
            return Formula(operator, [left, parse(text[at + 4 :], column + at + 4, columns)])
    if re.fullmatch(r"!\(_*\)", outline):
        return Formula("!", [parse(text[1:], column + 1, columns)])
    if re.fullmatch(r"\(_*\)", outline):
        return parse(text[1:-1], column + 1, columns)
    columns.append(column)
    return Formula("", index=len(columns) - 1, text=text)


def rows_in(output: str) -> dict[int, list[Row]]:
    """Read what the driver prints: the rows of each line."""
    rows = defaultdict(list)
    if "done" not in output:
        raise ValueError(f"the driver did not run to its end: {output[-200:]}")
    for entry in re.findall(r"row (\d+) (\d+)", output):
        line, bits = map(int, entry)
        letters = [bits >> shift & 3 for shift in range(0, bits.bit_length(), 2)]
        rows[line].append({index: letter == 2 for index, letter in enumerate(letters) if letter})
    return dict(rows)


def has_pair(formula: Formula, major: int, rows: list[Row]) -> bool:
    return any(
        {index for index in one.keys() & other.keys() if one[index] != other[index]} == {major}
        and formula.evaluate(one)[0] != formula.evaluate(other)[0]
        for one, other in combinations(rows, 2)
    )


class Recording:
    def __init__(self, program: Program) -> None:
        self.decisions: dict[int, tuple[Formula, list[int]]] = {}
        self.cases: set[int] = set()
        lines = program.text.splitlines()
        start = next(
            i for i, line in enumerate(lines) if line.startswith(f"unsigned {program.functions[0]}(")
        )
        lines[start:] = [self.recorded(line, i + 1) for i, line in enumerate(lines) if i >= start]
        lines.append(f"Subject* const subjects[] = {{{', '.join(program.functions)}}};")
        lines.append(f"const unsigned subject_count = {len(program.functions)};\n")
        self.text = "\n".join(lines)

    def recorded(self, line: str, number: int) -> str:
        for pattern in CONDITIONS:
            if match := re.fullmatch(pattern, line):
                columns: list[int] = []
                formula = parse(match[2], match.start(2) + 1, columns)
                self.decisions[number] = formula, columns
                return f"{match[1]}DECISION({formula.recorded()}){match[3]}"
        if line.endswith(":"):
            self.cases.add(number)
            return f"{line} record(__LINE__, 0);"
        return f"{line} interrupt();" if line.endswith(";") else line

    def meets(self, requirement: Any, rows_by_line: dict[int, list[Row]]) -> bool | None:
        """Whether the rows meet a requirement of report.json, or None if nothing records it."""
        criterion, line = requirement["criterion"], requirement["line"]
        rows = rows_by_line.get(line, [])
        if criterion == "case":
            return bool(rows) if line in self.cases else None
        if line not in self.decisions:
            return None
        formula, columns = self.decisions[line]
        value = requirement["id"].endswith("T")
        if criterion == "pc":
            return any(formula.evaluate(row)[0] == value for row in rows)
        if requirement["column"] not in columns:
            return None
        clause = columns.index(requirement["column"])
        if criterion == "mcdc":
            return has_pair(formula, clause, rows)
        rows = [row for row in rows if row.get(clause) == value]
        if criterion == "mcdc-masking":
            return any(clause in formula.evaluate(row)[1] for row in rows)
        return bool(rows) if criterion == "outcome" else None
