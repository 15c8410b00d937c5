"""One turn as a picture: dice tumble into the sea, then slide to their berths on the ship."""

import math
from collections.abc import Callable, Iterable

from pygame import FRect, Surface, Vector2

from kiosk.present.flags import Flag
from kiosk.present.turns import Cheer
from kiosk.rules.moments import Moment
from kiosk.rules.turn import THROWS, Faces, Turn
from kiosk.text.language import tr, tr_plural
from kiosk.text.settings import berth_names
from kiosk.ui.art import flags, shapes, ship
from kiosk.ui.art.dice import TURNING_ROOM, die, tumbling_die
from kiosk.ui.board.tumble import AFLOAT, flight, resting_x
from kiosk.ui.painter import Painter, Point, centred, cut_left, cut_top, eased, rows
from kiosk.ui.theme import BRASS, CHALK, CORAL, FADED, INK, NIGHT, TAR, WATER, Colour

SLIDE_SECONDS = 0.45
_HEIGHT, _WATERLINE, _DIE = 500, 392, 88
_BERTHS, _HOLD = (116, 222, 328), (464, 564)
_ABOARD = 306
_MOONLIGHT = (70, 140, 190)
_BAND = 120  # with this much sky to spare, the heading goes above the masts
Origins = tuple[tuple[int, Point], ...]
"""Each face, and the place on the stage from which it sets off."""

_EMBLEMS: dict[Moment, Callable[..., Surface]] = {
    Moment.FIVE_OF_A_KIND: shapes.tankard,
    Moment.STRAIGHT: shapes.coin,
    Moment.PAIR: shapes.coin,
    Moment.MIDNIGHT: shapes.moon,
    Moment.RESCUE: shapes.lifebuoy,
    Moment.SINKING: shapes.anchor,
}
_MOMENT_SECONDS, _SINKING_SECONDS = 1.0, 1.4


def afloat(deck: "Deck", faces: Faces) -> Origins:
    """As software dice lie once they have stopped."""
    places = (deck.at(resting_x(n, len(faces)), AFLOAT, 0, 0).center for n in range(len(faces)))
    return tuple(zip(faces, places, strict=True))


class Deck:
    """Its places are on a 720x500 scene, which stands on the bottom of the area."""

    def __init__(self, painter: Painter, area: FRect, flag: Flag | None = None) -> None:
        self._painter, self._area, self._flag = painter, area, flag
        self._scale = min(area.width / ship.WIDTH, area.height / _HEIGHT)
        self._origin = Vector2(area.midbottom) - Vector2(ship.WIDTH / 2, _HEIGHT) * self._scale
        self._swell = FRect(area.x, self.at(0, _WATERLINE - 14, 0, 0).y, area.w, 24 * self._scale)
        self._hull = self.at(0, 0, ship.WIDTH, ship.KEEL)

    def at(self, x: float, y: float, width: float, height: float) -> FRect:
        scale = self._scale
        return FRect(
            self._origin.x + x * scale, self._origin.y + y * scale, width * scale, height * scale
        )

    def _die_at(self, x: float, y: float, size: float = _DIE) -> FRect:
        return self.at(x - size / 2, y - size / 2, size, size)

    def _sky_details(self, glow: Colour) -> tuple[Colour, float, float]:
        area = self._area
        return glow, (area.bottom - self._swell.centery - 2) / area.height, 12 / area.height

    def prepare(self, colours: Iterable[Colour]) -> None:
        painter = self._painter
        painter.prepare(ship.waves, self._swell)
        for aboard in range(4):
            painter.prepare(ship.ship, self._hull, aboard)
        for aboard in range(3):
            painter.prepare(ship.wreck, self._hull, aboard)
        for colour in colours:
            painter.prepare_ground(ship.sky, self._area, *self._sky_details(colour))

    def _draw_sky(self) -> None:
        glow = self._flag.colour if self._flag else _MOONLIGHT
        self._painter.ground(ship.sky, self._area, *self._sky_details(glow))

    def _draw_afloat_with(self, aboard: int) -> None:
        painter = self._painter
        self._draw_sky()
        painter.art(ship.ship, self._hull, aboard)
        painter.art(ship.waves, self._swell)
        if self._flag:
            painter.art(flags.flag, self.at(570, 22, 46 * flags.ASPECT, 46), self._flag)
            if aboard == 3:
                painter.art(flags.flag, self.at(386, 116, 56 * flags.ASPECT, 56), self._flag)

    def draw_under_sail(self, aboard: int = 3) -> None:
        """For dice that the table does not see. Keys go where the berths would be."""
        self._draw_afloat_with(aboard)

    @property
    def room_for_keys(self) -> FRect:
        return self.at(14, 262, 692, 228)

    def draw_ship(self, turn: Turn, berths: bool = True) -> None:
        painter, aboard = self._painter, len(turn.banked)
        self._draw_afloat_with(aboard)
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

    def draw_heading(
        self, name: str, need: str, throws_left: int | None = None, limit: int = THROWS
    ) -> None:
        painter, area = self._painter, self._area
        is_a_band = self._origin.y - area.y >= _BAND
        plate = FRect(area.x + 10, area.y + 10, area.w - 20 if is_a_band else area.w * 0.47, 78)
        words = plate.inflate(-20, -4)
        if self._flag:
            painter.box(plate, self._flag.colour, 12)
            emblem, words = cut_left(words, 76)
            box = FRect(emblem.x, emblem.centery - 23, 46 * flags.ASPECT, 46)
            painter.art(flags.flag, box, self._flag)
        painter.text(name, words, 72, INK if self._flag else BRASS, "left", heavy=True)
        line = FRect(plate.x + 10, plate.bottom + 2, plate.w * (0.5 if is_a_band else 0.95), 46)
        painter.text(need, line, 44, CHALK, "left", heavy=True)
        if throws_left is None:
            return
        count = line.move(line.w, 0).inflate(-16, 0) if is_a_band else line.move(0, 36)
        count = count if need else line
        for place in range(limit):
            pip, is_left = (
                centred((count.x + 11 + place * 26, count.centery), 20),
                place < throws_left,
            )
            painter.box(pip, BRASS if is_left else CHALK, 10, 0 if is_left else 2)
        left = tr_plural("{n} throw left", "{n} throws left", throws_left)
        painter.text(left, cut_left(count, limit * 26 + 6)[1].inflate(0, -14), 28, CHALK, "left")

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
        painter = self._painter
        share = min(age / _SINKING_SECONDS, 1) if painter.has_effects else 1
        painter.moving |= share < 1
        self._draw_sky()
        wreck = self._hull.move(0, 100 * eased(share) * self._scale)
        painter.art(ship.wreck, wreck, len(turn.banked))
        painter.box(self.at(8, _WATERLINE + 8, 704, _HEIGHT - _WATERLINE - 10), WATER, 0)
        painter.art(ship.waves, self._swell)
        for place, face in enumerate(turn.known_loose):
            painter.art(die, self._die_at(68 + place * 100, AFLOAT), face)
        for n in range(6 * painter.has_effects):
            if 0 < (rise := share * 1.8 - n * 0.15) < 1:
                painter.art(shapes.bubble, self._die_at(560 + n * 53 % 130, 480 - rise * 130, 26))

    def draw_turn(self, before: Turn, turn: Turn, age: float, origins: Origins = ()) -> None:
        """The latest throw stopped `age` seconds ago. Its dice fly from their `origins`."""
        painter = self._painter
        share = eased(age / SLIDE_SECONDS) if painter.has_effects else 1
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
        spare = [*origins, *afloat(self, tuple(face for face, _, _ in journeys))]
        for slot, (face, colour, end) in enumerate(journeys):
            spare.remove(origin := next(each for each in spare if each[0] == face))
            if share < 1 or slot >= len(arriving):
                box = self._die_at(*end)
                box.center = Vector2(origin[1]).lerp(box.center, share)
                painter.art(die, box, face, colour)

    def draw_afloat(self, face: int) -> None:
        self._painter.art(die, self._die_at(68, AFLOAT), face)

    def draw_note(self, *lines: str) -> None:
        """In the sea, which is empty once the crew is aboard."""
        for line, row in zip(lines, rows(self.at(20, 408, 680, 84), len(lines) or 1), strict=False):
            self._painter.text(line, row, 36)

    def draw_cheer(self, cheer: Cheer, age: float) -> None:
        painter, moment = self._painter, cheer.moment
        age = age if painter.has_effects else math.inf
        share = min(age / _MOMENT_SECONDS, 1)
        painter.moving |= share < 1
        plaque = self.at(356, 100 - 70 * eased(age / 0.4), 350, 124)
        emblem = Vector2(plaque.x + plaque.h / 2, plaque.centery)
        painter.box(plaque, NIGHT, 20)
        painter.box(plaque, CORAL if moment is Moment.SINKING else BRASS, 20, outline=4)
        words = cut_left(plaque.inflate(-24, -16), (plaque.h - 20) * bool(moment))[1]
        if cheer.name:
            top, words = cut_top(words, words.height * 0.38)
            painter.text(cheer.name, top, 38)
        painter.text(cheer.words, words, 56, BRASS, heavy=True)
        if moment is Moment.RESCUE:  # the lifebuoy is thrown from the sea
            sea = Vector2(self.at(80, AFLOAT, 0, 0).center)
            emblem = sea.lerp(emblem, eased(share)) - (0, 90 * math.sin(eased(share) * math.pi))
        if moment:
            painter.art(_EMBLEMS[moment], centred((emblem.x, emblem.y), plaque.h * 0.7))
        if moment not in (None, Moment.RESCUE, Moment.SINKING) and share < 1:
            for n in range(9):  # stars fly out of the hold
                way = Vector2(0, -(110 + n % 3 * 34) * eased(share)).rotate((n - 4) * 19)
                painter.art(shapes.star, self._die_at(514 + way.x, _ABOARD + way.y, 34))
