"""The service menu, and the walk through it that a Pi offers on its first boot."""

from collections.abc import Callable
from functools import partial

from hardware.buttons import Button
from kiosk.settings.declaration import HOUSE_RULES
from kiosk.ui.console import Console
from kiosk.ui.screen import Action, Screen
from kiosk.ui.service import chores
from kiosk.ui.service.checks import ButtonTest, RotationCheck, TrayMarking, TrialThrow
from kiosk.ui.service.options import offer_items, setting_items, volume_item
from kiosk.ui.service.pin import new_pin
from kiosk.ui.widgets.menu import Item, Menu
from kiosk.ui.widgets.question import Question, confirm

_SERVICE_SECONDS, _WALK_SECONDS = 60.0, 600.0
_COUNTS = {
    "games": "Games that were begun.",
    "asks": "Times that the table asked for the dice to be checked.",
    "corrections": "Throws that a player changed, or entered in answer to a question.",
}


def _walk(console: Console) -> list[Screen]:
    return [
        ButtonTest(console),
        RotationCheck(console),
        TrayMarking(console),
        new_pin(console),
        TrialThrow(console),
    ]


def offer_first_walk(console: Console) -> None:
    screens = console.screens

    def finish(now: float) -> None:
        console.change("set_up", True)
        screens.close_all()

    def walk(now: float) -> None:
        words = "The service menu has all of this, and more."
        end = Question("Ready to sail", words, {Button.ROLL: Action("Play", finish)})
        end.patience, end.gives_way = _WALK_SECONDS, False
        screens.close_all()
        screens.push(*_walk(console), end)

    actions = {Button.ROLL: Action("Set up", walk), Button.FIX: Action("Skip", finish)}
    offer = Question(
        "Welcome aboard",
        "Check the buttons, the screen and the tray, and choose a PIN.",
        actions,
        "It takes about two minutes.",
    )
    offer.patience = _WALK_SECONDS
    screens.push(offer)


def _count_items(console: Console) -> list[Item]:
    counts = console.table.journal.figures.counts
    return [
        Item(name.capitalize(), words, console.screens.back.run, f"{counts.get(name, 0):,}")
        for name, words in _COUNTS.items()
    ]


def _items(console: Console) -> list[Item]:
    screens = console.screens

    def submenu(title: str, hint: str, items: Callable[[Console], list[Item]]) -> Item:
        return Item(
            title, hint, lambda now: screens.push(Menu(screens, title, partial(items, console)))
        )

    def opens(label: str, hint: str, *kinds: Callable[[Console], Screen]) -> Item:
        return Item(label, hint, lambda now: screens.push(*(kind(console) for kind in kinds)))

    return [
        submenu("Games on offer", "Which games players can pick.", offer_items),
        submenu(
            "House rules",
            "Every game takes these, apart from the few that it sets itself.",
            partial(setting_items, keys=HOUSE_RULES),
        ),
        submenu(
            "Dice and advice",
            "Which dice, which computer, hints and chances.",
            partial(setting_items, keys=("dice", "computer", "hints", "chances")),
        ),
        *setting_items(console, ["pub_name"]),
        Item(
            "Date and time",
            "For tonight's and this month's records.",
            partial(chores.open_clock, console),
            f"{console.machine.now():%d %b %H:%M}",
        ),
        volume_item(console),
        opens("Rotation", "Turn the picture to suit the screen.", RotationCheck),
        opens("Camera set-up", "Mark the tray, then try a throw.", TrayMarking, TrialThrow),
        opens("Button and lamp test", "Each lamp lights in turn.", ButtonTest),
        submenu("Counts", "Games, asks and corrections.", _count_items),
        submenu("Remove a name", "Take a rude name off the boards.", chores.name_items),
        Item(
            "Reset records",
            "Empty the boards and the statistics.",
            confirm(
                screens,
                "Reset the records",
                "This cannot be undone.",
                partial(chores.reset_records, console),
            ),
        ),
        Item("Export history", "Plug in a USB stick first.", partial(chores.export, console)),
        opens("Change the PIN", "Four digits.", new_pin),
        Item(
            "Shut down",
            "Switching off at the wall is safe too.",
            confirm(
                screens,
                "Shut down",
                "A game under way is kept.",
                partial(chores.shut_down, console),
            ),
        ),
    ]


def open_service(console: Console) -> None:
    console.table.journal.refresh()
    menu = Menu(console.screens, "Service", partial(_items, console))
    menu.patience, menu.gives_way = _SERVICE_SECONDS, False
    console.screens.push(menu)
