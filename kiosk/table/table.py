"""Takes one input at a time, and passes it to the part whose job it is."""

import logging
import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from kiosk.club.club import Club
from kiosk.club.refusals import RefusedError
from kiosk.referee.referee import Decision, Referee
from kiosk.rules.evening import Evening
from kiosk.rules.events import Abandon, Mark, Source, Stand
from kiosk.rules.game import Game
from kiosk.rules.illegal import IllegalMoveError
from kiosk.rules.options import STANDARD
from kiosk.rules.state import State
from kiosk.rules.turn import DICE
from kiosk.sensing.sensor import Sight
from kiosk.settings.values import Settings
from kiosk.table import club_changes, commands, decisions, obeying, restoring, seating
from kiosk.table.announcements import (
    Announcement,
    Asked,
    Changed,
    DiceWanted,
    Dropped,
    Filmed,
    Refused,
    Reviewed,
    Taught,
    Witnessed,
)
from kiosk.table.camera_play import CameraPlay
from kiosk.table.commands import Command
from kiosk.table.computer import ComputerPlayer
from kiosk.table.dice import SoftwareDice
from kiosk.table.held_commands import HeldCommands
from kiosk.table.idling import IdleStep, IdleTimer
from kiosk.table.inputs import Advised, CameraStatus, Cover, Input, Pressed, Replayed, Saved, Tick
from kiosk.table.keeping_in_step import keep_in_step
from kiosk.table.scorebook import Scorebook
from kiosk.table.view import View
from vision.reader.learned import LearnedFaces

log = logging.getLogger(__name__)

DOUBLE_TAP_SECONDS = 0.5
"""ROLL is ignored for this long after a throw or a new game, so that one press spends one throw."""


def _turn_in(evening: Evening) -> object:
    """Equal for two evenings between which only names, seats or choices have changed."""
    if not evening.game:
        return None
    state = evening.game.state
    return evening.game_number, state.scores, state.openings, state.turn, state.seat, state.over


def _state_of(evening: Evening) -> State:
    """To the referee, an empty table is a game that is over."""
    return evening.game.state if evening.game else State.empty(STANDARD).after(Abandon())


class Table:
    def __init__(
        self,
        settings: Settings,
        resumed: Evening | None = None,
        club: Club | None = None,
        *,
        camera: Source | None = None,
        simulated_hand: bool = False,
        seed: int | None = None,
        one_game: bool = False,
    ) -> None:
        """With `one_game`, as for a clip, it never clears itself or starts a game unasked."""
        evening = resumed or Evening()
        if evening.game and evening.game.state.abandoned:  # the power went as the table cleared
            evening = seating.with_everyone_gone(evening)
        self._camera = CameraPlay(camera, simulated_hand, _state_of(evening))
        interrupted = evening.game is not None and evening.game.under_way
        self._view = View(
            settings, evening, club or Club(), self._camera.view, evening, interrupted
        )
        self._dice, self._computer = SoftwareDice(seed), ComputerPlayer()
        self._held, self._idle = HeldCommands(), IdleTimer()
        self._draws = random.SystemRandom() if seed is None else random.Random(seed)
        self._one_game, self._is_in_step = one_game, False
        self._now = self._roll_ignored_until = float("-inf")
        self._announcements: list[Announcement] = []

    @property
    def view(self) -> View:
        return self._view

    @property
    def referee(self) -> Referee:
        return self._camera.referee

    def take(self, at: float, given: Input) -> list[Announcement]:
        """Gives what happened as a result. The table's clock never goes back."""
        self._now, before = max(self._now, at), self._view
        if not self._is_in_step:  # what was resumed may be from before a rename or a ruling
            self._is_in_step = True
            self._witness_start(self._view.evening.game)
            with self._changing():
                pass
        match given:
            case Tick():
                self._let_time_act()
            case Pressed():
                self._idle.restart(self._now)
            case Sight():
                self._see(given)
            case CameraStatus():
                self._camera.set_status(given)
            case Cover():
                self._update(cover=given)
            case Settings():
                self._update(settings=given)
            case LearnedFaces():
                self._update(learned_faces=given)
                self._announcements.append(Taught(given))
            case Advised():
                self._update(advised=given)
                if review := self._view.review:
                    self._announcements.append(Reviewed(self._view.game, review))
            case Replayed(events):
                with self._changing() as book:
                    for event in events:
                        book.record(event)
            case Saved(evening):
                self._update(saved_evening=evening)
            case _ if not self._held.hold(given, self._view, self._now):
                self._obey(given)
        self._update_camera(before)
        while held := self._held.release(self._view, self._now):
            if held.still_applies(self._view.evening.game):
                self._obey(held.command)
            else:
                self._announcements.append(Dropped())
        self._update(press_is_waiting=bool(self._held))
        ask, asked = self._view.camera.ask, before.camera.ask
        if ask and not (asked and ask.repeats(asked)):
            self._announcements.append(Asked(ask, self._view.state))
        if self._view.evening is not before.evening or self._view.club is not before.club:
            self._announcements.append(Changed(self._view.evening, self._view.club))
        announcements, self._announcements = self._announcements, []
        return announcements

    def _update(self, **changes: Any) -> None:
        """The view stays the same object while nothing changes, which lets the screen rest."""
        changes["camera"] = self._camera.view
        if any(getattr(self._view, name) is not value for name, value in changes.items()):
            self._view = replace(self._view, **changes)

    def _witness(self, witnessed: Witnessed) -> None:
        if self._camera.view.source:
            self._announcements.append(witnessed)

    def _witness_start(self, game: Game | None) -> None:
        if game:
            self._witness(Witnessed(game))
            if tray := self.referee.tray_already_weighed:
                self._witness(Witnessed(tray, ignored=True))

    def _update_camera(self, before: View) -> None:
        self._update()
        view = self._view
        if not view.follows_the_tray and (before.follows_the_tray or view.camera.ask):
            self._camera.disregard_tray()
        if not view.is_running:
            self._camera.stop_countdown()
        self._update()

    @contextmanager
    def _changing(self) -> Iterator[Scorebook]:
        """All that is written in the book takes effect together, or none of it does."""
        before, club, settings = self._view.evening, self._view.club, self._view.settings
        book = Scorebook(before, club, settings)
        try:
            yield book
            keep_in_step(book)
        except RefusedError as error:
            book = Scorebook(before, club, settings)
            book.announce(Refused(error.refusal))
        except IllegalMoveError as error:
            log.warning("a move was refused: %s", error.reason.name)
            book = Scorebook(before, club, settings)
            book.announce(Dropped())
        self._announcements += book.announcements
        self._update(club=book.club)
        if book.evening is not before:
            self._update(earlier=restoring.after_change(self._view.earlier, before, book.evening))
        same_turn = _turn_in(book.evening) == _turn_in(before)
        state, new_game = _state_of(book.evening), book.evening.game_number != before.game_number
        by_others = book.evening.game is not before.game and not book.is_the_referees
        if by_others or not self._camera.is_following(state):
            self._camera.follow(state, same_turn, new_game)
        if by_others and new_game:
            self._witness_start(book.evening.game)
        elif by_others and before.game and book.evening.game:
            self._witness(Witnessed(book.game.events[len(before.game.events) :]))
        if same_turn:
            self._update(evening=book.evening)
            return
        self._roll_ignored_until = self._now + DOUBLE_TAP_SECONDS
        self._update(evening=book.evening, changed_at=self._now, offered_back=False)

    def _obey(self, command: Command) -> None:
        view = self._view
        double_tap = isinstance(command, commands.RollDice) and self._now < self._roll_ignored_until
        if type(command) not in view.legal or double_tap:
            self._announcements.append(Dropped())
            return
        if isinstance(command, commands.KeepClip):
            self._update(clips_wanted=view.clips_wanted + 1)
            return
        with self._changing() as book:
            if isinstance(command, commands.SeatingCommand):
                obeying.obey_seating(command, view, book)
            elif isinstance(command, commands.ThrowOnTrial):
                book.announce(DiceWanted(DICE, ()))
            elif isinstance(command, commands.Answer):
                self._witness(Witnessed(command.reply))
                decisions.carry_out(self._camera.answer(command.reply), book)
            elif isinstance(command, commands.TurnCommand):
                obeying.obey_turn(command, view, book, self._camera, self._dice)
            elif isinstance(command, commands.PeopleCommand):
                club_changes.obey_people(command, view, book)
            elif isinstance(command, commands.CompetitionCommand):
                club_changes.obey_competition(command, view, book, self._draws)
            else:
                obeying.obey_evening(command, book)
        if any(isinstance(each, DiceWanted) for each in book.announcements):
            self._camera.set_status(replace(view.camera.status, hand_is_throwing=True))
        if isinstance(command, commands.StandOnCargo):  # the next player may throw at once
            self._roll_ignored_until = self._now
        elif isinstance(command, commands.PeopleCommand):  # or undo could seat one person twice
            self._update(earlier=())
        elif isinstance(command, commands.EndEvening):
            self._held.clear()
        if not isinstance(command, commands.ClubCommand):
            self._update(offered_back=False)

    def _see(self, sight: Sight) -> None:
        if sight.clip:
            self._announcements.append(Filmed(sight.clip))
            sight = replace(sight, clip=None)
        self._witness(Witnessed(sight.tray, not self._view.follows_the_tray))
        decision = self._camera.see(sight, self._view.follows_the_tray, self._now)
        if decision != Decision():
            with self._changing() as book:
                decisions.carry_out(decision, book)
        if decision.out_of_turn and not self._one_game:
            with self._changing() as book:
                if decisions.answer_idle_throw(self._view, book, self._now):
                    self._camera.follow(book.game.state, same_throw=True, new_game=True)
                    self._witness_start(book.game)
                    self._witness(Witnessed(sight.tray))
                    decisions.carry_out(self._camera.see(sight, True, self._now), book)

    def _let_time_act(self) -> None:
        view, now = self._view, self._now
        if view.camera.stands_at and now >= view.camera.stands_at:
            with self._changing() as book:
                book.record(Stand())
                if self.referee.doubts(turn := len(view.state.scores)):
                    book.record(Mark(turn))
        elif choice := self._computer.choice(view, now):
            with self._changing() as book:
                if choice.stand:
                    book.record(Stand())
                else:
                    obeying.throw_software_dice(book, self._dice, choice.keep)
        elif not self._one_game:
            match self._idle.due(view, now):
                case IdleStep.OFFER_BACK:
                    self._update(offered_back=True)
                case IdleStep.END_EVENING:
                    self._obey(commands.EndEvening())
                case IdleStep.SETTLE_UP:
                    self._obey(commands.SettleUp())
