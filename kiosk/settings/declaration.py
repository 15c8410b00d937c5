"""The settings, their defaults, and which values each allows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from kiosk.rules.state import MOST_ROUNDS, Rules
from kiosk.userfiles import BadInputError

Value = int | str
DICE_CHOICES = ("auto", "camera", "software", "entered")


def _nearest(word: str, choices: Iterable[str]) -> str:
    close = get_close_matches(word, list(choices), n=1)
    return f"; did you mean {close[0]}?" if close else ""


@dataclass(frozen=True)
class Setting:
    key: str
    default: Value
    help: str
    allowed: range | tuple[str, ...] | None = None
    """None allows any text."""
    house_rule: bool = False

    @property
    def allowed_in_words(self) -> str:
        if isinstance(self.allowed, range):
            return f"a whole number from {self.allowed[0]} to {self.allowed[-1]}"
        return f"one of {', '.join(self.allowed)}" if self.allowed else "text"

    def parse(self, given: object) -> Value:
        text, hint = str(given).strip(), ""
        if isinstance(self.allowed, range):
            if text.isdecimal() and len(text) < 10 and int(text) in self.allowed:
                return int(text)
        elif self.allowed:
            if text.lower() in self.allowed:
                return text.lower()
            hint = _nearest(text.lower(), self.allowed)
        elif text and type(given) in (str, int):
            return text
        raise BadInputError(f"{self.key} must be {self.allowed_in_words}, not {text[:40]!r}{hint}")


def _pin(key: str, default: int, what: str) -> Setting:
    return Setting(key, default, f"The BCM number of the GPIO pin for {what}.", range(2, 28))


SETTINGS = {
    setting.key: setting
    for setting in (
        Setting("rounds", Rules().rounds, "Rounds in a game.", range(1, MOST_ROUNDS + 1), True),
        Setting("dice", "auto", "Which dice people play with.", DICE_CHOICES),
        Setting(
            "camera", "auto", "auto, pi, simulated, a USB camera's number or device, or a clip."
        ),
        _pin("roll_button_pin", 5, "the ROLL button"),
        _pin("stand_button_pin", 6, "the STAND button"),
        _pin("fix_button_pin", 13, "the FIX button"),
        _pin("roll_lamp_pin", 17, "the ROLL lamp"),
        _pin("stand_lamp_pin", 27, "the STAND lamp"),
        _pin("fix_lamp_pin", 22, "the FIX lamp"),
    )
}
HOUSE_RULES = {key: setting for key, setting in SETTINGS.items() if setting.house_rule}


def look_up(key: str, among: Mapping[str, Setting] = SETTINGS) -> Setting:
    name = key.strip().lower()
    if name not in among:
        hint = _nearest(name, among) or f"; the choices are {', '.join(among)}"
        raise BadInputError(f"there is no setting {key[:40]!r}{hint}")
    return among[name]


@dataclass(frozen=True)
class Settings:
    """Values that have been checked. Anything not given has its default."""

    given: Mapping[str, Value] = field(default_factory=dict)

    def __getitem__(self, key: str) -> Any:
        return self.given.get(key, SETTINGS[key].default)

    def with_value(self, key: str, value: object) -> "Settings":
        setting = look_up(key)
        return Settings({**self.given, setting.key: setting.parse(value)})

    def with_house_rules(self, assignments: Iterable[str]) -> "Settings":
        """Apply each `KEY=VALUE` of `--set`."""
        settings = self
        for assignment in assignments:
            key, equals, value = assignment.partition("=")
            if not equals:
                raise BadInputError(f"--set takes KEY=VALUE, not {assignment[:40]!r}")
            settings = settings.with_value(look_up(key, HOUSE_RULES).key, value)
        return settings

    def check_pins(self) -> None:
        owners: dict[int, str] = {}
        for key in SETTINGS:
            if key.endswith("_pin") and owners.setdefault(self[key], key) != key:
                raise BadInputError(f"{owners[self[key]]} and {key} are both pin {self[key]}")

    @property
    def rules(self) -> Rules:
        return Rules(**{key: self[key] for key in HOUSE_RULES})
