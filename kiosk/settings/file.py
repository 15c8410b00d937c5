"""The settings file: TOML that keeps its comments when the menu changes it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from kiosk.settings.declaration import TABLE_SETTINGS, Value
from kiosk.settings.mistakes import BadSettingError, Mistake
from kiosk.settings.pins import SECRET_KEYS
from kiosk.settings.values import Settings
from kiosk.userfiles import read_text, replace_file

_NEW_GAME = object()
_HIDDEN = "****"
"""In place of a PIN, since mistakes are shown on screen and logged."""


def _entries(table: Mapping[str, Any], *within: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each value with the keys that lead to it. A game comes as a heading, then key by key."""
    seen = set()
    for key, value in table.items():
        if key.lower() in seen:
            raise BadSettingError(Mistake.SET_TWICE, key.lower()).at(*within, key, key)
        seen.add(key.lower())
        if within or key.lower() != "games":
            yield (*within, key), value
            continue
        for name, recipe in value.items() if isinstance(value, dict) else [(key, None)]:
            if not isinstance(recipe, dict):
                raise BadSettingError(Mistake.BAD_GAME_HEADING, name)
            yield (name,), _NEW_GAME
            yield from _entries(recipe, name)


def _with_entry(settings: Settings, keys: tuple[str, ...], value: object) -> Settings:
    try:
        if value is _NEW_GAME:
            return settings.with_game(keys[0], {})
        if len(keys) == 1:
            return settings.with_value(keys[0], value)
        if keys[1].lower() in TABLE_SETTINGS:
            raise BadSettingError(Mistake.NOT_FOR_ONE_GAME, keys[1])
        return settings.with_game(keys[0], {keys[1]: value})
    except BadSettingError as error:
        if error.given and error.key in SECRET_KEYS:
            raise BadSettingError(error.code, error.key, _HIDDEN).at(*keys) from None
        raise error.at(*keys) from None


def _as_spelt(table: Mapping[str, Any], key: str) -> str:
    return next((name for name in table if name.lower() == key.lower()), key)


@dataclass(frozen=True)
class SettingsFile:
    """A file's text, which may hold mistakes. They are raised when the text is first used."""

    path: Path
    text: str

    @classmethod
    def read(cls, path: Path) -> "SettingsFile":
        return cls(path, read_text(path).replace("\N{NO-BREAK SPACE}", " "))

    def write(self) -> None:
        replace_file(self.path, self.text.encode())

    @contextmanager
    def _placing_mistakes(self) -> Iterator[None]:
        """Adds the file and line. Absurd nesting or numbers get past the parser, and fail later."""
        try:
            yield
        except BadSettingError as error:
            raise error.in_file(self.path, self._line_of(error.keys)) from None
        except (TOMLKitError, RecursionError, ValueError) as error:
            line = error.line if isinstance(error, ParseError) else None
            cause = re.sub(r" at line \d+ col \d+$", "", str(error))
            cause = re.sub(r"\b\d{4}\b", _HIDDEN, cause)  # it may quote the line with the PIN
            raise BadSettingError(Mistake.NOT_TOML, given=cause).in_file(self.path, line) from None

    @cached_property
    def settings(self) -> Settings:
        settings = Settings()
        with self._placing_mistakes():
            for keys, value in _entries(tomlkit.parse(self.text).unwrap()):
                settings = _with_entry(settings, keys, value)
            return settings.checked()

    def _line_of(self, keys: tuple[str, ...]) -> int | None:
        """Of the last key that can be found, looking for each after the one before."""
        found, lines = None, enumerate(self.text.split("\n"), 1)
        for key in keys:
            start = r"""[\s\["']*(games["'\s]*\.["'\s]*)?"""
            pattern = re.compile(rf"""{start}{re.escape(key)}["'\s]*[=.\]]""", re.IGNORECASE)
            found = next((number for number, line in lines if pattern.match(line)), found)
        return found

    def with_value(self, key: str, value: Value, game: str | None = None) -> "SettingsFile":
        """With `game`, it is a key of that named game."""
        with self._placing_mistakes():
            document = tomlkit.parse(self.text)
            table: Any = document
            for name, is_outer in (("games", True), (game, False)) if game else ():
                table = table.setdefault(_as_spelt(table, name), tomlkit.table(is_outer))
                if not isinstance(table, dict):
                    raise BadSettingError(Mistake.BAD_GAME_HEADING, name)
            table[_as_spelt(table, key)] = str(value) if isinstance(value, str) else value
            return SettingsFile(self.path, document.as_string())

    def is_start_of(self, whole: "SettingsFile") -> bool:
        """Whether this could be `whole`, perhaps with values edited, cut off before its end."""
        if whole.text.startswith(self.text):
            return self.text != whole.text
        if self.text.strip().rpartition("\n")[2] == whole.text.strip().rpartition("\n")[2]:
            return False
        own, all_keys = self._keys(), whole._keys()
        return len(own) < len(all_keys) and own == all_keys[: len(own)]

    def _keys(self) -> list[tuple[str, ...]]:
        with self._placing_mistakes():
            return [keys for keys, _ in _entries(tomlkit.parse(self.text).unwrap())]


def load_settings(path: Path) -> Settings:
    return SettingsFile.read(path).settings
