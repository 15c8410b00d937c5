"""One game after another, whatever dice they are played with."""

import random
from collections.abc import Callable, Iterable
from typing import Protocol

from kiosk.odds.advice import Advice, Review
from kiosk.odds.adviser import Adviser, InlineAdviser, request_for
from kiosk.referee import Ask, Ruling
from kiosk.rules import stakes
from kiosk.rules.correction import correcting
from kiosk.rules.events import (
    Abandon,
    Brain,
    Event,
    Join,
    Keep,
    Leave,
    Player,
    Rename,
    Sitting,
    Source,
    Stand,
    Throw,
    Undo,
)
from kiosk.rules.game import Game, Step
from kiosk.rules.options import MOST_SEATS, Rules
from kiosk.rules.state import State
from kiosk.rules.turn import DICE, Faces
from kiosk.sensing.sensor import Sensor, Sight
from kiosk.settings.values import Settings
from kiosk.store.journal import Journal
from kiosk.store.misreads import keep_picture
from kiosk.table import computer, seats
from kiosk.table.lookout import Lookout
from vision.outline import Outline
from vision.snapshot import Activity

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
        adviser: Adviser | None = None,
        seed: int | None = None,
    ) -> None:
        self.settings, self.journal, self.sensor = settings, journal, sensor
        self.game: Game | None = journal.unfinished
        self.lookout = Lookout(camera_source)
        self.latecomers: list[Player] = []
        """They have a seat in the next game."""
        self.listening = True
        """Whether dice in the tray mean anything. They do not while it is being marked."""
        self.dice_choice: str | None = None
        """What the players have picked, in place of the `dice` setting."""
        self.hints_choice: bool | None = None
        self.changed_at = float("-inf")
        self.on_step: Callable[[Step], None] = lambda step: None
        self.on_ask: Callable[[Ask], None] = lambda ask: None
        self.on_idle_throw: Callable[[Faces, float], None] = lambda faces, now: None
        self._hand, self._adviser = hand, adviser or InlineAdviser()
        self._software_dice = random.SystemRandom() if seed is None else random.Random(seed)
        self._computer_since: float | None = None
        self._roll_locked_until = float("-inf")

    @property
    def state(self) -> State:
        return self._game.state

    @property
    def _game(self) -> Game:
        assert self.game is not None, "no game has been started"
        return self.game

    @property
    def occupied(self) -> bool:
        return self.game is not None and not self.state.abandoned

    @property
    def hints(self) -> bool:
        return bool(self.settings["hints"] if self.hints_choice is None else self.hints_choice)

    @property
    def brain(self) -> Brain:
        """Of a computer that joins now."""
        return Brain(self.settings["computer"])

    @property
    def may_have_camera(self) -> bool:
        """It is not looked for while other dice are in play."""
        unlooked = self.settings["dice"] not in ("auto", "camera")
        return self.sensor is not None and (unlooked or self.lookout.sight is not None)

    @property
    def ask(self) -> Ask | None:
        return self.lookout.ask

    @property
    def dice(self) -> str:
        return self.dice_choice or str(self.settings["dice"])

    @property
    def _wants_camera(self) -> bool:
        return self.dice in ("auto", "camera")

    @property
    def source(self) -> Source:
        """Which dice people are playing with now."""
        if self.game and self.game.faces_owed:  # changing the dice must not buy different faces
            return Source.SOFTWARE
        if self.dice == "entered":
            return Source.ENTERED
        if self._wants_camera and self.sensor and self.sensor.working:
            return self.lookout.source
        return Source.SOFTWARE

    @property
    def camera_in_play(self) -> bool:
        return self.source is self.lookout.source

    @property
    def camera_problem(self) -> str | None:
        """Under `auto`, a table that has never had a camera is not at fault."""
        expected = self.dice == "camera" or self.lookout.sight or self.settings["tray"]
        return self.sensor.problem if self.sensor and expected else None

    @property
    def rolls_for_people(self) -> bool:
        """Whether ROLL throws the dice, as opposed to people throwing their own."""
        return self.source is Source.SOFTWARE or (self.camera_in_play and self._hand is not None)

    @property
    def waiting_for_person(self) -> bool:
        sight = self.lookout.sight
        at_rest = sight and sight.activity is Activity.READY
        if self._hand and self.camera_in_play and (self._hand.busy or not at_rest):
            return False  # a simulated throw under way must be seen out
        return self.state.person_to_play

    @property
    def advice(self) -> Advice | None:
        answer = self._answer()
        return answer if isinstance(answer, Advice) else None

    @property
    def review(self) -> Review | None:
        answer = self._answer()
        return answer if isinstance(answer, Review) else None

    def _answer(self) -> Advice | Review | None:
        request = request_for(self.game) if self.game else None
        return None if request is None else self._adviser.answer(request)

    def start(
        self,
        players: Iterable[Player],
        now: float,
        rules: Rules | None = None,
        sitting: Sitting | None = None,
    ) -> None:
        game = Game.begin(rules or self.settings.rules, players, sitting)
        self.abandon(now)
        self.game, self.latecomers = game, []
        self.journal.begin(game)
        self._catch_simulated_dice()
        self._moved_on(now)

    @property
    def next_players(self) -> tuple[Player, ...]:
        state = self.state
        staying = (state.players[seat] for seat in sorted(state.contest.lineup))
        return (*staying, *self.latecomers)[:MOST_SEATS]

    def rematch(self, now: float, thrown: Faces = (), without: Player | None = None) -> None:
        """`thrown` counts as the first throw if it can."""
        players, sitting = seats.next_game(self.state, self.next_players, without)
        self.start(players, now, self.state.rules, sitting)
        if self.state.person_to_play and len(thrown) == self.state.dice_to_throw:
            self.play([Throw(thrown, self.lookout.source)], now)

    @property
    def has_room(self) -> bool:
        seated = self.state.players if self.state.open_to_join else self.state.contest.lineup
        return len(seated) + len(self.latecomers) < MOST_SEATS

    @property
    def has_balances(self) -> bool:
        """Whether anyone has won or lost tokens in this sitting."""
        state = self.state
        return any(
            stakes.tokens(state)
            if state.finished
            else state.sitting.tokens
            if state.sitting
            else ()
        )

    def join(self, player: Player, now: float) -> None:
        if self.has_room and self.state.open_to_join:
            self._record(Join(player), now)
        elif self.has_room:
            self.latecomers.append(player)

    def rename(self, seat: int, player: Player) -> None:
        self._record(Rename(seat, player), self.changed_at, seen=True)

    def plays_on_without(self, player: Player) -> bool:
        """Whether another person is still in this game."""
        others = (self.state.players[seat] for seat in self.state.contest.lineup)
        return any(other.is_person and other != player for other in others)

    def leave(self, player: Player, now: float) -> None:
        state = self.state
        if player in self.latecomers:
            self.latecomers.remove(player)
        elif not self.plays_on_without(player):
            self.clear(now)
        elif state.begun and not state.over:
            self._record(Leave(state.players.index(player)), now)
        else:
            self.rematch(now, without=player)

    def unname(self, player_id: str) -> None:
        for seat, player in enumerate(self.state.players if self.game else ()):
            if player.id == player_id:
                self.rename(seat, seats.guest((*self.state.players, *self.latecomers), seat + 1))

    def aim(self, tray: Outline) -> None:
        self.lookout.tray = None
        if self.sensor:
            self.sensor.aim(tray)

    def clear(self, now: float) -> None:
        """Everyone has gone."""
        self.abandon(now)
        self.game = self.dice_choice = self.hints_choice = None
        self.latecomers = []
        self._catch_simulated_dice()

    def abandon(self, now: float) -> None:
        if self.game and not self.state.over:
            self._record(Abandon(), now)

    def roll(self, now: float, keep: int | None = None) -> None:
        if not (self.waiting_for_person and self.rolls_for_people) or now < self._roll_locked_until:
            return
        if self._hand and self.camera_in_play:
            kept = (keep,) if keep else ()
            self._hand.throw(self.state.dice_to_throw - len(kept), self.state.turn.banked + kept)
        else:
            self._throw_software_dice(now, keep)

    def stand(self, now: float) -> None:
        if self.waiting_for_person and self.state.cargo_waiting:
            self._record(Stand(), now)
            self._roll_locked_until = now

    def _entered(self, faces: Faces) -> Throw:
        return Throw(faces, Source.DEMO if self.lookout.source is Source.DEMO else Source.ENTERED)

    def enter(self, faces: Faces, now: float, keep: int | None = None) -> None:
        """A person says what their real dice show."""
        if self.ask:
            self._note_misread(self.lookout.picture, self.ask.guess, faces)
        self.play([*([Keep(keep)] if keep else []), self._entered(faces)], now)

    def correct(self, step: Step, faces: Faces, now: float) -> None:
        assert isinstance(step.move, Throw)
        self._note_misread(self.lookout.picture_of(step.move), step.move.faces, faces)
        for event in correcting(self._game, step, self._entered(faces)):
            self._record(event, now)
        self._stand_on_the_unbeatable(now)

    def _note_misread(self, picture: bytes | None, read: Faces, truth: Faces) -> None:
        self.journal.count("corrections")
        if picture and self.journal.path:
            folder = self.journal.path.with_name("misreads")
            self.journal.in_background(lambda: keep_picture(folder, picture, read, truth))

    def undo(self, now: float) -> None:
        if self._take_back(now):
            self._catch_simulated_dice()

    def _take_back(self, now: float, seen: bool = False) -> bool:
        """A name is not a move, so any that was taken meanwhile is kept."""
        if not (undo := self._game.last_choice()):
            return False
        undone = [step.move for step in self._game.steps[-undo.moves :]]
        self._record(undo, now, seen)
        for move in undone:
            if isinstance(move, Rename) and move.seat < len(self.state.players):
                self.rename(move.seat, move.player)
        return True

    def tick(self, now: float, paused: bool = False) -> None:
        """Take in what the camera saw and, unless paused, let time act."""
        if self.sensor and (self._wants_camera or not self.listening):
            for sight in self.sensor.poll(now):
                self.see(sight, now)
        elif self.sensor:
            self.sensor.close()
        if not self.camera_in_play:
            self.lookout.forget()
        if paused:
            self.lookout.stands_at = None
        self.count_down(now)
        if paused or not self.game or not self.state.computer_to_play:
            self._computer_since = None
            return
        self._computer_since = now if self._computer_since is None else self._computer_since
        advice = self.advice if self.state.player.brain is Brain.PERFECT else None
        if choice := computer.choose(self.state, advice, now - self._computer_since):
            if choice.stand:
                self._record(Stand(), now)
            else:
                self._throw_software_dice(now, choice.keep)

    def count_down(self, now: float) -> None:
        if self.lookout.stands_at and now >= self.lookout.stands_at:
            self._record(Stand(), now)

    def see(self, sight: Sight, now: float) -> None:
        asked, playing = self.ask, self.listening and not (self.game and self.game.faces_owed)
        state = self.state if self.game else State.empty(self.settings.rules).after(Abandon())
        ruling = self.lookout.see(sight, state if playing else None, now)
        if self.ask and (not asked or asked.why != self.ask.why):
            self.journal.count("asks")
            self.on_ask(self.ask)
        if ruling:
            self._carry_out(ruling, now)

    def _carry_out(self, ruling: Ruling, now: float) -> None:
        moves = ruling.moves
        taken_back = ruling.replaces_last and self._take_back(now, seen=True)
        if taken_back and not self.state.after(Stand()).person_to_play:
            moves = (Stand(),)
        if moves:
            self.play(moves, now, seen=True)
        if len(ruling.out_of_turn) == DICE:
            self.on_idle_throw(ruling.out_of_turn, now)

    def play(self, moves: Iterable[Keep | Throw | Stand], now: float, seen: bool = False) -> None:
        for move in moves:
            self._record(move, now, seen)
        self._stand_on_the_unbeatable(now, seen)

    def _stand_on_the_unbeatable(self, now: float, seen: bool = False) -> None:
        if self.state.cargo_waiting and self.state.turn.unbeatable:
            self._record(Stand(automatic=True), now, seen)

    def _catch_simulated_dice(self) -> None:
        """Dice still in the air were thrown for a turn that is no more."""
        if self._hand:
            self._hand.clear()

    def _throw_software_dice(self, now: float, keep: int | None) -> None:
        if keep:
            self._record(Keep(keep), now)
        faces = list(self._game.faces_owed)
        while len(faces) < self.state.dice_to_throw:
            faces.append(self._software_dice.randint(1, 6))
        self.play([Throw(tuple(faces), Source.SOFTWARE)], now)

    def _record(self, event: Event, now: float, seen: bool = False) -> None:
        """`seen` is for what the referee ruled, and so already knows about."""
        self.game = self._game.after(event)
        self.journal.save(self.game)
        self._moved_on(now, seen)
        if not isinstance(event, Undo):
            self.on_step(self.game.steps[-1])

    def _moved_on(self, now: float, seen: bool = False) -> None:
        if not seen:
            self.lookout.forget()
        self._computer_since, self.changed_at = None, now
        self._roll_locked_until = now + DOUBLE_TAP_SECONDS

    def close(self) -> None:
        if self.sensor:
            self.sensor.close()
        self._adviser.close()
        self.journal.close()
