"""Builders that several test files share."""

from dataclasses import replace
from itertools import count

import cv2
import numpy as np

from kiosk.cli.typed import play_typed
from kiosk.club.people import id_for
from kiosk.demo.camera import SimulatedCamera
from kiosk.odds.advice import RETHROW
from kiosk.odds.turns import choices
from kiosk.rules.events import Keep, Player, Source, Stand, Throw, line_up
from kiosk.rules.game import Game
from kiosk.rules.options import Rules, SenselessRulesError
from kiosk.sensing.sensor import Sight
from kiosk.settings.declaration import HOUSE_RULES
from vision.dice import Die, Problem
from vision.simulator.cube import Pose, lying_flat
from vision.simulator.tabletop import Scene
from vision.simulator.tray import Tray
from vision.tracker.landings import Arrival, Landing, TrayState

THROW_SECONDS = 4


class Clock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now


def regular(name):
    return Player(id_for(name), name)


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
    """What a tray holds from one rest to the next, without the pixels.

    A die is its place and face, such as a6. A capital letter is a die that has just rolled there,
    and a small one has stayed or been set down. After it, ? is cocked, ! is knocked there by
    another die, ~ may also be the next face up, and * is a logo.
    """

    working = True
    problem = None
    _PROBLEMS = (("?", Problem.COCKED), ("~", Problem.UNCLEAR), ("*", Problem.UNKNOWN_FACE))

    def __init__(self):
        self.commands, self._waiting, self._ids = [], [], count()
        self._tray, self._lying = TrayState(0), {}

    def _die(self, word):
        row, column = divmod(ord(word[0].lower()) - ord("a"), 3)
        face, problem = int(word[1]), next((p for mark, p in self._PROBLEMS if mark in word), None)
        chances = [0.6 * (n == face) + 0.4 * (n == face % 6 + 1) for n in range(1, 7)]
        place = 300 + 70 * column, 100 + 70 * row
        return Die(face, *place, 50, 0.6, problem, tuple(chances) if "~" in word else ())

    def _show(self, seconds, **changes):
        dice = tuple(self._lying.values())
        self._tray = replace(self._tray, time=self._tray.time + seconds, dice=dice, **changes)
        picture = np.zeros((30, 40, 3), np.uint8)
        self._waiting.append(Sight(picture, self._tray, (1000, 800), b"tray"))

    def rest(self, dice, side=0, pause=2.0, then=1.0, arrival=None, look=(), **details):
        """Dice that are gone were picked up `pause` seconds before the new ones landed."""
        words = {word[0].lower(): word for word in dice.split()}
        before = self._lying
        self._lying = {
            place: landing
            for place, landing in self._lying.items()
            if words.get(place, "A")[0].islower() and landing.die == self._die(words[place])
        }
        reach = self._tray.reach + 1
        if words.keys() <= self._lying.keys():  # picking dice up takes less time than a throw
            pause, then = 0.1, 0.1
        self._show(0.1, rolling=False, hand=True, reach=reach)
        for place, word in words.items():
            rolled = word[0].isupper()
            how = Arrival.KNOCKED if "!" in word else Arrival.TUMBLED if rolled else Arrival.PLACED
            time = self._tray.time + pause
            new = next(self._ids), self._die(word), time, arrival or how, 0.5 * rolled, side, reach
            was = before[place].id if "!" in word else None
            self._lying.setdefault(place, Landing(*new, was=was, look=look, sleeve=look))
        self._show(pause, **{"hand": False, "blind": None} | details)
        self._show(then)

    def restart(self, dice):
        """The camera comes back after a fault, and finds these."""
        self._lying, self._ids = {}, count()
        self._show(5, started=self._tray.time + 5)
        self.rest(dice, pause=0.1, arrival=Arrival.FOUND)

    def stir(self):
        """Something has begun to move."""
        self._show(0.1, rolling=True)

    def poll(self, now):
        sights, self._waiting = self._waiting, []
        return sights

    def send(self, command):
        self.commands.append(command)

    def close(self):
        pass


def let_pillow_write_heic():
    """Reading stays with the table's own decoder."""
    import PIL.Image
    import pillow_heif

    def save(picture, file, _name):
        pillow_heif.from_pillow(picture).save(file, **picture.encoderinfo)

    PIL.Image.register_save("HEIF", save)
    PIL.Image.register_extension("HEIF", ".heic")
