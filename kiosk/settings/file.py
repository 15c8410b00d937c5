"""The settings file: TOML that keeps its comments when the menu changes it."""

import os
import re
from pathlib import Path

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from kiosk.settings.declaration import SETTINGS, Settings, Value
from kiosk.userfiles import BadInputError, read_text


def _document(path: Path) -> tomlkit.TOMLDocument:
    text = read_text(path).replace("\N{NO-BREAK SPACE}", " ")
    try:
        return tomlkit.parse(text)
    except ParseError as error:
        cause = str(error).rpartition(" at line ")[0]
        raise BadInputError(f"{path}, line {error.line}: not valid TOML: {cause}") from None
    except TOMLKitError as error:
        raise BadInputError(f"{path}: not valid TOML: {error}") from None


def _place(path: Path, document: tomlkit.TOMLDocument, key: str) -> str:
    for number, line in enumerate(document.as_string().split("\n"), 1):
        if re.match(rf"""[\s\["']*{re.escape(key)}(?!\w)""", line):
            return f"{path}, line {number}"
    return str(path)


def load_settings(path: Path) -> Settings:
    document, settings = _document(path), Settings()
    for key, value in document.unwrap().items():
        try:
            if key.lower() in settings.given:
                raise BadInputError(f"{key.lower()} is set twice")
            settings = settings.with_value(key, value)
        except BadInputError as error:
            raise BadInputError(f"{_place(path, document, key)}: {error}") from None
    try:
        settings.check_pins()
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from None
    return settings


def _template() -> str:
    blocks = ["# Ship, Captain and Crew. Changes made here apply at the next start.\n"]
    for setting in SETTINGS.values():
        allowed = f" It is {setting.allowed_in_words}." if setting.allowed else ""
        blocks.append(f"# {setting.help}{allowed}\n{tomlkit.dumps({setting.key: setting.default})}")
    return "\n".join(blocks)


def _write(path: Path, text: str) -> None:
    """A power cut leaves either the old file or the new one."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".new")
    with draft.open("w", encoding="utf-8") as stream:
        stream.write(text)
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(path)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def create_settings(path: Path) -> None:
    _write(path, _template())


def save_setting(path: Path, key: str, value: Value) -> None:
    document = _document(path) if path.exists() else tomlkit.parse(_template())
    as_typed = next((name for name in document if name.lower() == key), key)
    document[as_typed] = value
    _write(path, document.as_string())
