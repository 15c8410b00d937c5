"""Throwing, entering and changing dice with the buttons."""

from collections.abc import Callable
from functools import partial

from kiosk.narration.words import counted, spaced
from kiosk.odds.words import hint
from kiosk.rules.correction import correctable
from kiosk.rules.events import Throw
from kiosk.rules.game import Step
from kiosk.rules.turn import Faces
from kiosk.ui.console import Console
from kiosk.ui.widgets.dials import FACES, DiceDials
from kiosk.ui.widgets.menu import Item, Menu
from kiosk.ui.widgets.question import tell


def _ask_which(console: Console, then: Callable[[int | None, float], None], now: float) -> None:
    """Under some rules one cargo die may sit the throw out."""
    table, turn = console.table, console.table.state.turn
    if not turn.keepable or turn.kept:
        then(None, now)
        return

    def choose(keep: int | None, now: float) -> None:
        console.screens.close_all()
        then(keep, now)

    def items() -> list[Item]:
        advice = table.advice if table.hints else None
        words = hint(table.state, advice) if advice else f"Your cargo is {spaced(turn.loose)}."
        labels = {None: "Throw both"} | {face: f"Keep the {face}" for face in turn.keepable}
        return [
            Item(label, words, partial(choose, keep), once=True) for keep, label in labels.items()
        ]

    console.screens.push(Menu(console.screens, "Throw which?", items))


def throw(console: Console, now: float) -> None:
    _ask_which(console, lambda keep, now: console.table.roll(now, keep), now)


def enter(console: Console, now: float) -> None:
    table, screens = console.table, console.screens
    guess = table.ask.guess if table.ask else ()

    def ask_faces(keep: int | None, now: float) -> None:
        def done(faces: Faces, now: float) -> None:
            screens.close_all()
            table.enter(faces, now, keep)

        count = 1 if keep else table.state.dice_to_throw
        dials = [(FACES, face) for face in (*guess, *[1] * count)[:count]]
        words = "Set each die to match the ones just thrown. Leave banked dice out."
        screens.push(
            DiceDials(screens, f"What did {table.state.player.name} throw?", words, dials, done)
        )

    _ask_which(console, ask_faces, now)


def _faces(step: Step) -> Faces:
    assert isinstance(step.move, Throw)
    return tuple(sorted(step.move.faces, reverse=True))


def _thrower(step: Step) -> str:
    return step.after.players[step.roll.seat if step.roll else step.before.seat].name


def _correct(console: Console, step: Step, faces: Faces, now: float) -> None:
    def throws() -> int:
        assert console.table.game is not None
        return sum(isinstance(played.move, Throw) for played in console.table.game.steps)

    before = throws()
    console.table.correct(step, faces, now)
    if dropped := before - throws():
        words = f"To fit, the table has taken back {counted(dropped, 'later throw')}."
        tell(console.screens, "Changed", words)


class DieChanger(DiceDials):
    def __init__(self, console: Console, step: Step) -> None:
        def done(faces: Faces, now: float) -> None:
            console.screens.close_all()
            if sorted(faces) != sorted(self._read):
                _correct(console, step, faces, now)

        self._read = _faces(step)
        words = "Go to the wrong die, and change it to what it really shows."
        dials = [(FACES, face) for face in self._read]
        super().__init__(console.screens, f"{_thrower(step)}'s throw", words, dials, done)

    @property
    def complete(self) -> bool:
        return super().complete or self.values[self.place] != self._read[self.place]


def changing_items(console: Console) -> list[Item]:
    assert console.table.game is not None
    throws = [
        Item(
            _thrower(step),
            "Later throws are kept if they still fit.",
            partial(_change, console, step),
            spaced(_faces(step)),
        )
        for step in correctable(console.table.game)
    ]
    if not throws:
        return []
    latest = Item(
        "Change a die", f"In the last throw of real dice: {throws[0].value}.", throws[0].choose
    )
    older = Menu(console.screens, "Which throw?", lambda: throws[1:])
    earlier = Item(
        "Change an earlier throw",
        "One of the three before it.",
        lambda now: console.screens.push(older),
    )
    return [latest, earlier] if throws[1:] else [latest]


def _change(console: Console, step: Step, now: float) -> None:
    console.screens.push(DieChanger(console, step))
