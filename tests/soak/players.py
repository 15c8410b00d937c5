"""People at a tray, with their habits, accidents and mistakes. They keep their own score.

They know their own dice and what the screen shows, and nothing else. They never type in a face:
all they can do about a question is to press one of its answers, or touch the dice.
"""

import cmath
import math
import random
from collections import Counter
from dataclasses import dataclass

from kiosk.referee.hypotheses import go_of
from kiosk.referee.questions import Reply
from kiosk.rules.contest import Stage
from kiosk.rules.events import Keep, Pass, Source, Stand, Throw
from kiosk.rules.turn import DICE
from kiosk.table import commands
from kiosk.table.camera_play import COUNTDOWN_SECONDS
from tests.soak.eyes import AsEvents

STYLES = ("hand",) * 6 + ("cup",) * 2 + ("low",)
# Dark sleeves and bare arms are common, so about one pair of players in five look alike.
SLEEVES = (
    *[(0.1, 0.1, 0.1), None] * 3,
    *[(0.9, 0.9, 0.9), (0.5, 0.25, 0.1), (0.1, 0.1, 0.7), (0.5, 0.5, 0.5)],
)


@dataclass
class Person:
    side: complex
    style: str
    banked_dice: str
    sleeve: tuple | None


class Players:
    def __init__(self, seed, top, eyes, table, log, mishaps, attention):
        """`mishaps` scales how often things go wrong, and `attention` is the chance of a glance."""
        self.rng = rng = random.Random(seed)
        self.top, self.eyes, self.table, self.log = top, eyes, table, log
        self._mishaps, self._attention = mishaps, attention
        self.truth, self._banked, self._thrower = table.state, [], 0
        self._as_thrown, self._old_question = [], None
        first, apart = rng.uniform(0, math.tau), rng.choice([0.3, 1, 1, 1])
        seats = len(self.truth.players)
        self._people = [
            Person(
                cmath.rect(1, first + apart**2 * math.tau * seat / seats),
                rng.choice(STYLES),
                rng.choice(["remove", "leave", "slide", "put back"]),
                rng.choice(SLEEVES),
            )
            for seat in range(seats)
        ]

    def happens(self, name, chance):
        if happened := self.rng.random() < chance * self._mishaps:
            self.log.note(name)
        return happened

    def pause(self, seconds):
        self.top.wait(seconds)
        self.eyes.run(self.table)

    def _faces(self, pieces):
        return [self.rng.randint(1, 6) for _ in pieces]

    @property
    def _lying(self):
        return [piece for piece in self.top.pieces if piece.rest]

    @property
    def _loose(self):
        return [piece for piece in self.top.pieces if piece not in self._banked]

    def look_up(self, thrown=None):
        """Perhaps read the screen. `thrown` holds the dice of a proper throw that was just made."""
        ask = self.table.view.camera.ask
        if not ask or self.rng.random() >= self._attention:
            return
        if not thrown and self._old_question and ask.repeats(self._old_question):
            return
        self.pause(self.rng.uniform(0.5, 1.5))
        faces = tuple(sorted(piece.rest.face for piece in thrown or ()))
        if thrown and ask.guess != faces:
            self._show_the_dice(thrown, list(ask.guess))
        if not (ask := self.table.view.camera.ask) or (thrown and ask.guess != faces):
            return
        if thrown:
            self._answer(Reply.MY_THROW if ask.seat == self._thrower else Reply.NEXT_PLAYER)
        elif Counter(ask.guess) <= Counter(self._handled_faces()):
            self._answer(Reply.NOT_A_THROW)

    def _handled_faces(self):
        return [each.rest.face for each in self._lying if each.rest not in self._as_thrown]

    def _answer(self, reply):
        ask = self.table.view.camera.ask
        if is_offered := ask and reply in ask.replies:
            self.log.answered(reply)
            self.table.send(commands.Answer(reply), self.top.until)
        return is_offered

    def say_the_turn_is_over(self):
        if not self._answer(Reply.NEXT_PLAYER) and self.table.state.cargo_waiting:
            self.table.send(commands.StandOnCargo(), self.top.until)

    def _show_the_dice(self, thrown, on_screen):
        """Nudge any die that the screen has wrong."""
        for piece in thrown:
            if piece.rest.face in on_screen:
                on_screen.remove(piece.rest.face)
            else:
                self.top.slide(piece)
        self.pause(1.2)

    def _handle(self, seconds=1.2):
        """After dice have landed that were no throw."""
        self.pause(seconds + self.rng.random())
        self.look_up()

    def _pick_up(self, pieces):
        top, rng = self.top, self.rng
        top.fetch_cup()
        lying = [piece for piece in pieces if piece.rest]
        for handful in [[piece] for piece in lying] if rng.random() < 0.15 else [lying]:
            top.pick_up(handful)
            self.pause(0.1)
        self.pause(rng.uniform(0.5, 1.3))

    def _cast(self, pieces, faces, hits=()):
        style = self._people[self.truth.seat].style
        if self.happens("changes style", 0.02):
            style = self.rng.choice(STYLES)
        if style == "cup":
            self.top.slam(pieces, faces, park=self.rng.random() < 0.2)
        elif style == "low":
            self.top.drop(pieces, faces)
        else:
            self.top.throw(pieces, faces, hits=hits)

    def play_turn(self):
        rng, top, person = self.rng, self.top, self._people[self.truth.seat]
        if self.happens("changes seat", 0.02):
            person.side = cmath.rect(1, rng.uniform(0, math.tau))
        for_a_friend = self.happens("throws for a friend", 0.02)
        self._arm = rng.choice(self._people) if for_a_friend else person
        top.reach_from(self._arm.side, self._arm.sleeve)
        self._banked, goes = [], len(self.truth.scores)
        if self.truth.turn.throws:
            self._lay_out_as_the_screen_says()
        if self.truth.stage is Stage.OPENING:
            self._pick_up(top.pieces)
            self._throw(top.pieces[:1], None)
            return
        if self._lying and not self.truth.turn.throws and self.happens("fumbles", 0.04):
            top.pick_up(top.pieces, stay=True)
            dropped = top.pieces[: rng.randint(1, 2)]
            top.drop(dropped, self._faces(dropped))
            self._handle(0.5)
        while len(self.truth.scores) == goes:
            turn = self.truth.turn
            if turn.has_crew and turn.score >= rng.randint(6, 9):
                self._stand()
            elif self._gives_up():
                self.truth = self.truth.after(Pass())
            else:
                self._next_throw(person)
        self._after_the_turn()

    def _lay_out_as_the_screen_says(self):
        top, turn = self.top, self.truth.turn
        self._pick_up(top.pieces)
        for piece, face in zip(top.pieces, turn.banked + turn.loose, strict=True):
            top.set_down(piece, face)
            self.pause(0.2)
        self._banked = top.pieces[: len(turn.banked)]

    def _gives_up(self):
        turn = self.truth.turn
        hopeless = turn.throws == 2 and len(turn.banked) <= 1
        return (
            hopeless and self.truth.after(Pass()).person_to_play and self.happens("gives up", 0.1)
        )

    def _next_throw(self, person):
        top, turn, loose, keep = self.top, self.truth.turn, self._loose, None
        goes = len(self.truth.scores)
        if turn.throws and self.happens("walks round", 0.01):
            top.reach_from(-self._arm.side, self._arm.sleeve)
        if turn.keepable and self.rng.random() < 0.6:
            keep = max(loose, key=lambda piece: piece.rest.face)
            loose.remove(keep)
        elif turn.throws:
            self._break_a_rule(loose)
        self._pick_up(loose)
        if not turn.throws:  # the dice are being handed over
            self.pause(self.rng.choice([0, self.rng.uniform(0, 3)]))
        self._throw(loose, keep)
        if len(self.truth.scores) == goes:
            for face in self.truth.turn.banked[len(self._banked) :]:
                self._bank(next(each for each in self._loose if each.rest.face == face), person)
            self._fidget()

    def _break_a_rule(self, loose):
        """Someone at the table notices, and has the throw made again."""
        top, turn = self.top, self.truth.turn
        too_soon = [each for each in loose if each.rest.face in (5, 4)]
        if turn.banked and not turn.has_crew and self.happens("forgets to bank", 0.02):
            wrong = top.pieces
        elif too_soon and not turn.has_crew and self.happens("keeps a die too soon", 0.02):
            wrong = [each for each in loose if each is not too_soon[0]]
        else:
            return
        self._pick_up(wrong)
        self._cast(wrong, self._faces(wrong))
        self._handle(1.5)
        if wrong is top.pieces:
            self._pick_up(wrong)
            for piece, face in zip(self._banked, turn.banked, strict=True):
                top.set_down(piece, face)
                self.pause(0.2)

    def _bank(self, piece, person):
        face = piece.rest.face
        self._banked.append(piece)
        if person.banked_dice == "slide":
            self.top.slide(piece)
        elif person.banked_dice != "leave":
            self.top.pick_up([piece])
        self.pause(0.2)
        if person.banked_dice == "put back":
            self.top.set_down(piece, face)
            self.pause(0.3)

    def _throw(self, pieces, keep):
        faces, self._thrower, go = self._faces(pieces), self.truth.seat, go_of(self.truth)
        if isinstance(self.eyes, AsEvents) and len(pieces) > 1 and self.happens("misread", 0.04):
            self.eyes.misread = self.rng.choice(AsEvents.MISREADS)
        self._land(pieces, faces)
        faces = tuple(sorted(faces))
        self._as_thrown = [each.rest for each in self._lying]
        moves = [Keep(keep.rest.face)] if keep else []
        for move in (*moves, Throw(faces, Source.CAMERA)):
            self.truth = self.truth.after(move)
        if self.truth.cargo_waiting and self.truth.turn.unbeatable:
            self.truth = self.truth.after(Stand())
        quick = not self.truth.turn.banked and self.happens("quick scoop", 0.03)
        self.pause(0.4 if quick else self.rng.uniform(1.3, 2))
        self.look_up(pieces)
        self._old_question = self.table.view.camera.ask
        self.log.thrown(go, self._thrower, faces)

    def _land(self, pieces, faces):
        rng, top = self.rng, self.top
        by_hand = self._people[self.truth.seat].style == "hand"
        in_the_way = [piece for piece in self._banked if piece.rest]
        several = len(pieces) > 2 or (len(pieces) == 2 and not self.truth.turn.keepable)
        if self.happens("onlooker", 0.03):
            top.wag_a_finger(cmath.rect(1, rng.uniform(0, math.tau)), 2.5)
        if self.eyes.misread or not by_hand:
            self._cast(pieces, faces)
        elif several and self.happens("die off the table", 0.03):
            top.throw(pieces[:-1], faces[:-1])
            self.pause(rng.choice([0.2, 3]))
            top.throw(pieces[-1:], faces[-1:])
        elif several and self.happens("throws in parts", 0.02):
            size = rng.randint(1, 2)
            for start in range(0, len(pieces), size):
                self.pause(rng.uniform(0.3, 1.2))
                top.throw(pieces[start : start + size], faces[start : start + size])
        elif self.happens("cocked die", 0.03):
            top.throw(pieces, faces, cock=True)
            self.pause(rng.uniform(1, 2))
            if rng.random() < 0.5:
                top.set_down(pieces[-1], faces[-1])
            else:
                self._pick_up(pieces[-1:])
                top.throw(pieces[-1:], faces[-1:])
        elif self.happens("spinner", 0.02):
            top.throw(pieces, faces)
            top.spin(pieces[-1], rng.uniform(0.5, 2.5))
        elif self.happens("camera away", 0.01):
            top.throw(pieces, faces)
            top.wait(0.3)
            self.eyes.miss()
        else:
            self._cast(pieces, faces, hits=in_the_way)
            self._put_knocked_dice_right()

    def _put_knocked_dice_right(self):
        for piece, face in zip(self._banked, self.truth.turn.banked, strict=True):
            if piece.rest and piece.rest.face != face:
                self.log.note("banked die knocked")
                self.pause(1.3)
                self.top.set_down(piece, face)

    def _fidget(self):
        rng, top = self.rng, self.top
        if self._lying and self.happens("points", 0.05):
            top.point(rng.choice(self._lying), rng.uniform(0.2, 1.6))
        elif self.happens("table bumped", 0.04):
            top.bump()
        elif self.happens("tray moved", 0.03):
            top.change_room(0.3, right=rng.uniform(-35, 35), down=rng.uniform(-35, 35))
        elif self.happens("lights change", 0.03):
            top.change_room(rng.choice([0.05, 1]), light=rng.uniform(0.5, 1.05))
        elif self.happens("tremble or bands", 0.02):
            top.change_room(0.1, tremble=rng.choice([0, 0.6]), bands=rng.choice([0, 0.12]))
        elif self.happens("darkness or blur", 0.02):
            room = top.room
            top.change_room(0.1, **rng.choice([{"light": 0.04}, {"blur": 7}]))
            self.pause(rng.choice([0.7, 4]))
            top.change_room(0.1, **room._asdict())
        elif self.happens("tray turned", 0.01):
            top.change_room(0.5, turn=rng.uniform(-12, 12))
        elif self._lying and self.happens("a die slips", 0.02):
            piece = rng.choice(self._lying)
            face = piece.rest.face
            top.set_down(piece, rng.choice([each for each in range(1, 7) if each != face]))
            self._handle(0.3)
            top.set_down(piece, face)
        elif not top.spares and self.happens("spare die", 0.01):
            top.add_spare(rng.randint(1, 6))
        self.pause(0.3)

    def _stand(self):
        top, cargo = self.top, self._loose
        if self.happens("second thoughts", 0.05):
            faces = [piece.rest.face for piece in cargo]
            self._pick_up(cargo)
            if self.rng.random() < 0.5:
                top.drop(cargo, faces, roll=False)
            else:
                for piece, face in zip(cargo, faces, strict=True):
                    top.set_down(piece, face)
            self._handle()
        elif not self.truth.turn.keepable and self.happens("keeps one cargo die", 0.03):
            self._pick_up(cargo[:1])
            top.throw(cargo[:1], self._faces(cargo[:1]))
            self._handle(1.5)
        elif self.happens("turns a die", 0.02):
            top.set_down(cargo[0], 6)
            self._handle()
        self.truth = self.truth.after(Stand())
        if self.rng.random() < 0.2 and commands.StandOnCargo in self.table.view.legal:
            self.table.send(commands.StandOnCargo(), top.until)
        elif not self.truth.person_to_play:
            top.fetch_cup()
            top.pick_up(top.pieces)
            self.pause(COUNTDOWN_SECONDS + 2)

    def _after_the_turn(self):
        rng, top, last = self.rng, self.top, self.truth.scores[-1].turn
        top.fetch_cup()
        if not self.truth.person_to_play:
            return
        is_bust = last.throws == 3 and not last.has_crew
        if is_bust and self.happens("fourth throw", 0.04):
            pieces = top.pieces[: last.dice_to_throw]
            self._pick_up(top.pieces)
            top.throw(pieces, self._faces(pieces))
            self._handle(1.5)
        elif self._lying and self.happens("drops five for the next", 0.05):
            top.pick_up(top.pieces, stay=True)
            top.drop(top.pieces, self._faces(top.pieces), roll=rng.random() < 0.5)
            self._handle()
        elif 0 < len(self._lying) < DICE and self.happens("drops the crew back", 0.1):
            out = [piece for piece in top.pieces if not piece.rest]
            top.drop(out, self._faces(out))
            self._handle()
        elif self._lying and self.happens("fiddles", 0.04):
            piece = self._lying[0]
            for _ in range(rng.randint(1, 3)):
                top.pick_up([piece], stay=True)
                top.drop([piece], self._faces([piece]))
                self._handle(0.5)
        elif self.happens("pushes the dice across", 0.03):
            for piece in self._lying:
                top.slide(piece)
            self.pause(0.5)
