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
from vision.simulator.tabletop import Scene
from vision.simulator.tray import Tray
from vision.snapshot import Activity, Snapshot
from vision.tracking import Tracker

THROW_SECONDS = 4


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
    return Tray(rng).picture(Scene(tuple(poses)))


def write_clip(path, throws, fps=15, size=(640, 480)):
    """Films throws of five dice, and gives what they showed. A tall size turns the picture."""
    clock = Clock()
    camera = SimulatedCamera(clock, seed=3)
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), fps, size)
    for frame in range(throws * THROW_SECONDS * fps):
        clock.now = frame / fps
        if frame % (THROW_SECONDS * fps) == 0:
            camera.throw(5, leaving=())
        camera._next_frame = 0
        image = camera.read().image
        video.write(cv2.resize(cv2.transpose(image) if size[0] < size[1] else image, size))
    video.release()
    return camera.truth


class ScriptedSensor:
    """Rests of a tray without the pixels. A die is its place and face, such as a6.

    A capital letter is a die that rolled there, and a ? after it one that is cocked.
    """

    working = True
    problem = None

    def __init__(self):
        self._tracker, self._waiting, self._rolled = Tracker(), [], []
        self.tray, self.time = None, 0

    def rest(self, dice, **details):
        words = dice.split()
        found = [
            Die(
                int(w[1]),
                (ord(w[0].lower()) - 96) * 100,
                100 + ord(w[0]) % 2 * 900,
                50,
                1,
                "cocked" if "?" in w else None,
            )
            for w in words
        ]
        self._rolled = [die for die, word in zip(found, words, strict=True) if word[0].isupper()]
        seen = self._tracker.follow(found, self)
        snapshot = Snapshot(**{"time": self.time, "dice": seen, "lasted": True} | details)
        picture = np.zeros((30, 40, 3), np.uint8)
        self._waiting.append(Sight(picture, Activity.READY, snapshot, (2800, 1200), b"tray"))
        self.time += 3

    def stir(self):
        """Something has begun to move."""
        self._waiting.append(Sight(np.zeros((30, 40, 3), np.uint8), Activity.READING))

    def disturbed(self, die):
        return True

    def rolled(self, die):
        return die in self._rolled

    def covered(self, die):
        return False

    handled = disturbed

    def poll(self, now):
        sights, self._waiting = self._waiting, []
        return sights

    def aim(self, tray):
        self.tray = tray

    def close(self):
        pass
