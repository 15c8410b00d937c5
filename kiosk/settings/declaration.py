"""Every setting with its type, its default and the values that it allows."""

from collections.abc import Iterable, Mapping
from dataclasses import Field, dataclass, field, fields
from enum import StrEnum
from typing import Any, TypeVar

from hardware.sound_cards import SoundOutput
from kiosk.rules.evening import DiceChoice
from kiosk.rules.events import Brain
from kiosk.rules.options import Rules
from kiosk.settings.mistakes import BadSettingError, Mistake

Value = bool | int | str
"""A setting as the file and the menu hold it."""
_T = TypeVar("_T")

COLOURS = {
    "green": "#1f6b45",
    "claret": "#8c1c3a",
    "purple": "#5b3a8c",
    "teal": "#14757a",
    "brown": "#7a4a24",
    "black": "#404040",
}
"""The names that the `colour` setting may use."""
_GPIO_PINS = range(2, 28)
_YES_OR_NO = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(
    ("false", "no", "off"), False
)


class Language(StrEnum):
    """Each but English has a catalogue in `text/locale`."""

    ENGLISH = "en"
    GERMAN = "de"
    SPANISH = "es"


class CallerMode(StrEnum):
    ALL = "all"
    HIGHLIGHTS = "highlights"
    NONE = "none"
    MENUS = "menus"


class PhoneMode(StrEnum):
    OFF = "off"
    LOCAL = "local"
    NETWORK = "network"
    HOTSPOT = "hotspot"


def _one_of(allowed: Iterable[_T], default: _T) -> _T:
    return field(default=default, metadata={"allowed": allowed})


@dataclass(frozen=True)
class TableSettings:
    """The settings that are not house rules. `text/settings.py` says what each one means."""

    game: str = ""
    computer: Brain = _one_of((Brain.HOUSE, Brain.PERFECT), Brain.HOUSE)  # noqa: RUF009
    hints: bool = False
    chances: bool = True
    pub_name: str = ""
    regulars: tuple[str, ...] = ()
    language: Language = Language.ENGLISH
    colour: str = ""
    caller: CallerMode = CallerMode.ALL
    volume: int = _one_of(range(11), 6)
    speaker: SoundOutput = SoundOutput.AUTO
    rotation: int = _one_of((0, 90, 180, 270), 0)
    table_top: bool = False
    margin: int = _one_of(range(11), 0)
    pin: str = ""
    pin_on_show: str = ""
    set_up: bool = False
    dice: DiceChoice = DiceChoice.AUTO
    camera: str = "auto"
    tray: str = ""
    mains: int = _one_of((50, 60), 50)
    clips: bool = False
    phones: PhoneMode = PhoneMode.OFF
    roll_button_pin: int = _one_of(_GPIO_PINS, 5)
    stand_button_pin: int = _one_of(_GPIO_PINS, 6)
    fix_button_pin: int = _one_of(_GPIO_PINS, 13)
    roll_lamp_pin: int = _one_of(_GPIO_PINS, 17)
    stand_lamp_pin: int = _one_of(_GPIO_PINS, 27)
    fix_lamp_pin: int = _one_of(_GPIO_PINS, 22)
    roll_input: str = ""
    stand_input: str = ""
    fix_input: str = ""


@dataclass(frozen=True)
class Setting:
    """One setting, for code that treats them all alike: the file, `--set`, the menu and docs."""

    key: str
    default: Value
    allowed: range | tuple[Value, ...] | type[bool] | None = None
    """None allows any text."""

    @property
    def choices(self) -> tuple[Value, ...]:
        return (False, True) if isinstance(self.allowed, type) else tuple(self.allowed or ())

    def parse(self, given: object) -> Value:
        given = as_value(given) if isinstance(given, tuple) else given
        text, words = str(given).strip(), dict[str, Value]()
        if isinstance(self.allowed, range):
            if text.isdecimal() and len(text) < 10 and int(text) in self.allowed:
                return int(text)
        elif self.allowed:
            words = {str(choice).lower(): choice for choice in self.choices}
            spellings = words | _YES_OR_NO if self.allowed is bool else words
            if text.lower() in spellings:
                return spellings[text.lower()]
        elif type(given) in (str, int) and (text or not self.default):
            return text
        raise BadSettingError(Mistake.NOT_ALLOWED, self.key, text, words)


def as_value(typed: Value | tuple[str, ...]) -> Value:
    """A list of names is held as one text, with commas."""
    return ", ".join(typed) if isinstance(typed, tuple) else typed


def as_typed(key: str, value: Value) -> Any:
    if isinstance(getattr(TableSettings, key, None), tuple):
        return tuple(name.strip() for name in str(value).split(",") if name.strip())
    return value


def _setting(declared: Field[Any]) -> Setting:
    default: Any = declared.default
    allowed = declared.metadata.get("allowed")
    if not allowed and isinstance(default, bool | StrEnum):
        allowed = bool if isinstance(default, bool) else tuple(type(default))
    return Setting(declared.name, as_value(default), allowed)


HOUSE_RULES = {rule.name: _setting(rule) for rule in fields(Rules)}
TABLE_SETTINGS = {declared.name: _setting(declared) for declared in fields(TableSettings)}
SETTINGS = HOUSE_RULES | TABLE_SETTINGS
GAME_SETTINGS = HOUSE_RULES | {"offered": Setting("offered", True, bool)}


def look_up(key: str, among: Mapping[str, Setting] = SETTINGS) -> Setting:
    name = key.strip().lower()
    if name not in among:
        raise BadSettingError(Mistake.UNKNOWN_KEY, given=key, choices=among)
    return among[name]
