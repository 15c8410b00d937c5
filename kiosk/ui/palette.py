"""The pub's own colour. Each blue changes its hue and keeps its brightness, and so its contrast."""

from collections.abc import Mapping
from functools import cache

from pygame import Color

from kiosk.settings.declaration import COLOURS
from kiosk.ui.theme import DEEP, FADED, MIST, NIGHT, PANEL, RAISED, Colour

Palette = Mapping[Colour, Colour]
_BLUES = NIGHT, DEEP, PANEL, RAISED, FADED, MIST
_MOST_SATURATION = 65


def luminance(colour: Colour) -> float:
    """As the Web Content Accessibility Guidelines define it."""
    shares = (part / 255 for part in colour)
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _like(blue: Colour, pub: Color) -> Colour:
    hue, saturation, _, _ = pub.hsla
    saturation = min(saturation, Color(blue).hsla[1], _MOST_SATURATION)
    shades = (Color.from_hsla(hue, saturation, light / 4, 100) for light in range(401))
    choices = ((shade.r, shade.g, shade.b) for shade in shades)
    return min(choices, key=lambda choice: abs(luminance(choice) - luminance(blue)))


@cache
def palette_for(colour: str) -> Palette:
    """From the `colour` setting."""
    pub = colour and Color(COLOURS.get(colour.lower(), colour))
    return {blue: _like(blue, pub) for blue in _BLUES} if isinstance(pub, Color) else {}
