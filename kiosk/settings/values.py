"""The settings in force."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from kiosk.rules.options import Rules, SenselessRulesError
from kiosk.settings.declaration import GAME_SETTINGS, HOUSE_RULES, SETTINGS, Value, look_up, nearest
from kiosk.settings.games import BUILT_IN, HOUSE_GAME, LONGEST_NAME, MOST_GAMES, NamedGame, Recipe
from kiosk.userfiles import BadInputError


class ClashError(BadInputError):
    """Values that are each allowed, but not together. `place` leads to the one to change."""

    def __init__(self, cause: str, *place: str) -> None:
        super().__init__(cause)
        self.place = place


def _is_outline(text: str) -> bool:
    corners = [re.fullmatch(r"([0-9]{1,4}),([0-9]{1,4})", corner) for corner in text.split()]
    if not (3 <= len(corners) <= 60 and all(corners)):
        return False
    axes = ([int(corner[axis]) for corner in corners if corner] for axis in (1, 2))
    return all(min(axis) + 50 <= max(axis) <= 1000 for axis in axes)


@dataclass(frozen=True)
class Settings:
    """Values that have been checked. Anything not given has its default."""

    given: Mapping[str, Value] = field(default_factory=dict)
    recipes: Mapping[str, Recipe] = field(default_factory=lambda: BUILT_IN)

    def __getitem__(self, key: str) -> Any:
        return self.given.get(key, SETTINGS[key].default)

    def with_value(self, key: str, value: object) -> "Settings":
        setting = look_up(key)
        return replace(self, given={**self.given, setting.key: setting.parse(value)})

    def _game_called(self, name: str) -> str | None:
        return next((known for known in self.recipes if known.lower() == name.lower()), None)

    def with_game(self, name: str, recipe: Mapping[str, object]) -> "Settings":
        """Add a named game, or change some keys of one."""
        name = self._game_called(name.strip()) or name.strip()
        if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
            raise BadInputError(f"a game's name is 1 to {LONGEST_NAME} letters on one line")
        if name not in self.recipes and len(self.recipes) == MOST_GAMES:
            raise BadInputError(f"there can be {MOST_GAMES} named games at most")
        merged = dict(self.recipes.get(name, {}))
        for key, value in recipe.items():
            setting = look_up(key, GAME_SETTINGS)
            merged[setting.key] = setting.parse(value)
        return replace(self, recipes={**self.recipes, name: merged})

    def with_house_rules(self, assignments: Iterable[str]) -> "Settings":
        """Apply each `KEY=VALUE` of `--set`, on top of the game that is offered first."""
        settings = self
        for assignment in assignments:
            key, equals, value = assignment.partition("=")
            if not equals:
                raise BadInputError(f"--set takes KEY=VALUE, not {assignment[:40]!r}")
            if settings["game"]:
                settings = replace(self, given={**self.given, **asdict(self.rules), "game": ""})
            settings = settings.with_value(look_up(key, HOUSE_RULES).key, value)
        return settings.checked()

    def checked(self) -> "Settings":
        owners: dict[int, str] = {}
        for key in SETTINGS:
            if key.endswith("_pin") and owners.setdefault(self[key], key) != key:
                cause = f"{owners[self[key]]} and {key} are both pin {self[key]}"
                raise ClashError(cause, key if key in self.given else owners[self[key]])
        if not re.fullmatch("[0-9]{4}", self["pin"]):
            raise ClashError('pin must be four digits in quotes, such as "0472"', "pin")
        for key, names in (("pub_name", [self["pub_name"]]), ("regulars", self.regulars)):
            if any(len(name) > LONGEST_NAME or not name.isprintable() for name in names):
                raise ClashError(
                    f"a name in {key} is {LONGEST_NAME} plain letters at most, on one line", key
                )
        if self["tray"] and not _is_outline(self["tray"]):
            raise ClashError("tray must be 3 to 60 corners such as 50,50 950,50 500,900", "tray")
        if (name := self["game"]) and not self._game_called(name):
            hint = nearest(name, self.recipes, cutoff=0)
            raise ClashError(f"there is no game called {name[:40]!r}{hint}", "game")
        tables = [
            ((), self.house_rules),
            *(((game.name,), game.rules) for game in self.named_games),
        ]
        for table, rules in tables:
            try:
                rules.check()
            except SenselessRulesError as error:
                raise ClashError(str(error), *table, "tie") from None
        return self

    def pins_of(self, button: str) -> tuple[int, int]:
        """Its switch's and its lamp's."""
        return self[f"{button}_button_pin"], self[f"{button}_lamp_pin"]

    @property
    def regulars(self) -> list[str]:
        return [name.strip() for name in self["regulars"].split(",") if name.strip()]

    @cached_property
    def house_rules(self) -> Rules:
        return Rules(**{key: self[key] for key in HOUSE_RULES})

    @cached_property
    def named_games(self) -> tuple[NamedGame, ...]:
        house = self.house_rules
        return tuple(NamedGame.from_recipe(*named, house) for named in self.recipes.items())

    @cached_property
    def games(self) -> tuple[NamedGame, ...]:
        """Those on offer, with the pub's default first."""
        offered = [game for game in self.named_games if game.offered]
        house = self.house_rules.as_played()
        first = next(
            (game for game in self.named_games if game.name.lower() == self["game"].lower()),
            next(
                (game for game in offered if game.rules.as_played() == house),
                NamedGame(HOUSE_GAME, self.house_rules),
            ),
        )
        return (first, *(game for game in offered if game is not first))

    @property
    def rules(self) -> Rules:
        """Of the default game."""
        return self.games[0].rules

    def name_of(self, rules: Rules) -> str:
        games = (*self.games, *self.named_games)
        return next((g.name for g in games if g.rules.as_played() == rules.as_played()), HOUSE_GAME)
