"""Everything that a voice must record. Only the recorder needs it, and not the table."""

import re
import tomllib
from collections.abc import Iterator
from string import Formatter
from typing import NamedTuple

from kiosk.rules.options import MOST_SEATS
from kiosk.rules.turn import MIDNIGHT, PAIR_BONUS, STRAIGHT_BONUS
from kiosk.settings.declaration import Language
from kiosk.text.catalogue import source_messages
from kiosk.text.language import template
from kiosk.voice.call_names import FOLDER, piece_call

_FILES_READ = re.compile(
    r"ui/(?!service/|board/(cards|deck|score)|club/(drawing|profile)|play/records)"
    r"|present/offers|text/(balances|competitions|words)|settings/games"
)
_ALSO_READ = {
    *("Its scores will not count.", "Then it is time to settle up.", "House rules"),
    *("That was my throw", "Not a throw", "Next player", "Real dice", "Software dice"),
    *("Real dice, by button", "Ship", "Captain", "Crew", "Mate"),
}
_SEATS, _FACES = range(1, MOST_SEATS + 1), range(1, 7)
_CARGOES = (*range(2, MIDNIGHT + 1), PAIR_BONUS, STRAIGHT_BONUS)
_SCORES = {
    "number": (*range(100), *range(100, 1000, 100)),
    **dict.fromkeys(("cargo", "scores", "to-win", "to-tie", "to-be-safe"), _CARGOES),
    **dict.fromkeys(("to-give-a-horse", "to-avoid-a-horse"), _CARGOES),
}
_NUMBERS = {
    **_SCORES,
    **dict.fromkeys(("player", "seat"), _SEATS),
    **dict.fromkeys(("throws", "needs", "keeps"), _FACES),
}


class Line(NamedTuple):
    call: str
    words: str
    score: int | None = None


def lines_of_menus(language: Language) -> Iterator[Line]:
    """The pieces of the players' titles and labels. Hints, which are sentences, are not read."""
    pieces = {}
    for message in source_messages():
        forms = (message.id,) if isinstance(message.id, str) else tuple(message.id)
        files = (file for file, _ in message.locations)
        is_label = "." not in forms[0] and any(map(_FILES_READ.match, files))
        if is_label or forms[0] in _ALSO_READ:
            for count in (1, 2):
                for piece, *_ in Formatter().parse(template(forms, {"n": count}, language)):
                    pieces[piece_call(piece)] = piece.replace(" /", ", or").strip(" ,:()*")
    pieces.pop(piece_call(""), None)
    return (Line(call, words) for call, words in pieces.items())


def lines_of_play(language: Language) -> Iterator[Line]:
    script = tomllib.loads((FOLDER / f"{language}.toml").read_text("utf-8"))
    for call, wordings in script.items():
        for words in [wordings] if isinstance(wordings, str) else wordings:
            for n in _NUMBERS.get(kind := call.removesuffix("-{n}"), [None]):
                yield Line(call.format(n=n), words.format(n=n), n if kind in _SCORES else None)
