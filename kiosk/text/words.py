"""Lists and counts in English."""

from collections.abc import Iterable, Sequence
from datetime import date

from babel.dates import format_date
from babel.numbers import format_decimal

from kiosk.rules.state import State
from kiosk.rules.turn import Faces
from kiosk.text.language import language


def listed(words: Sequence[str]) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"


def named(state: State, seats: Iterable[int]) -> str:
    return listed([state.players[seat].name for seat in seats])


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def count_dice(count: int) -> str:
    return f"{count} {'die' if count == 1 else 'dice'}"


def spaced(faces: Faces) -> str:
    return " ".join(map(str, faces))


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _locale() -> str:
    return {"en": "en_GB"}.get(language(), language())


def dated(day: date) -> str:
    return format_date(day, "medium", _locale())


def decimal(number: float, signed: bool = False) -> str:
    return format_decimal(number, "+0.0;-0.0" if signed else "0.0", _locale())
