"""How software dice cross the sea. Pure, so that a test can show that it gives nothing away."""

import math
from typing import NamedTuple

from kiosk.rules.game import Step
from kiosk.rules.turn import Faces, Turn

RATTLE_SECONDS, TUMBLE_SECONDS = 0.3, 1.15
"""The second is the whole throw, rattle and all."""
_FIRST_STOPS, _OTHERS_STOP = 0.6, 0.85
_START = 40.0, 400.0
_BOUNCES = 3
AFLOAT = 448


class Flying(NamedTuple):
    x: float
    y: float
    face: int
    degrees: int | None
    """None once it has stopped."""


def landing_order(before: Turn, faces: Faces) -> Faces:
    """Last comes the die that decides most: the last to bank, or else the highest."""
    banked = before.after(faces).banked[len(before.banked) :]
    others = list(faces)
    others.remove(decider := banked[-1] if banked else max(faces))
    return (*others, decider)


def landing_order_of(step: Step) -> Faces:
    faces: Faces = getattr(step.move, "faces", ())
    return landing_order(step.roll.before, faces) if step.roll else faces


def resting_x(place: int, count: int) -> float:
    return 360 + (place - (count - 1) / 2) * 132


def flight(faces: Faces, age: float) -> list[Flying]:
    """Each die on the deck's 720x500 scene. Until it stops, its face means nothing."""
    dice = []
    for place, face in enumerate(faces):
        is_last = place == len(faces) - 1
        stops = _FIRST_STOPS + (_OTHERS_STOP - _FIRST_STOPS) * place / max(len(faces) - 2, 1)
        share = (age - RATTLE_SECONDS) / ((TUMBLE_SECONDS if is_last else stops) - RATTLE_SECONDS)
        end, any_face = (
            resting_x(place, len(faces)),
            (place * 5 + int(age * 14) * (place + 1)) % 6 + 1,
        )
        if share >= 1:
            dice.append(Flying(end, AFLOAT, face, None))
        elif share < 0:
            shake = age * 70 + place * 2
            x, y = _START[0] + 26 + place % 2 * 34, _START[1] + 30 - place * 12
            degrees = round(shake) % 6 * 15
            dice.append(Flying(x + 9 * math.sin(shake), y + 9 * math.cos(shake), any_face, degrees))
        else:
            x = end - (end - _START[0] - 26) * (1 - share) ** 2
            height = abs(math.sin(share * math.pi * _BOUNCES)) * (1 - share) ** 1.5
            degrees = round((1 - share) ** 2 * 24 + place) % 6 * 15
            dice.append(Flying(x, AFLOAT - height * (130 + place * 22), any_face, degrees))
    return dice
