"""One turn as a picture: dice tumble into the sea, then slide to their berths on the ship."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect, Surface, Vector2

from kiosk.rules.turn import MIDNIGHT, THROWS, Faces, Turn
from kiosk.text.settings import berth_names
from kiosk.text.words import counted
from kiosk.ui.art import shapes, ship
from kiosk.ui.art.dice import TURNING_ROOM, die, tumbling_die
from kiosk.ui.painter import Painter, centred, rows
from kiosk.ui.theme import BRASS, CHALK, FADED, MIST, NIGHT, TAR

SLIDE_SECONDS = 0.3
_HEIGHT, _WATERLINE, _DIE = 500, 392, 88
_BERTHS, _HOLD = (116, 222, 328), (464, 564)
_ABOARD, _AFLOAT = 306, 448


@dataclass(frozen=True)
class Moment:
    words: str
    emblem: Callable[..., Surface]


def moment_of(before: Turn, after: Turn) -> Moment | None:
    if after.five_alike:
        return Moment("Five of a kind!", shapes.tankard)
    if after.score > MIDNIGHT:
        return Moment(f"A bonus of {after.score}!", shapes.coin)
    if after.score == MIDNIGHT:
        return Moment("Midnight!", shapes.moon)
    if after.has_crew and not before.has_crew and after.throws == THROWS:
        return Moment("Saved on the last throw!", shapes.lifebuoy)
    return None


def eased(share: float) -> float:
    return 1 - (1 - min(max(share, 0), 1)) ** 3


class Deck:
    """Its places are on a 720x500 scene, which stands on the bottom of the area."""

    def __init__(self, painter: Painter, area: FRect) -> None:
        self._painter, self._area = painter, area
        self._scale = min(area.width / ship.WIDTH, area.height / _HEIGHT)
        self._origin = Vector2(area.midbottom) - Vector2(ship.WIDTH / 2, _HEIGHT) * self._scale

    def at(self, x: float, y: float, width: float, height: float) -> FRect:
        scale = self._scale
        return FRect(
            self._origin.x + x * scale, self._origin.y + y * scale, width * scale, height * scale
        )

    def _die_at(self, x: float, y: float, size: float = _DIE) -> FRect:
        return self.at(x - size / 2, y - size / 2, size, size)

    def draw_ship(self, turn: Turn, berths: bool = True) -> None:
        painter, area, aboard = self._painter, self._area, len(turn.banked)
        swell = self.at(0, _WATERLINE - 14, 0, 24)
        painter.ground(
            ship.sky, area, (area.bottom - swell.centery - 2) / area.height, 12 / area.height
        )
        painter.art(ship.ship, self.at(0, 0, ship.WIDTH, ship.KEEL), aboard)
        painter.art(ship.waves, FRect(area.x, swell.y, area.w, swell.h))
        if not berths:
            return
        for place, (face, name) in enumerate(
            zip(turn.rules.berths, berth_names(turn.rules), strict=True)
        ):
            berth, wanted = self._die_at(_BERTHS[place], _ABOARD), place == aboard
            painter.box(berth, TAR if aboard else NIGHT, 16)
            painter.box(berth, CHALK if wanted else FADED, 16, outline=4 if wanted else 1.5)
            if place >= aboard:
                painter.text(str(face), berth, 70, CHALK if wanted else FADED, heavy=True)
            painter.text(name, self.at(_BERTHS[place] - 52, 352, 104, 28), 25)
        hold = self.at(_HOLD[0] - 50, _ABOARD - 48, 200, 96)
        painter.box(hold, TAR if aboard else NIGHT, 18)
        painter.box(hold, BRASS if turn.has_crew else FADED, 18, outline=1.5)
        label = f"Cargo {turn.score}" if turn.has_crew else "Cargo"
        painter.text(
            label, self.at(_HOLD[0] - 50, 354, 200, 28), 27, BRASS if turn.has_crew else CHALK
        )

    def draw_heading(self, name: str, need: str, throws_left: int | None = None) -> None:
        painter = self._painter
        painter.text(name, self.at(20, 8, 320, 72), 68, BRASS, "left", heavy=True)
        painter.text(need, self.at(20, 80, 316, 54), 48, CHALK, "left", heavy=True)
        if throws_left is not None:
            for place in range(THROWS):
                pip = self.at(22 + place * 26, 141, 20, 20)
                painter.box(
                    pip,
                    BRASS if place < throws_left else FADED,
                    10,
                    0 if place < throws_left else 2,
                )
            words = f"{counted(throws_left, 'throw')} left"
            painter.text(words, self.at(106, 136, 220, 30), 28, MIST, "left")

    def _draw_banked(self, banked: Faces) -> None:
        for x, face in zip(_BERTHS, banked, strict=False):
            self._painter.art(die, self._die_at(x, _ABOARD), face)
            self._painter.art(shapes.tick, self._die_at(x + 40, _ABOARD - 40, 28))

    def draw_tumble(self, before: Turn, count: int, age: float) -> None:
        """The faces mean nothing yet."""
        self.draw_ship(before)
        self._draw_banked(before.banked)
        for face in before.kept:
            self._painter.art(die, self._die_at(_HOLD[0], _ABOARD), face, BRASS)
        for place in range(count):
            x = 68 + (place * 100 + 130) * eased(age / 0.25) - 130 * eased(age / 0.25 - 0.3)
            y = _AFLOAT - 8 - 70 * (1 - eased(age / 0.2)) * (1 + place % 2 / 2)
            spin = -round(age * 40 + place * 2) % 6 * 15
            face = (place * 5 + int(age * 8) * (place + 1)) % 6 + 1
            self._painter.art(tumbling_die, self._die_at(x, y, _DIE * TURNING_ROOM), face, spin)
        self._painter.moving = True

    def draw_turn(self, before: Turn, turn: Turn, age: float) -> None:
        """`age` is the seconds since the dice of the latest throw stopped."""
        share, painter = eased(age / SLIDE_SECONDS), self._painter
        painter.moving |= share < 1
        self.draw_ship(turn)
        self._draw_banked(turn.banked if share == 1 else before.banked)
        loose = list(turn.known_loose)
        if turn.has_crew and not loose:
            hold = self.at(_HOLD[0] - 50, _ABOARD - 48, 200, 96)
            painter.text(str(turn.score), hold, 80, BRASS, heavy=True)
        for face in before.kept:
            loose.remove(face)
            painter.art(die, self._die_at(_HOLD[0], _ABOARD), face, BRASS)
        arriving = list(enumerate(turn.banked))[len(before.banked) :]
        journeys = [(face, CHALK, (_BERTHS[place], _ABOARD)) for place, face in arriving]
        for place, face in enumerate(loose, len(before.kept)):
            if turn.has_crew:
                journeys.append((face, BRASS, (_HOLD[place], _ABOARD)))
            else:
                journeys.append((face, CHALK, (68 + place * 100, _AFLOAT)))
        for slot, (face, colour, end) in enumerate(journeys):
            if share < 1 or slot >= len(arriving):
                x, y = Vector2(68 + slot * 100, _AFLOAT).lerp(end, share)
                painter.art(die, self._die_at(x, y), face, colour)

    def draw_afloat(self, face: int) -> None:
        self._painter.art(die, self._die_at(68, _AFLOAT), face)

    def draw_note(self, *lines: str, width: float = 680) -> None:
        """In the sea, which is empty once the crew is aboard."""
        for line, row in zip(
            lines, rows(self.at(20, 408, width, 84), len(lines) or 1), strict=False
        ):
            self._painter.text(line, row, 36)

    def draw_moment(self, moment: Moment, age: float) -> None:
        painter, share = self._painter, eased(age / 0.4)
        painter.moving |= share < 1
        plaque = self.at(350, 100 - 60 * share, 354, 124)
        painter.box(plaque, NIGHT, 20)
        painter.box(plaque, BRASS, 20, outline=4)
        painter.art(moment.emblem, centred((plaque.x + 62, plaque.centery), 88))
        words = FRect(plaque.x + 114, plaque.y + 10, plaque.w - 128, plaque.h - 20)
        painter.text(moment.words, words, 52, BRASS, heavy=True)
