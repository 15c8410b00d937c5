"""One turn as a picture: dice tumble into the sea, then slide to their berths on the ship."""

import math
from collections.abc import Callable

from pygame import FRect, Surface, Vector2

from kiosk.rules.moments import Moment
from kiosk.rules.turn import THROWS, Faces, Turn
from kiosk.text.language import tr, tr_plural
from kiosk.text.play import MOMENTS
from kiosk.text.settings import berth_names
from kiosk.ui.art import shapes, ship
from kiosk.ui.art.dice import TURNING_ROOM, die, tumbling_die
from kiosk.ui.board.tumble import AFLOAT, flight, resting_x
from kiosk.ui.painter import Painter, centred, cut_top, rows
from kiosk.ui.theme import BRASS, CHALK, CORAL, FADED, MIST, NIGHT, TAR, WATER

SLIDE_SECONDS = 0.3
_HEIGHT, _WATERLINE, _DIE = 500, 392, 88
_BERTHS, _HOLD = (116, 222, 328), (464, 564)
_ABOARD = 306


_EMBLEMS: dict[Moment, Callable[..., Surface]] = {
    Moment.FIVE_OF_A_KIND: shapes.tankard,
    Moment.STRAIGHT: shapes.coin,
    Moment.PAIR: shapes.coin,
    Moment.MIDNIGHT: shapes.moon,
    Moment.RESCUE: shapes.lifebuoy,
    Moment.SINKING: shapes.anchor,
}
_MOMENT_SECONDS, _SINKING_SECONDS = 1.0, 1.4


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

    def _draw_sky(self) -> FRect:
        """Gives where the waves go."""
        area, swell = self._area, self.at(0, _WATERLINE - 14, 0, 24)
        sea = (area.bottom - swell.centery - 2) / area.height
        self._painter.ground(ship.sky, area, sea, 12 / area.height)
        return FRect(area.x, swell.y, area.w, swell.h)

    def draw_ship(self, turn: Turn, berths: bool = True) -> None:
        painter, aboard, swell = self._painter, len(turn.banked), self._draw_sky()
        painter.art(ship.ship, self.at(0, 0, ship.WIDTH, ship.KEEL), aboard)
        painter.art(ship.waves, swell)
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
        label = tr("Cargo {score}", score=turn.score) if turn.has_crew else tr("Cargo")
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
            words = tr_plural("{n} throw left", "{n} throws left", throws_left)
            painter.text(words, self.at(106, 136, 220, 30), 28, MIST, "left")

    def _draw_banked(self, banked: Faces) -> None:
        for x, face in zip(_BERTHS, banked, strict=False):
            self._painter.art(die, self._die_at(x, _ABOARD), face)
            self._painter.art(shapes.tick, self._die_at(x + 40, _ABOARD - 40, 28))

    def draw_tumble(self, before: Turn, faces: Faces, age: float) -> None:
        """`faces` are in the order that they land."""
        self.draw_ship(before)
        self._draw_banked(before.banked)
        for face in before.kept:
            self._painter.art(die, self._die_at(_HOLD[0], _ABOARD), face, BRASS)
        for x, y, face, degrees in flight(faces, age):
            if degrees is None:
                self._painter.art(die, self._die_at(x, y), face)
            else:
                box = self._die_at(x, min(y, _HEIGHT - 58), _DIE * TURNING_ROOM)
                self._painter.art(tumbling_die, box, face, degrees)
        self._painter.moving = True

    def draw_sinking(self, turn: Turn, age: float) -> None:
        painter, share = self._painter, min(age / _SINKING_SECONDS, 1)
        painter.moving |= share < 1
        swell = self._draw_sky()
        wreck = self.at(0, 100 * eased(share), ship.WIDTH, ship.KEEL)
        painter.art(ship.wreck, wreck, len(turn.banked))
        painter.box(self.at(8, _WATERLINE + 8, 704, _HEIGHT - _WATERLINE - 10), WATER, 0)
        painter.art(ship.waves, swell)
        for place, face in enumerate(turn.known_loose):
            painter.art(die, self._die_at(68 + place * 100, AFLOAT), face)
        for n in range(6):
            if 0 < (rise := share * 1.8 - n * 0.15) < 1:
                painter.art(shapes.bubble, self._die_at(560 + n * 53 % 130, 480 - rise * 130, 26))

    def draw_turn(self, before: Turn, turn: Turn, age: float, landed: Faces = ()) -> None:
        """`age` is the seconds since the latest throw stopped, with its dice as in `landed`."""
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
                journeys.append((face, CHALK, (68 + place * 100, AFLOAT)))
        lying = list(landed or (face for face, _, _ in journeys))
        for slot, (face, colour, end) in enumerate(journeys):
            lying[place := lying.index(face)] = 0
            if share < 1 or slot >= len(arriving):
                x, y = Vector2(resting_x(place, len(lying)), AFLOAT).lerp(end, share)
                painter.art(die, self._die_at(x, y), face, colour)

    def draw_afloat(self, face: int) -> None:
        self._painter.art(die, self._die_at(68, AFLOAT), face)

    def draw_note(self, *lines: str, width: float = 680) -> None:
        """In the sea, which is empty once the crew is aboard."""
        for line, row in zip(
            lines, rows(self.at(20, 408, width, 84), len(lines) or 1), strict=False
        ):
            self._painter.text(line, row, 36)

    def draw_moment(self, moment: Moment, age: float, name: str = "") -> None:
        if moment not in _EMBLEMS:
            return
        painter, share = self._painter, min(age / _MOMENT_SECONDS, 1)
        painter.moving |= share < 1
        plaque = self.at(350, 100 - 70 * eased(age / 0.4), 354, 124)
        emblem = Vector2(plaque.x + 62, plaque.centery)
        painter.box(plaque, NIGHT, 20)
        painter.box(plaque, CORAL if moment is Moment.SINKING else BRASS, 20, outline=4)
        words = FRect(plaque.x + 114, plaque.y + 10, plaque.w - 128, plaque.h - 20)
        if name:
            top, words = cut_top(words, words.height * 0.35)
            painter.text(name, top, 34)
        painter.text(tr(MOMENTS[moment]), words, 52, BRASS, heavy=True)
        if moment is Moment.RESCUE:  # the lifebuoy is thrown from the sea
            sea = Vector2(self.at(80, AFLOAT, 0, 0).center)
            emblem = sea.lerp(emblem, eased(share)) - (0, 90 * math.sin(eased(share) * math.pi))
        painter.art(_EMBLEMS[moment], centred((emblem.x, emblem.y), 88))
        if moment not in (Moment.RESCUE, Moment.SINKING) and share < 1:
            for n in range(9):  # stars fly out of the hold
                way = Vector2(0, -(110 + n % 3 * 34) * eased(share)).rotate((n - 4) * 19)
                painter.art(shapes.star, self._die_at(514 + way.x, _ABOARD + way.y, 34))
