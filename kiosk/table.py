"""The controller: buttons, the camera and the computer become events in one game."""

import random
from collections.abc import Callable, Iterable
from typing import Protocol

from kiosk.referee import Ask, all_counted, judge
from kiosk.rules.events import Abandon, Event, Player, Source, Stand, Throw, Undo
from kiosk.rules.game import Game, Step
from kiosk.rules.house import house_stands
from kiosk.rules.state import State
from kiosk.rules.turn import Faces
from kiosk.sensing.sensor import Sensor, Sight
from kiosk.settings.values import Settings
from kiosk.store.journal import Journal
from vision.snapshot import Snapshot

COMPUTER_SECONDS = 2.0
DOUBLE_TAP_SECONDS = 0.5


class Hand(Protocol):
    """Throws simulated dice where a person would throw real ones."""

    @property
    def busy(self) -> bool: ...

    def clear(self) -> None: ...

    def throw(self, count: int, leaving: Faces) -> None: ...


class Table:
    def __init__(
        self,
        settings: Settings,
        journal: Journal,
        sensor: Sensor | None = None,
        *,
        camera_source: Source = Source.CAMERA,
        hand: Hand | None = None,
        seed: int | None = None,
    ) -> None:
        self.settings = settings
        self.journal = journal
        self.game: Game | None = journal.unfinished
        self.ask: Ask | None = None
        self.sight: Sight | None = None
        self.changed_at = float("-inf")
        self.on_step: Callable[[Step], None] = lambda step: None
        self.on_ask: Callable[[Ask], None] = lambda ask: None
        self._sensor, self._camera_source, self._hand = sensor, camera_source, hand
        self._software_dice = random.SystemRandom() if seed is None else random.Random(seed)
        self._tray: Snapshot | None = None
        self._counted: frozenset[int] = frozenset()
        self._computer_at: float | None = None
        self._roll_locked_until = float("-inf")

    @property
    def state(self) -> State:
        return self._game.state

    @property
    def _game(self) -> Game:
        assert self.game is not None, "no game has been started"
        return self.game

    @property
    def _wants_camera(self) -> bool:
        return self.settings["dice"] in ("auto", "camera")

    @property
    def source(self) -> Source:
        """Which dice people are playing with now."""
        if self.settings["dice"] == "entered":
            return Source.ENTERED
        if self._wants_camera and self._sensor and self._sensor.working:
            return self._camera_source
        return Source.SOFTWARE

    @property
    def camera_in_play(self) -> bool:
        return self.source is self._camera_source

    @property
    def camera_problem(self) -> str | None:
        """Under `auto`, a table that has never had a camera is not at fault."""
        expected = self.settings["dice"] == "camera" or self.sight is not None
        return self._sensor.problem if self._sensor and expected else None

    @property
    def rolls_for_people(self) -> bool:
        """Whether ROLL throws the dice, as opposed to people throwing their own."""
        return self.source is Source.SOFTWARE or (self.camera_in_play and self._hand is not None)

    @property
    def waiting_for_person(self) -> bool:
        unsettled = self._hand and (self._hand.busy or not self.sight or self.sight.moving)
        if unsettled and self.camera_in_play:  # a simulated throw under way must be seen out
            return False
        return self.state.person_to_play

    def start(self, players: Iterable[Player], now: float) -> None:
        self.abandon(now)
        self.game = Game.begin(self.settings.rules, players)
        self.journal.begin(self.game)
        self._catch_simulated_dice()
        self._moved_on(now)

    def abandon(self, now: float) -> None:
        if self.game and not self.state.over:
            self._record(Abandon(), now)

    def roll(self, now: float) -> None:
        if not (self.waiting_for_person and self.rolls_for_people) or now < self._roll_locked_until:
            return
        if self._hand and self.camera_in_play:
            self._hand.throw(self.state.dice_to_throw, self.state.turn.banked)
        else:
            self._throw_software_dice(now)

    def stand(self, now: float) -> None:
        if self.waiting_for_person and self.state.cargo_waiting:
            self._record(Stand(), now)
            self._roll_locked_until = now

    def enter(self, faces: Faces, now: float) -> None:
        """A person says what their real dice show."""
        source = Source.DEMO if self.source is Source.DEMO else Source.ENTERED
        self._play(Throw(faces, source), now)

    def undo(self, now: float) -> None:
        if undo := self._game.last_choice():
            self._record(undo, now)
            self._catch_simulated_dice()

    def tick(self, now: float, paused: bool = False) -> None:
        """Take in what the camera saw and, unless paused, let the computer move."""
        if self._sensor and self._wants_camera:
            for sight in self._sensor.poll(now):
                self.see(sight, now)
        elif self._sensor:
            self._sensor.close()
        if not self.camera_in_play:
            self.ask = None
        if paused or not self.game or not self.state.computer_to_play:
            self._computer_at = None
        elif self._computer_at is None:
            self._computer_at = now + COMPUTER_SECONDS
        elif now >= self._computer_at:
            if house_stands(self.state):
                self._record(Stand(), now)
            else:
                self._throw_software_dice(now)

    def see(self, sight: Sight, now: float) -> None:
        self.sight = sight
        if not (snapshot := sight.snapshot):
            return
        self._tray = snapshot
        if snapshot.baseline:  # a new watcher numbers its dice afresh
            self._counted = frozenset()
        if self.game:
            ruling = judge(self.state, snapshot, self._counted, self._camera_source)
            if ruling.ask and (not self.ask or self.ask.why != ruling.ask.why):
                self.on_ask(ruling.ask)
            self._counted, self.ask = ruling.counted, ruling.ask
            if ruling.move:
                self._play(ruling.move, now)

    def _catch_simulated_dice(self) -> None:
        """Dice still in the air were thrown for a turn that is no more."""
        if self._hand:
            self._hand.clear()

    def _throw_software_dice(self, now: float) -> None:
        faces = list(self._game.faces_owed())
        while len(faces) < self.state.dice_to_throw:
            faces.append(self._software_dice.randint(1, 6))
        self._play(Throw(tuple(faces), Source.SOFTWARE), now)

    def _play(self, move: Throw | Stand, now: float) -> None:
        self._record(move, now)
        if self.state.cargo_waiting and self.state.turn.unbeatable:
            self._record(Stand(automatic=True), now)

    def _record(self, event: Event, now: float) -> None:
        self.game = self._game.after(event)
        self.journal.save(self.game)
        self._moved_on(now)
        if not isinstance(event, Undo):
            self.on_step(self.game.steps[-1])

    def _moved_on(self, now: float) -> None:
        """Whatever lies in the tray belongs to the past, and so does any question about it."""
        if self._tray:
            self._counted = all_counted(self._tray, self._counted)
        self.ask = self._computer_at = None
        self.changed_at = now
        self._roll_locked_until = now + DOUBLE_TAP_SECONDS

    def close(self) -> None:
        if self._sensor:
            self._sensor.close()
        self.journal.close()
