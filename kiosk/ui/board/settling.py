"""Everyone's tokens, for settling up."""

from collections.abc import Hashable, Sequence

from pygame import FRect

from hardware.buttons import Button
from kiosk.rules.evening import Balance
from kiosk.rules.options import Format
from kiosk.table.commands import SettleUp
from kiosk.text.balances import owing
from kiosk.text.language import tr
from kiosk.text.words import name_of
from kiosk.ui.context import PlayContext
from kiosk.ui.page import Page
from kiosk.ui.painter import centred, columns, cut_left, rows
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.theme import CHALK, CORAL, GREEN, RAISED

_ROWS_A_COLUMN, _BALANCES_A_PAGE = 6, 12


def _draw_balances(page: Page, area: FRect, balances: Sequence[Balance]) -> None:
    count = 1 if page.upright or len(balances) <= _ROWS_A_COLUMN else 2
    area = centred(area.center, min(area.width, 900 * count), area.height)
    each = -(-len(balances) // count) or 1
    boxes = [row for column in columns(area, count, 12) for row in rows(column, each, 6, 96)]
    for balance, row in zip(balances, boxes, strict=False):
        page.painter.box(row, RAISED, 10)
        name, words = cut_left(row.inflate(-32, -4), row.width * 0.42)
        page.painter.text(name_of(balance.player), name, 46, CHALK, "left", heavy=True)
        colour = CORAL if balance.tokens < 0 else GREEN
        page.painter.text(owing(balance), words, 46, colour, "right")


class _Balances(Screen):
    def __init__(self, context: PlayContext, title: str) -> None:
        self._context, self.title, self._page_turns = context, title, 0

    @property
    def position(self) -> Hashable:
        return self.title, self._page_turns

    @property
    def aloud(self) -> tuple[str, ...]:
        balances = self._context.view.balances
        return tuple(part for one in balances for part in (name_of(one.player), owing(one)))

    def _turn_page(self, now: float) -> None:
        self._page_turns += 1

    def _paging(self) -> Actions:
        many = len(self._context.view.balances) > _BALANCES_A_PAGE
        return {Button.STAND: Action(tr("Next page"), self._turn_page)} if many else {}

    def actions(self, now: float) -> Actions:
        back = self._context.screens.back
        return {Button.ROLL: Action(tr("OK"), back.run), Button.FIX: back} | self._paging()

    def _advice(self) -> str:
        game = self._context.view.evening.game
        if game and game.under_way and game.rules.format is Format.POT:
            return tr("The pot that is being played is not counted yet.")
        return tr("The table keeps these until everyone has finished.")

    def draw(self, page: Page, now: float) -> None:
        balances = sorted(self._context.view.balances, key=lambda a: (-a.tokens, -a.gold))
        starts = range(0, len(balances) or 1, _BALANCES_A_PAGE)
        shown = balances[starts[self._page_turns % len(starts)] :][:_BALANCES_A_PAGE]
        _draw_balances(page, page.panel(self.title), shown)
        page.say(self._advice())


def open_balances(context: PlayContext, title: str) -> None:
    context.screens.push(_Balances(context, title))


class Settling(_Balances):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context, tr("Settle up"))

    def actions(self, now: float) -> Actions:
        settled = Action(tr("All settled"), self._context.sender(SettleUp()), held=True)
        return {Button.ROLL: settled} | self._paging()

    def _advice(self) -> str:
        return tr("When everyone has settled up, hold the green button.")
