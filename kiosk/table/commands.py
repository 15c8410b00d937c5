"""What people ask of the table. `View.legal` says which of these it would obey now."""

from dataclasses import dataclass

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
    competition: str | None = None
    """If it is a match of one, the first player starts, and the seats cannot change."""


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
class ForgetName:
    """The landlord has removed this name, so whoever has it becomes a guest."""

    player_id: str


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
class CarryOn:
    """With a game that is being offered back."""


@dataclass(frozen=True)
class EndEvening:
    """Everyone is going. Any tokens stay on screen until `SettleUp`."""


@dataclass(frozen=True)
class SettleUp:
    pass


SeatingCommand = (
    Start | PlayTheComputer | AddPlayer | TakeName | Reorder | RemovePlayer | ForgetName
)
TurnCommand = (
    RollDice
    | EnterDice
    | EnterScore
    | CorrectScore
    | StandOnCargo
    | CorrectThrow
    | UndoLast
    | Answer
)
EveningCommand = ChooseDice | ChooseHints | CarryOn | EndEvening | SettleUp
Command = SeatingCommand | TurnCommand | EveningCommand
