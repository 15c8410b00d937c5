"""What the camera would see, for each thing that someone may have done. No rules are known."""

import cmath
import math
from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from kiosk.referee.bursts import Burst, Dice, faces_of
from kiosk.referee.chances import CERTAIN, IMPOSSIBLE, Chance, camera, people
from kiosk.referee.faces import face_chances
from vision.tracker.landings import Arrival, Landing

# Where each outcome of a table in camera.toml gives way to the next.
_MOTION_SECONDS = (0.06, 0.2, 0.33), ("still", "brief", "rolled", "long")
_SPREAD_WIDTHS = (2.8, 4.0), ("huddled", "between", "scattered")
_PAUSE_SECONDS = (0.75, 1.3, 3.2), ("none", "short", "usual", "long")
_SIDE_DEGREES = (35, 80), ("same", "beside", "opposite")
_LOOK_DISTANCE = (1, 2), ("alike", "near", "unlike")
_PLACE_WIDTHS = (1.2, 2.5), ("same", "near", "far")
_LEAST_CLEAR_SIDE, _UNMOVED_WIDTHS = 0.4, 0.6


def _grade(value: float, scale: tuple[tuple[float, ...], tuple[str, ...]]) -> str:
    limits, names = scale
    return names[bisect(limits, value)]


def _was_watched(landing: Landing) -> bool:
    return landing.arrival not in (Arrival.UNSEEN, Arrival.FOUND)


def _takes(faces: Counter[int], face: int) -> bool:
    faces[face] -= 1
    return faces[face] >= 0


class Arm(NamedTuple):
    side: complex = 0
    """Zero if it was not clear."""
    look: tuple[float, ...] = ()
    sleeve: tuple[float, ...] = ()

    def filled_from(self, earlier: "Arm") -> "Arm":
        return Arm(
            self.side or earlier.side, self.look or earlier.look, self.sleeve or earlier.sleeve
        )

    def likeness_to(self, earlier: "Arm", moment: str) -> Chance:
        """How much likelier it is to be seen so if it is the same arm, and not another."""
        chance = CERTAIN
        if self.side and earlier.side:
            side = _grade(abs(math.degrees(cmath.phase(self.side / earlier.side))), _SIDE_DEGREES)
            chance *= camera("side", moment, side).against(camera("side", "another_player", side))
        pairs = {"look": (self.look, earlier.look), "sleeve": (self.sleeve, earlier.sleeve)}
        for table, (now, then) in pairs.items():
            if now and len(now) == len(then):
                look = _grade(math.dist(now, then), _LOOK_DISTANCE)
                usual = camera(table, "another_player", look)
                chance *= camera(table, "same_arm", look).against(usual)
        return chance


class Handful(NamedTuple):
    """How some dice came. What was not seen is None."""

    motion: str | None
    spread: str | None
    pause: str | None
    hand: str | None
    arm: Arm
    is_lone: bool

    @classmethod
    def of(cls, dice: Dice, burst: Burst, moved: Dice = ()) -> "Handful":
        if burst.away_seconds is not None:
            return cls(None, None, None, None, Arm(), len(dice) == 1)
        rolled = [each.rolled for each in dice if _was_watched(each)]
        apart = [one.widths_from(other) for one, other in combinations(burst.dice, 2)]
        side = sum(each.side for each in dice) / len(dice)
        look, sleeve = max(each.look for each in dice), max(each.sleeve for each in dice)
        # A die that was only moved meanwhile says nothing of when these were picked up.
        spared = Counter(faces_of(moved))
        last = next((e for e in burst.picked_up if not _takes(spared, e.landing.die.face)), None)
        pause = dice[0].rested - (last.time if last else burst.since)
        motion = _grade(fmean(rolled), _MOTION_SECONDS) if rolled else None
        # Where dice stop says nothing more once they have been seen to roll a long way.
        spread_tells = len(burst.dice) > 2 and motion != "long"
        return cls(
            motion,
            _grade(fmean(apart), _SPREAD_WIDTHS) if spread_tells else None,
            _grade(pause, _PAUSE_SECONDS) if math.isfinite(pause) else None,
            last and ("stayed" if last.reach == dice[0].reach else "left"),
            Arm(side if abs(side) >= _LEAST_CLEAR_SIDE else 0, look, sleeve),
            len(dice) == 1,
        )

    def chance_if(self, manner: str) -> Chance:
        chance = CERTAIN
        for table in ("motion", "spread", "pause", "hand"):
            if outcome := getattr(self, table):
                chance *= camera(table, manner, outcome)
        return chance

    def chance_of_pause_for(self, thrower: str) -> Chance:
        if self.pause not in ("usual", "long"):
            return CERTAIN
        usual = camera("unhurried_pause", "anyone", self.pause)
        return camera("unhurried_pause", thrower, self.pause).against(usual)


class Habit(NamedTuple):
    """What one player's throws in this game have been like."""

    usual_arm: Arm = Arm()
    latest_arm: Arm = Arm()
    style: str = "unknown"
    crew: str = "unknown"

    def chance_of(self, arm: Arm, mid_turn: bool, *others: Arm) -> Chance:
        moment = "mid_turn" if mid_turn else "new_turn"
        known = {self.usual_arm, self.latest_arm, *others} - {Arm()} or {Arm()}
        own = max((arm.likeness_to(earlier, moment) for earlier in known), key=lambda each: each.p)
        return people("thrower", moment, "player") * own + people("thrower", moment, "friend")

    def throwing(self, handful: Handful, mid_turn: bool) -> tuple[Chance, "Habit"]:
        """The chance of a throw like this one, and the habit as it then is."""
        row = "one_die" if handful.is_lone and self.style == "unknown" else self.style
        styles = {
            style: people("style", row, style) * handful.chance_if(style)
            for style in ("hand", "gentle")
        }
        chance = (styles["hand"] + styles["gentle"]) * self.chance_of(handful.arm, mid_turn)
        arm = handful.arm.filled_from(self.latest_arm)
        # One turn by another arm may be a friend's. Two in a row mean that the player has moved.
        has_settled = not mid_turn and arm.likeness_to(self.latest_arm, "new_turn").p >= 1
        style = max(styles, key=lambda style: styles[style].p)
        style = (
            self.style if handful.is_lone else style if self.style in ("unknown", style) else "both"
        )
        return chance, Habit(arm if has_settled else self.usual_arm, arm, style, self.crew)


def chance_of_faces(dice: Dice, among: Counter[int]) -> float:
    """That dice taken from these kept their faces, against the 1 in 6 of each face by chance."""
    left, chance = among.copy(), 1.0
    for each in sorted(dice, key=lambda each: each.die.problem is not None):
        share, face = max((p * left[face], face) for face, p in face_chances(each.die).items())
        if not share:
            return 0
        chance *= 6 * share / left.total()
        left[face] -= 1
    return chance


def chance_of_places(pairs: Iterable[tuple[Landing, Landing]], act: str) -> Chance:
    """Of landings, each with the die that it may be. Dice lie in groups, so only one is counted."""
    place = _grade(max(new.widths_from(old) for new, old in pairs), _PLACE_WIDTHS)
    return camera("place", act, place).against(camera("place", "by_chance", place))


def chance_beside_rollers(landing: Landing, burst: Burst) -> Chance:
    """How much likelier its motion is if it was not thrown with the others."""
    limit = _MOTION_SECONDS[0][0]
    others_rolled = any(each.rolled > limit for each in burst.dice if each is not landing)
    if not (others_rolled and _was_watched(landing)):
        return CERTAIN
    motion = "rolled" if landing.rolled > limit else "still"
    thrown = camera("beside_rollers", "thrown", motion)
    return camera("beside_rollers", "not_thrown", motion).against(thrown)


def chance_if_untouched(landing: Landing, burst: Burst) -> Chance:
    """That it lay there all the while that the camera was away, against it being new."""
    alike = (old for old in burst.departed if old.die.face in face_chances(landing.die))
    if not (burst.away and any(landing.widths_from(old) < _UNMOVED_WIDTHS for old in alike)):
        return IMPOSSIBLE
    thrown = camera("found_again", "thrown", "as_it_was")
    return camera("found_again", "untouched", "as_it_was").against(thrown)


def chance_if_knocked(landing: Landing, burst: Burst) -> Chance:
    """That it is an older die, against that die being only hidden and this one new."""
    old = next((each for each in burst.departed if each.id == landing.was), None)
    if not old:
        return IMPOSSIBLE
    same = face_chances(landing.die).get(old.die.face, 0)
    face = camera("knocked", "face", "same") * same + camera("knocked", "face", "other") * (
        (1 - same) / 5
    )
    return (face * chance_of_places([(landing, old)], "knock") * 6).against(
        camera("knocked", "face", "hidden")
    )
