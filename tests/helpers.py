"""Builders that several test files share."""

import cv2
import numpy as np

from kiosk.cli.typed import play_typed
from kiosk.demo.camera import SimulatedCamera
from kiosk.odds.advice import RETHROW
from kiosk.odds.turns import choices
from kiosk.rules.events import Keep, Source, Stand, Throw, line_up
from kiosk.rules.game import Game
from kiosk.rules.options import Rules, SenselessRulesError
from kiosk.sensing.sensor import Sight
from kiosk.settings.declaration import HOUSE_RULES
from vision.dice import Die
from vision.simulator.cube import Pose, lying_flat
from vision.simulator.tray import Tray
from vision.snapshot import Snapshot
from vision.tracking import Tracker


class Clock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now


def game_of(moves="", people=2, computers=0, **rules):
    """A game from typed moves, with / between them."""
    game = Game.begin(Rules(**rules), line_up(people, computers))
    return play_typed(game, moves.replace("/", "\n"), "test") if moves else game


def random_rules(rng, seats):
    while True:
        drawn = {key: rng.choice(rule.choices) for key, rule in HOUSE_RULES.items()}
        rules = Rules(**drawn | {"rounds": rng.randint(1, 4), "target": rng.randint(1, 30)})
        try:
            rules.check(seats)
        except SenselessRulesError:
            continue
        return rules


def moves_for(rng, state, choice):
    """The moves that carry out a choice, with fair dice."""
    if choice.stand:
        return [Stand()]
    count = 1 if choice.keep else state.dice_to_throw
    throw = Throw(tuple(rng.randint(1, 6) for _ in range(count)), Source.SOFTWARE)
    return [Keep(choice.keep), throw] if choice.keep else [throw]


def random_move(rng, state):
    choice = RETHROW if state.turn.kept else rng.choice(choices(state.turn))
    return moves_for(rng, state, choice)[0]


def tray_picture(faces, seed=0):
    rng = np.random.default_rng(seed)
    poses = [
        Pose(
            130 + 95 * n, rng.uniform(130, 350), Tray.die_size, lying_flat(face, rng.uniform(0, 6))
        )
        for n, face in enumerate(faces)
    ]
    return Tray(rng).picture(poses)


def write_clip(path, throws, fps=15):
    """Films throws of five dice, and gives what they showed."""
    clock = Clock()
    camera = SimulatedCamera(clock, seed=3)
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), fps, (640, 480))
    for frame in range(throws * 2 * fps):
        clock.now = frame / fps
        if frame % (2 * fps) == 0:
            camera.throw(5, leaving=())
        video.write(camera.read().image)
    video.release()
    return camera.truth


class ScriptedSensor:
    """Rests of a tray without the pixels. Dice are written as place and face: "a6 b5"."""

    working = True
    problem = None

    def __init__(self):
        self._tracker, self._waiting = Tracker(), []

    def rest(self, dice, problem=None, baseline=False):
        found = [Die(int(word[1]), ord(word[0]) * 100, 100, 50, 1) for word in dice.split()]
        snapshot = Snapshot(0, self._tracker.follow(found), problem, baseline)
        self._waiting.append(Sight(np.zeros((30, 40, 3), np.uint8), False, snapshot))

    def poll(self, now):
        sights, self._waiting = self._waiting, []
        return sights

    def close(self):
        pass
