"""A game is its rules and an append-only list of events; all else is folded from those."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce

from kiosk.rules.events import Event, Join, Move, Player, Source, Stand, Throw, Undo
from kiosk.rules.state import Rules, Score, State
from kiosk.rules.turn import DICE, Faces, IllegalMoveError, Turn


@dataclass(frozen=True)
class Roll:
    """A throw, with whose it was and what it did to their turn."""

    round: int
    seat: int
    throw: Throw
    before: Turn

    @property
    def after(self) -> Turn:
        return self.before.after(self.throw.faces)


@dataclass(frozen=True)
class Step:
    before: State
    move: Move
    after: State

    def outcomes(self) -> Iterator[Roll | Score]:
        """The throw made and the turn scored by this move, in the order they happened."""
        scored = self.after.scores[len(self.before.scores) :]
        state = self.before
        if isinstance(self.move, Throw):
            if state.cargo_waiting and len(self.move.faces) == DICE:
                yield from scored
                state, scored = state.after(Stand()), ()
            yield Roll(state.round, state.seat, self.move, state.turn)
        yield from scored

    @property
    def roll(self) -> Roll | None:
        return next((outcome for outcome in self.outcomes() if isinstance(outcome, Roll)), None)


@dataclass(frozen=True)
class Game:
    rules: Rules
    events: tuple[Event, ...] = ()
    steps: tuple[Step, ...] = ()
    """The moves that have not been undone."""
    undone: tuple[Step, ...] = ()

    @classmethod
    def fold(cls, rules: Rules, events: Iterable[Event]) -> "Game":
        return reduce(cls.after, events, cls(rules))

    @classmethod
    def begin(cls, rules: Rules, players: Iterable[Player]) -> "Game":
        return cls.fold(rules, map(Join, players))

    @property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else State(self.rules)

    def after(self, event: Event) -> "Game":
        events = (*self.events, event)
        if not isinstance(event, Undo):
            step = Step(self.state, event, self.state.after(event))
            return replace(self, events=events, steps=(*self.steps, step))
        kept = len(self.steps) - event.moves
        if not len(self.state.players) <= kept < len(self.steps):
            raise IllegalMoveError("there is nothing to undo")
        return Game(self.rules, events, self.steps[:kept], self.undone + self.steps[kept:])

    def last_choice(self) -> Undo | None:
        """The undo that goes back to just before the last thing a person did."""
        for moves, step in enumerate(reversed(self.steps), 1):
            if isinstance(step.move, Join):
                break
            if step.before.player.is_person and step.move != Stand(automatic=True):
                return Undo(moves)
        return None

    def faces_owed(self) -> Faces:
        """Software dice already thrown for this throw and then undone: they must fall the same."""
        now = self.state
        rolls = [
            roll.throw.faces
            for roll in (step.roll for step in self.undone)
            if roll
            and roll.throw.source is Source.SOFTWARE
            and (roll.round, roll.seat, roll.before.throws)
            == (now.round, now.seat, now.turn.throws)
        ]
        return max(rolls, key=len, default=())[: now.turn.dice_to_throw]
