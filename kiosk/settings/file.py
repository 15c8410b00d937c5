"""The settings file: TOML that keeps its comments when the menu changes it."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from kiosk.settings.declaration import SETTINGS, TABLE_SETTINGS, Value
from kiosk.settings.values import ClashError, Settings
from kiosk.userfiles import BadInputError, read_text, replace_file

_NEW_GAME = object()
_EXAMPLE_GAMES = """\
# Named games come last. Each takes the house rules above, apart from those that it sets.
# [games."Last orders"]
# offered = true
# [games."Friday night"]
# rounds = 3
# pair_bonus = true
"""


def _document(path: Path) -> tomlkit.TOMLDocument:
    text = read_text(path).replace("\N{NO-BREAK SPACE}", " ")
    try:
        return tomlkit.parse(text)
    except ParseError as error:
        cause = str(error).rpartition(" at line ")[0]
        raise BadInputError(f"{path}, line {error.line}: not valid TOML: {cause}") from None
    except TOMLKitError as error:
        raise BadInputError(f"{path}: not valid TOML: {error}") from None


def _place(path: Path, document: tomlkit.TOMLDocument, keys: tuple[str, ...]) -> str:
    """The line of the last key that can be found, looking for each after the one before."""
    place, lines = str(path), enumerate(document.as_string().split("\n"), 1)
    for key in keys:
        start = r"""[\s\["']*(games["'\s]*\.["'\s]*)?"""
        pattern = re.compile(rf"""{start}{re.escape(key)}["'\s]*[=.\]]""", re.IGNORECASE)
        if found := next((number for number, line in lines if pattern.match(line)), None):
            place = f"{path}, line {found}"
    return place


def _entries(table: Mapping[str, Any], *within: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each value with the keys that lead to it. A game comes as a table, then key by key."""
    seen = set()
    for key, value in table.items():
        if key.lower() in seen:
            raise ClashError(f"{key.lower()} is set twice", *within, key, key)
        seen.add(key.lower())
        if within or key.lower() != "games":
            yield (*within, key), value
            continue
        for name, recipe in value.items() if isinstance(value, dict) else [(key, None)]:
            if not isinstance(recipe, dict):
                raise ClashError('a game starts with a line such as [games."Our game"]', name)
            yield (name,), _NEW_GAME
            yield from _entries(recipe, name)


def _settings(document: tomlkit.TOMLDocument) -> Settings:
    settings = Settings()
    for keys, value in _entries(document.unwrap()):
        try:
            if value is _NEW_GAME:
                settings = settings.with_game(keys[0], {})
            elif len(keys) == 1:
                settings = settings.with_value(keys[0], value)
            elif keys[1].lower() in TABLE_SETTINGS:
                raise BadInputError(f"{keys[1]} is not for one game; move it above the games")
            else:
                settings = settings.with_game(keys[0], {keys[1]: value})
        except BadInputError as error:
            raise ClashError(str(error), *keys) from None
    return settings.checked()


def load_settings(path: Path) -> Settings:
    document = _document(path)
    try:
        return _settings(document)
    except ClashError as error:
        raise BadInputError(f"{_place(path, document, error.place)}: {error}") from None


def _template() -> str:
    blocks = ["# Ship, Captain and Crew. Changes made here apply at the next start.\n"]
    for setting in SETTINGS.values():
        comment = "".join(f"# {line}\n" for line in setting.explanation)
        blocks.append(comment + tomlkit.dumps({setting.key: setting.default}))
    return "\n".join([*blocks, _EXAMPLE_GAMES])


def create_settings(path: Path) -> None:
    replace_file(path, _template().encode())


def _as_typed(table: Mapping[str, Any], key: str) -> str:
    return next((name for name in table if name.lower() == key.lower()), key)


def save_setting(path: Path, key: str, value: Value, game: str | None = None) -> None:
    """With `game`, it is a key of that named game."""
    document = _document(path) if path.exists() else tomlkit.parse(_template())
    table: Any = document
    if game:
        table = table.setdefault(_as_typed(table, "games"), tomlkit.table(is_super_table=True))
        table = table.setdefault(_as_typed(table, game), tomlkit.table())
    table[_as_typed(table, key)] = value
    replace_file(path, document.as_string().encode())
