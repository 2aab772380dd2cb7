"""Count how logicov's verdicts compare with native runs."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from typing import Any

HEADINGS = ["Requirements", "Met natively", "Infeasible", "Checked", "Contradictions"]


@dataclass
class Tally:
    requirements: int = 0
    met: int = 0
    infeasible: int = 0
    checked: int = 0
    contradictions: int = 0

    def add(self, requirement: Any, is_met: bool | None) -> bool:
        """Return whether this is a contradiction. `is_met` is None where the oracle cannot tell."""
        is_infeasible: bool = requirement["status"] == "infeasible"
        is_contradiction = is_infeasible and bool(is_met)
        self.requirements += 1
        self.met += bool(is_met)
        self.infeasible += is_infeasible
        self.checked += is_infeasible and is_met is not None
        self.contradictions += is_contradiction
        return is_contradiction


def contradiction_text(requirement: Any, witness: str) -> str:
    return (
        f"{requirement['file']}:{requirement['line']}:{requirement['column']}: contradiction "
        f"({requirement['criterion']}) in {requirement['function']}: {requirement['goal']} under {witness}, "
        f"but logicov says: {requirement['reason']}"
    )


def total_of(tallies: Mapping[str, Tally]) -> Tally:
    return Tally(*map(sum, zip(*map(astuple, tallies.values()), strict=True)))


def print_table(heading: str, tallies: Mapping[str, Tally]) -> None:
    print(f"\n| {heading} | {' | '.join(HEADINGS)} |\n" + "|---" * (1 + len(HEADINGS)) + "|")
    for name, tally in [*sorted(tallies.items()), ("Total", total_of(tallies))]:
        print(f"| {name} | {' | '.join(map(str, astuple(tally)))} |")
