"""The settings, their defaults, and which values each allows."""

from collections.abc import Iterable, Mapping
from dataclasses import Field, dataclass, fields
from difflib import get_close_matches
from typing import Any

from kiosk.rules.options import Rules
from kiosk.userfiles import BadInputError

Value = bool | int | str
_YES_OR_NO = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(
    ("false", "no", "off"), False
)


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str:
    by_lower = {choice.lower(): choice for choice in choices}
    close = get_close_matches(word.lower(), list(by_lower), 1, cutoff)
    return f"; did you mean {by_lower[close[0]]}?" if close else ""


@dataclass(frozen=True)
class Setting:
    key: str
    label: str
    default: Value
    help: str = ""
    allowed: range | Mapping[str, str] | type[bool] | None = None
    """A mapping gives the meaning of each choice. None allows any text."""

    @property
    def choices(self) -> tuple[Value, ...]:
        return (False, True) if isinstance(self.allowed, type) else tuple(self.allowed or ())

    @property
    def allowed_in_words(self) -> str:
        if isinstance(self.allowed, range):
            return f"a whole number from {self.allowed[0]} to {self.allowed[-1]}"
        if isinstance(self.allowed, type):
            return "true or false"
        return f"one of {', '.join(self.allowed)}" if self.allowed else "text"

    def meaning(self, value: Value) -> str:
        return self.allowed[str(value)] if isinstance(self.allowed, Mapping) else self.help

    @property
    def explanation(self) -> list[str]:
        """In lines, for the settings file and the docs."""
        if isinstance(self.allowed, Mapping):
            return [f"{word}: {meaning}." for word, meaning in self.allowed.items()]
        values = f" ({self.allowed_in_words})" if isinstance(self.allowed, range) else ""
        return [f"{self.help}{values}."]

    def parse(self, given: object) -> Value:
        text, hint = str(given).strip(), ""
        if isinstance(self.allowed, range):
            if text.isdecimal() and len(text) < 10 and int(text) in self.allowed:
                return int(text)
        elif isinstance(self.allowed, type):
            if text.lower() in _YES_OR_NO:
                return _YES_OR_NO[text.lower()]
            hint = nearest(text, ("true", "false"))
        elif self.allowed:
            if text.lower() in self.allowed:
                return text.lower()
            hint = nearest(text, self.allowed)
        elif type(given) in (str, int) and (text or not self.default):
            return text
        raise BadInputError(f"{self.key} must be {self.allowed_in_words}, not {text[:40]!r}{hint}")


def _house_rule(rule: Field[Any]) -> Setting:
    assert isinstance(rule.default, Value)
    return Setting(key=rule.name, default=rule.default, **rule.metadata)


def _pin(key: str, default: int, what: str) -> Setting:
    return Setting(key, what, default, f"The BCM number of the {what}'s pin", range(2, 28))


def _by_key(*settings: Setting) -> dict[str, Setting]:
    return {setting.key: setting for setting in settings}


_DICE = {
    "auto": "Real dice when there is a camera, and software dice when there is not",
    "camera": "Real dice under the camera, with a notice if the camera is missing",
    "software": "The table throws the dice when you press ROLL",
    "entered": "Throw real dice, and enter them with the buttons",
}
_COMPUTERS = {
    "house": "The computer plays by a rule of thumb",
    "perfect": "The computer always takes its best chance of winning",
}
_ROTATIONS = {"0": "Upright"} | {
    turn: f"Turned {turn} degrees clockwise" for turn in ("90", "180", "270")
}
FIRST_PIN = "6543"
HOUSE_RULES = _by_key(*map(_house_rule, fields(Rules)))
TABLE_SETTINGS = _by_key(
    Setting("game", "Game", "", "The named game that is offered first; if empty, the house rules"),
    Setting("computer", "Computer", "house", allowed=_COMPUTERS),
    Setting("hints", "Hints", False, "Show the chances of standing and of rethrowing", bool),
    Setting("chances", "Chances", True, "Show each player's chance of winning", bool),
    Setting("pub_name", "Pub name", "", "Shown at the top of the screen"),
    Setting("regulars", "Regulars", "", "Names that players can pick, with commas between them"),
    Setting("volume", "Volume", 6, "How loud the sounds are; 0 is mute", range(11)),
    Setting("rotation", "Rotation", "0", allowed=_ROTATIONS),
    Setting("pin", "PIN", FIRST_PIN, "The four digits that open the service menu"),
    Setting(
        "set_up",
        "Set up",
        False,
        "Whether a Pi's first walk-through has been done or skipped",
        bool,
    ),
    Setting("dice", "Dice", "auto", allowed=_DICE),
    Setting(
        "camera",
        "Camera",
        "auto",
        "auto (a Pi camera, or else the first USB one), pi, simulated, "
        "a USB camera's number or device, or a clip to play once",
    ),
    Setting(
        "tray",
        "Tray",
        "",
        "The tray's outline, as camera set-up writes it; if empty, the whole view",
    ),
    Setting(
        "mains",
        "Mains",
        "50",
        allowed={hertz: f"Lamps run on {hertz} Hz mains" for hertz in ("50", "60")},
    ),
    _pin("roll_button_pin", 5, "ROLL button"),
    _pin("stand_button_pin", 6, "STAND button"),
    _pin("fix_button_pin", 13, "FIX button"),
    _pin("roll_lamp_pin", 17, "ROLL lamp"),
    _pin("stand_lamp_pin", 27, "STAND lamp"),
    _pin("fix_lamp_pin", 22, "FIX lamp"),
)
SETTINGS = HOUSE_RULES | TABLE_SETTINGS
GAME_SETTINGS = HOUSE_RULES | _by_key(
    Setting("offered", "Offered", True, "Whether players can pick this game", bool)
)


def look_up(key: str, among: Mapping[str, Setting] = SETTINGS) -> Setting:
    name = key.strip().lower()
    if name not in among:
        hint = nearest(name, among) or f"; the choices are {', '.join(among)}"
        raise BadInputError(f"there is no setting {key[:40]!r}{hint}")
    return among[name]
