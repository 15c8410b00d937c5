"""Shares the light that a picture needs between exposure time and gain."""

import math
from typing import NamedTuple

SETTLING_SECONDS = 1.5
"""How long a camera is left to choose its own exposure and colour before they are locked."""
_QUIET_GAIN, _MOST_FLICKERS = 4, 3
_SHORTEST_MICROSECONDS = 100


class Exposure(NamedTuple):
    microseconds: int
    gain: float

    @property
    def light(self) -> float:
        return self.microseconds * self.gain


def exposure_for(light: float, mains_hertz: int, least_gain: float, most_gain: float) -> Exposure:
    """Whole flickers of the mains, or lamps would band the picture; shorter only in daylight."""
    flicker = round(1e6 / (2 * mains_hertz))
    flickers = min(math.ceil(light / (flicker * min(_QUIET_GAIN, most_gain))), _MOST_FLICKERS)
    microseconds = max(min(flickers * flicker, round(light / least_gain)), _SHORTEST_MICROSECONDS)
    return Exposure(microseconds, min(max(light / microseconds, least_gain), most_gain))
