"""Throwing, entering and changing dice with the buttons."""

from collections.abc import Callable
from functools import partial

from kiosk.rules.events import Throw
from kiosk.rules.game import Step
from kiosk.rules.turn import Faces
from kiosk.table.commands import CorrectThrow, EnterDice, RollDice
from kiosk.text.odds import hint_lines
from kiosk.text.words import sentences, spaced
from kiosk.ui.context import PlayContext
from kiosk.ui.lettering import ROUGHLY
from kiosk.ui.widgets.dials import FACES, DiceDials
from kiosk.ui.widgets.menu import Item, Menu


def _ask_which(context: PlayContext, then: Callable[[int | None, float], None], now: float) -> None:
    """Under some rules one cargo die may sit the throw out."""
    state = context.view.state
    if not state.turn.keepable or state.turn.kept:
        then(None, now)
        return

    def choose(keep: int | None, now: float) -> None:
        context.screens.close_all()
        then(keep, now)

    def items() -> list[Item]:
        advice = context.view.advice if context.view.hints else None
        words = f"Your cargo is {spaced(state.turn.loose)}."
        if advice:
            words = sentences(*hint_lines(state, advice, ROUGHLY))
        labels = {None: "Throw both"} | {face: f"Keep the {face}" for face in state.turn.keepable}
        return [
            Item(label, words, partial(choose, keep), once=True) for keep, label in labels.items()
        ]

    context.screens.push(Menu(context.screens, "Throw which?", items))


def throw(context: PlayContext, now: float) -> None:
    _ask_which(context, lambda keep, now: context.send(RollDice(keep), now), now)


def enter(context: PlayContext, now: float) -> None:
    view, screens = context.view, context.screens
    guess = view.camera.ask.guess if view.camera.ask else ()

    def ask_faces(keep: int | None, now: float) -> None:
        def done(faces: Faces, now: float) -> None:
            context.send(EnterDice(faces, keep), now)

        count = 1 if keep else view.state.dice_to_throw
        dials = [(FACES, face) for face in (*guess, *[1] * count)[:count]]
        title = f"What did {view.state.player.name} throw?"
        words = "Set each die to match the ones just thrown. Leave banked dice out."
        screens.push(DiceDials(screens, title, words, dials, done))

    _ask_which(context, ask_faces, now)


def _faces(step: Step) -> Faces:
    assert isinstance(step.move, Throw)
    return tuple(sorted(step.move.faces, reverse=True))


def _thrower(step: Step) -> str:
    assert step.thrower is not None
    return step.after.players[step.thrower].name


class DieChanger(DiceDials):
    def __init__(self, context: PlayContext, step: Step) -> None:
        def done(faces: Faces, now: float) -> None:
            context.screens.close_all()
            if sorted(faces) != sorted(self._read):
                context.send(CorrectThrow(step, faces), now)

        self._read = _faces(step)
        words = "Go to the wrong die, and change it to what it really shows."
        dials = [(FACES, face) for face in self._read]
        super().__init__(context.screens, f"{_thrower(step)}'s throw", words, dials, done)

    @property
    def complete(self) -> bool:
        return super().complete or self.values[self.place] != self._read[self.place]


def changing_items(context: PlayContext) -> list[Item]:
    throws = [
        Item(
            _thrower(step),
            "Later throws are kept if they still fit.",
            partial(_change, context, step),
            spaced(_faces(step)),
        )
        for step in context.view.correctable
    ]
    if not throws:
        return []
    latest = Item(
        "Change a die", f"In the last throw of real dice: {throws[0].value}.", throws[0].choose
    )
    older = Menu(context.screens, "Which throw?", lambda: throws[1:])
    earlier = Item(
        "Change an earlier throw",
        "One of the three before it.",
        lambda now: context.screens.push(older),
    )
    return [latest, earlier] if throws[1:] else [latest]


def _change(context: PlayContext, step: Step, now: float) -> None:
    context.screens.push(DieChanger(context, step))
