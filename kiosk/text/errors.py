"""One line for each kind of bad input, naming the cause."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

from hardware.faults import HardwareError
from kiosk.club.name_list import MOST_NAMES, BadListError, ListFault
from kiosk.rules.options import Conflict, Rules, SenselessRulesError
from kiosk.settings.declaration import GAME_SETTINGS, SETTINGS, Setting
from kiosk.settings.games import LONGEST_NAME, MOST_GAMES
from kiosk.settings.mistakes import BadSettingError, Mistake
from kiosk.text.hardware import explain_cause, system_error
from kiosk.text.language import for_tr, tr
from kiosk.text.words import listed
from kiosk.userfiles import MOST_BYTES, BadFileError, FileFault

_LONGEST_QUOTE = 40
_CARRY_NEEDS_POT = for_tr("tie=carry needs format=pot; use tie=roll-off to play on")


def explain(error: Exception, whole_paths: bool = True) -> str:
    """With no full stop. The screen has room for a file's name, but not for its whole path."""

    def shown(path: str | Path) -> str:
        return str(path) if whole_paths else Path(path).name

    match error:
        case BadFileError():
            return f"{shown(error.name)}: {_file_fault(error)}"
        case BadSettingError(path=Path() as path):
            return f"{place_in(shown(path), error.line)}: {_mistake(error)}"
        case BadSettingError():
            return _mistake(error)
        case BadListError():
            return f"{place_in(shown(error.file), error.line)}: {_list_fault(error)}"
        case SenselessRulesError():
            return _conflict(error.code, error.rules)
        case OSError(strerror=str(cause)):
            return system_error(cause)
        case HardwareError():
            return explain_cause(error.cause)
    return str(error)


def place_in(file: str, line: int | None) -> str:
    return tr("{file}, line {line}", file=file, line=line) if line else file


def allowed_values(setting: Setting) -> str:
    if isinstance(setting.allowed, range):
        least, most = setting.allowed[0], setting.allowed[-1]
        return tr("a whole number from {least} to {most}", least=least, most=most)
    if isinstance(setting.allowed, type):
        return tr("true or false")
    return (
        tr("one of {choices}", choices=", ".join(map(str, setting.allowed)))
        if setting.allowed
        else tr("text")
    )


def _suggestion(word: str, choices: Iterable[str], least_likeness: float = 0.6) -> str:
    by_lower = {choice.lower(): choice for choice in choices}
    close = get_close_matches(word.strip().lower(), list(by_lower), 1, least_likeness)
    return "; " + tr("did you mean {word}?", word=by_lower[close[0]]) if close else ""


def _file_fault(error: BadFileError) -> str:
    match error.code:
        case FileFault.UNREADABLE:
            return system_error(error.detail)
        case FileFault.TOO_LARGE:
            return tr(
                "larger than the limit of {size} MB", size=error.detail or MOST_BYTES // 1_000_000
            )
        case FileFault.NOT_TEXT:
            return tr("not a text file; save it as plain text or CSV, in UTF-8")
        case FileFault.BLANK:
            return tr("missing or empty")
        case FileFault.CUT_SHORT:
            return tr("its end is missing; if you meant that, delete {detail}", detail=error.detail)
        case FileFault.DAMAGED:
            return tr("damaged ({detail})", detail=error.detail)
        case FileFault.NEWER_FORMAT:
            return tr("it is from a newer release (format {detail})", detail=error.detail)
        case FileFault.NOT_SOUND:
            return tr("not a WAV, Ogg, FLAC or MP3 recording")
        case FileFault.NO_SUCH_CALL:
            return tr("there is no call of that name")
        case FileFault.NOT_A_LOGO:
            return tr("not a picture of up to 25 megapixels")
        case FileFault.NO_BACKUP:
            return tr("this stick holds no backup")
        case FileFault.BACKUP_TOO_LARGE:
            return tr("beyond the limit of 4 GB and 5,000 files for a backup")
        case FileFault.IN_USE:
            return tr(
                "another kiosk is using this data folder; close it, or give this one --data DIR"
            )


def _list_fault(error: BadListError) -> str:
    given = repr(error.given[:_LONGEST_QUOTE])
    match error.code:
        case ListFault.NO_LIST:
            return tr("there is no such file on the stick")
        case ListFault.NO_NAMES:
            return tr("there are no names in it")
        case ListFault.NO_NAME_COLUMN:
            return tr(
                "there are several columns; head them Name, or First name and Surname,"
                " or put one name on each line"
            )
        case ListFault.TWO_NAME_COLUMNS:
            return tr("two columns are headed as names; put all the names in one")
        case ListFault.BAD_QUOTES:
            return tr("a quotation mark is not closed, or a name runs over two lines")
        case ListFault.TOO_MANY_CELLS:
            return tr("it has more columns than the heading; take the comma or other separator out")
        case ListFault.TITLE_OR_NAME:
            return tr(
                "{given} may be a title; add a line that says Name above the first name",
                given=given,
            )
        case ListFault.TOTAL_OR_NAME:
            return tr("{given} may be a total; delete it, or add an initial", given=given)
        case ListFault.ABOVE_HEADING:
            return tr("{given} is above the heading; move it below, or delete it", given=given)
        case ListFault.NOT_A_NAME:
            return tr("{given} is not a name; correct it, or delete it", given=given)
        case ListFault.LOST_LETTER:
            return tr("{given} has lost a letter; correct it, and save as CSV UTF-8", given=given)
        case ListFault.SAME_NAME:
            return tr(
                "{given} is also on line {line}; delete one, or add an initial if they are two",
                given=given,
                line=error.earlier_line,
            )
        case ListFault.BAD_NAME:
            return tr("a name is {longest_name} plain letters at most", longest_name=LONGEST_NAME)
        case ListFault.TOO_MANY:
            return tr("there are more than {most_names} names", most_names=MOST_NAMES)


def _mistake(error: BadSettingError) -> str:
    key, given, choices = error.key, error.given[:_LONGEST_QUOTE], error.choices
    match error.code:
        case Mistake.NOT_TOML:
            return tr("not valid TOML: {given}", given=error.given)
        case Mistake.NOT_KEY_AND_VALUE:
            return tr("--set takes KEY=VALUE, not {given}", given=repr(given))
        case Mistake.UNKNOWN_KEY:
            hint = _suggestion(given, choices) or "; " + tr(
                "the choices are {choices}", choices=", ".join(choices)
            )
            return tr("there is no setting {given}", given=repr(given)) + hint
        case Mistake.NOT_ALLOWED:
            allowed = allowed_values((SETTINGS | GAME_SETTINGS)[key])
            return tr(
                "{key} must be {allowed}, not {given}", key=key, allowed=allowed, given=repr(given)
            ) + _suggestion(given, choices)
        case Mistake.SET_TWICE:
            return tr("{key} is set twice", key=key)
        case Mistake.SHARED_GPIO_PIN:
            return tr("{keys} are both pin {given}", keys=listed(list(choices)), given=given)
        case Mistake.PIN_NOT_FOUR_DIGITS:
            return tr('pin must be four digits in quotes, such as "0472"')
        case Mistake.BAD_NAME:
            return tr(
                "a name in {key} is {longest_name} plain letters at most, on one line",
                key=key,
                longest_name=LONGEST_NAME,
            )
        case Mistake.BAD_COLOUR:
            return tr(
                "colour must be like #8c1c3a or one of {choices}, not {given}",
                choices=", ".join(choices),
                given=repr(given),
            )
        case Mistake.BAD_TRAY:
            return tr("tray must be 3 to 60 corners such as 50,50 950,50 500,900")
        case Mistake.BAD_INPUT:
            return tr(
                '{key} must be like "key:left ctrl", "axis:1-" or "not pin:5", not {given}',
                key=key,
                given=repr(given),
            )
        case Mistake.UNKNOWN_GAME:
            return tr("there is no game called {given}", given=repr(given)) + _suggestion(
                given, choices, 0
            )
        case Mistake.BAD_GAME_NAME:
            return tr(
                "a game's name is 1 to {longest_name} letters on one line",
                longest_name=LONGEST_NAME,
            )
        case Mistake.BAD_GAME_HEADING:
            return tr('a game starts with a line such as [games."Our game"]')
        case Mistake.TOO_MANY_GAMES:
            return tr("there can be {most_games} named games at most", most_games=MOST_GAMES)
        case Mistake.NOT_FOR_ONE_GAME:
            return tr("{key} is not for one game; move it above the games", key=key)
        case Mistake.CARRY_NEEDS_POT:
            return tr(_CARRY_NEEDS_POT)


def _conflict(code: Conflict, rules: Rules) -> str:
    match code:
        case Conflict.CARRY_NEEDS_POT:
            return tr(_CARRY_NEEDS_POT)
        case Conflict.FORMAT_NEEDS_TWO_PLAYERS:
            return tr(
                "format={format} needs two players; use format=total to play alone",
                format=rules.format,
            )
        case Conflict.STAKES_NEED_TWO_PLAYERS:
            return tr(
                "stakes={stakes} needs two players; use stakes=none to play alone",
                stakes=rules.stakes,
            )
