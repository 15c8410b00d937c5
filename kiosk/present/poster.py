"""A match of a competition, as it is announced."""

from typing import NamedTuple

from kiosk.present.flags import Flag
from kiosk.table.view import View
from kiosk.text import competitions as words
from kiosk.text.terms import aim_of
from kiosk.text.words import name_of


class Poster(NamedTuple):
    competition: str
    stage: str
    sides: tuple[tuple[str, Flag], ...]
    aim: str


def poster_of(view: View, flags: tuple[Flag, ...]) -> Poster | None:
    if not (billing := view.billing):
        return None
    return Poster(
        words.title(billing.competition, view.club),
        words.stage_of(billing.competition, billing.match),
        tuple(zip(map(name_of, view.state.players), flags, strict=False)),
        aim_of(view.game.rules),
    )
