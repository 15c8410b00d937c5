"""The service menu, and the walk through it that a Pi offers on its first boot."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from hardware.buttons import Button
from kiosk.club.records import Tally
from kiosk.settings.declaration import HOUSE_RULES
from kiosk.table.commands import ResetRecords
from kiosk.text.language import for_tr, tr
from kiosk.text.words import grouped, timed
from kiosk.ui.play.games import own_dice_item
from kiosk.ui.screen import Action, Run, Screen
from kiosk.ui.service import jobs, regulars, rulings
from kiosk.ui.service.button_test import ButtonTest
from kiosk.ui.service.camera import camera_steps
from kiosk.ui.service.checks import MarginCheck, RotationCheck
from kiosk.ui.service.context import Outcome, ServiceContext
from kiosk.ui.service.dice_set import DiceSet
from kiosk.ui.service.options import colour_item, offer_items, setting_items, volume_item
from kiosk.ui.service.pin import new_pin
from kiosk.ui.service.stick import stick_items
from kiosk.ui.switches import SwitchChange
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import Menu
from kiosk.ui.widgets.question import Question, confirm, tell

_SERVICE_SECONDS, _WALK_SECONDS = 60.0, 600.0
_COUNTS = {
    Tally.GAMES: (for_tr("Games"), for_tr("Games that were begun.")),
    Tally.ASKS: (for_tr("Asks"), for_tr("Times that the table asked for the dice to be checked.")),
    Tally.CORRECTIONS: (
        for_tr("Corrections"),
        for_tr("Throws that a player changed, or entered in answer to a question."),
    ),
}


def _walk(context: ServiceContext) -> list[Screen]:
    *first, trial = camera_steps(context)
    return [ButtonTest(context), RotationCheck(context), *first, new_pin(context), trial]


def _camera_items(context: ServiceContext) -> list[Item]:
    if context.leave_demo:
        return [own_dice_item(context.leave_demo)]
    push = context.screens.push
    return [
        Item(
            tr("Camera set-up"),
            tr("Mark the tray, then try a throw."),
            lambda now: push(*camera_steps(context)),
        ),
        Item(
            tr("Teach the dice"),
            tr("For dice with logos, numerals or symbols."),
            lambda now: push(DiceSet(context)),
        ),
        *setting_items(context, ["clips"]),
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
        words = tr("The service menu has all of this, and more.")
        end = Question(tr("Ready to sail"), words, {Button.ROLL: Action(tr("Play"), finish)})
        end.timeout, end.gives_way = _WALK_SECONDS, False
        screens.close_all()
        screens.push(*_walk(context), end)

    actions = {Button.ROLL: Action(tr("Set up"), walk), Button.FIX: Action(tr("Skip"), finish)}
    offer = _Offer(
        tr("Welcome aboard"),
        tr("Check the buttons, the screen and the tray, and choose a PIN."),
        actions,
        tr("It takes about two minutes."),
    )
    offer.timeout = _WALK_SECONDS
    screens.push(offer)


def _count_items(context: ServiceContext) -> list[Item]:
    counts = context.records.figures.counts
    return [
        Item(tr(label), tr(words), context.screens.back.run, grouped(counts.get(tally, 0)))
        for tally, (label, words) in _COUNTS.items()
    ]


def _items(context: ServiceContext) -> list[Item]:
    screens, controls = context.screens, context.controls

    def job(title: str, start: Callable[[], Future[Outcome]]) -> Run:
        return lambda now: jobs.show_job(context, title, start())

    def reset_records(now: float) -> None:
        context.change_club(ResetRecords(), now)
        tell(
            screens,
            tr("Reset records"),
            tr("The boards are empty. Past games stay in the history."),
        )

    def submenu(title: str, hint: str, items: Callable[[ServiceContext], list[Item]]) -> Item:
        return Item(
            title, hint, lambda now: screens.push(Menu(screens, title, partial(items, context)))
        )

    def opens(label: str, hint: str, *kinds: Callable[[ServiceContext], Screen]) -> Item:
        return Item(label, hint, lambda now: screens.push(*(kind(context) for kind in kinds)))

    return [
        submenu(tr("Games on offer"), tr("Which games players can pick."), offer_items),
        submenu(
            tr("House rules"),
            tr("Every game takes these, apart from the few that it sets itself."),
            partial(setting_items, keys=HOUSE_RULES),
        ),
        submenu(
            tr("Dice and advice"),
            tr("Which dice, which computer, hints and chances."),
            partial(setting_items, keys=("dice", "computer", "hints", "chances")),
        ),
        *setting_items(context, ["pub_name", "language"]),
        colour_item(context),
        Item(
            tr("Date and time"),
            tr("For tonight's and this month's records."),
            partial(jobs.open_clock, context),
            timed(controls.local_time()),
        ),
        volume_item(context),
        *setting_items(context, ["caller", "table_top"]),
        opens(tr("Rotation"), tr("Turn the picture to suit the screen."), RotationCheck),
        opens(tr("Screen margin"), tr("For a television that cuts the edges off."), MarginCheck),
        *_camera_items(context),
        opens(
            tr("Button and lamp test"),
            tr("Each lamp lights in turn, and the table learns its button."),
            ButtonTest,
        ),
        submenu(tr("Counts"), tr("Games, asks and corrections."), _count_items),
        Item(
            tr("Regulars"),
            tr("Rename, merge, remove or ban."),
            partial(regulars.open_regulars, context),
        ),
        submenu(
            tr("Competitions"), tr("Make a ruling, or take one back."), rulings.competition_items
        ),
        Item(
            tr("Reset records"),
            tr("Empty the boards and the statistics."),
            confirm(
                screens,
                tr("Reset the records?"),
                tr("This cannot be undone."),
                reset_records,
            ),
        ),
        submenu(tr("USB stick"), tr("Plug one in first: FAT or exFAT."), stick_items),
        opens(tr("Change the PIN"), tr("Four digits."), new_pin),
        Item(
            tr("Shut down"),
            tr("Switching off at the wall is safe too."),
            confirm(
                screens,
                tr("Shut down?"),
                tr("A game under way is kept."),
                job(tr("Shut down"), controls.shut_down),
            ),
        ),
    ]


def open_service(context: ServiceContext, now: float) -> None:
    context.controls.refresh_records()
    menu = Menu(context.screens, tr("Service"), partial(_items, context))
    menu.timeout, menu.gives_way = _SERVICE_SECONDS, False
    context.screens.push(menu)
