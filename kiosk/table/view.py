"""All that is true of the table now, as one frozen value. Screens draw it and never change it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import get_args

from kiosk.club.billing import Billing, billing_of
from kiosk.club.club import Club
from kiosk.club.competition import Competition, Kind
from kiosk.club.matches import Match
from kiosk.club.people import Roster
from kiosk.odds.advice import Advice, Request, Review, request_for
from kiosk.referee.questions import Ask
from kiosk.referee.referee import Retraction
from kiosk.rules.correction import correctable
from kiosk.rules.evening import Balance, DiceChoice, Evening
from kiosk.rules.events import Brain, Join, Leave, Player, Source, line_up
from kiosk.rules.game import Game, Step
from kiosk.rules.state import State
from kiosk.sensing.sensor import CameraFault, CameraProblem, Sight
from kiosk.settings.values import Settings
from kiosk.table import commands, seating
from kiosk.table.commands import Command
from kiosk.table.dice import source_in_play
from kiosk.table.inputs import Advised, CameraStatus, Cover
from vision.reader.learned import LearnedFaces


class Phase(Enum):
    EMPTY = auto()
    PLAYING = auto()
    """The winner's screen too."""
    OFFERED_BACK = auto()
    """A power cut or a long silence has interrupted the game."""
    SETTLING = auto()
    """Play is over, and the tokens are on screen."""


class CameraState(Enum):
    ABSENT = auto()
    READY = auto()
    HAND = auto()
    READING = auto()
    ASKING = auto()
    BLIND = auto()


@dataclass(frozen=True, eq=False)
class CameraView:
    source: Source | None = None
    """What its throws are stored as. None if the table has no camera at all."""
    has_hand: bool = False
    """Whether a simulated hand throws for people."""
    status: CameraStatus = field(default_factory=CameraStatus)
    sight: Sight | None = None
    may_expect_dice: bool = False
    """Whether a person may have a throw to come, although the game has moved on."""
    undecided: bool = False
    """Dice have landed, and the referee is waiting to see whether more will come."""
    ask: Ask | None = None
    """With no replies, it only says why the camera cannot see."""
    retraction: Retraction | None = None
    """Why the referee has just taken a throw back."""
    stands_at: float | None = None
    """When the countdown to stand runs out."""

    @property
    def state(self) -> CameraState:
        if not (self.sight and self.status.working):
            return CameraState.ABSENT
        tray = self.sight.tray
        if tray.blind:
            return CameraState.BLIND
        if tray.rolling or self.undecided:
            return CameraState.READING
        if tray.hand:
            return CameraState.HAND
        return CameraState.ASKING if self.ask else CameraState.READY


@dataclass(frozen=True, eq=False)
class View:
    settings: Settings
    evening: Evening
    club: Club
    camera: CameraView
    saved_evening: Evening | None = None
    offered_back: bool = False
    cover: Cover = Cover.NONE
    changed_at: float = float("-inf")
    """When the game last moved on."""
    advised: Advised | None = None
    press_is_waiting: bool = False
    """For the camera to finish with a throw."""
    earlier: tuple[Evening, ...] = ()
    """What undo goes back to before it takes back any move, the latest last."""
    learned_faces: LearnedFaces = field(default_factory=LearnedFaces)
    clips_wanted: int = 0
    """How often someone has asked for the last minute of the tray to be kept."""

    @property
    def phase(self) -> Phase:
        if self.evening.game:
            return Phase.OFFERED_BACK if self.offered_back else Phase.PLAYING
        return Phase.SETTLING if self.evening.unseated else Phase.EMPTY

    @property
    def game(self) -> Game:
        """Only in a phase that has one."""
        assert self.evening.game is not None
        return self.evening.game

    @cached_property
    def billing(self) -> Billing | None:
        game = self.evening.game
        return billing_of(self.club.find(game.competition), game) if game else None

    @cached_property
    def matches_on_offer(self) -> list[tuple[Competition, Match]]:
        """Those that two who have just sat down have still to play."""
        game = self.evening.game
        if not game or game.competition or game.under_way or game.state.over:
            return []
        return self.club.matches_between(player.id for player in game.state.players)

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def is_running(self) -> bool:
        """Whether the game is on screen, so that the computer and the countdown may act."""
        return self.phase is Phase.PLAYING and self.cover is Cover.NONE

    @property
    def is_saved(self) -> bool:
        return self.saved_evening is self.evening

    @cached_property
    def balances(self) -> tuple[Balance, ...]:
        return self.evening.balances

    @cached_property
    def roster(self) -> Roster:
        """The club's, with the names that are so far only at the table or in the settings."""
        with_table = self.club.roster.including(seating.known(self.evening))
        return with_table.including_names(self.settings.regulars)

    @property
    def hints(self) -> bool:
        return self.settings.hints if self.evening.hints is None else self.evening.hints

    @property
    def dice_choice(self) -> DiceChoice:
        return self.evening.dice or self.settings.dice

    @property
    def dice_on_offer(self) -> tuple[DiceChoice, ...]:
        # A camera is not looked for while other dice are set, so there may yet be one.
        camera = self.camera.source and (self.camera.sight or not self.settings.dice.uses_camera)
        others = (DiceChoice.ENTERED, DiceChoice.EACH_THROW, DiceChoice.SOFTWARE)
        return (DiceChoice.AUTO, *others) if camera else others

    @cached_property
    def source(self) -> Source:
        """Which dice people are playing with now."""
        working = self.camera.source if self.camera.status.working else None
        return source_in_play(self.evening.game, self.dice_choice, working)

    @property
    def camera_in_play(self) -> bool:
        return self.source is self.camera.source

    @property
    def scores_whole_turns(self) -> bool:
        """Quick scoring. A turn that was begun in another way is finished throw by throw."""
        chosen = self.source is Source.ENTERED and self.dice_choice is DiceChoice.ENTERED
        return chosen and commands.EnterDice in self.legal and not self.state.turn.throws

    @property
    def follows_the_tray(self) -> bool:
        """Whether what happens in the tray means anything to the game."""
        return self.camera_in_play and not self.cover.is_camera_set_up

    @property
    def camera_is_wanted(self) -> bool:
        return self.dice_choice.uses_camera or self.cover.is_camera_set_up

    @property
    def camera_problem(self) -> CameraProblem | None:
        """Under `auto`, a table that has never had a camera is not at fault."""
        problem, settings = self.camera.status.problem, self.settings
        asked_for = self.dice_choice is DiceChoice.CAMERA or settings.camera != "auto"
        expected = asked_for or self.camera.sight or settings.tray
        return (
            problem if problem and (expected or problem.fault is not CameraFault.ABSENT) else None
        )

    @property
    def rolls_for_people(self) -> bool:
        """Whether ROLL throws the dice, as opposed to people throwing their own."""
        return self.source is Source.SOFTWARE or (self.camera_in_play and self.camera.has_hand)

    @property
    def throw_in_progress(self) -> bool:
        """Whether the camera may be about to report a throw for the person in play."""
        stirring = self.camera.state in (CameraState.HAND, CameraState.READING)
        playing = self.evening.game is not None and self.state.person_to_play
        return stirring and playing and self.follows_the_tray

    @cached_property
    def advice_request(self) -> Request | None:
        """None unless somebody needs the answer, which spares a small machine the solver."""
        if self.phase is not Phase.PLAYING:
            return None
        state = self.state
        chances = self.settings.chances and len(state.players) > 1
        wanted = state.finished or chances or self.hints or state.player.brain is Brain.PERFECT
        return request_for(self.game) if wanted else None

    @cached_property
    def _answer(self) -> Advice | Review | None:
        advised = self.advised
        return advised.answer if advised and advised.request == self.advice_request else None

    @property
    def advice(self) -> Advice | None:
        return self._answer if isinstance(self._answer, Advice) else None

    @property
    def review(self) -> Review | None:
        return self._answer if isinstance(self._answer, Review) else None

    @cached_property
    def correctable(self) -> tuple[Step, ...]:
        """The throws that `CorrectThrow` may change, newest first."""
        return tuple(correctable(self.game)) if self.evening.game else ()

    @property
    def next_players(self) -> tuple[Player, ...]:
        """Those who may leave, and who otherwise play the next game."""
        return seating.next_players(self.evening)

    @cached_property
    def order_of_play(self) -> tuple[Player, ...]:
        return seating.order_of_play(self.evening)

    @property
    def unnamed_seat(self) -> Player | None:
        """The first that a newcomer may simply take, which is only before any play."""
        if not self.evening.game or self.game.under_way or self.state.over:
            return None
        owing = {balance.player for balance in self.balances}
        return next((p for p in self.order_of_play if p.is_unnamed and p not in owing), None)

    @property
    def can_undo_seating(self) -> bool:
        """Whether `UndoLast` would take back a change of players, as opposed to a throw."""
        if self.earlier:
            return True
        undo = self.game.last_choice()
        return undo is not None and isinstance(self.game.steps[-undo.moves].move, Join | Leave)

    @property
    def joins_this_game(self) -> bool:
        """Whether a player added now would, as opposed to waiting for the next."""
        return seating.is_open_to_join(self.game)

    def may_take_name(self, player: Player) -> bool:
        return self.roster.admits(player) and seating.may_take_name(self.evening, player)

    def plays_on_without(self, player: Player) -> bool:
        return seating.plays_on_without(self.game, player)

    @cached_property
    def legal(self) -> frozenset[type[Command]]:
        """The kinds of command that the table would obey now."""
        hand_is_free = self.camera.has_hand and not self.camera.status.hand_is_throwing
        allowed: dict[type[Command], object] = {
            **dict.fromkeys(get_args(commands.ClubCommand), True),
            commands.Start: self.phase is Phase.EMPTY,
            commands.StartMatch: self.phase is Phase.EMPTY,
            commands.SettleUp: self.phase is Phase.SETTLING,
            commands.CarryOn: self.phase is Phase.OFFERED_BACK,
            commands.EndEvening: self.evening.game,
            commands.ThrowOnTrial: self.cover.is_camera_set_up and hand_is_free,
        }
        if self.phase is Phase.PLAYING:
            allowed |= self._legal_in_play()
        return frozenset(kind for kind, is_legal in allowed.items() if is_legal)

    def _legal_in_play(self) -> dict[type[Command], object]:
        game, state, camera = self.game, self.state, self.camera
        hand_is_busy = camera.has_hand and (
            camera.status.hand_is_throwing or self.throw_in_progress
        )
        to_play = state.person_to_play and not (self.camera_in_play and hand_is_busy)
        dice_in_question = camera.ask and camera.ask.replies
        nothing_to_lose = not (game.under_way or state.over or self.balances)
        casual, competition = not game.competition, self.club.find(game.competition)
        # A league's ties go by cargo, so its unplayed turns would matter to other entrants too.
        every_cargo_counts = competition and competition.kind is Kind.LEAGUE
        may_finish = state.may_finish_early and not (every_cargo_counts or dice_in_question)
        return {
            commands.Start: not game.under_way,
            commands.StartMatch: not game.under_way,
            commands.PlayTheComputer: nothing_to_lose and state.players == line_up(people=2),
            commands.AddPlayer: casual and seating.has_room(self.evening),
            commands.RemovePlayer: casual and len(self.next_players) > 1,
            commands.TakeName: casual,
            commands.Reorder: casual and len(self.next_players) > 1 and not game.under_way,
            commands.RollDice: to_play and self.rolls_for_people,
            commands.EnterDice: to_play and not game.faces_owed,
            commands.EnterScore: to_play and not (game.faces_owed or state.turn.throws),
            commands.CorrectScore: self.correctable,
            commands.StandOnCargo: to_play and state.cargo_waiting and not dice_in_question,
            commands.FinishEarly: may_finish,
            commands.CorrectThrow: self.correctable,
            commands.UndoLast: self.earlier or game.last_choice(),
            commands.UndoTo: game.last_choice(),
            commands.Answer: dice_in_question,
            commands.ChooseDice: True,
            commands.ChooseHints: True,
            commands.KeepClip: self.settings.clips and self.camera_in_play,
        }
