"""The settings in force."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from kiosk.rules.options import STANDARD, Rules, SenselessRulesError
from kiosk.settings.declaration import (
    COLOURS,
    GAME_SETTINGS,
    HOUSE_RULES,
    TABLE_SETTINGS,
    TableSettings,
    Value,
    as_typed,
    as_value,
    look_up,
)
from kiosk.settings.games import BUILT_IN, LONGEST_NAME, MOST_GAMES, NamedGame, Recipe
from kiosk.settings.mistakes import BadSettingError, Mistake

_INPUT = re.compile(
    r"|(not )?((pin|button):[0-9]{1,3}|axis:[0-9]{1,2}[-+]|hat:(left|right|up|down)|key:[^A-Z]+)"
)


def _is_outline(text: str) -> bool:
    corners = [re.fullmatch(r"([0-9]{1,4}),([0-9]{1,4})", corner) for corner in text.split()]
    if not (3 <= len(corners) <= 60 and all(corners)):
        return False
    axes = ([int(corner[axis]) for corner in corners if corner] for axis in (1, 2))
    return all(min(axis) + 50 <= max(axis) <= 1000 for axis in axes)


def _is_name(name: str) -> bool:
    return len(name) <= LONGEST_NAME and name.isprintable()


@dataclass(frozen=True)
class Settings(TableSettings):
    """The `with_` methods check each value by itself, and `checked` checks them together."""

    house_rules: Rules = STANDARD
    recipes: Mapping[str, Recipe] = field(default_factory=lambda: BUILT_IN)

    @classmethod
    def of(cls, **values: object) -> "Settings":
        """From house rules and other settings, given as the file would give them."""
        settings = cls()
        for key, value in values.items():
            settings = settings.with_value(key, value)
        return settings.checked()

    def value_of(self, key: str) -> Value:
        return as_value(getattr(self.house_rules if key in HOUSE_RULES else self, key))

    def with_value(self, key: str, value: object) -> "Settings":
        setting = look_up(key)
        change = {setting.key: as_typed(setting.key, setting.parse(value))}
        if setting.key in HOUSE_RULES:
            return replace(self, house_rules=replace(self.house_rules, **change))
        return replace(self, **change)

    def _game_called(self, name: str) -> str | None:
        return next((known for known in self.recipes if known.lower() == name.lower()), None)

    def with_game(self, name: str, recipe: Mapping[str, object]) -> "Settings":
        """Add a named game, or change some keys of one."""
        name = self._game_called(name.strip()) or name.strip()
        if not (name and _is_name(name)):
            raise BadSettingError(Mistake.BAD_GAME_NAME)
        if name not in self.recipes and len(self.recipes) == MOST_GAMES:
            raise BadSettingError(Mistake.TOO_MANY_GAMES)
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
                raise BadSettingError(Mistake.NOT_KEY_AND_VALUE, given=assignment)
            if settings.game:
                settings = replace(self, house_rules=self.rules, game="")
            settings = settings.with_value(look_up(key, HOUSE_RULES).key, value)
        return settings.checked()

    def checked(self) -> "Settings":
        self._check_gpio_pins()
        if not re.fullmatch("|[0-9]{4}", self.pin):
            raise BadSettingError(Mistake.PIN_NOT_FOUR_DIGITS, "pin")
        for key, names in (("pub_name", (self.pub_name,)), ("regulars", self.regulars)):
            if not all(map(_is_name, names)):
                raise BadSettingError(Mistake.BAD_NAME, key)
        if not re.fullmatch(f"|#[0-9a-f]{{6}}|{'|'.join(COLOURS)}", self.colour.lower()):
            raise BadSettingError(Mistake.BAD_COLOUR, "colour", self.colour, COLOURS)
        if self.tray and not _is_outline(self.tray):
            raise BadSettingError(Mistake.BAD_TRAY, "tray")
        for key in ("roll_input", "stand_input", "fix_input"):
            if not _INPUT.fullmatch(given := str(self.value_of(key))):
                raise BadSettingError(Mistake.BAD_INPUT, key, given)
        if self.game and not self._game_called(self.game):
            raise BadSettingError(Mistake.UNKNOWN_GAME, "game", self.game, self.recipes)
        for game in (NamedGame(None, self.house_rules), *self.named_games):
            try:
                game.rules.check()
            except SenselessRulesError:
                keys = (game.name, "tie") if game.name else ("tie",)
                raise BadSettingError(Mistake.CARRY_NEEDS_POT, "tie").at(*keys) from None
        return self

    def _check_gpio_pins(self) -> None:
        owners: dict[Value, str] = {}
        for key, setting in TABLE_SETTINGS.items():
            number = self.value_of(key)
            if key.endswith("_pin") and (owner := owners.setdefault(number, key)) != key:
                moved = owner if number == setting.default else key
                raise BadSettingError(Mistake.SHARED_GPIO_PIN, moved, str(number), (owner, key))

    @property
    def shows_pin(self) -> bool:
        return self.pin == self.pin_on_show != ""

    def pins_of(self, button: str) -> tuple[int, int]:
        """The GPIO pins of a button's switch and of its lamp."""
        return getattr(self, f"{button}_button_pin"), getattr(self, f"{button}_lamp_pin")

    def input_of(self, button: str) -> str:
        """The switch that the button test learned for it, if any."""
        return str(getattr(self, f"{button}_input"))

    @cached_property
    def named_games(self) -> tuple[NamedGame, ...]:
        house = self.house_rules
        return tuple(NamedGame.from_recipe(*named, house) for named in self.recipes.items())

    @cached_property
    def games(self) -> tuple[NamedGame, ...]:
        """Those on offer, with the pub's default first."""
        offered = [game for game in self.named_games if game.offered]
        name, house = self._game_called(self.game), self.house_rules.as_played()
        candidates = [game for game in self.named_games if game.name == name]
        candidates += [game for game in offered if game.rules.as_played() == house]
        first = candidates[0] if candidates else NamedGame(None, self.house_rules)
        return (first, *(game for game in offered if game is not first))

    @property
    def rules(self) -> Rules:
        """Of the default game."""
        return self.games[0].rules

    def name_of(self, rules: Rules) -> str | None:
        """Of the game that is played by these rules, or would be under other house rules."""
        played = rules.as_played()
        for game in (*self.games, *self.named_games):
            if game.rules.as_played() == played:
                return game.name
        fitting = {
            name: len(own)
            for name, recipe in self.recipes.items()
            if (own := recipe.keys() - {"offered"})
            and NamedGame.from_recipe(name, recipe, rules).rules.as_played() == played
        }
        return max(fitting, key=fitting.__getitem__, default=None)
