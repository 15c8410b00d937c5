"""The house rules, each declared once for the engine, the settings, the menu and the docs."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum, StrEnum, auto
from typing import Any

MOST_SEATS = 10


# The values of these enums are typed by people and stored, so they never change.
class Format(StrEnum):
    TOTAL = "total"
    BEST_OF = "best-of"
    TARGET = "target"
    POT = "pot"
    WHO_BUYS = "who-buys"


class Tie(StrEnum):
    DRAW = "draw"
    ROLL_OFF = "roll-off"
    CARRY = "carry"


class First(StrEnum):
    SEAT = "seat"
    ROLL = "roll"


class Starter(StrEnum):
    SAME = "same"
    ROTATE = "rotate"
    WINNER = "winner"


class Throws(StrEnum):
    THREE = "three"
    LEADER = "leader"


class Order(StrEnum):
    SIX_FIVE_FOUR = "654"
    ONE_TWO_THREE = "123"


class CargoReroll(StrEnum):
    BOTH = "both"
    EITHER = "either"
    NONE = "none"


class Names(StrEnum):
    CREW = "crew"
    MATE = "mate"
    BOSUN = "bosun"


class Stakes(StrEnum):
    NONE = "none"
    GOLD = "gold"
    LOW_BUYS = "low-buys"
    ZERO_BUYS = "zero-buys"


class Conflict(Enum):
    CARRY_NEEDS_POT = auto()
    FORMAT_NEEDS_TWO_PLAYERS = auto()
    STAKES_NEED_TWO_PLAYERS = auto()


class SenselessRulesError(ValueError):
    """These rules cannot be played together, or not by so few players."""

    def __init__(self, code: Conflict, rules: "Rules") -> None:
        super().__init__(code, rules)
        self.code, self.rules = code, rules


@dataclass(frozen=True)
class Rules:
    """A choice may be given as its text. A value that a rule does not allow raises ValueError."""

    format: Format = Format.TOTAL
    rounds: int = field(default=5, metadata={"allowed": range(1, 100)})
    target: int = field(default=50, metadata={"allowed": range(1, 10_000)})
    equal_turns: bool = False
    tie: Tie = Tie.DRAW
    first: First = First.SEAT
    starter: Starter = Starter.SAME
    throws: Throws = Throws.THREE
    order: Order = Order.SIX_FIVE_FOUR
    cargo_reroll: CargoReroll = CargoReroll.BOTH
    bust: bool = False
    pair_bonus: bool = False
    straight_bonus: bool = False
    five_of_a_kind: bool = False
    names: Names = Names.CREW
    stakes: Stakes = Stakes.NONE

    def __post_init__(self) -> None:
        for key, kind, numbers in _DECLARED:
            value = getattr(self, key)
            if type(value) is not kind and issubclass(kind, StrEnum):
                object.__setattr__(self, key, kind(value))
            elif type(value) is not kind or (numbers and value not in numbers):
                raise ValueError(f"{key}={value!r}")

    @property
    def berths(self) -> tuple[int, ...]:
        return _BERTHS[self.order]

    @property
    def counts_rounds(self) -> bool:
        return self.format in (Format.TOTAL, Format.BEST_OF)

    @property
    def at_stake(self) -> Stakes:
        """`stakes`, unless the format has a stake of its own."""
        return Stakes.NONE if self.format is Format.WHO_BUYS else self.stakes

    def as_played(self) -> "Rules":
        """With the keys that this format ignores reset, so that equal games compare equal."""
        unused = [] if self.counts_rounds else ["rounds"]
        if self.format is not Format.TARGET:
            unused += ["target", "equal_turns"]
        elif not self.equal_turns:
            unused.append("tie")
        if self.format is Format.WHO_BUYS:
            unused += ["tie", "stakes"]
        resets = {k: usual for k in unused if getattr(self, k) != (usual := getattr(STANDARD, k))}
        return replace(self, **resets) if resets else self

    def differences(self) -> dict[str, Any]:
        """The keys that are not as in the standard game."""
        values = {rule.name: getattr(self, rule.name) for rule in fields(self)}
        return {key: value for key, value in values.items() if value != getattr(STANDARD, key)}

    @property
    def least_seats(self) -> int:
        return 2 if self._conflict_when_alone else 1

    @property
    def _conflict_when_alone(self) -> Conflict | None:
        if self.format in (Format.POT, Format.BEST_OF, Format.WHO_BUYS):
            return Conflict.FORMAT_NEEDS_TWO_PLAYERS
        return None if self.stakes is Stakes.NONE else Conflict.STAKES_NEED_TWO_PLAYERS

    def check(self, seats: int = 2) -> None:
        if self.tie is Tie.CARRY and self.format not in (Format.POT, Format.WHO_BUYS):
            raise SenselessRulesError(Conflict.CARRY_NEEDS_POT, self)
        if seats == 1 and (conflict := self._conflict_when_alone):
            raise SenselessRulesError(conflict, self)


_BERTHS: Mapping[Order, tuple[int, ...]] = {order: tuple(map(int, order)) for order in Order}
_DECLARED = [
    (rule.name, type(rule.default), rule.metadata.get("allowed")) for rule in fields(Rules)
]
STANDARD = Rules()
