"""What is on each menu."""

from collections.abc import Callable

from kiosk.rules.events import line_up
from kiosk.rules.options import MOST_SEATS
from kiosk.settings.declaration import SETTINGS, Value
from kiosk.table import Table
from kiosk.ui.entry import DiceEntry
from kiosk.ui.menu import Item, Menu
from kiosk.ui.screen import Action, ScreenStack

_HOW_TO_PLAY = "Three throws to bank a 6, a 5 and a 4, in that order. The other two dice score."


class Menus:
    def __init__(
        self, table: Table, screens: ScreenStack, remember: Callable[[str, Value], None]
    ) -> None:
        self._table, self._screens, self._remember = table, screens, remember
        self._people, self._computers = 2, 0
        self._back = Action("Back", lambda now: screens.pop())

    def open_new_game(self, now: float) -> None:
        game = self._table.game
        if game:
            self._people = sum(player.is_person for player in game.state.players)
            self._computers = len(game.state.players) - self._people
        self._screens.close_all()
        back = self._back if game and not game.state.abandoned else None
        self._screens.push(Menu("New game", self._new_game_items, back))

    def open_fix(self, now: float) -> None:
        self._screens.push(Menu("Fix", self._fix_items, self._back))

    def open_entry(self, now: float) -> None:
        self._screens.push(DiceEntry(self._table, self._screens))

    def _new_game_items(self) -> list[Item]:
        seats = f"The table seats up to {MOST_SEATS}, people and computers together."
        return [
            Item("Start", _HOW_TO_PLAY, self._start),
            Item("People", seats, self._add_person, str(self._people)),
            Item("Computers", seats, self._add_computer, str(self._computers)),
            self._dice_item(),
        ]

    def _fix_items(self) -> list[Item]:
        table, items = self._table, []
        if table.game and table.game.last_choice():
            hint = "Take back a person's last throw or stand. Software dice will fall the same."
            items.append(Item("Undo", hint, self._undo))
        if table.camera_in_play and table.waiting_for_person:
            items.append(Item("Enter dice", "For a throw that the camera missed.", self.open_entry))
        else:
            items.append(Item("Carry on", "Back to the scoreboard.", self._back.run))
        items.append(self._dice_item())
        leave = self.open_new_game if table.state.over else self._confirm_ending
        return [*items, Item("New game", "Choose the players and start again.", leave)]

    def _dice_item(self) -> Item:
        choice = self._table.settings["dice"]
        return Item("Dice", SETTINGS["dice"].meaning(choice), self._next_dice, choice)

    def _next_dice(self, now: float) -> None:
        choices = SETTINGS["dice"].choices
        choice = choices[(choices.index(self._table.settings["dice"]) + 1) % len(choices)]
        self._table.settings = self._table.settings.with_value("dice", choice)
        self._remember("dice", choice)

    def _add_person(self, now: float) -> None:
        self._people = self._people % MOST_SEATS + 1
        self._computers = min(self._computers, MOST_SEATS - self._people)

    def _add_computer(self, now: float) -> None:
        self._computers = (self._computers + 1) % (MOST_SEATS - self._people + 1)

    def _start(self, now: float) -> None:
        self._table.start(line_up(self._people, self._computers), now)
        self._screens.close_all()

    def _undo(self, now: float) -> None:
        self._table.undo(now)
        self._screens.close_all()

    def _confirm_ending(self, now: float) -> None:
        items = [
            Item("Keep playing", "Back to the scoreboard.", lambda now: self._screens.close_all()),
            Item("End the game", "Its scores will not count.", self._end_game),
        ]
        self._screens.push(Menu("End this game?", lambda: items, self._back))

    def _end_game(self, now: float) -> None:
        self._table.abandon(now)
        self.open_new_game(now)
