"""One line for each kind of bad input, naming the cause."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

from kiosk.competitions.names import MOST_NAMES, BadListError, ListFault
from kiosk.rules.options import Conflict, Rules, SenselessRulesError
from kiosk.settings.declaration import GAME_SETTINGS, SETTINGS, Setting
from kiosk.settings.games import LONGEST_NAME, MOST_GAMES
from kiosk.settings.mistakes import BadSettingError, Mistake
from kiosk.userfiles import MOST_BYTES, BadFileError, FileFault

_LONGEST_QUOTE = 40
_CARRY_NEEDS_POT = "tie=carry needs format=pot; use tie=roll-off to play on"


def explain(error: Exception, whole_paths: bool = True) -> str:
    """With no full stop. The screen has room for a file's name, but not for its whole path."""

    def shown(path: str | Path) -> str:
        return str(path) if whole_paths else Path(path).name

    match error:
        case BadFileError():
            return f"{shown(error.name)}: {_file_fault(error)}"
        case BadSettingError(path=Path() as path):
            line = f", line {error.line}" if error.line else ""
            return f"{shown(path)}{line}: {_mistake(error)}"
        case BadSettingError():
            return _mistake(error)
        case BadListError():
            line = f", line {error.line}" if error.line else ""
            return f"{shown(error.file)}{line}: {_list_fault(error.code)}"
        case SenselessRulesError():
            return _conflict(error.code, error.rules)
        case OSError(strerror=str(cause)):
            return cause.lower()
    return str(error)


def allowed_values(setting: Setting) -> str:
    if isinstance(setting.allowed, range):
        return f"a whole number from {setting.allowed[0]} to {setting.allowed[-1]}"
    if isinstance(setting.allowed, type):
        return "true or false"
    return f"one of {', '.join(map(str, setting.allowed))}" if setting.allowed else "text"


def _suggestion(word: str, choices: Iterable[str], least_likeness: float = 0.6) -> str:
    by_lower = {choice.lower(): choice for choice in choices}
    close = get_close_matches(word.strip().lower(), list(by_lower), 1, least_likeness)
    return f"; did you mean {by_lower[close[0]]}?" if close else ""


def _file_fault(error: BadFileError) -> str:
    match error.code:
        case FileFault.UNREADABLE:
            return error.detail.lower() or "cannot be read"
        case FileFault.TOO_LARGE:
            return f"larger than the limit of {MOST_BYTES // 1_000_000} MB"
        case FileFault.NOT_TEXT:
            return "not a text file"
        case FileFault.BLANK:
            return "missing or empty"
        case FileFault.CUT_SHORT:
            return f"its end is missing; if you meant that, delete {error.detail}"
        case FileFault.DAMAGED:
            return f"damaged ({error.detail})"
        case FileFault.NEWER_FORMAT:
            return f"it is from a newer release (format {error.detail})"
        case FileFault.NO_BACKUP:
            return "this stick holds no backup"
        case FileFault.BACKUP_TOO_LARGE:
            return "beyond the limit of 4 GB and 5,000 files for a backup"
        case FileFault.IN_USE:
            return "another kiosk is using this data folder; close it, or give this one --data DIR"


def _list_fault(code: ListFault) -> str:
    match code:
        case ListFault.NO_LIST:
            return "there is no such file on the stick"
        case ListFault.NO_NAMES:
            return "there are no names in it"
        case ListFault.NO_NAME_COLUMN:
            return "there are several columns, and none is headed name"
        case ListFault.TWO_NAME_COLUMNS:
            return "two columns are headed name"
        case ListFault.BAD_QUOTES:
            return "a quotation mark or a comma is out of place"
        case ListFault.BAD_NAME:
            return f"a name is {LONGEST_NAME} plain letters at most"
        case ListFault.TOO_MANY:
            return f"there are more than {MOST_NAMES} names"


def _mistake(error: BadSettingError) -> str:
    key, given, choices = error.key, error.given[:_LONGEST_QUOTE], error.choices
    match error.code:
        case Mistake.NOT_TOML:
            return f"not valid TOML: {error.given}"
        case Mistake.NOT_KEY_AND_VALUE:
            return f"--set takes KEY=VALUE, not {given!r}"
        case Mistake.UNKNOWN_KEY:
            hint = _suggestion(given, choices) or f"; the choices are {', '.join(choices)}"
            return f"there is no setting {given!r}{hint}"
        case Mistake.NOT_ALLOWED:
            allowed = allowed_values((SETTINGS | GAME_SETTINGS)[key])
            return f"{key} must be {allowed}, not {given!r}{_suggestion(given, choices)}"
        case Mistake.SET_TWICE:
            return f"{key} is set twice"
        case Mistake.SHARED_GPIO_PIN:
            return f"{' and '.join(choices)} are both pin {given}"
        case Mistake.PIN_NOT_FOUR_DIGITS:
            return 'pin must be four digits in quotes, such as "0472"'
        case Mistake.BAD_NAME:
            return f"a name in {key} is {LONGEST_NAME} plain letters at most, on one line"
        case Mistake.BAD_TRAY:
            return "tray must be 3 to 60 corners such as 50,50 950,50 500,900"
        case Mistake.BAD_INPUT:
            return f'{key} must be like "key:left ctrl", "axis:1-" or "not pin:5", not {given!r}'
        case Mistake.UNKNOWN_GAME:
            return f"there is no game called {given!r}{_suggestion(given, choices, 0)}"
        case Mistake.BAD_GAME_NAME:
            return f"a game's name is 1 to {LONGEST_NAME} letters on one line"
        case Mistake.BAD_GAME_HEADING:
            return 'a game starts with a line such as [games."Our game"]'
        case Mistake.TOO_MANY_GAMES:
            return f"there can be {MOST_GAMES} named games at most"
        case Mistake.NOT_FOR_ONE_GAME:
            return f"{key} is not for one game; move it above the games"
        case Mistake.CARRY_NEEDS_POT:
            return _CARRY_NEEDS_POT


def _conflict(code: Conflict, rules: Rules) -> str:
    match code:
        case Conflict.CARRY_NEEDS_POT:
            return _CARRY_NEEDS_POT
        case Conflict.FORMAT_NEEDS_TWO_PLAYERS:
            return f"format={rules.format} needs two players; use format=total to play alone"
        case Conflict.STAKES_NEED_TWO_PLAYERS:
            return f"stakes={rules.stakes} needs two players; use stakes=none to play alone"
