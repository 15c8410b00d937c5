"""The referee's named chances: guesses from two files, corrected by counts from recorded games."""

import json
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

COUNTS = Path(__file__).with_name("counts.json")
GUESS_WORTH = 200
"""A guessed row weighs as much as this many cases that were counted."""
Choice = tuple[str, str, str]
"""A table, one of its rows, and one of that row's outcomes."""


class Chance:
    """A probability, which remembers the choices that it is the product of."""

    __slots__ = ("_parts", "p")

    def __init__(self, p: float, parts: "Choice | tuple[Chance, ...]" = ()) -> None:
        self.p, self._parts = p, parts

    def __mul__(self, other: "Chance | float") -> "Chance":
        if isinstance(other, Chance):
            return Chance(self.p * other.p, (self, other))
        return Chance(self.p * other, self._parts)

    def __add__(self, other: "Chance") -> "Chance":
        """Of two ways in which one thing can happen. It remembers the likelier."""
        return Chance(self.p + other.p, max(self, other, key=lambda each: each.p)._parts)

    def against(self, usual: "Chance") -> "Chance":
        """For evidence that only some explanations mention: how much likelier it is than usual."""
        return self * (1 / usual.p)

    def choices(self) -> Iterator[Choice]:
        match self._parts:
            case str(table), str(row), str(outcome):
                yield table, row, outcome
        for part in self._parts:
            if isinstance(part, Chance):
                yield from part.choices()


CERTAIN, IMPOSSIBLE = Chance(1), Chance(0)


def _with_counts(guess: Mapping[str, float], counts: Mapping[str, float]) -> dict[str, float]:
    scale = GUESS_WORTH / sum(guess.values())
    cases = {outcome: part * scale + counts.get(outcome, 0) for outcome, part in guess.items()}
    return {outcome: count / sum(cases.values()) for outcome, count in cases.items()}


class Chances:
    def __init__(self, guesses: str) -> None:
        tables: dict[str, Any] = tomllib.loads(COUNTS.with_name(guesses).read_text("utf-8"))
        counts = json.loads(COUNTS.read_bytes())
        self._chances = {
            (table, row, outcome): Chance(p, (table, row, outcome))
            for table, rows in tables.items()
            for row, guess in rows.items()
            for outcome, p in _with_counts(guess, counts.get(f"{table}.{row}", {})).items()
        }

    def __call__(self, table: str, row: str, outcome: str) -> Chance:
        return self._chances[table, row, outcome]

    def allows(self, table: str, row: str, outcome: str) -> bool:
        return (table, row, outcome) in self._chances


people, camera = Chances("people.toml"), Chances("camera.toml")
