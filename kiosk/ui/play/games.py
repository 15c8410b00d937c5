"""Picking a game."""

from collections.abc import Sequence
from functools import partial

from hardware.buttons import Button
from kiosk.narration.terms import rules_in_words
from kiosk.settings.games import NamedGame
from kiosk.ui.art import shapes
from kiosk.ui.console import Console
from kiosk.ui.page import BUTTON_COLOURS, Page
from kiosk.ui.painter import centred, columns, cut_top, rows
from kiosk.ui.play.records import RecordPages
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.service.menu import open_service
from kiosk.ui.service.pin import ask_for_pin
from kiosk.ui.theme import CHALK, INK, PANEL
from kiosk.ui.widgets.menu import Item, Menu

_EMBLEMS = {"pot": shapes.coin, "best-of": shapes.tankard, "target": shapes.helm}


def _about(game: NamedGame) -> str:
    return " ".join(rules_in_words(game.rules)[:4])


def game_items(console: Console) -> list[Item]:
    return [
        Item(
            game.name, " ".join(rules_in_words(game.rules)[:2]), partial(console.start, game.rules)
        )
        for game in console.settings.games
    ]


def more_items(console: Console) -> list[Item]:
    return [
        Item(
            "Records",
            "Best totals, the regulars, and whether the dice are fair.",
            lambda now: console.screens.push(RecordPages(console)),
        ),
        Item(
            "Service",
            "For the landlord. It needs the PIN.",
            partial(ask_for_pin, console, open_service),
        ),
    ]


def more(console: Console) -> Action:
    def items() -> list[Item]:
        return [*more_items(console), *game_items(console)]

    return Action("More", lambda now: console.screens.push(Menu(console.screens, "More", items)))


class GameCards(Screen):
    """A card for each button."""

    patience = 15.0

    def __init__(self, console: Console, games: Sequence[NamedGame], spare: Action) -> None:
        """`spare` goes on FIX if no game does."""
        self._console, self._games, self._spare = console, games, spare

    def actions(self, now: float) -> Actions:
        starts = (
            Action(g.name, partial(self._console.start, g.rules), once=True) for g in self._games
        )
        return {Button.FIX: self._spare} | dict(zip(Button, starts, strict=False))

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
            spare = "Records, every game, and the service menu." if action.label == "More" else ""
            painter.text(_about(game) if game else spare, rest.inflate(-16, -12), 34, CHALK)
            page.spots.append((card, action))
        page.say("Press a game's button, or wait to go back.")
