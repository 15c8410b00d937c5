"""A game is its rules and an append-only list of events; all else is folded from those."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import accumulate

from kiosk.rules.contest import Stage
from kiosk.rules.events import (
    Confirm,
    Declare,
    Event,
    Fixture,
    Join,
    Keep,
    Mark,
    Move,
    Pass,
    Player,
    Rename,
    Sitting,
    Source,
    Stand,
    Throw,
    Undo,
)
from kiosk.rules.illegal import Illegal, IllegalMoveError
from kiosk.rules.options import Rules
from kiosk.rules.state import Opening, Score, State, turn_after
from kiosk.rules.turn import Faces, Turn

_WITNESSED = (Source.CAMERA, Source.SOFTWARE)
"""Typed-in dice are taken on trust in any case, so undoing them gains nothing."""


@dataclass(frozen=True)
class Roll:
    """A throw, with whose it was and what it did to their turn."""

    round: int
    seat: int
    throw: Throw
    before: Turn
    stage: Stage
    go: int
    """Its turn's place among the game's scores."""

    @property
    def after(self) -> Turn:
        return turn_after(self.before, self.throw)


@dataclass(frozen=True)
class Step:
    before: State
    move: Move
    after: State

    def outcomes(self) -> Iterator[Opening | Roll | Score]:
        """The throw made and the turn scored by this move, in the order they happened."""
        scored = self.after.scores[len(self.before.scores) :]
        state = self.before
        if isinstance(self.move, Throw) and state.stage is Stage.OPENING:
            yield self.after.openings[-1]
        elif isinstance(self.move, Throw):
            if state.implies_stand(len(self.move.faces)):
                yield from scored
                state, scored = state.after(Stand()), ()
            yield Roll(
                state.round, state.seat, self.move, state.turn, state.stage, len(state.scores)
            )
        yield from scored

    @property
    def is_seating(self) -> bool:
        """Whether it is part of setting the game up, which cannot be undone."""
        return isinstance(self.move, Join | Rename | Sitting) and not self.before.begun

    @cached_property
    def roll(self) -> Roll | None:
        return next((outcome for outcome in self.outcomes() if isinstance(outcome, Roll)), None)

    @property
    def thrower(self) -> int | None:
        """The seat that threw, if the move is a throw or a whole turn."""
        if not isinstance(self.move, Throw | Declare):
            return None
        return self.roll.seat if self.roll else self.before.seat

    @property
    def source(self) -> Source | None:
        if isinstance(self.move, Declare):
            return Source.REPORTED
        return self.move.source if isinstance(self.move, Throw) else None

    def plays(self) -> Iterator[tuple[tuple[int, ...], Keep | Throw | Stand | Pass | Declare]]:
        """Each thing that a player did in this move, with the point in their game it was at."""
        state, move = self.before, self.move
        if isinstance(move, Throw) and state.implies_stand(len(move.faces)):
            yield _which_throw(state), Stand()
            state = state.after(Stand())
        if isinstance(move, Keep | Throw | Stand | Pass | Declare):
            yield _which_throw(state), Stand() if isinstance(move, Stand) else move


@dataclass(frozen=True)
class Game:
    rules: Rules
    events: tuple[Event, ...] = ()
    steps: tuple[Step, ...] = ()
    """The moves that have not been undone."""
    undone: tuple[Step, ...] = ()
    """By a person. A throw that the referee withdrew was never made."""
    second_thoughts: tuple[Step, ...] = ()
    """The moves that a person undid together with a throw that the table itself had seen."""
    unknown: frozenset[int] = frozenset()
    """The turns, by their place among the scores, that the table could not follow."""
    competition: str | None = None
    """The id of the one that this game is a match of."""
    leg: int = 1
    is_confirmed: bool = False
    name: str | None = None
    """What it was called when it started. None for the house rules."""

    @classmethod
    def fold(cls, rules: Rules, events: Iterable[Event], name: str | None = None) -> "Game":
        return reduce(cls.after, events, cls(rules, name=name))

    @classmethod
    def begin(
        cls, rules: Rules, players: Iterable[Player], sitting: Sitting | None = None
    ) -> "Game":
        game = cls.fold(rules, map(Join, players))
        rules.check(len(game.state.players))
        return game.after(sitting) if sitting else game

    @property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else State.empty(self.rules)

    def after(self, event: Event) -> "Game":
        events = (*self.events, event)
        if isinstance(event, Fixture):
            return replace(self, events=events, competition=event.competition, leg=event.leg)
        if isinstance(event, Confirm):
            return replace(self, events=events, is_confirmed=True)
        if isinstance(event, Mark):
            marked = self.unknown | {event.go} if event.unknown else self.unknown - {event.go}
            return replace(self, events=events, unknown=marked)
        if not isinstance(event, Undo):
            step = Step(self.state, event, self.state.after(event))
            return replace(self, events=events, steps=(*self.steps, step))
        kept = len(self.steps) - event.moves
        if self.is_confirmed or not 0 <= kept < len(self.steps) or self.steps[kept].is_seating:
            raise IllegalMoveError(Illegal.NOTHING_TO_UNDO)
        gone, regretted = self.steps[kept:], self.second_thoughts
        # One undo can go on from where the last stopped, so later ones count as well.
        if not event.automatic and (regretted or any(step.source in _WITNESSED for step in gone)):
            regretted += gone
        unknown = frozenset(go for go in self.unknown if go < len(gone[0].before.scores))
        steps, undone = self.steps[:kept], self.undone + (() if event.automatic else gone)
        return replace(
            self,
            events=events,
            steps=steps,
            undone=undone,
            second_thoughts=regretted,
            unknown=unknown,
        )

    @property
    def latest_undo(self) -> Undo | None:
        """If nothing has been played since."""
        latest = next(
            event for event in reversed(self.events) if not isinstance(event, Mark | Confirm)
        )
        return latest if isinstance(latest, Undo) else None

    @property
    def latest_step(self) -> Step | None:
        """What has just been played. An automatic stand belongs to the throw before it."""
        if self.latest_undo:
            return None
        return self.steps[-2 if self.steps[-1].move == Stand(automatic=True) else -1]

    def last_choice(self) -> Undo | None:
        """The undo that goes back to just before the last thing a person did."""
        for moves, step in enumerate(reversed(self.steps), 1):
            if step.is_seating or self.is_confirmed:
                break
            by_the_table = isinstance(step.move, Keep | Throw | Stand | Pass) and (
                not step.before.player.is_person or step.move == Stand(automatic=True)
            )
            if not (by_the_table or isinstance(step.move, Rename)):
                one_die = isinstance(step.move, Throw) and len(step.move.faces) == 1
                return Undo(moves + (one_die and bool(step.before.turn.kept)))
        return None

    @cached_property
    def undone_finish(self) -> "Game | None":
        """The game as it last finished, if an undo has opened it again."""
        if self.state.over or not self.undone:
            return None
        earlier = accumulate(self.events, Game.after, initial=Game(self.rules, name=self.name))
        return next((game for game in reversed(list(earlier)) if game.state.finished), None)

    @cached_property
    def taken_back(self) -> tuple[Roll, ...]:
        """The throws that were undone, and not made again."""
        undone = [step.roll for step in self.undone if step.roll]
        standing = {step.roll for step in self.steps} if undone else set()
        return tuple(roll for roll in undone if roll not in standing)

    @cached_property
    def corrected(self) -> frozenset[int]:
        """The turns, by their place among the scores, in which a person's throw was taken back."""
        people = [seat for seat, player in enumerate(self.state.players) if player.is_person]
        scores, goes = self.state.scores, {r.go for r in self.taken_back if r.seat in people}
        for step in self.undone:
            go = len(step.before.scores)
            if isinstance(step.move, Declare) and scores[go : go + 1] != step.after.scores[go:]:
                goes.add(go)
        return frozenset(goes)

    @cached_property
    def changed_with_hindsight(self) -> bool:
        """Whether someone saw dice fall, undid them, and play then went another way."""
        if not self.second_thoughts:
            return False
        standing = {play for step in self.steps for play in step.plays()}
        return any(play not in standing for step in self.second_thoughts for play in step.plays())

    @property
    def under_way(self) -> bool:
        """Software dice that were undone are still to come, so they count as having been thrown."""
        owed = any(step.source is Source.SOFTWARE for step in self.undone)
        return not self.state.over and (self.state.begun or owed)

    @cached_property
    def faces_owed(self) -> Faces:
        """Software dice already thrown for this throw and then undone: they must fall the same."""
        return self.faces_owed_in(self.state)

    def faces_owed_in(self, state: State) -> Faces:
        if not self.undone or state.over:
            return ()
        this_throw = _which_throw(state)
        thrown = [
            step.move.faces
            for step in self.undone
            if isinstance(step.move, Throw)
            and step.move.source is Source.SOFTWARE
            and _which_throw(step.before) == this_throw
        ]
        return max(thrown, key=len, default=())[: state.dice_to_throw]


def _which_throw(state: State) -> tuple[int, ...]:
    """Names a throw by its player's own progress, so that others' choices do not rename it."""
    goes = sum(go.seat == state.seat for go in state.scores)
    is_opening = state.stage is Stage.OPENING
    openings = sum(go.seat == state.seat for go in state.openings) if is_opening else 0
    return state.seat, is_opening, openings, goes, state.turn.throws
