"""A hypothesis is one whole story of what the landings meant, with its chance of being true."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from kiosk.referee.bursts import Burst, Dice
from kiosk.referee.chances import CERTAIN, Chance, camera, people
from kiosk.referee.evidence import Arm, Habit
from kiosk.referee.faces import needs_putting_right
from kiosk.rules.events import Keep, Pass, Source, Stand, Throw
from kiosk.rules.options import MOST_SEATS
from kiosk.rules.state import State
from kiosk.rules.turn import Faces, Turn
from vision.dice import Problem
from vision.tracker.landings import Blindness

TurnMove = Keep | Throw | Stand | Pass
_BURSTS_EXPLAINED = 12


class Doubt(Enum):
    """What the referee can ask about, besides the camera's own troubles."""

    TOO_FEW = auto()  # how many were thrown, and how many are due
    TOO_MANY = auto()  # the same
    KEPT_TOO_SOON = auto()  # the face
    LEFT_IN_TRAY = auto()  # the faces
    CARGO_KEPT = auto()
    NONE_KEPT = auto()
    BANKED_THROWN = auto()  # how many dice are due
    FOURTH_THROW = auto()
    SET_DOWN = auto()
    TURNED = auto()  # the face that it showed
    KNOCKED = auto()
    OUT_OF_TURN = auto()
    UNSEEN = auto()
    PUT_DOWN = auto()
    WHOSE_THROW = auto()
    TURN_OVER = auto()


class Remark(NamedTuple):
    problem: Doubt | Problem | Blindness
    numbers: tuple[int, ...] = ()
    """As the comments in Doubt say."""


class Entry(NamedTuple):
    """What a hypothesis makes of a burst that it takes for a throw, whether or not it counts."""

    burst: int
    go: int
    """The place of its turn among the game's turns."""
    seat: int
    faces: Faces
    rested: float
    moves: tuple[TurnMove, ...] = ()
    remark: Remark | None = None
    """Why it does not count, or what is in doubt although it does."""

    @property
    def counts(self) -> bool:
        return any(isinstance(move, Throw) for move in self.moves)

    @property
    def is_stray(self) -> bool:
        return self.remark is not None and self.remark.problem is Doubt.OUT_OF_TURN

    @property
    def lacks_a_die(self) -> bool:
        """Whether it counts, although the camera missed one of its dice."""
        return any(
            isinstance(move, Throw) and move.source is Source.REPORTED for move in self.moves
        )

    @property
    def needs_telling(self) -> bool:
        """Whether the players must hear of it, however sure the table is."""
        is_a_logo = self.remark == Remark(Problem.UNKNOWN_FACE)
        return bool(self.remark) and (not self.moves or self.lacks_a_die or is_a_logo)


class Part(NamedTuple):
    """A throw that is not yet whole."""

    dice: Dice
    awaited: Dice
    """Its dice that cannot be read as they lie."""
    ending: tuple[Stand | Pass, ...]
    """What ends the turn before, if the part is the next player's."""

    def as_it_lies(self, burst: Burst, moved: Dice) -> "Part | None":
        """None if some of its dice have been picked up. One that was only slid is still in it."""
        lying, spare = {each.id: each for each in burst.others}, list(moved)
        dice = []
        for each in self.dice:
            slid = next((other for other in spare if other.die.face == each.die.face), None)
            if slid and (each.id not in lying or lying[each.id].hidden):
                spare.remove(slid)
                dice.append(slid)
            elif each.id in lying:
                dice.append(lying[each.id])
            else:
                return None
        return self._replace(dice=tuple(dice))


def go_of(state: State) -> int:
    """Counts turns and throws for first alike."""
    return len(state.openings) + len(state.scores)


@dataclass(frozen=True)
class Hypothesis:
    state: State
    chance: Chance = CERTAIN
    entries: tuple[Entry, ...] = ()
    part: Part | None = None
    in_play: frozenset[int] = frozenset()
    """The landings that are this turn's dice. Whatever else lies in the tray is furniture."""
    loose: frozenset[int] = frozenset()
    """Those of the last throw that are plainly not banked."""
    habits: tuple[Habit, ...] = (Habit(),) * MOST_SEATS
    slips: int = 0
    """Throws in a row, just now, that did not count."""
    uncounted: int = 0
    """The same, in the whole of this turn."""
    last_arm: Arm = Arm()  # noqa: RUF009
    to_bank: Faces = ()
    """Banked dice that someone may yet put aside."""
    overturned: frozenset[int] = frozenset()
    """Landings that are banked dice, which the last throw knocked onto another face."""
    is_tidying: bool = False
    """Whether the latest dice were only moved, and more may be."""
    was_dropped: bool = False
    """Whether dice have been dropped since the last throw, as they are once a turn is over."""
    unknown: frozenset[int] = frozenset()
    """The turns, by their place among the scores, that it lost track of."""
    explained: tuple[Chance, ...] = ()
    """The chances of the last few bursts before the latest, whose choices `fit.py` counts."""

    def times(self, chance: Chance | float) -> "Hypothesis":
        return replace(self, chance=self.chance * chance)

    @property
    def reasons(self) -> tuple[Chance, ...]:
        return (*self.explained, self.chance)[-_BURSTS_EXPLAINED:]

    @cached_property
    def played(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry.moves)

    @cached_property
    def standing(self) -> State:
        """With any waiting cargo scored, as the next five dice would have it."""
        return self.state.after(Stand()) if self.state.cargo_waiting else self.state

    @cached_property
    def expects(self) -> object:
        """Whose throw must come next, and which. None if no person has one to make."""
        state = self.standing
        next_throw = go_of(state), state.turn.banked, state.turn.throws, bool(self.part)
        return next_throw if state.person_to_play else None

    @cached_property
    def outcome(self) -> object:
        """Equal for hypotheses that agree on every score, and on how the turn in play stands."""
        state = self.standing
        scores = [(score.seat, score.points) for score in state.scores[-4:]]
        return go_of(state), scores, state.openings, state.turn.banked, state.turn.throws

    @property
    def awaits_a_nudge(self) -> bool:
        """Of a die in doubt, which its rivals count as it lies."""
        return bool(
            self.part and self.part.awaited and not any(map(needs_putting_right, self.part.awaited))
        )

    @property
    def awaits_support(self) -> bool:
        return bool(self.entries) and self.entries[-1].lacks_a_die

    @property
    def is_between_turns(self) -> bool:
        """Whether the dice may be on their way to the next player."""
        return self.state.cargo_waiting or not (
            self.state.turn.throws and self.state.person_to_play
        )

    @property
    def may_throw_a_fourth(self) -> bool:
        state = self.state
        if state.turn.throws or self.part or self.slips or not state.scores:
            return False
        last = state.scores[-1]
        return state.players[last.seat].is_person and not last.turn.throws_left

    @cached_property
    def situation(self) -> str:
        """Its row of the table `act`."""
        turn = self.state.turn
        if self.part:
            return "die_unreadable" if self.part.awaited else "dice_missing"
        if not self.state.person_to_play:
            return "nobody_to_play"
        if self._has_lost_track:
            return "turn_lost"
        if self.slips:
            return "rule_broken"
        if not (turn.throws or self.state.scores):
            return "new_game"
        if not turn.throws:
            return "after_a_bust" if self.may_throw_a_fourth else "new_turn"
        if self.was_dropped:
            return "handing_on"
        if turn.has_crew:
            return "cargo"
        return "building" if turn.throws_left > 1 else "last_chance"

    def may(self, act: str) -> bool:
        return people.allows("act", self.situation, act)

    def chance_of(self, act: str, burst: Burst, has_dice: bool = True) -> Chance:
        rows = ("just_banked", "banking") if self.to_bank else ("otherwise", "putting_straight")
        row, is_tidying = rows[bool(self.is_tidying or self.slips)], act in ("bank", "move")
        chance = people("tidying", row, act if is_tidying else "other")
        if not is_tidying:
            chance *= people("act", self.situation, act)
        if burst.away:
            chance *= people("while_away", burst.away, "one_act")
            displaced = camera("found_again", "untouched", "otherwise") if has_dice else CERTAIN
            chance += people("while_away", burst.away, "nothing") * displaced * is_tidying
        return chance

    @property
    def _has_lost_track(self) -> bool:
        turn = self.state.turn
        used_up = (
            self.uncounted and not turn.has_crew and turn.throws + self.uncounted >= turn.limit
        )
        return self.slips > 1 or bool(used_up)

    @property
    def ending(self) -> Stand | Pass:
        return Stand() if self.state.cargo_waiting else Pass()

    @cached_property
    def with_turn_ended(self) -> "Hypothesis":
        state = self.state
        is_unknown = self._has_lost_track or (self.slips and not state.turn.throws)
        unknown = self.unknown | {len(state.scores)} if is_unknown else self.unknown
        return replace(self, state=state.after(self.ending), slips=0, uncounted=0, unknown=unknown)

    @property
    def handed_on(self) -> "Hypothesis":
        """The turn ends now, although its latest dice make no whole throw."""
        *earlier, last = self.entries
        entries = (*earlier, last._replace(moves=(*last.moves, self.ending)))
        part = self.part._replace(ending=()) if self.part and self.part.ending else None
        return replace(self.with_turn_ended, entries=entries, part=part)

    @cached_property
    def with_part_given_up(self) -> "Hypothesis | None":
        """None for a die or two from the next player, which is the same story as handling."""
        if not (part := self.part):
            return self
        count = len(part.dice + part.awaited)
        if part.ending and count < 3:
            return None
        after = self.handed_on if part.ending else self
        slip = count > 1 or after.state.cargo_waiting
        return replace(after, part=None, slips=after.slips + slip, uncounted=after.uncounted + slip)

    def entry_for(self, burst: int) -> Entry | None:
        return next((entry for entry in self.entries if entry.burst == burst), None)

    @property
    def latest_turn(self) -> Turn:
        """The turn whose real dice were thrown last."""
        state = self.state
        if state.turn.throws and state.person_to_play:
            return state.turn
        real = (each for each in reversed(state.scores) if state.players[each.seat].is_person)
        return next((each.turn for each in real), state.turn)
