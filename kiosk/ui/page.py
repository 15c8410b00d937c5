"""The frame that every screen shares: a header, a body, a message and the legend."""

from pygame import FRect

from hardware.buttons import Button
from kiosk.present.sayings import Saying
from kiosk.text.language import for_tr, tr
from kiosk.ui.art import shapes
from kiosk.ui.legend import Legend, draw_legend
from kiosk.ui.logo import Logo
from kiosk.ui.painter import Painter, Point, centred, columns, cut_left, cut_top
from kiosk.ui.screen import Action
from kiosk.ui.theme import BRASS, CHALK, CORAL, INK, MIST, PANEL

GAME_TITLE = for_tr("Ship, Captain and Crew")
_GAP = 10


class Page:
    def __init__(self, painter: Painter) -> None:
        self.painter, whole = painter, painter.stage.inflate(-24, -12)
        self.upright = whole.height > whole.width
        header, message, legend = (84, 124, 112) if self.upright else (50, 80, 66)
        self._header, rest = cut_top(whole, header)
        self.body, rest = cut_top(rest, rest.height - message - legend - 2 * _GAP)
        self._message = FRect(rest.x, rest.y + _GAP, rest.w, message)
        strip = FRect(rest.x, rest.bottom - legend - 2, rest.w, legend)
        self.legend = dict(zip(Button, columns(strip, 3, _GAP), strict=True))
        self.spots: list[tuple[FRect, Action]] = []
        """What a touch does, apart from on the legend."""
        self.status = ""
        """For the header's right."""
        self.saying = Saying("")
        self.logo: Logo | None = None

    def begin(self) -> None:
        self.painter.begin()
        self.spots, self.status, self.saying = [], "", Saying("")

    def halves(self, share: float = 0.58) -> tuple[FRect, FRect]:
        """Room for the ship, and what is left beside or below her."""
        if self.upright:
            first, rest = cut_top(self.body, self.body.width * 500 / 720)
            return first, cut_top(rest, _GAP)[1]
        first, rest = cut_left(self.body, self.body.width * share)
        return first, cut_left(rest, _GAP)[1]

    def panel(self, title: str, area: FRect | None = None) -> FRect:
        """Gives the room under the title."""
        area = area or self.body
        self.painter.box(area, PANEL)
        heading, rest = cut_top(area.inflate(-40, -16), 62)
        self.painter.text(title, heading, 44, BRASS, heavy=True)
        self.painter.art(shapes.rope, FRect(rest.x, rest.y, rest.w, 7))
        return cut_top(rest, 16)[1]

    def say(self, words: str, urgent: bool = False) -> None:
        self.saying = Saying("", words, urgent)

    def announce(self, headline: str, detail: str = "", urgent: bool = False) -> None:
        """A few words to be read across the room, with any explanation small beneath them."""
        self.saying = Saying(headline, detail, urgent)

    def touched(self, point: Point) -> Button | Action | None:
        button = next((name for name, box in self.legend.items() if box.collidepoint(point)), None)
        return button or next((act for box, act in self.spots if box.collidepoint(point)), None)

    def finish(self, title: str, notice: str | None, legend: Legend) -> None:
        self._draw_header(title or tr(GAME_TITLE), notice)
        self._draw_message()
        self.painter.part(draw_legend, legend, tuple(self.legend.values()), self.upright)
        self.painter.moving |= any(caption.held_for for caption in legend)

    def _draw_message(self) -> None:
        (headline, detail, urgent), painter = self.saying, self.painter
        painter.box(self._message, CORAL if urgent else PANEL)
        area, ink = self._message.inflate(-28, -4), INK if urgent else CHALK
        if headline and detail:
            top, under = cut_top(area, 62 if self.upright else 50)
            painter.text(headline, top, 48, ink, heavy=True)
            painter.text(detail, under, 25, INK if urgent else MIST)
        else:
            painter.text(
                headline or detail, area, 52 if headline else 34, ink, heavy=bool(headline)
            )

    def _draw_header(self, title: str, notice: str | None) -> None:
        painter, area = self.painter, self._header.inflate(0, -8).move(0, -3)
        share = 0.62 if notice else 0.4
        name, status = cut_top(area, 48) if self.upright else cut_left(area, area.width * share)
        if notice:
            name.width -= 12 * (not self.upright)
            painter.box(name, CORAL, outline=2)
            painter.text(notice, name.inflate(-20, -2), 26, CORAL)
        else:
            width = min(max(40 * self.logo.aspect, 40), 150) if self.logo else 36
            emblem, name = cut_left(name, width + 12)
            picture = self.logo.picture if self.logo else shapes.anchor
            painter.art(
                picture, centred((emblem.centerx - 4, emblem.centery), width, min(width, 40))
            )
            painter.text(title, name, 36, CHALK, "left", heavy=True)
        painter.text(self.status, status, 26, MIST, "left" if self.upright else "right")
