"""What can be wrong with settings that a person typed."""

from collections.abc import Iterable
from enum import Enum, auto
from pathlib import Path
from typing import Self

from kiosk.userfiles import BadInputError


class Mistake(Enum):
    NOT_TOML = auto()
    NOT_KEY_AND_VALUE = auto()
    UNKNOWN_KEY = auto()
    NOT_ALLOWED = auto()
    SET_TWICE = auto()
    SHARED_GPIO_PIN = auto()
    PIN_NOT_FOUR_DIGITS = auto()
    BAD_NAME = auto()
    BAD_COLOUR = auto()
    BAD_TRAY = auto()
    BAD_INPUT = auto()
    UNKNOWN_GAME = auto()
    BAD_GAME_NAME = auto()
    BAD_GAME_HEADING = auto()
    TOO_MANY_GAMES = auto()
    NOT_FOR_ONE_GAME = auto()
    CARRY_NEEDS_POT = auto()


class BadSettingError(BadInputError):
    def __init__(
        self, code: Mistake, key: str = "", given: str = "", choices: Iterable[str] = ()
    ) -> None:
        """`choices` are the words that could have been meant, or the keys that clash."""
        super().__init__(code, key, given)
        self.code, self.key, self.given, self.choices = code, key, given, tuple(choices)
        self.keys: tuple[str, ...] = (key,)
        """They lead to the mistake in a file: a key, or a game's name and then a key."""
        self.path: Path | None = None
        self.line: int | None = None

    def at(self, *keys: str) -> Self:
        self.keys = keys
        return self

    def in_file(self, path: Path, line: int | None) -> Self:
        self.path, self.line = path, line
        return self
