"""Picking a game."""

from functools import partial

from kiosk.table.commands import Start
from kiosk.text.settings import game_name
from kiosk.text.terms import rules_in_words
from kiosk.ui.club.competition import competition_items
from kiosk.ui.club.profile import open_regulars
from kiosk.ui.context import PlayContext
from kiosk.ui.play.records import RecordPages
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import Menu


def game_items(context: PlayContext) -> list[Item]:
    return [
        Item(
            game_name(game.name),
            " ".join(rules_in_words(game.rules)[:2]),
            context.sender(Start(game.rules)),
            once=True,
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
        *competition_items(context),
        Item("Regulars", "Each has a page of their own.", partial(open_regulars, context)),
        Item("Service", "For the landlord. It needs the PIN.", context.open_service),
    ]


def open_games(context: PlayContext, now: float) -> None:
    """The cursor starts past the pub's own game, which ROLL has already offered."""
    items = game_items(context)
    context.screens.push(Menu(context.screens, "Which game?", lambda: items, items[1].label))


def open_more(context: PlayContext, now: float) -> None:
    context.screens.push(Menu(context.screens, "Menu", lambda: more_items(context)))
