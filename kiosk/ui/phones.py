"""What the table shows about phones: the codes to scan, who has joined, and what one asks for."""

import webbrowser
from collections.abc import Iterator
from functools import partial
from threading import Thread

import pygame
from pygame import FRect, Surface

from hardware.buttons import Button
from hardware.hotspot import Wifi
from kiosk.settings.declaration import PhoneMode
from kiosk.text.language import retranslated, tr
from kiosk.text.words import name_of
from kiosk.ui.context import ScreenContext
from kiosk.ui.page import Page
from kiosk.ui.painter import Painter, Size, centred, columns, cut_left, cut_top
from kiosk.ui.screen import Action, Actions, Run, Screen
from kiosk.ui.theme import BRASS, CHALK, MIST, PANEL
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import group
from kiosk.ui.widgets.question import Question, tell

_STRIP = 176
_GRACE_SECONDS, _PATIENCE_SECONDS = 1.0, 30.0


def qr_code(size: Size, content: str) -> Surface:
    """Each square is a whole number of pixels, which a camera reads far better."""
    import segno  # here, as most tables have phones off

    rows = list(segno.make_qr(content, error="l").matrix_iter(border=0))
    side, picture = max(min(size) // (len(rows) + 4), 1), Surface(size)
    left, top = ((whole - side * len(rows)) // 2 for whole in size)
    picture.fill("white")
    for y, row in enumerate(rows):
        for x in (x for x, is_dark in enumerate(row) if is_dark):
            pygame.draw.rect(picture, "black", (left + x * side, top + y * side, side, side))
    return picture


def _codes(url: str, wifi: Wifi | None) -> list[tuple[str, str]]:
    """Each with its caption. The table's own Wi-Fi has no letters that need escaping."""
    if not wifi:
        return [(url, tr("Scan to join with your phone"))]
    joining = f"WIFI:T:WPA;S:{wifi.name};P:{wifi.password};;"
    return [(joining, tr("1. Join the Wi-Fi")), (url, tr("2. Open the page"))]


def draw_invitation(painter: Painter, context: ScreenContext, area: FRect) -> FRect:
    """Along the foot of the area, if phones are on. Gives the room above it."""
    if not (url := context.phones.guests_url):
        return area
    codes = _codes(url, context.phones.wifi)
    rest, strip = cut_top(area, area.height - _STRIP - 30 * (len(codes) - 1))
    painter.box(strip, PANEL)
    for (content, caption), box in zip(codes, columns(strip, len(codes)), strict=True):
        code, words = cut_top(box, _STRIP) if len(codes) > 1 else cut_left(box, _STRIP)
        painter.art(qr_code, centred(code.center, _STRIP - 8), content)
        painter.text(caption, words.inflate(-12, 0).move(0, -2), 36, BRASS, heavy=True)
    return cut_top(rest, rest.height - 8)[0]


class _Codes(Screen):
    timeout = 120.0

    def __init__(self, context: ScreenContext, title: str) -> None:
        self.title, self._context = title, context
        self._opened_at: float | None = None

    def _url(self, now: float) -> str | None:
        return self._context.phones.guests_url

    def actions(self, now: float) -> Actions:
        back, url = self._context.screens.back, self._url(now)
        actions = {Button.ROLL: Action(tr("OK"), back.run), Button.FIX: back}
        if url and self._context.view.settings.phones is PhoneMode.LOCAL:
            actions[Button.STAND] = Action(
                tr("Open in a browser"), lambda now: _browse(url), once=True
            )
        return actions

    def _advice(self, seconds_open: float) -> str:
        phones, mode = self._context.phones, self._context.view.settings.phones
        if (
            mode is PhoneMode.NETWORK
            and seconds_open > _PATIENCE_SECONDS
            and not phones.has_had_a_phone
        ):
            return tr(
                "No phone has got through. Some Wi-Fi keeps guests apart, "
                "so try the table's own, under Service."
            )
        if wifi := phones.wifi:
            return tr("The Wi-Fi is {name}, and its password is {password}.", **wifi._asdict())
        return tr("The phone must be on the same Wi-Fi as the table.") * (mode is PhoneMode.NETWORK)

    def draw(self, page: Page, now: float) -> None:
        painter, area = page.painter, page.panel(self.title)
        self._opened_at = now if self._opened_at is None else self._opened_at
        if not (url := self._url(now)):
            painter.text(tr("Waiting for the network\N{HORIZONTAL ELLIPSIS}"), area, 44)
            return
        area, address = cut_top(area, area.height - 40)
        codes = _codes(url, self._context.phones.wifi)
        for (content, caption), box in zip(codes, columns(area, len(codes), 40), strict=True):
            words, code = cut_top(box, 44)
            painter.text(caption, words, 36, CHALK)
            painter.art(qr_code, centred(code.center, min(*code.size, 560)), content)
        painter.text(url, address, 30, MIST)
        page.say(self._advice(now - self._opened_at))


class LandlordsCode(_Codes):
    """It works once, and only while it is on the screen."""

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context, tr("For the landlord's phone"))
        context.phones.make_landlords_code()

    def _url(self, now: float) -> str | None:
        return self._context.phones.show_landlords_url(now)

    def tick(self, now: float) -> None:
        if self._context.phones.landlords_code_is_used:
            words = tr(
                "A phone has the landlord's pages. If it is not yours, throw it out under Phones."
            )
            self._context.screens.close_all()
            tell(self._context.screens, self.title, words)


def _browse(url: str) -> None:
    Thread(target=webbrowser.open, args=(url,), daemon=True).start()


class DemoPage(_Codes):
    """Switches phones on for this computer alone, and opens their page once it is there."""

    def __init__(self, context: ScreenContext, now: float) -> None:
        super().__init__(context, tr("The phones' page"))
        self._has_opened = False
        if (settings := context.view.settings).phones is PhoneMode.OFF:
            context.inbox.put(settings.with_value("phones", PhoneMode.LOCAL), now)

    def tick(self, now: float) -> None:
        if (url := self._url(now)) and not self._has_opened:
            self._has_opened = True
            _browse(url)


def _throw_out(context: ScreenContext, token: str, now: float) -> None:
    context.phones.throw_out(token)


def _phone_items(context: ScreenContext) -> Iterator[Item]:
    show = partial(_Codes, context, tr("Phones"))
    yield Item(tr("Show the code"), "", lambda now: context.screens.push(show()))
    for number, phone in enumerate(context.phones.phones, 1):
        who = phone.player and name_of(context.view.roster.as_known_now(phone.player))
        label = (
            tr("The landlord's")
            if phone.is_landlord
            else who or tr("Phone {number}", number=number)
        )
        out = partial(_throw_out, context, phone.token)
        hint = tr("It must scan the new code to come back.")
        yield Item(label, hint, out, once=True, verb=tr("Throw it out"))


def phones_items(context: ScreenContext) -> Iterator[Item]:
    screens = context.screens
    if context.leave_demo:
        hint = tr("Opens it in this computer's browser.")
        yield Item(tr("The phones' page"), hint, lambda now: screens.push(DemoPage(context, now)))
    if context.view.settings.phones is not PhoneMode.OFF:
        hint = tr("Join with a phone, or throw one out.")
        yield group(screens, tr("Phones"), lambda: list(_phone_items(context)), hint)


class PhoneRequest(Question):
    """Green does nothing at first, as a finger may be on its way to it for a throw."""

    timeout = 30.0

    def __init__(
        self, context: ScreenContext, words: str, run: Run, now: float, is_grave: bool
    ) -> None:
        super().__init__(tr("From a phone"), retranslated(words), {})
        self._context, self._run, self._since, self._is_grave = context, run, now, is_grave
        self._evening = context.view.evening

    def _agree(self, now: float) -> None:
        self._context.screens.pop()
        self._run(now)

    def tick(self, now: float) -> None:
        self.words = retranslated(self.words)
        is_void = not self._is_grave and self._context.view.evening is not self._evening
        if is_void or now - self._since > self.timeout:
            self._context.screens.pop()

    def actions(self, now: float) -> Actions:
        yes = {Button.ROLL: Action(tr("Yes"), self._agree, held=self._is_grave)}
        no = {Button.FIX: Action(tr("No"), self._context.screens.back.run)}
        return (yes if now - self._since >= _GRACE_SECONDS else {}) | no
