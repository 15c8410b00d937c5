"""Lists and counts in English."""

from collections.abc import Iterable, Sequence

from kiosk.rules.state import State
from kiosk.rules.turn import Faces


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
