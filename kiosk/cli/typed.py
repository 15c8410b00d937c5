"""Typed games: one throw, `keep`, `stand` or `undo` on each line."""

import re
import unicodedata

from kiosk.rules.events import Event, Keep, Source, Stand, Throw, Undo
from kiosk.rules.game import Game
from kiosk.rules.illegal import IllegalMoveError
from kiosk.text.rules import explain_illegal
from kiosk.userfiles import BadInputError

MOST_MOVES = 10_000
# Besides the documented separators: what spreadsheets and word processors turn them into.
_SEPARATORS = re.compile(r"""[\s,;"'\-\u2010-\u2015\u2212\u200b\ufeff]+""")


def _event(word: str, line: str) -> Event:
    if word == "stand":
        return Stand()
    if word == "undo":
        return Undo()
    if keep := re.fullmatch("keep([0-9])", word):
        return Keep(int(keep[1]))
    if word.isascii() and word.isdecimal():
        return Throw(tuple(map(int, word)), Source.ENTERED)
    raise BadInputError(
        f"expected dice such as 6 5 4 3 2, keep 6, stand or undo, not {line[:40]!r}"
    )


def play_typed(game: Game, text: str, name: str) -> Game:
    moves = 0
    for number, whole in enumerate(text.split("\n"), 1):
        line = unicodedata.normalize("NFKC", whole).partition("#")[0].strip()
        parts = [part for part in _SEPARATORS.split(line.lower()) if part]
        if not parts:
            continue
        moves += 1
        try:
            if moves > MOST_MOVES:
                raise BadInputError(f"a typed game is limited to {MOST_MOVES:,} moves")
            # "6 5 12" is more likely a sum or a slip than the four dice 6, 5, 1 and 2.
            if len(parts) > 1 and (run := next((p for p in parts if p[1:].isdecimal()), None)):
                raise BadInputError(f"a die shows 1 to 6, not {run[:40]}")
            game = game.after(_event("".join(parts), line))
        except IllegalMoveError as error:
            raise BadInputError(f"{name}, line {number}: {explain_illegal(error)}") from None
        except BadInputError as error:
            raise BadInputError(f"{name}, line {number}: {error}") from None
    if not moves:
        raise BadInputError(f"{name}: the game is empty; type one throw on each line")
    return game
