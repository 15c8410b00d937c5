"""The menu behind FIX."""

from collections.abc import Callable
from functools import partial

from hardware.buttons import Button
from kiosk.ui.board.cards import draw_review, draw_rules
from kiosk.ui.console import DICE_IN_PLAY, Console
from kiosk.ui.page import Page
from kiosk.ui.play import dice, players
from kiosk.ui.play.games import game_items, more_items
from kiosk.ui.screen import Actions, Screen
from kiosk.ui.widgets.menu import Item, Menu
from kiosk.ui.widgets.question import confirm

_DICE = {
    "auto": ("Real dice, by camera", "Throw into the tray."),
    "software": ("Software dice", "ROLL throws them."),
    "entered": ("Real dice, by button", "Throw your own, and enter what they show."),
}


class _Sheet(Screen):
    def __init__(self, console: Console, draw: Callable[[Page], None]) -> None:
        self._console, self._draw = console, draw

    def actions(self, now: float) -> Actions:
        return {Button.FIX: self._console.screens.back}

    def draw(self, page: Page, now: float) -> None:
        self._draw(page)


def _dice_items(console: Console) -> list[Item]:
    table = console.table

    def choose(kind: str, now: float) -> None:
        table.dice_choice = kind
        console.screens.close_all()

    return [
        Item(label, words, partial(choose, kind))
        for kind, (label, words) in _DICE.items()
        if kind != "auto" or table.may_have_camera
    ]


def _items(console: Console) -> list[Item]:
    table, screens = console.table, console.screens
    game, state, items = table.game, table.state, []
    assert game is not None

    def submenu(title: str, make: Callable[[Console], list[Item]]) -> Callable[[float], None]:
        return lambda now: screens.push(Menu(screens, title, partial(make, console)))

    def closing(run: Callable[[float], None]) -> Callable[[float], None]:
        def close_and_run(now: float) -> None:
            screens.close_all()
            run(now)

        return close_and_run

    def switch_hints(now: float) -> None:
        table.hints_choice = not table.hints

    def rules(page: Page) -> None:
        draw_rules(page, table.settings.name_of(game.rules), game.rules, page.body)
        page.say("The rules of this game.")

    if players.are_nobody_yet(table):
        items.append(players.against_the_computer(console))
    if game.last_choice():
        words = "Take back a person's last throw or stand. Software dice will fall the same."
        items.append(Item("Undo", words, closing(table.undo)))
    items += dice.changing_items(console)
    if table.camera_in_play and table.waiting_for_person:
        items.append(
            Item("Enter dice", "For a throw that the camera missed.", partial(dice.enter, console))
        )
    if state.finished:
        review = _Sheet(console, lambda page: draw_review(page, table.state, table.review))
        items.append(
            Item(
                "Luck and judgement",
                "Who was lucky, and who chose well.",
                lambda now: screens.push(review),
            )
        )
    items.append(Item("Players", "Join, leave or take a name.", submenu("Players", players.items)))
    leave = closing(table.clear)
    if state.begun and not state.over:
        leave = confirm(screens, "End this game", "Its scores will not count.", leave)
    else:
        if table.has_balances:
            leave = confirm(
                screens, "End this sitting", "Everyone's tokens will be cleared.", leave
            )
        items.append(
            Item("Another game", "For the same players.", submenu("Which game?", game_items))
        )
    return [
        *items,
        Item(
            "Dice",
            "Switch between real and software dice.",
            submenu("Which dice?", _dice_items),
            DICE_IN_PLAY[table.source],
        ),
        Item(
            "Hints",
            "The chances of standing and of throwing again.",
            switch_hints,
            "On" if table.hints else "Off",
        ),
        Item("Rules", "The rules of this game.", lambda now: screens.push(_Sheet(console, rules))),
        Item("End the game", "Clear the table for other players.", leave),
        *more_items(console),
    ]


def open_menu(console: Console) -> None:
    console.screens.push(Menu(console.screens, "Menu", partial(_items, console)))
