"""What people ask of the table. `View.legal` says which of these it would obey now."""

from dataclasses import dataclass
from datetime import date

from kiosk.club.competition import Kind
from kiosk.club.matches import Pair
from kiosk.club.people import Listing
from kiosk.club.rulings import Ruling
from kiosk.referee.questions import Reply
from kiosk.rules.evening import DiceChoice
from kiosk.rules.events import Player
from kiosk.rules.game import Step
from kiosk.rules.options import Rules
from kiosk.rules.turn import Faces


@dataclass(frozen=True)
class Start:
    rules: Rules
    players: tuple[Player, ...] = ()
    """With none, it is for whoever is at the table, or else for two guests."""


@dataclass(frozen=True)
class StartMatch:
    """Its seats cannot change. If it was ended half-way, it goes on from there."""

    competition: str
    pair: Pair
    leg: int = 1


@dataclass(frozen=True)
class PlayTheComputer:
    """Seat one guest against the computer, in place of the two that a new game begins with."""


@dataclass(frozen=True)
class AddPlayer:
    computer: bool = False
    player: Player | None = None
    """With none, a guest or a computer is given the next free name."""


@dataclass(frozen=True)
class TakeName:
    player: Player
    name: Player


@dataclass(frozen=True)
class Reorder:
    players: tuple[Player, ...]
    """`View.order_of_play`, in a new order."""


@dataclass(frozen=True)
class RemovePlayer:
    player: Player


@dataclass(frozen=True)
class RollDice:
    keep: int | None = None
    """The cargo die that sits out the throw."""


@dataclass(frozen=True)
class EnterDice:
    """A person says what their real dice show."""

    faces: Faces
    keep: int | None = None
    is_reported: bool = False
    """If so, the faces are stand-ins from `rules.reports`."""


@dataclass(frozen=True)
class EnterScore:
    """A person says what a whole turn scored."""

    points: int


@dataclass(frozen=True)
class StandOnCargo:
    pass


@dataclass(frozen=True)
class FinishEarly:
    """End a game whose result can no longer change, with the scores as they stand."""


@dataclass(frozen=True)
class CorrectThrow:
    step: Step
    """One of `View.correctable`."""
    faces: Faces


@dataclass(frozen=True)
class CorrectScore:
    step: Step
    """One of `View.correctable`."""
    points: int


@dataclass(frozen=True)
class UndoLast:
    """The last thing that a person did, whether to the game or to the line-up."""


@dataclass(frozen=True)
class UndoTo:
    """All of the game after this many steps, at once."""

    steps: int


@dataclass(frozen=True)
class Answer:
    """To the camera's open question."""

    reply: Reply


@dataclass(frozen=True)
class ChooseDice:
    choice: DiceChoice


@dataclass(frozen=True)
class ChooseHints:
    shown: bool


@dataclass(frozen=True)
class ThrowOnTrial:
    """The simulated hand throws five dice for the camera's set-up."""


@dataclass(frozen=True)
class KeepClip:
    """Of the tray's last minute, because the table got something wrong."""


@dataclass(frozen=True)
class CarryOn:
    """With a game that is being offered back."""


@dataclass(frozen=True)
class EndEvening:
    """Everyone is going. Any tokens stay on screen until `SettleUp`."""


@dataclass(frozen=True)
class SettleUp:
    pass


@dataclass(frozen=True)
class ConfirmResult:
    """Leave the winner's screen of a match. Only a ruling can then change its result."""


@dataclass(frozen=True)
class MakeDraw:
    kind: Kind
    rules: Rules
    entrants: tuple[Player, ...]
    day: date
    name: str = ""
    legs: int = 1
    is_seeded: bool = False
    """If so, the entrants are given the best first."""


@dataclass(frozen=True)
class JoinLeague:
    competition: str
    player: Player


# The screens ask for the PIN before they send any command from here on.
@dataclass(frozen=True)
class MakeRuling:
    competition: str
    ruling: Ruling
    newcomer: Player | None = None
    """For a replacement or a late entry."""


@dataclass(frozen=True)
class NameCompetition:
    competition: str
    name: str


@dataclass(frozen=True)
class TakeRulingBack:
    competition: str
    number: int


@dataclass(frozen=True)
class AddNames:
    """Someone who was taken off the list comes back, and a banned name is left out."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class RenamePerson:
    person: str
    name: str


@dataclass(frozen=True)
class MergePeople:
    duplicate: str
    into: str


@dataclass(frozen=True)
class ChangeListing:
    """Take someone off the list, ban them, or put them back."""

    person: str
    listing: Listing


@dataclass(frozen=True)
class ResetRecords:
    pass


SeatingCommand = (
    Start | StartMatch | PlayTheComputer | AddPlayer | TakeName | Reorder | RemovePlayer
)
TurnCommand = (
    RollDice
    | EnterDice
    | EnterScore
    | CorrectScore
    | StandOnCargo
    | FinishEarly
    | CorrectThrow
    | UndoLast
    | UndoTo
    | Answer
)
EveningCommand = ChooseDice | ChooseHints | CarryOn | EndEvening | SettleUp
CompetitionCommand = (
    ConfirmResult | MakeDraw | JoinLeague | MakeRuling | TakeRulingBack | NameCompetition
)
PeopleCommand = AddNames | RenamePerson | MergePeople | ChangeListing | ResetRecords
ClubCommand = CompetitionCommand | PeopleCommand
Command = SeatingCommand | TurnCommand | EveningCommand | ClubCommand | KeepClip | ThrowOnTrial
