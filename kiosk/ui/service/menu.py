"""The service menu, and the walk through it that a Pi offers on its first boot."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from hardware.buttons import Button
from kiosk.rules.records import Tally
from kiosk.settings.declaration import HOUSE_RULES
from kiosk.ui.screen import Action, Run, Screen
from kiosk.ui.service import club, jobs
from kiosk.ui.service.button_test import ButtonTest
from kiosk.ui.service.checks import MarginCheck, RotationCheck, TrayMarking, TrialThrow
from kiosk.ui.service.context import Outcome, ServiceContext
from kiosk.ui.service.options import offer_items, setting_items, volume_item
from kiosk.ui.service.pin import new_pin
from kiosk.ui.service.stick import stick_items
from kiosk.ui.switches import SwitchChange
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import Menu
from kiosk.ui.widgets.question import Question, confirm

_SERVICE_SECONDS, _WALK_SECONDS = 60.0, 600.0
_COUNTS = {
    Tally.GAMES: ("Games", "Games that were begun."),
    Tally.ASKS: ("Asks", "Times that the table asked for the dice to be checked."),
    Tally.CORRECTIONS: (
        "Corrections",
        "Throws that a player changed, or entered in answer to a question.",
    ),
}


def _walk(context: ServiceContext) -> list[Screen]:
    return [
        ButtonTest(context),
        RotationCheck(context),
        TrayMarking(context),
        new_pin(context),
        TrialThrow(context),
    ]


class _Offer(Question):
    def learn(self, change: SwitchChange, is_unusable: bool, now: float) -> bool:
        """A panel that the table does not understand yet must still reach the button test."""
        if is_unusable:
            self.actions(now)[Button.ROLL].run(now)
        return is_unusable


def offer_first_walk(context: ServiceContext) -> None:
    screens = context.screens

    def finish(now: float) -> None:
        context.controls.change_setting("set_up", True, now)
        screens.close_all()

    def walk(now: float) -> None:
        words = "The service menu has all of this, and more."
        end = Question("Ready to sail", words, {Button.ROLL: Action("Play", finish)})
        end.timeout, end.gives_way = _WALK_SECONDS, False
        screens.close_all()
        screens.push(*_walk(context), end)

    actions = {Button.ROLL: Action("Set up", walk), Button.FIX: Action("Skip", finish)}
    offer = _Offer(
        "Welcome aboard",
        "Check the buttons, the screen and the tray, and choose a PIN.",
        actions,
        "It takes about two minutes.",
    )
    offer.timeout = _WALK_SECONDS
    screens.push(offer)


def _count_items(context: ServiceContext) -> list[Item]:
    counts = context.records.figures.counts
    return [
        Item(label, words, context.screens.back.run, f"{counts.get(tally, 0):,}")
        for tally, (label, words) in _COUNTS.items()
    ]


def _items(context: ServiceContext) -> list[Item]:
    screens, controls = context.screens, context.controls

    def job(title: str, start: Callable[[], Future[Outcome]]) -> Run:
        return lambda now: jobs.show_job(context, title, start())

    def submenu(title: str, hint: str, items: Callable[[ServiceContext], list[Item]]) -> Item:
        return Item(
            title, hint, lambda now: screens.push(Menu(screens, title, partial(items, context)))
        )

    def opens(label: str, hint: str, *kinds: Callable[[ServiceContext], Screen]) -> Item:
        return Item(label, hint, lambda now: screens.push(*(kind(context) for kind in kinds)))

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
        *setting_items(context, ["pub_name"]),
        Item(
            "Date and time",
            "For tonight's and this month's records.",
            partial(jobs.open_clock, context),
            f"{controls.local_time():%d %b %H:%M}",
        ),
        volume_item(context),
        opens("Rotation", "Turn the picture to suit the screen.", RotationCheck),
        opens("Screen margin", "For a television that cuts the edges off.", MarginCheck),
        opens("Camera set-up", "Mark the tray, then try a throw.", TrayMarking, TrialThrow),
        opens(
            "Button and lamp test",
            "Each lamp lights in turn, and the table learns its button.",
            ButtonTest,
        ),
        submenu("Counts", "Games, asks and corrections.", _count_items),
        Item("Regulars", "Rename, merge, remove or ban.", partial(club.open_regulars, context)),
        submenu("Competitions", "Overrule a result, or end one early.", club.competition_items),
        Item(
            "Reset records",
            "Empty the boards and the statistics.",
            confirm(
                screens,
                "Reset the records?",
                "This cannot be undone.",
                job("Reset records", controls.reset_records),
            ),
        ),
        submenu("USB stick", "Plug one in first: FAT or exFAT.", stick_items),
        opens("Change the PIN", "Four digits.", new_pin),
        Item(
            "Shut down",
            "Switching off at the wall is safe too.",
            confirm(
                screens,
                "Shut down?",
                "A game under way is kept.",
                job("Shut down", controls.shut_down),
            ),
        ),
    ]


def open_service(context: ServiceContext) -> None:
    context.controls.refresh_records()
    menu = Menu(context.screens, "Service", partial(_items, context))
    menu.timeout, menu.gives_way = _SERVICE_SECONDS, False
    context.screens.push(menu)
