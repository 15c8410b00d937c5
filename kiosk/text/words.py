"""Names, lists, numbers and dates, as the language in use writes them."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from functools import cache

from babel import Locale
from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal

from kiosk.rules.events import ANONYMOUS, Brain, Player
from kiosk.rules.state import State
from kiosk.rules.turn import Faces
from kiosk.settings.declaration import Language
from kiosk.text.language import for_tr, language, tr

_COMPUTERS = {Brain.HOUSE: for_tr("House"), Brain.PERFECT: for_tr("Perfect")}


def _locale() -> str:
    return {"en": "en_GB"}.get(language(), language())


def name_of(player: Player) -> str:
    """The names that the table gave out are stored in English."""
    kind, _, number = player.name.partition(" ")
    if not player.is_person:
        name = tr(_COMPUTERS[player.brain])
        return f"{name} {number}" if number else name
    if player.name == ANONYMOUS:
        return tr("Anonymous")
    is_guest = kind == "Player" and number.isdecimal() and not player.is_regular
    return tr("Player {number}", number=int(number)) if is_guest else player.name


@cache
def load_locale(code: Language) -> None:
    """Ahead of its first use, which would otherwise make a frame late in the middle of a throw."""
    format_list(("", ""), locale=_locale())


def listed(words: Sequence[str]) -> str:
    return words[0] if len(words) == 1 else format_list(words, locale=_locale())


def named(state: State, seats: Iterable[int]) -> str:
    return listed([name_of(state.players[seat]) for seat in seats])


def spaced(faces: Faces) -> str:
    return " ".join(map(str, faces))


def sentences(*parts: str) -> str:
    """One by itself stays the object that it was, so that it can still be read aloud."""
    said = list(filter(None, parts))
    return said[0] if len(said) == 1 else " ".join(said)


def dated(day: date) -> str:
    return format_date(day, "medium", _locale())


def timed(moment: datetime) -> str:
    plain = moment.replace(tzinfo=None)
    return f"{format_skeleton('MMMd', plain, locale=_locale())} {plain:%H:%M}"


def decimal(number: float, signed: bool = False) -> str:
    return format_decimal(round(number, 1), "+0.0;-0.0" if signed else "0.0", _locale())


def grouped(number: int) -> str:
    return format_decimal(number, locale=_locale())


def language_name(code: Language) -> str:
    """In that language, so that its speakers can find it."""
    return str(Locale(code).display_name).capitalize()
