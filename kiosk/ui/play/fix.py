"""The menu behind FIX."""

from collections.abc import Callable, Iterator
from functools import partial

from hardware.buttons import Button
from kiosk.rules.evening import DiceChoice
from kiosk.rules.game import Game
from kiosk.table import commands
from kiosk.text.camera import DICE_IN_PLAY
from kiosk.text.captions import what_undo_does
from kiosk.text.choices import on_or_off
from kiosk.text.language import for_tr, tr
from kiosk.text.settings import game_name
from kiosk.ui.board.cards import draw_review, draw_rules
from kiosk.ui.board.settling import open_balances
from kiosk.ui.club.competition import own_match_items
from kiosk.ui.context import PlayContext
from kiosk.ui.page import Page
from kiosk.ui.play import changing, dice
from kiosk.ui.play.faulty_button import faulty_button_item
from kiosk.ui.play.game_cards import GameCards
from kiosk.ui.play.line_up import open_line_up
from kiosk.ui.play.more import more_items, own_dice_item
from kiosk.ui.screen import Action, Actions, Run, Screen, ScreenStack
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import Menu, group
from kiosk.ui.widgets.question import confirm, tell

_DEMO_DICE = for_tr("Demo dice"), for_tr("A simulated hand throws under a simulated camera.")
_DICE = {
    DiceChoice.AUTO: (for_tr("Real dice, by camera"), for_tr("Throw into the tray.")),
    DiceChoice.SOFTWARE: (for_tr("Software dice"), for_tr("ROLL throws them.")),
    DiceChoice.ENTERED: (
        for_tr("Real dice, quick scoring"),
        for_tr("Bank your own dice, and give one score a turn."),
    ),
    DiceChoice.EACH_THROW: (
        for_tr("Real dice, throw by throw"),
        for_tr("Say what each throw banks, for hints."),
    ),
}


class _Sheet(Screen):
    def __init__(self, screens: ScreenStack, draw: Callable[[Page], None]) -> None:
        self._screens, self._draw = screens, draw

    def actions(self, now: float) -> Actions:
        back = self._screens.back
        return {Button.ROLL: Action(tr("OK"), back.run), Button.FIX: back}

    def draw(self, page: Page, now: float) -> None:
        self._draw(page)


def _sheet(context: PlayContext, draw: Callable[[Page], None]) -> Run:
    return lambda now: context.screens.push(_Sheet(context.screens, draw))


def _submenu(context: PlayContext, title: str, make: Callable[[PlayContext], list[Item]]) -> Run:
    return lambda now: context.screens.push(Menu(context.screens, title, partial(make, context)))


def _dice_items(context: PlayContext) -> list[Item]:
    view = context.view
    words = _DICE | ({DiceChoice.AUTO: _DEMO_DICE} if view.camera.has_hand else {})
    items = [
        Item(tr(label), tr(hint), context.sender(commands.ChooseDice(choice)))
        for choice in view.dice_on_offer
        for label, hint in [words[choice]]
    ]
    return items + ([own_dice_item(context.leave_demo)] if context.leave_demo else [])


def _keep_clip(context: PlayContext, now: float) -> None:
    context.inbox.put(commands.KeepClip(), now)
    words = tr("The tray's last minute is being saved. The score has not changed.")
    tell(context.screens, tr("Thank you"), words)


def _mending_items(context: PlayContext) -> Iterator[Item]:
    view = context.view
    yield from changing.latest_items(context)
    if commands.UndoLast in view.legal:
        yield Item(tr("Undo"), what_undo_does(view), context.sender(commands.UndoLast()), held=True)
    yield from changing.earlier_items(context)
    if view.camera_in_play and commands.EnterDice in view.legal:
        words = tr("For a throw that the camera missed.")
        yield Item(tr("Enter dice"), words, partial(dice.enter, context))
    if commands.KeepClip in view.legal:
        words = tr("Save the tray's last minute, to help mend the table.")
        yield Item(tr("That was wrong"), words, partial(_keep_clip, context), once=True)


def _what_ending_does(game: Game) -> str:
    if not game.competition:
        return tr("Its scores will not count.")
    if game.undone_finish:
        return tr("The match keeps the result that it had before the undo.")
    return tr("The match will go on from here next time.")


def _about_the_game(context: PlayContext) -> list[Item]:
    view = context.view
    if not (game := view.evening.game):
        return []

    def review(page: Page) -> None:
        draw_review(page, game.state, context.view.review)

    def rules(page: Page) -> None:
        draw_rules(page, game_name(game.name), game.rules, page.body)
        page.say(tr("The rules of this game."))

    items = []
    if game.state.finished:
        words = tr("Who was lucky, and who chose well.")
        items.append(Item(tr("Luck and judgement"), words, _sheet(context, review)))
    if view.balances:
        words = tr("Who is up and who is down tonight.")
        items.append(Item(tr("Tokens"), words, lambda now: open_balances(context, tr("Tokens"))))
    return [
        *items,
        Item(tr("Rules"), tr("The rules of this game."), _sheet(context, rules)),
        Item(
            tr("Hints"),
            tr("The chances of standing and of throwing again."),
            partial(context.inbox.put, commands.ChooseHints(not view.hints)),
            on_or_off(view.hints),
        ),
        Item(
            tr("Dice"),
            tr("Switch between real and software dice."),
            _submenu(context, tr("Which dice?"), _dice_items),
            tr(DICE_IN_PLAY[view.source]),
        ),
    ]


def _items(context: PlayContext) -> Iterator[Item]:
    view, screens = context.view, context.screens
    if not (game := view.evening.game):  # a press that waited for the camera has ended it
        return
    yield from own_match_items(context)
    if commands.PlayTheComputer in view.legal:
        against = context.sender(commands.PlayTheComputer())
        yield Item(tr("Play the computer"), tr("Just you and the computer."), against)
    yield from _mending_items(context)
    if not game.competition:
        yield Item(tr("Players"), tr("Join, leave or take a name."), partial(open_line_up, context))
    if commands.Start in view.legal:
        words = tr("A friendly game.") if game.competition else tr("For the same players.")
        yield Item(tr("Another game"), words, lambda now: screens.push(GameCards(context)))
    yield group(screens, tr("This game"), partial(_about_the_game, context))
    end = context.sender(commands.EndEvening())
    if game.under_way:
        end = confirm(screens, tr("End this game?"), _what_ending_does(game), end)
    elif view.balances:
        end = confirm(screens, tr("Stop playing?"), tr("Then it is time to settle up."), end)
    yield Item(tr("End the game"), tr("Clear the table for other players."), end)
    if view.game.state.begun:
        yield faulty_button_item(context)
    yield group(screens, tr("Records and more"), partial(more_items, context))


def open_menu(context: PlayContext) -> None:
    context.screens.push(Menu(context.screens, tr("Menu"), lambda: list(_items(context))))
