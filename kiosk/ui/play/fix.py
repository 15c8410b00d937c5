"""The menu behind FIX."""

from collections.abc import Callable, Iterator
from functools import partial

from hardware.buttons import Button
from kiosk.rules.evening import DiceChoice
from kiosk.table import commands
from kiosk.text.camera import DICE_IN_PLAY
from kiosk.text.captions import what_undo_does
from kiosk.text.settings import game_name
from kiosk.ui.board.cards import draw_review, draw_rules
from kiosk.ui.board.settling import open_accounts
from kiosk.ui.context import PlayContext
from kiosk.ui.page import Page
from kiosk.ui.play import changing, dice
from kiosk.ui.play.games import game_items, more_items
from kiosk.ui.play.line_up import open_line_up
from kiosk.ui.screen import Action, Actions, Run, Screen, ScreenStack
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import Menu
from kiosk.ui.widgets.question import confirm

_DICE = {
    DiceChoice.AUTO: ("Real dice, by camera", "Throw into the tray."),
    DiceChoice.SOFTWARE: ("Software dice", "ROLL throws them."),
    DiceChoice.ENTERED: (
        "Real dice, quick scoring",
        "Bank your own dice, and give one score a turn.",
    ),
    DiceChoice.EACH_THROW: ("Real dice, throw by throw", "Say what each throw banks, for hints."),
}


class _Sheet(Screen):
    def __init__(self, screens: ScreenStack, draw: Callable[[Page], None]) -> None:
        self._screens, self._draw = screens, draw

    def actions(self, now: float) -> Actions:
        back = self._screens.back
        return {Button.ROLL: Action("OK", back.run), Button.FIX: back}

    def draw(self, page: Page, now: float) -> None:
        self._draw(page)


def _sheet(context: PlayContext, draw: Callable[[Page], None]) -> Run:
    return lambda now: context.screens.push(_Sheet(context.screens, draw))


def _submenu(context: PlayContext, title: str, make: Callable[[PlayContext], list[Item]]) -> Run:
    return lambda now: context.screens.push(Menu(context.screens, title, partial(make, context)))


def _dice_items(context: PlayContext) -> list[Item]:
    return [
        Item(*_DICE[choice], context.sender(commands.ChooseDice(choice)))
        for choice in context.view.dice_on_offer
    ]


def _mending_items(context: PlayContext) -> Iterator[Item]:
    view = context.view
    yield from changing.latest_items(context)
    if commands.UndoLast in view.legal:
        yield Item("Undo", what_undo_does(view), context.sender(commands.UndoLast()), held=True)
    yield from changing.earlier_items(context)
    if view.camera_in_play and commands.EnterDice in view.legal:
        words = "For a throw that the camera missed."
        yield Item("Enter dice", words, partial(dice.enter, context))


def _items(context: PlayContext) -> Iterator[Item]:
    view = context.view
    if not (game := view.evening.game):  # a press that waited for the camera has ended it
        return

    def review(page: Page) -> None:
        draw_review(page, game.state, context.view.review)

    def rules(page: Page) -> None:
        draw_rules(page, game_name(view.settings.name_of(game.rules)), game.rules, page.body)
        page.say("The rules of this game.")

    if commands.PlayTheComputer in view.legal:
        against = context.sender(commands.PlayTheComputer())
        yield Item("Play the computer", "Just you and the computer.", against)
    yield from _mending_items(context)
    if game.state.finished:
        words = "Who was lucky, and who chose well."
        yield Item("Luck and judgement", words, _sheet(context, review))
    if not game.competition:
        yield Item("Players", "Join, leave or take a name.", partial(open_line_up, context))
    if view.accounts:
        words = "Who is up and who is down tonight."
        yield Item("Tokens", words, lambda now: open_accounts(context, "Tokens"))
    if commands.Start in view.legal:
        words = "A friendly game." if game.competition else "For the same players."
        yield Item("Another game", words, _submenu(context, "Which game?", game_items))
    yield Item(
        "Dice",
        "Switch between real and software dice.",
        _submenu(context, "Which dice?", _dice_items),
        DICE_IN_PLAY[view.source],
    )
    yield Item(
        "Hints",
        "The chances of standing and of throwing again.",
        partial(context.inbox.put, commands.ChooseHints(not view.hints)),
        "On" if view.hints else "Off",
    )
    yield Item("Rules", "The rules of this game.", _sheet(context, rules))
    end = context.sender(commands.EndEvening())
    if game.under_way:
        end = confirm(context.screens, "End this game?", "Its scores will not count.", end)
    elif view.accounts:
        end = confirm(context.screens, "Stop playing?", "Then it is time to settle up.", end)
    yield Item("End the game", "Clear the table for other players.", end)
    yield from more_items(context)


def open_menu(context: PlayContext) -> None:
    context.screens.push(Menu(context.screens, "Menu", lambda: list(_items(context))))
