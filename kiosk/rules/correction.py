"""Changing a real throw that was misread, without losing what was played after it."""

from collections.abc import Iterator

from kiosk.rules.events import Declare, Event, Join, Leave, Mark, Rename, Source, Stand, Throw, Undo
from kiosk.rules.game import Game, Step
from kiosk.rules.illegal import IllegalMoveError

_FURTHEST_BACK = 4


def correctable(game: Game) -> list[Step]:
    """The latest throws and whole turns of real dice, newest first."""
    recent = reversed(game.steps[-10 * _FURTHEST_BACK :])
    real = [s for s in recent if s.source not in (None, Source.SOFTWARE)]
    return [] if game.state.abandoned or game.is_confirmed else real[:_FURTHEST_BACK]


def _place(step: Step) -> tuple[int, int]:
    """Whose move it is, and which throw of their turn."""
    return (step.roll.seat, step.roll.before.throws) if step.roll else (step.before.seat, -1)


def correcting(game: Game, wrong: Step, throw: Throw | Declare) -> Iterator[Event]:
    """The events that do it. Later play is repeated until it no longer fits; seats are kept."""
    later = game.steps[[step is wrong for step in game.steps].index(True) + 1 :]
    yield Undo(len(later) + 1)
    yield throw
    state, fits = wrong.before.after(throw), True
    for old in later:
        if old.move == Stand(automatic=True) and old is later[-1]:
            return  # the cargo may no longer be unbeatable, so the player gets the choice back
        seating = isinstance(old.move, Join | Leave | Rename)
        try:
            step = Step(state, old.move, state.after(old.move))
        except IllegalMoveError:
            fits = False
            continue
        fits = fits and (seating or _place(step) == _place(old))
        if fits or seating:
            yield old.move
            state = step.after


def going_back_to(earlier: Game, game: Game) -> Iterator[Event]:
    """The events that bring a game back to where it stood before some undos."""
    alike = [old == new for old, new in zip(earlier.steps, game.steps, strict=False)]
    shared = [*alike, False].index(False)
    if surplus := len(game.steps) - shared:
        yield Undo(surplus)
    yield from (step.move for step in earlier.steps[shared:])
    yield from map(Mark, sorted(earlier.unknown))
