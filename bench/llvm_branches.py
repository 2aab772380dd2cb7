"""Say which requirements of report.json are met according to llvm-cov's branch and MC/DC records.

This is the oracle of project_proofs.py. A requirement and a branch match only if they have the same place and
the same text. For text in a macro, the place is that of the macro's outermost use.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

EXPANSION_REGION = 1
MCDC_BRANCH = 6
MAX_LINES_OF_ARGUMENTS = 10
PARENTHESIS_OR_LITERAL = r"""[()]|'(\\.|[^'])*'|"(\\.|[^"])*\""""

# A file and a function in it. A file that is included twice may define two functions in one place.
Scope = tuple[Path, str]
# A scope, a line, a column, and text without white space.
Key = tuple[Scope, int, int, str]


@dataclass
class Branch:
    """What all programs together did at one branch. `has_pair` counts only if `conditions` is known."""

    was_true: bool = False
    was_false: bool = False
    conditions: int = 0
    has_pair: bool = False


@cache
def real_path(name: str) -> Path:
    return Path(name).resolve()


@cache
def lines_of(file: Path) -> list[str]:
    """Columns count bytes, so each byte becomes one letter."""
    return file.read_bytes().decode("latin-1").split("\n")


def text_of(function: Any, file_id: int, region: list[int]) -> str:
    """A region that ends in the use of a macro stops at its name, so this adds the arguments."""
    lines = lines_of(real_path(function["filenames"][file_id]))
    head = "\n".join([*lines[region[0] - 1 : region[2] - 1], lines[region[2] - 1][: region[3] - 1]])
    rest = "\n".join(lines[region[2] - 1 : region[2] + MAX_LINES_OF_ARGUMENTS])[region[3] - 1 :]
    depth = 0
    for token in re.finditer(PARENTHESIS_OR_LITERAL, rest) if rest.lstrip().startswith("(") else []:
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if depth == 0:
            head += rest[: token.end()]
            break
    return head[region[1] - 1 :]


def squeezed(text: str) -> str:
    return re.sub(r"[\s\\]", "", text)


def readings(text: str, line: int, column: int) -> Iterator[tuple[int, int, str, bool]]:
    """Yield the line, column and text of each clause that a branch may stand for, and whether it is negated.

    llvm-cov's branch includes any `!` and parentheses around logicov's clause.
    """
    is_negated = False
    while text:
        if not text[0].isspace():
            yield line, column, squeezed(text), is_negated
        if text[0] == "(" and text.rstrip().endswith(")"):
            text = text.rstrip()[:-1]
        elif text[0] != "!" and not text[0].isspace():
            return
        is_negated ^= text[0] == "!"
        line, column = (line + 1, 1) if text[0] == "\n" else (line, column + 1)
        text = text[1:]


def scope_of(function: Any) -> Scope:
    """llvm-cov puts the unit's name and a colon before that of a static function."""
    return real_path(function["filenames"][0]), function["name"].split(":")[-1]


def uses_of_macros(function: Any, file_id: int) -> list[list[int]]:
    """Return the expansions that lead to a file id, outermost first."""
    for region in function["regions"] if file_id else []:
        if region[7] == EXPANSION_REGION and region[6] == file_id:
            return [*uses_of_macros(function, region[5]), region]
    return []


def is_whole_macro(function: Any, file_id: int, text: str) -> bool:
    regions = [region for region in function["regions"] if region[5] == file_id]
    span = [*min(region[:2] for region in regions), *max(region[2:4] for region in regions)]
    return squeezed(text).strip("()") == squeezed(text_of(function, file_id, span)).strip("()")


def keys_of_branch(function: Any, record: list[int]) -> set[tuple[Key, bool]]:
    """Return each way in which logicov may name the branch's clause, and whether the branch negates that."""
    scope, uses = scope_of(function), uses_of_macros(function, record[6])
    text = text_of(function, record[6], record)
    clauses = list(readings(text, record[0], record[1]))
    if not uses:
        return {((scope, line, column, clause), is_negated) for line, column, clause, is_negated in clauses}
    # A bare name may be a parameter of the macro, which stands for any number of clauses.
    names = [(clause, is_negated) for _, _, clause, is_negated in clauses if not clause.isidentifier()]
    for use in reversed(uses):
        if not is_whole_macro(function, use[6], text):
            break
        text = text_of(function, use[5], use)
        names.append((squeezed(text), False))
    return {((scope, uses[0][0], uses[0][1], clause), is_negated) for clause, is_negated in names}


def conditions_of(function: Any) -> dict[tuple[int, ...], tuple[int, bool]]:
    """Map the start of each condition to the size of its decision and whether it has a pair.

    A decision with a condition in a macro is left out, since the export does not give the order of those.
    """
    starts = sorted(
        branch[:2] for branch in function["branches"] if branch[6] == 0 and branch[8] == MCDC_BRANCH
    )
    conditions = {}
    for record in function["mcdc_records"]:
        inside = [start for start in starts if record[:2] <= start < record[2:4]]
        if len(inside) == len(record[-1]):
            for start, has_pair in zip(inside, record[-1], strict=True):
                conditions[tuple(start)] = len(inside), has_pair
    return conditions


class Branches:
    def __init__(self, functions: list[Any]) -> None:
        self.by_identity: dict[tuple[str, int], Branch] = {}
        self.by_key: dict[Key, list[tuple[Branch, bool]]] = defaultdict(list)
        for function in functions:
            conditions = conditions_of(function)
            earlier = Counter[str]()
            for record in function["branches"]:
                branch = self.branch_for(function, record, earlier)
                branch.was_true |= record[4] > 0
                branch.was_false |= record[5] > 0
                if record[6] == 0 and (condition := conditions.get(tuple(record[:2]))):
                    branch.conditions = condition[0]
                    branch.has_pair |= condition[1]

    def branch_for(self, function: Any, record: list[int], earlier: Counter[str]) -> Branch:
        """A function that several programs or units hold has one branch for all its copies."""
        uses = [use[:4] for use in uses_of_macros(function, record[6])]
        place = repr([scope_of(function), uses, record[:4]])
        earlier[place] += 1
        identity = place, earlier[place]
        if identity not in self.by_identity:
            self.by_identity[identity] = Branch()
            for key, is_negated in keys_of_branch(function, record):
                self.by_key[key].append((self.by_identity[identity], is_negated))
        return self.by_identity[identity]

    def answers(self, requirements: list[Any]) -> Iterator[tuple[Any, bool | None]]:
        """Yield each requirement with whether it is met, or None if llvm-cov cannot tell.

        A macro may hold the same clause several times, and those cannot be told apart. The branches that were
        taken go to the feasible ones first, so only a surplus counts against a proof.
        """
        sizes = Counter[tuple[str, str, int]]()
        groups = defaultdict(list)
        for entry in requirements:
            if entry["criterion"] == "mcdc":
                sizes[entry["file"], entry["function"], entry["decision"]] += 1
            groups[key_of(entry), entry["criterion"], entry["goal"]].append(entry)
        for (key, _, _), group in groups.items():
            size = sizes[group[0]["file"], group[0]["function"], group[0].get("decision")]
            results = [meets(group[0], size, *match) for match in self.by_key.get(key, [])]
            group.sort(key=lambda entry: bool(entry["status"] == "infeasible"))
            can_tell = len(results) == len(group) and None not in results
            for index, entry in enumerate(group):
                yield entry, index < results.count(True) if can_tell else None


def key_of(requirement: Any) -> Key:
    file, line, column = real_path(requirement["file"]), requirement["line"], requirement["column"]
    text = requirement.get("clause", "")
    if case := re.fullmatch(r"`(.*)` selects `(.*)`", requirement["goal"], re.DOTALL):
        # A default that is not written stands at the value of its switch.
        is_written = lines_of(file)[line - 1][column - 1 :].startswith(("case", "default"))
        text = case[2] if is_written or case[2] != "default" else case[1]
    return (file, requirement["function"]), line, column, squeezed(text)


def meets(requirement: Any, conditions: int, branch: Branch, is_negated: bool) -> bool | None:
    if requirement["criterion"] == "case":
        return branch.was_true
    if requirement["criterion"] == "outcome":
        return branch.was_true if requirement["id"].endswith("T") != is_negated else branch.was_false
    if conditions == 1:
        return branch.was_true and branch.was_false
    return branch.has_pair if branch.conditions == conditions else None
