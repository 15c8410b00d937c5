"""Picking a game."""

from collections.abc import Sequence

from hardware.buttons import Button
from kiosk.rules.options import Format
from kiosk.settings.games import NamedGame
from kiosk.table.commands import Start
from kiosk.text.settings import game_name
from kiosk.text.terms import rules_in_words
from kiosk.ui.art import shapes
from kiosk.ui.context import PlayContext
from kiosk.ui.page import BUTTON_COLOURS, Page
from kiosk.ui.painter import centred, columns, cut_top, rows
from kiosk.ui.play.records import RecordPages
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.theme import CHALK, INK, PANEL
from kiosk.ui.widgets.menu import Item, Menu

_EMBLEMS = {Format.POT: shapes.coin, Format.BEST_OF: shapes.tankard, Format.TARGET: shapes.helm}


def _about(game: NamedGame) -> str:
    return " ".join(rules_in_words(game.rules)[:4])


def game_items(context: PlayContext) -> list[Item]:
    return [
        Item(
            game_name(game.name),
            " ".join(rules_in_words(game.rules)[:2]),
            context.sender(Start(game.rules)),
        )
        for game in context.view.settings.games
    ]


def more_items(context: PlayContext) -> list[Item]:
    return [
        Item(
            "Records",
            "Best totals, the regulars, and whether the dice are fair.",
            lambda now: context.screens.push(RecordPages(context)),
        ),
        Item("Service", "For the landlord. It needs the PIN.", context.open_service),
    ]


def more(context: PlayContext) -> Action:
    def items() -> list[Item]:
        return [*more_items(context), *game_items(context)]

    return Action("More", lambda now: context.screens.push(Menu(context.screens, "More", items)))


class GameCards(Screen):
    """A card for each button."""

    timeout = 15.0

    def __init__(self, context: PlayContext, games: Sequence[NamedGame], has_more: bool) -> None:
        """If no game is on FIX, it opens the More menu or else goes back."""
        self._context, self._games, self._has_more = context, games, has_more

    def actions(self, now: float) -> Actions:
        context = self._context
        starts = (
            Action(game_name(game.name), context.sender(Start(game.rules)), once=True)
            for game in self._games
        )
        spare = more(context) if self._has_more else context.screens.back
        return {Button.FIX: spare} | dict(zip(Button, starts, strict=False))

    def draw(self, page: Page, now: float) -> None:
        painter, games = page.painter, dict(zip(Button, self._games, strict=False))
        cards = dict(
            zip(Button, (rows if page.upright else columns)(page.body, 3, 10), strict=True)
        )
        for button, action in self.actions(now).items():
            card, game = cards[button], games.get(button)
            painter.box(card, PANEL)
            heading, rest = cut_top(card.inflate(-20, -20), 76)
            painter.box(heading, BUTTON_COLOURS[button])
            painter.text(
                f"{button.name}: {action.label}" if page.upright else action.label,
                heading.inflate(-20, 0),
                48,
                INK,
                heavy=True,
            )
            if not page.upright:
                emblem, rest = cut_top(rest, 130)
                picture = (
                    _EMBLEMS.get(game.rules.format, shapes.anchor) if game else shapes.lifebuoy
                )
                painter.art(picture, centred(emblem.center, 96))
            spare = "Records, every game, and the service menu." if self._has_more else ""
            painter.text(_about(game) if game else spare, rest.inflate(-16, -12), 34, CHALK)
            page.spots.append((card, action))
        page.say("Press a game's button, or wait to go back.")
