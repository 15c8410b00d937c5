"""Simulated people play whole games at a real table, with mixed habits and accidents.

They keep their own score, and the table must end up agreeing with it. They touch no button unless
the table asks something that they cannot put right in the tray, or they see it misread a die.
"""

import math
import random
from collections import Counter
from dataclasses import replace

import numpy as np

from hardware.camera import Camera, Frame
from kiosk.rules.contest import Stage
from kiosk.rules.events import Keep, Source, Stand, Throw, line_up
from kiosk.rules.options import Rules
from kiosk.rules.turn import DICE
from kiosk.sensing.inline import Eye
from kiosk.sensing.sensor import Sight
from kiosk.table.announcements import Asked
from kiosk.table.camera_play import COUNTDOWN_SECONDS
from kiosk.table.inputs import Cover
from tests.driven_table import make_table
from vision.dice import Die
from vision.simulator.motion import Toss
from vision.simulator.tabletop import Tabletop
from vision.simulator.tray import Tray
from vision.snapshot import Activity, Snapshot
from vision.tracking import Tracker
from vision.watcher import LASTED

ACCIDENTS = ("cocked", "off the table", "late", "knocked", "too many")
MISREADS = ("missed", "phantom", "doubtful", "wrong")


class WrongScoreError(AssertionError):
    pass


def _brief(state):
    return (
        [score.points for score in state.scores],
        state.turn.throws,
        state.turn.banked,
        state.turn.loose,
    )


class ThroughPixels(Camera):
    working, problem, misread = True, None, None

    def __init__(self, top, seed, fps=15):
        self._top, self._tray, self._fps = top, Tray(np.random.default_rng(seed)), fps
        self._eye, self.now = Eye(self, mid_game=False, previews=1), 0.0

    def run(self, table):
        while self.now < self._top.until:
            self.now += 1 / self._fps
            if sight := self._eye.look(
                Frame(self._tray.picture(self._top.scene(self.now)), self.now)
            ):
                table.send(sight, self.now)
            table.tick(self.now)

    def poll(self, now):
        return []

    def close(self):
        pass


class AsSnapshots:
    """The script's own truth stands in for the reader, and goes through the real tracker."""

    working, problem, misread = True, None, None
    _PREVIEW = np.zeros((3, 4, 3), np.uint8)

    def __init__(self, top, seed):
        self._top, self._rng, self._tracker, self.now = top, random.Random(seed), Tracker(), 0.0
        self._poses, self._phantoms, self._faults, self._due = {}, [], {}, []

    def _read(self, piece):
        pose = piece.rest
        tipped = abs(pose.rotation[2]).max() < 0.95
        die = Die(pose.face, pose.x, pose.y, pose.size, 0.99, "cocked" if tipped else None)
        fault = self._faults.get(pose)
        if fault in ("doubtful", "wrong"):
            die = replace(
                die, face=die.face % 6 + 1, problem="unclear" if fault == "doubtful" else None
            )
        return None if fault == "missed" else die

    def run(self, table):
        top, rng = self._top, self._rng
        lying = [piece for piece in top.pieces if piece.rest]
        changed = [piece for piece in top.pieces if piece.rest is not self._poses.get(piece)]
        self._stirred = [pose for p in changed for pose in (p.rest, self._poses.get(p)) if pose]
        # One roll in ten stops too near the hand to be seen rolling.
        self._rolls = [
            p.rest for p in changed if isinstance(p.steps[-1][1], Toss) and rng.random() < 0.9
        ]
        by_hand = [p for p in changed if not isinstance(p.steps[-1][1], Toss)]
        self._handled = [pose for piece in by_hand if (pose := self._poses.get(piece))]
        if changed:
            self._phantoms = []
        if self.misread and (landed := [piece.rest for piece in changed if piece.rest]):
            self._faults[landed[0]] = self.misread
            if self.misread == "phantom":
                self._phantoms = [Die(rng.randint(1, 6), 20, 20, Tray.die_size, 0.7, "unclear")]
            self.misread = None
        self._poses = {piece: piece.rest for piece in top.pieces}
        dice = [die for piece in lying if (die := self._read(piece))] + self._phantoms
        if changed or not self.now:
            self._seen = self._tracker.follow(dice, self)
            ends = [getattr(p.steps[-1][1], "end", p.steps[-1][0]) for p in changed]
            self._due = [(max([self.now, *ends]) + delay, delay > 0.5) for delay in (0.2, LASTED)]
        while self._due and self._due[0][0] <= top.until:
            time, lasted = self._due.pop(0)
            table.send(
                Sight(self._PREVIEW, Activity.READY, Snapshot(time, self._seen, lasted=lasted)),
                time,
            )
        while self.now < top.until:
            self.now = min(self.now + 1, top.until)
            table.tick(self.now)

    def disturbed(self, die):
        return die in self._phantoms or self._near(die, self._stirred)

    def rolled(self, die):
        return self._near(die, self._rolls)

    def covered(self, die):
        return False

    def handled(self, die):
        return self._near(die, self._handled)

    @staticmethod
    def _near(die, poses):
        return any(math.hypot(die.x - pose.x, die.y - pose.y) < die.size / 2 for pose in poses)

    poll, close = ThroughPixels.poll, ThroughPixels.close


class Soak:
    def __init__(self, seed, eyes, accident_rate=0.12, misread_rate=0.0, rounds=5):
        self.rng = rng = random.Random(seed)
        self.top = Tabletop(np.random.default_rng(seed), Tray.floor, Tray.die_size)
        self.eyes, self.tally = eyes(self.top, seed), Counter()
        self._accident_rate, self._misread_rate = accident_rate, misread_rate
        self.table = make_table(sensor=self.eyes, seed=seed)
        self.table.tick(0)
        rules = Rules(
            rounds=rounds,
            cargo_reroll=rng.choice(["both", "both", "both", "either"]),
            first=rng.choice(["seat", "seat", "roll"]),
        )
        self.table.start(rng.choice([line_up(2), line_up(2), line_up(1, 1), line_up(3)]), 0, rules)
        self.truth = self.table.state
        self.asked = self.table.record(Asked)

    def pause(self, seconds):
        self.top.wait(seconds)
        self.eyes.run(self.table)

    def play(self):
        self.pause(1)
        while not self.truth.over:
            if self.truth.player.is_person:
                self._turn()
            else:
                self._watch_the_computer()
        self._check()
        return self.tally

    def _check(self):
        state = self.table.state
        if (state.scores, state.turn, state.openings) != (
            self.truth.scores,
            self.truth.turn,
            self.truth.openings,
        ):
            raise WrongScoreError(
                f"the table has {_brief(state)}, not {_brief(self.truth)}; "
                f"{self.table.view.camera.ask}"
            )

    def _watch_the_computer(self):
        self._check()
        if self.rng.random() < 0.3:  # idle hands
            self.top.pick_up(self.top.pieces)
            self.pause(0.3)
            self.table.send(Cover.MENU, self.top.until)
            self.table.tick(self.top.until)
            self.table.send(Cover.NONE, self.top.until)
            self.top.throw(self.top.pieces, [self.rng.randint(1, 6) for _ in range(DICE)])
            self.pause(0.5)
        before = len(self.truth.scores), len(self.truth.openings)
        for _ in range(60):
            if not self.table.state.computer_to_play:
                break
            self.pause(1)
        self.truth = self.table.state
        assert not self.truth.computer_to_play, "stuck on the computer"
        assert all(not self.truth.players[s.seat].is_person for s in self.truth.scores[before[0] :])

    def _turn(self):
        rng, seat, banked = self.rng, self.truth.seat, []
        habit, cup = rng.choice(["remove", "leave", "slide", "put back"]), rng.random() < 0.25
        if self.truth.stage is Stage.OPENING:
            self.top.pick_up(self.top.pieces)
            self.pause(0.4)
            self._throw(self.top.pieces[:1], [], None, cup=False)
            return None
        goes = len(self.truth.scores)
        while len(self.truth.scores) == goes:
            turn, keep = self.truth.turn, None
            loose = [piece for piece in self.top.pieces if piece not in banked]
            if turn.has_crew and turn.score >= rng.randint(6, 9):
                return self._stand()
            if turn.keepable and rng.random() < 0.6:
                keep = max(loose, key=lambda piece: piece.rest.face)
                loose.remove(keep)
            self._pick_up(loose)
            faces = self._throw(loose, banked, keep, cup)
            if len(self.truth.scores) == goes and self.truth.seat == seat:
                for face in self.truth.turn.banked[len(banked) :]:
                    banked.append(next(p for p in loose if faces[p] == face and p not in banked))
                    self._put_aside(banked[-1], habit)
                self._fidget()
        return None

    def _stand(self):
        self.truth = self.truth.after(Stand())
        if not self.truth.person_to_play:
            self.top.fetch_cup()
            self.top.pick_up(self.top.pieces)
            self.pause(0.5)
            if self.table.view.camera.stands_at is None:
                self.pause(1)
            self.pause(COUNTDOWN_SECONDS + 0.2)
            self.tally["countdowns"] += 1

    def _pick_up(self, pieces):
        self.top.fetch_cup()
        lying = [piece for piece in pieces if piece.rest]
        for handful in [[piece] for piece in lying] if self.rng.random() < 0.15 else [lying]:
            self.top.pick_up(handful)
            self.pause(self.rng.uniform(0.35, 0.8))

    def _put_aside(self, piece, habit):
        face = piece.rest.face
        if habit == "slide":
            self.top.slide(piece)
        elif habit != "leave":
            self.top.pick_up([piece])
        self.pause(0.35)
        if habit == "put back":
            self.top.set_down(piece, face)
            self.pause(0.35)

    def _fidget(self):
        luck, lying = self.rng.random(), [piece for piece in self.top.pieces if piece.rest]
        if luck < 0.08 and lying:
            self.top.point(self.rng.choice(lying), self.rng.uniform(0.2, 1.6))
        elif luck < 0.14:
            self.top.bump()
        elif luck < 0.18:
            self.top.change_light(self.rng.uniform(0.55, 1.05), self.rng.choice([0.05, 1]))
        self.pause(0.35)

    def _throw(self, pieces, banked, keep, cup):
        rng, top = self.rng, self.top
        faces = {piece: rng.randint(1, 6) for piece in pieces}
        accident = rng.choice(ACCIDENTS) if rng.random() < self._accident_rate else None
        misread = (
            rng.choice(MISREADS) if not accident and rng.random() < self._misread_rate else None
        )
        self.eyes.misread, asks_before = misread, len(self.asked)
        steps_before = len(self.table.game.steps)
        accident = self._land(faces, banked, cup, accident)
        self.pause(0.6)
        if len(self.table.game.steps) == steps_before:
            self.pause(0.8)
        if keep:
            self.truth = self.truth.after(Keep(keep.rest.face))
        thrown = tuple(sorted(faces.values()))
        self.truth = self.truth.after(Throw(thrown, Source.CAMERA))
        if self.truth.cargo_waiting and self.truth.turn.unbeatable:
            self.truth = self.truth.after(Stand())
        self._use_the_buttons(thrown, keep, steps_before, misread)
        self._check()
        kind = "with a mishap" if accident or misread else "clean"
        self.tally.update([f"throws {kind}"] + [f"asks {kind}"] * (len(self.asked) - asks_before))
        if kind == "clean":
            self.tally.update(f"  {each.ask.problem.name}" for each in self.asked[asks_before:])
        top.wait(0.1)
        return faces

    def _land(self, faces, banked, cup, accident):
        """Gives the accident that really happened."""
        rng, top, pieces, values = self.rng, self.top, list(faces), list(faces.values())
        lying = [piece for piece in banked if piece.rest]
        if accident == "too many" and lying and len(pieces) + 1 < DICE and len(pieces) > 1:
            extra, face = lying[0], lying[0].rest.face
            top.pick_up([extra])
            self.pause(0.4)
            top.throw([*pieces, extra], [*values, face % 6 + 1])
            self.pause(1.3)
            self._pick_up([*pieces, extra])
            top.throw(pieces, values)
        elif accident in ("late", "off the table") and len(pieces) > 2 - (
            self.truth.rules.cargo_reroll == "both"
        ):
            top.throw(pieces[:-1], values[:-1])
            self.pause(0.3 if accident == "late" else 2.5)
            top.throw(pieces[-1:], values[-1:])
        elif accident == "cocked":
            top.throw(pieces, values, cock=True)
            self.pause(1.3)
            if rng.random() < 0.5:
                top.set_down(pieces[-1], values[-1])
            else:
                self._pick_up(pieces[-1:])
                top.throw(pieces[-1:], values[-1:])
        elif accident == "knocked" and lying and len(pieces) > 1:
            face, now_shows = lying[0].rest.face, rng.randint(1, 6)
            top.throw(pieces, values)
            top.knock(lying[0], now_shows)
            self.pause(1.3)
            if self.table.view.camera.ask:
                top.set_down(lying[0], face) if now_shows != face else top.pick_up(lying[:1])
        else:
            top.slam(pieces, values, rng.random() < 0.3) if cup else top.throw(pieces, values)
            return None
        return accident

    def _use_the_buttons(self, thrown, keep, steps_before, misread):
        table, now = self.table, self.top.until
        if table.view.camera.ask or (misread == "missed" and len(thrown) == 1):
            self.tally["entered by button"] += 1
            table.enter(thrown, now, keep and keep.rest.face)
        elif misread == "wrong" and len(table.game.steps) > steps_before:
            self.tally["corrected by button"] += 1
            table.correct(0, thrown, now)
