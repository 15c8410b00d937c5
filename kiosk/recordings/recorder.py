"""Listens to the table, and writes down what its referee is given."""

from collections.abc import Callable
from dataclasses import replace

from kiosk.recordings.lines import (
    FORMAT,
    MOST_BYTES,
    Ending,
    Heading,
    Line,
    as_text,
    without_pictures,
)
from kiosk.referee.questions import Reply
from kiosk.rules.events import Event, Join, Player, Rename
from kiosk.rules.game import Game
from kiosk.table.announcements import Announcement, Changed, Witnessed
from vision.tracker.landings import TrayState

_QUIET_SECONDS = 10.0  # the referee waits no longer than this for anything, so later stills can go
_ROOM_FOR_THE_END = 100_000


class Recorder:
    def __init__(self, keep: Callable[[int, str], object] | None = None) -> None:
        """`keep` is given a number and the text of each game that ends or is left, maybe twice."""
        self._keep, self._number = keep, 0
        self._lines: list[str] = []
        self._game: Game | None = None
        self._tray, self._changed_at, self._ignored = TrayState(0), 0.0, False
        self._size, self._has_dice = 0, False
        self._guests: dict[str, Player] = {}

    @property
    def text(self) -> str:
        return "".join(
            (*self._lines, as_text(Ending(self._game.state.totals)) if self._game else "")
        )

    def hear(self, announcement: Announcement) -> None:
        match announcement:
            case Witnessed(Game() as game):
                self.keep_so_far()
                self._number, self._game, self._guests = self._number + 1, game, {}
                self._lines, self._size, self._has_dice = [], 0, False
                self._tray = replace(self._tray, dice=())
                self._add(Heading(FORMAT, game.rules, self._unnamed(game.events)))
            case Changed(evening) if self._game and self._continues(evening.game):
                self._game = evening.game
                if evening.game and evening.game.state.over:
                    self.keep_so_far()
            case Changed() if self._game:
                self.keep_so_far()
                self._game = None
            case Witnessed(TrayState() as tray, ignored) if self._game:
                self._see(tray, ignored)
            case Witnessed(Reply() as reply) if self._game:
                self._add(Line(self._tray.time, answer=reply))
            case Witnessed(tuple() as events) if self._game:
                self._add(Line(self._tray.time, events=self._unnamed(events)))

    def _continues(self, game: Game | None) -> bool:
        return bool(
            game and self._game and game.events[: len(self._game.events)] == self._game.events
        )

    def keep_so_far(self) -> None:
        if self._keep and self._game and self._has_dice:
            self._keep(self._number, self.text)

    def _unnamed(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        def unnamed(event: Event) -> Event:
            if not (isinstance(event, Join | Rename) and event.player.is_person):
                return event
            guest = self._guests.setdefault(event.player.id, Player.guest(len(self._guests) + 1))
            return replace(event, player=guest)

        return tuple(map(unnamed, events))

    def _see(self, tray: TrayState, ignored: bool) -> None:
        before = self._tray
        if ignored != self._ignored or tray != replace(
            before, time=tray.time, shift=tray.shift, turn=tray.turn
        ):
            self._changed_at = tray.time
        self._tray, self._ignored = tray, ignored
        if tray.time - self._changed_at <= _QUIET_SECONDS:
            changed = tuple(without_pictures(each) for each in tray.dice if each not in before.dice)
            self._has_dice |= bool(changed) and not ignored
            ids = tuple(each.id for each in tray.dice)
            state = tray.rolling, tray.hand, tray.reach, tray.blind, tray.started
            self._add(Line(tray.time, None, (), ids, changed, *state, ignored))

    def _add(self, line: Heading | Line) -> None:
        self._size += len(text := as_text(line))
        if self._size < MOST_BYTES - _ROOM_FOR_THE_END:
            self._lines.append(text)
