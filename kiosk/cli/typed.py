"""Typed games: one throw, `score`, `keep`, `stand`, `finish` or `undo` on each line."""

import re
import unicodedata

from kiosk.rules.contest import FIVE_ALIKE
from kiosk.rules.events import Declare, EarlyFinish, Event, Keep, Pass, Source, Stand, Throw, Undo
from kiosk.rules.game import Game
from kiosk.rules.illegal import Illegal, IllegalMoveError
from kiosk.rules.turn import possible_scores
from kiosk.text.errors import place_in
from kiosk.text.language import tr
from kiosk.text.rules import explain_illegal
from kiosk.text.words import grouped
from kiosk.userfiles import BadInputError

MOST_MOVES = 10_000
# Besides the documented separators: what spreadsheets and word processors turn them into.
_SEPARATORS = re.compile(r"""[\s,;"'\-\u2010-\u2015\u2212\u200b\ufeff]+""")
_SCORE = re.compile(r"""["']?score[\s,;:"']*([0-9]{1,9})[\s,;"']*""", re.IGNORECASE)


def _scored(points: int, game: Game) -> Event:
    if points == FIVE_ALIKE:  # it is the engine's code for five of a kind, and no score
        raise IllegalMoveError(Illegal.NO_SUCH_SCORE, points, *possible_scores(game.rules))
    return Pass() if game.state.turn.throws and not points else Declare(points)


def _event(parts: list[str], line: str) -> Event:
    # "6 5 12" is more likely a sum or a slip than the four dice 6, 5, 1 and 2.
    if (
        len(parts) > 1
        and parts[0].isdecimal()
        and (run := next((p for p in parts if p[1:].isdecimal()), None))
    ):
        raise BadInputError(tr("a die shows 1 to 6, not {first}", first=run[:40]))
    word = "".join(parts)
    if word == "stand":
        return Stand()
    if word == "finish":
        return EarlyFinish()
    if word == "undo":
        return Undo()
    if keep := re.fullmatch("keep([0-9])", word):
        return Keep(int(keep[1]))
    if word.isascii() and word.isdecimal():
        return Throw(tuple(map(int, word)), Source.ENTERED)
    raise BadInputError(
        tr(
            "expected dice such as 6 5 4 3 2, score 9, keep 6, stand, finish or undo, not {given}",
            given=repr(line[:40]),
        )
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
                raise BadInputError(
                    tr("a typed game is limited to {most} moves", most=grouped(MOST_MOVES))
                )
            score = _SCORE.fullmatch(line)
            game = game.after(_scored(int(score[1]), game) if score else _event(parts, line))
        except IllegalMoveError as error:
            raise BadInputError(f"{place_in(name, number)}: {explain_illegal(error)}") from None
        except BadInputError as error:
            raise BadInputError(f"{place_in(name, number)}: {error}") from None
    if not moves:
        raise BadInputError(tr("{name}: the game is empty; type one throw on each line", name=name))
    return game
