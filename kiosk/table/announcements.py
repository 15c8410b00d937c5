"""What the table says has just happened. Each is given once, to every listener."""

from collections.abc import Iterator
from dataclasses import dataclass

from kiosk.club.club import Club
from kiosk.club.refusals import Refusal
from kiosk.odds.advice import Review
from kiosk.referee.questions import Ask, Reply
from kiosk.rules.evening import Evening
from kiosk.rules.events import Event, Player
from kiosk.rules.game import Game, Roll, Step
from kiosk.rules.state import Opening, Score, State
from kiosk.rules.turn import Faces
from kiosk.sensing.film import Clip
from vision.reader.learned import LearnedFaces
from vision.tracker.landings import TrayState


@dataclass(frozen=True)
class Started:
    state: State


@dataclass(frozen=True)
class ThrownForFirst:
    opening: Opening
    state: State
    """Here and below, the state after the whole move."""


@dataclass(frozen=True)
class Thrown:
    roll: Roll
    state: State
    rested: float | None = None
    """When its dice came to rest, by the camera's clock, if a camera saw them."""


@dataclass(frozen=True)
class Banked:
    """The throw just announced has banked at least one die."""

    roll: Roll


@dataclass(frozen=True)
class Scored:
    score: Score
    state: State


@dataclass(frozen=True)
class Played:
    """Any move at all. It follows the throws and scores that the move made."""

    step: Step


@dataclass(frozen=True)
class Won:
    state: State


@dataclass(frozen=True)
class Abandoned:
    state: State


@dataclass(frozen=True)
class Undone:
    """A person took these moves back."""

    steps: tuple[Step, ...]
    state: State


@dataclass(frozen=True)
class Withdrawn:
    """The referee took these moves back."""

    steps: tuple[Step, ...]
    state: State


@dataclass(frozen=True)
class Asked:
    ask: Ask
    state: State


@dataclass(frozen=True)
class Marked:
    """The table could not follow this turn, or now finds that it could."""

    go: int
    unknown: bool
    state: State


@dataclass(frozen=True)
class Corrected:
    """A person changed a throw, or entered one that was in question."""

    read: Faces
    truth: Faces
    picture: bytes | None
    """The tray as a JPEG, if a live camera saw it."""
    later_throws_dropped: int = 0


@dataclass(frozen=True)
class StrayThrow:
    """Someone threw five dice in the computer's turn."""


@dataclass(frozen=True)
class DiceWanted:
    """The demo's hand is to throw this many, leaving some in the tray."""

    count: int
    leaving: Faces


@dataclass(frozen=True)
class Restored:
    """A change to the line-up, or the start of a rematch, was undone."""

    state: State


@dataclass(frozen=True)
class Left:
    player: Player


@dataclass(frozen=True)
class Reviewed:
    """The solver has told luck from judgement in a finished game."""

    game: Game
    review: Review


@dataclass(frozen=True)
class Filmed:
    clip: Clip


@dataclass(frozen=True)
class Taught:
    """The table has learned or forgotten a face."""

    faces: LearnedFaces


@dataclass(frozen=True)
class Changed:
    """There is something new to save."""

    evening: Evening
    club: Club


@dataclass(frozen=True)
class Witnessed:
    """What the referee was given: a new game, the tray, an answer, or moves not its own."""

    given: Game | TrayState | Reply | tuple[Event, ...]
    ignored: bool = False
    """Whether the dice in that tray meant nothing to the game."""


@dataclass(frozen=True)
class Dropped:
    """A command came too soon or too late for the game, and has changed nothing."""


@dataclass(frozen=True)
class Refused:
    """A command about people or competitions has changed nothing."""

    refusal: Refusal


MoveAnnouncement = ThrownForFirst | Thrown | Banked | Scored | Played | Won | Abandoned
Announcement = (
    MoveAnnouncement
    | Started
    | Undone
    | Withdrawn
    | Asked
    | Marked
    | Corrected
    | StrayThrow
    | Dropped
    | DiceWanted
    | Restored
    | Left
    | Reviewed
    | Taught
    | Filmed
    | Changed
    | Refused
    | Witnessed
)


def announcements_of(step: Step, rested: float | None = None) -> Iterator[MoveAnnouncement]:
    state = step.after
    for outcome in step.outcomes():
        if isinstance(outcome, Opening):
            yield ThrownForFirst(outcome, state)
        elif isinstance(outcome, Roll):
            yield Thrown(outcome, state, rested)
            if outcome.after.banked != outcome.before.banked:
                yield Banked(outcome)
        else:
            yield Scored(outcome, state)
    yield Played(step)
    if state.over and not step.before.over:
        yield Won(state) if state.finished else Abandoned(state)
