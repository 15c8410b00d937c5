"""Takes one input at a time, and passes it to the part whose job it is."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from kiosk.rules.evening import Evening
from kiosk.rules.events import Abandon, Source, Stand
from kiosk.rules.illegal import IllegalMoveError
from kiosk.rules.state import State
from kiosk.sensing.sensor import Sight
from kiosk.settings.values import Settings
from kiosk.table import commands, obeying, restoring, rulings, seating
from kiosk.table.announcements import Announcement, Asked, Changed, DiceWanted, Reviewed
from kiosk.table.camera_play import CameraPlay
from kiosk.table.commands import Command
from kiosk.table.computer import ComputerPlayer
from kiosk.table.dice import SoftwareDice
from kiosk.table.held_commands import HeldCommands
from kiosk.table.idling import IdleStep, IdleTimer
from kiosk.table.inputs import Advised, CameraStatus, Cover, Input, Pressed, Saved, Tick
from kiosk.table.scorebook import Scorebook
from kiosk.table.view import View

log = logging.getLogger(__name__)

DOUBLE_TAP_SECONDS = 0.5
"""ROLL is ignored for this long after a throw or a new game, so that one press spends one throw."""


def _turn_in(evening: Evening) -> object:
    """Equal for two evenings between which only names, seats or choices have changed."""
    if not evening.game:
        return None
    state = evening.game.state
    return evening.game_number, state.scores, state.openings, state.turn, state.seat, state.over


class Table:
    def __init__(
        self,
        settings: Settings,
        resumed: Evening | None = None,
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
        self._camera = CameraPlay(camera, simulated_hand)
        interrupted = evening.game is not None and evening.game.under_way
        self._view = View(settings, evening, self._camera.view, evening, interrupted)
        self._dice, self._computer = SoftwareDice(seed), ComputerPlayer()
        self._held, self._idle = HeldCommands(), IdleTimer()
        self._one_game = one_game
        self._now = self._roll_ignored_until = float("-inf")
        self._announcements: list[Announcement] = []

    @property
    def view(self) -> View:
        return self._view

    def take(self, at: float, given: Input) -> list[Announcement]:
        """Gives what happened as a result. The table's clock never goes back."""
        self._now, before = max(self._now, at), self._view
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
            case Advised():
                self._update(advised=given)
                if review := self._view.review:
                    self._announcements.append(Reviewed(self._view.game, review))
            case Saved(evening):
                self._update(saved_evening=evening)
            case _ if not self._held.hold(given, self._view, self._now):
                self._obey(given)
        self._update_camera(before)
        while command := self._held.release(self._view, self._now):
            self._obey(command)
        self._update(press_is_waiting=bool(self._held))
        if self._view.evening is not before.evening:
            self._announcements.append(Changed(self._view.evening))
        announcements, self._announcements = self._announcements, []
        return announcements

    def _update(self, **changes: Any) -> None:
        """The view stays the same object while nothing changes, which lets the screen rest."""
        changes["camera"] = self._camera.view
        if any(getattr(self._view, name) is not value for name, value in changes.items()):
            self._view = replace(self._view, **changes)

    def _update_camera(self, before: View) -> None:
        self._update()
        view = self._view
        out_of_play = before.camera_in_play and not view.camera_in_play
        if out_of_play or (view.cover.is_camera_set_up and not before.cover.is_camera_set_up):
            self._camera.disregard_tray()
        if not view.is_running:
            self._camera.stop_countdown()
        self._update()

    @contextmanager
    def _changing(self, by_referee: bool = False) -> Iterator[Scorebook]:
        """All that is written in the book takes effect together, or none of it does."""
        before = self._view.evening
        book = Scorebook(before)
        try:
            yield book
        except IllegalMoveError as error:
            log.warning("a move was refused: %s", error.reason.name)
            return
        self._announcements += book.announcements
        if book.evening is not before:
            self._update(earlier=restoring.after_change(self._view.earlier, before, book.evening))
        if _turn_in(book.evening) == _turn_in(before):
            self._update(evening=book.evening)
            return
        if not by_referee:
            self._camera.disregard_tray()
        self._roll_ignored_until = self._now + DOUBLE_TAP_SECONDS
        self._update(evening=book.evening, changed_at=self._now, offered_back=False)

    def _obey(self, command: Command) -> None:
        view = self._view
        double_tap = isinstance(command, commands.RollDice) and self._now < self._roll_ignored_until
        if type(command) not in view.legal or double_tap:
            return
        with self._changing() as book:
            if isinstance(command, commands.SeatingCommand):
                obeying.obey_seating(command, view, book)
            elif isinstance(command, commands.TurnCommand):
                obeying.obey_turn(command, view, book, self._camera, self._dice)
            else:
                obeying.obey_evening(command, book)
        if any(isinstance(each, DiceWanted) for each in book.announcements):
            self._camera.set_status(replace(view.camera.status, hand_is_throwing=True))
        if isinstance(command, commands.StandOnCargo):  # the next player may throw at once
            self._roll_ignored_until = self._now
        elif isinstance(command, commands.ForgetName):
            self._update(earlier=())
        elif isinstance(command, commands.EndEvening):
            self._held.clear()
        self._update(offered_back=view.offered_back and isinstance(command, commands.ForgetName))

    def _see(self, sight: Sight) -> None:
        view, game = self._view, self._view.evening.game
        state = game.state if game else State.empty(view.settings.rules).after(Abandon())
        counts = view.camera_in_play and not view.cover.is_camera_set_up
        ruling = self._camera.see(sight, state if counts else None, self._now)
        ask, asked = self._camera.view.ask, view.camera.ask
        if ask and not (asked and ask.repeats(asked)):
            self._announcements.append(Asked(ask))
        if ruling:
            with self._changing(by_referee=True) as book:
                rulings.carry_out(ruling, book)
                if not self._one_game:
                    rulings.answer_idle_throw(ruling.out_of_turn, view, book, self._now)

    def _let_time_act(self) -> None:
        view, now = self._view, self._now
        if view.camera.stands_at and now >= view.camera.stands_at:
            with self._changing() as book:
                book.record(Stand())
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
