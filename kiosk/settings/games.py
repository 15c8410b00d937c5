"""The named games. Each sets a few rules, and takes the rest from the pub's house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from kiosk.rules.options import Format, Rules, Tie
from kiosk.settings.declaration import Value

Recipe = Mapping[str, Value]
MOST_GAMES, LONGEST_NAME = 30, 30

BUILT_IN: dict[str, Recipe] = {
    "Classic": {"format": "total", "rounds": 5},
    "Who buys?": {"format": "who-buys"},
    "Pot": {"format": "pot", "tie": "carry", "starter": "rotate"},
    "Best of three": {"format": "best-of", "rounds": 3, "tie": "roll-off", "starter": "rotate"},
    "Best of five": {"format": "best-of", "rounds": 5, "tie": "roll-off", "starter": "rotate"},
    "Race": {"format": "target"},
    "Gold": {
        "format": "total",
        "rounds": 5,
        "first": "roll",
        "starter": "winner",
        "stakes": "gold",
    },
    "Last orders": {"format": "total", "rounds": 3, "stakes": "low-buys", "offered": False},
}


@dataclass(frozen=True)
class NamedGame:
    name: str | None
    """None for the house rules."""
    rules: Rules
    offered: bool = True

    @classmethod
    def from_recipe(cls, name: str, recipe: Recipe, house: Rules) -> "NamedGame":
        own = {key: value for key, value in recipe.items() if key != "offered"}
        rules = replace(house, **own)  # type: ignore[arg-type]
        if rules.tie is Tie.CARRY and rules.format is not Format.POT and "tie" not in recipe:
            rules = replace(rules, tie=Tie.ROLL_OFF)  # the nearest thing, with no pot to carry
        return cls(name, rules, bool(recipe.get("offered", True)))
